"""Pictures as users bring them, turned into upright 8-bit BGR."""

import contextlib
import io
import os
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, cast

import cv2
import numpy as np
import pillow_heif
from PIL import Image, ImageOps, UnidentifiedImageError

from companion.camera.frames import Pixels
from companion.camera.library_logs import hushed_stderr
from companion.game.errors import BadInputError

MAX_PIXELS = 100_000_000
SUFFIXES = (".avif", ".bmp", ".gif", ".heic", ".heif", ".jfif", ".jpeg", ".jpg", ".png", ".tif", ".tiff", ".webp")

pillow_heif.register_heif_opener()
Image.init()
# Pillow knows dozens more, and one of them (EPS) runs an outside program.
_FORMATS = sorted(Image.OPEN.keys() & {"JPEG", "PNG", "WEBP", "AVIF", "HEIF", "BMP", "GIF", "TIFF", "PPM"})
_SIGNATURES = (b"\xff\xd8", b"\x89PNG", b"GIF8", b"II*\0", b"MM\0*")
_START_OF_SCAN, _END_OF_JPEG = b"\xff\xda", b"\xff\xd9"
_BRANDS = (b"heic", b"heix", b"mif1", b"avif", b"WEBP")
_BEHIND_ALPHA = (128, 128, 128)  # not white, so that a cut-out card keeps its edge


def load_picture(path: str | os.PathLike[str]) -> Pixels:
    name = os.fspath(path)
    with reading(name):
        if Path(path).is_dir():
            raise BadInputError(f"{name} is a folder; name a picture in it.")
        with Path(path).open("rb") as file:
            return _decode(file if file.seekable() else io.BytesIO(file.read()), name)


@contextlib.contextmanager
def reading(name: str) -> Iterator[None]:
    """Turns the system's errors about a file into sentences."""
    try:
        yield
    except (FileNotFoundError, NotADirectoryError):
        raise BadInputError(f"There is no file called {name}; check the name.") from None
    except OSError as error:
        raise BadInputError(f"{name} cannot be read ({error.strerror}); check the file and its permissions.") from None


def decode_picture(data: bytes, name: str = "The picture") -> Pixels:
    return _decode(io.BytesIO(data), name)


def decode_frame(jpeg: bytes) -> Pixels | None:
    """A camera's frame, or None for a torn one. OpenCV's decoder would print a warning for each.

    Some webcams leave out the end marker. Given one, the decoder paints any part that is missing mid-grey.
    """
    unpadded = jpeg.rstrip(b"\0")
    unmarked = _END_OF_JPEG not in unpadded[unpadded.rfind(_START_OF_SCAN) :]
    whole = unpadded + bytes(2) + _END_OF_JPEG if unmarked else jpeg
    try:
        with Image.open(io.BytesIO(whole), formats=["JPEG"]) as frame:
            image = _as_bgr(frame)
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        return None
    return None if unmarked and (image[-2:, -2:] == 128).all() else image


def looks_like_picture(head: bytes) -> bool:
    """Whether a file that starts with these bytes is, or once was, a picture."""
    return head.startswith(_SIGNATURES) or head[8:12] in _BRANDS


def _decode(file: BinaryIO, name: str) -> Pixels:
    head = file.read(16)
    if not head:
        raise BadInputError(f"{name} is empty; save or copy the picture again.")
    file.seek(0)
    try:
        return _pixels(file)
    except Image.DecompressionBombError:
        raise BadInputError(f"{name} has over {MAX_PIXELS // 10**6} megapixels; use a smaller picture.") from None
    except Exception as error:  # each decoder has errors of its own for a damaged file
        if isinstance(error, UnidentifiedImageError) and not looks_like_picture(head):
            raise BadInputError(f"{name} is not a picture; use a JPEG, PNG, WebP or HEIC file.") from None
        raise BadInputError(f"{name} is cut short or damaged; save or copy the picture again.") from None


def _pixels(file: BinaryIO) -> Pixels:
    with warnings.catch_warnings(action="ignore"), Image.open(file, formats=_FORMATS) as picture:
        if picture.width * picture.height > MAX_PIXELS:
            raise Image.DecompressionBombError
        with hushed_stderr() if picture.format == "TIFF" else contextlib.nullcontext():  # libtiff prints
            picture.load()
        _turn_upright(picture)
        return _as_bgr(picture)


def _turn_upright(picture: Image.Image) -> None:
    try:
        ImageOps.exif_transpose(picture, in_place=True)
    except Exception:  # damaged EXIF is no reason to refuse sound pixels
        return


def _as_bgr(picture: Image.Image) -> Pixels:
    if picture.mode.startswith(("I", "F")):
        picture = _as_eight_bit(picture)
    if picture.has_transparency_data:
        clear = picture.convert("RGBA")
        picture = Image.new("RGB", picture.size, _BEHIND_ALPHA)
        picture.paste(clear, mask=clear)
    rgb = picture if picture.mode == "RGB" else picture.convert("RGB")
    return cast(Pixels, cv2.cvtColor(np.asarray(rgb), cv2.COLOR_RGB2BGR))


def _as_eight_bit(grey: Image.Image) -> Image.Image:
    """Pillow would clip deep grey at 255. Cameras also put 10, 12 or 14 bits in 16, so scale by the bits in use."""
    levels = np.nan_to_num(np.asarray(grey, dtype=np.float32))
    brightest = float(levels.max())
    white = next((2**bits - 1 for bits in (1, 8, 10, 12, 14, 16) if brightest <= 2**bits - 1), brightest)
    return Image.fromarray((levels * (255 / white) + 0.5).clip(0, 255).astype(np.uint8))
