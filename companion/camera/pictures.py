"""Pictures as users bring them, turned into upright 8-bit BGR at no more than the size needed."""

import contextlib
import io
import math
import os
import warnings
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO, NamedTuple, TypeVar, cast

import cv2
import numpy as np
import pillow_heif
from numpy.typing import NDArray
from PIL import ExifTags, Image, UnidentifiedImageError
from PIL.JpegImagePlugin import JpegImageFile

from companion.camera.frames import Pixels
from companion.camera.library_logs import hushed_stderr
from companion.game.errors import BadInputError
from companion.game.sight import Corners, FaceDown, SeenCard, Sight

MAX_PIXELS = 100_000_000
KEPT_PIXELS = 16_400_000  # a picture with more is halved, or quartered, as it is decoded
UPLOAD_MEGABYTES = 360  # what decoding may take beside a running game
SUFFIXES = (".avif", ".bmp", ".gif", ".heic", ".heif", ".jfif", ".jpeg", ".jpg", ".png", ".tif", ".tiff", ".webp")

pillow_heif.register_heif_opener()
Image.init()
# Pillow knows dozens more, and one of them (EPS) runs an outside program.
_FORMATS = sorted(Image.OPEN.keys() & {"JPEG", "PNG", "WEBP", "AVIF", "HEIF", "BMP", "GIF", "TIFF", "PPM"})
_SIGNATURES = (b"\xff\xd8", b"\x89PNG", b"GIF8", b"II*\0", b"MM\0*")
_START_OF_SCAN, _END_OF_JPEG = b"\xff\xda", b"\xff\xd9"
_BRANDS = (b"heic", b"heix", b"mif1", b"avif", b"WEBP")
_TILE = 512
_REDUCED = {2: cv2.IMREAD_REDUCED_COLOR_2, 4: cv2.IMREAD_REDUCED_COLOR_4}
_FLIPS = {2: 1, 3: -1, 4: 0, 6: 1, 7: -1, 8: 0}  # by EXIF orientation, of which 5 to 8 are transposed first
_BEHIND_ALPHA = (128, 128, 128)  # not white, so that a cut-out card keeps its edge
_Placed = TypeVar("_Placed", SeenCard, FaceDown)


class Photo(NamedTuple):
    image: Pixels
    size: tuple[int, int]  # the width and height in the file, once upright

    def enlarged(self, sight: Sight) -> Sight:
        """What was seen in the image, in the file's own pixels."""
        across, down = self.size[0] / sight.size[0], self.size[1] / sight.size[1]

        def moved(card: _Placed) -> _Placed:
            corners = tuple((round(x * across, 1), round(y * down, 1)) for x, y in card.corners)
            return card if self.size == sight.size else replace(card, corners=cast(Corners, corners))

        deal = sight.deal and replace(
            sight.deal,
            target_cards=tuple(map(moved, sight.deal.target_cards)),
            hand_cards=tuple(map(moved, sight.deal.hand_cards)),
        )
        cards, face_down = tuple(map(moved, sight.cards)), tuple(map(moved, sight.face_down))
        return replace(sight, cards=cards, face_down=face_down, deal=deal, size=self.size)


def load_picture(path: str | os.PathLike[str]) -> Pixels:
    """At its full size, for labels that are in the file's pixels."""
    return load_photo(path, whole=True).image


def load_photo(path: str | os.PathLike[str], *, whole: bool = False) -> Photo:
    name = os.fspath(path)
    with reading(name):
        if Path(path).is_dir():
            raise BadInputError(f"{name} is a folder; name a picture in it.")
        with Path(path).open("rb") as file:
            return _decode(file if file.seekable() else io.BytesIO(file.read()), name, whole=whole)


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
    """For a picture that arrives during a game. One that would take too much memory to decode is refused."""
    return _decode(io.BytesIO(data), name, upload=data).image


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


def _decode(file: BinaryIO, name: str, *, whole: bool = False, upload: bytes = b"") -> Photo:
    head = file.read(16)
    if not head:
        raise BadInputError(f"{name} is empty; save or copy the picture again.")
    file.seek(0)
    limit = MAX_PIXELS
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(file, formats=_FORMATS) as picture:
            if (pixels := picture.width * picture.height) <= MAX_PIXELS and upload:
                limit = min(limit, int(UPLOAD_MEGABYTES * 1e6 / _cost(picture, upload)))
            if pixels > limit:
                raise Image.DecompressionBombError
            return _photo(picture, file, next(n for n in (1, 2, 4) if whole or pixels <= KEPT_PIXELS * n * n))
    except Image.DecompressionBombError:
        advice = "use a smaller picture" if limit == MAX_PIXELS else "send a smaller one, or an ordinary JPEG"
        raise BadInputError(f"{name} has over {limit // 10**6} megapixels; {advice}.") from None
    except Exception as error:  # each decoder has errors of its own for a damaged file
        if isinstance(error, UnidentifiedImageError) and not looks_like_picture(head):
            raise BadInputError(f"{name} is not a picture; use a JPEG, PNG, WebP or HEIC file.") from None
        raise BadInputError(f"{name} is cut short or damaged; save or copy the picture again.") from None


def _cost(picture: Image.Image, data: bytes) -> float:
    """The bytes that its decoder holds for each pixel. Only JPEG can be decoded at a smaller size."""
    if isinstance(picture, JpegImageFile):
        samples = [across * down for _, across, down, _ in picture.layer]
        # A progressive JPEG has many scans of one colour each, and all its coefficients are held until the last.
        return 0.6 + 2 * sum(samples) / max(samples) * (data.count(_START_OF_SCAN + b"\0\x08") > 2)
    if picture.format == "HEIF":
        return 5 if (picture.mode, picture.info.get("bit_depth"), picture.info.get("chroma")) == ("RGB", 8, 420) else 16
    if _is_opaque_webp(picture):
        return 8 if b"VP8L" in data else 3.5  # the first is lossless
    return 4.2 if picture.format in ("PNG", "GIF") else 17


def _is_opaque_webp(picture: Image.Image) -> bool:
    return picture.format == "WEBP" and picture.mode == "RGB" and not getattr(picture, "is_animated", False)


def _photo(picture: Image.Image, file: BinaryIO, factor: int) -> Photo:
    width, height = picture.size
    size = math.ceil(width / factor), math.ceil(height / factor)
    if picture.format == "HEIF" and picture.mode == "RGB":  # Pillow would hold a second copy. It comes upright.
        file.seek(0)
        whole = np.asarray(pillow_heif.open_heif(file, bgr_mode=True))
        return Photo(cast(Pixels, cv2.resize(whole, size, interpolation=cv2.INTER_AREA)), (width, height))
    if isinstance(picture, JpegImageFile):
        picture.draft(None, (max(1, width // factor), max(1, height // factor)))
    if _is_opaque_webp(picture) and factor > 1:  # Pillow would hold four copies
        file.seek(0)
        data, flags = np.frombuffer(file.read(), np.uint8), _REDUCED[factor] | cv2.IMREAD_IGNORE_ORIENTATION
        with hushed_stderr():
            image = cast(Pixels, cv2.resize(cast(Pixels, cv2.imdecode(data, flags)), size))  # raises if it is damaged
    else:
        with hushed_stderr() if picture.format == "TIFF" else contextlib.nullcontext():  # libtiff prints
            picture.load()
        image = _reduced(picture, 1 if picture.size == size else factor)
    orientation = _orientation(picture)
    picture.close()
    if orientation in (5, 6, 7, 8):
        image, width, height = cast(Pixels, cv2.transpose(image)), height, width
    if (axis := _FLIPS.get(orientation)) is not None:
        cv2.flip(image, axis, image)
    return Photo(image, (width, height))


def _orientation(picture: Image.Image) -> int:
    try:
        return int(picture.getexif()[ExifTags.Base.Orientation])
    except Exception:  # damaged EXIF is no reason to refuse sound pixels
        return 1


def _reduced(picture: Image.Image, factor: int) -> Pixels:
    """Tile by tile, since each change of colours copies what it is given."""
    width, height = picture.size
    white = _white(picture) if picture.mode.startswith(("I", "F")) else None
    image = np.empty((math.ceil(height / factor), math.ceil(width / factor), 3), np.uint8)
    for box in _tiles(picture):
        tile = picture.crop(box)
        if white:
            tile = Image.fromarray((_levels(tile) * (255 / white) + 0.5).clip(0, 255).astype(np.uint8))
        part = _as_bgr(_opaque(tile).reduce(factor))
        image[box[1] // factor :, box[0] // factor :][: part.shape[0], : part.shape[1]] = part
    return image


def _tiles(picture: Image.Image) -> Iterator[tuple[int, int, int, int]]:
    for top in range(0, picture.height, _TILE):
        for left in range(0, picture.width, _TILE):
            yield left, top, min(left + _TILE, picture.width), min(top + _TILE, picture.height)


def _opaque(picture: Image.Image) -> Image.Image:
    if not picture.has_transparency_data:
        return picture.convert("RGB")
    clear, backed = picture.convert("RGBA"), Image.new("RGB", picture.size, _BEHIND_ALPHA)
    backed.paste(clear, mask=clear)
    return backed


def _as_bgr(picture: Image.Image) -> Pixels:
    rgb = picture if picture.mode == "RGB" else picture.convert("RGB")
    return cast(Pixels, cv2.cvtColor(np.asarray(rgb), cv2.COLOR_RGB2BGR))


def _white(grey: Image.Image) -> float:
    """Pillow would clip deep grey at 255. Cameras also put 10, 12 or 14 bits in 16, so scale by the bits in use."""
    brightest = max(float(_levels(grey.crop(box)).max()) for box in _tiles(grey))
    return next((2**bits - 1 for bits in (1, 8, 10, 12, 14, 16) if brightest <= 2**bits - 1), brightest)


def _levels(grey: Image.Image) -> NDArray[np.float32]:
    return np.nan_to_num(np.asarray(grey, dtype=np.float32))
