"""Turns the downloaded packages into material for training, for testing and for the sample pictures."""

import string
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path

import cv2
import numpy as np

from companion.vision.cards.networks import GLYPHS
from models.rendering import sources
from models.rendering.drawn_packs import drawn_packs
from models.rendering.material import Lettering, Material, encode
from models.rendering.scripts import held_out_scripts, lettering, training_scripts

_TEXTURE_SIDE = 384
_NOTO_COPIES = 8  # most unknown letters are Noto's, so many known ones must be, or its style would mean "unknown"
_EVERY_NTH_TEXTURE_IS_HELD_OUT = 8


def prepare(work: Path) -> None:
    downloads = work / "downloads"
    sources.fetch(downloads)
    packs = list(drawn_packs(downloads))
    textures = list(_textures(downloads))
    held_out = textures[::_EVERY_NTH_TEXTURE_IS_HELD_OUT]
    urw = [path for path in sorted(downloads.glob("fonts-urw-base35/**/*.otf")) if _is_upright_text(path.stem)]
    fonts = [_latin_and_more(path) for path in (*_font_files(downloads, sources.FONTS), *urw)]
    Material(
        [pack for pack in packs if pack.name not in sources.HELD_OUT_PACKS],
        fonts + _NOTO_COPIES * [_latin_and_more(path) for path in _noto(downloads)],
        [texture for texture in textures if texture not in held_out] + list(_scenery(downloads)),
        training_scripts(downloads, fonts),
    ).save(work / "training.material")
    Material(
        [pack for pack in packs if pack.name in sources.HELD_OUT_PACKS],
        [_latin_and_more(path) for path in _font_files(downloads, sources.HELD_OUT_FONTS)],
        held_out,
        held_out_scripts(downloads),
    ).save(work / "held-out.material")
    Material([pack for pack in packs if pack.name in sources.CC0_PACKS], [], []).save(work / "cc0.material")


def _noto(downloads: Path) -> list[Path]:
    faces = [f"Noto{style}-{weight}" for style in ("Sans", "Serif") for weight in ("Regular", "Bold")]
    return [path for face in faces for path in downloads.glob(f"fonts-noto-core/**/{face}.ttf")]


def _is_upright_text(font: str) -> bool:
    return not any(word in font for word in ("Italic", "Oblique", "Symbols", "D050", "Z003"))


def _font_files(downloads: Path, fonts: Iterable[str]) -> Iterator[Path]:
    for font in fonts:
        yield from sorted(downloads.glob(f"{font}/package/files/{font}-latin-[47]00-normal.woff"))


def _latin_and_more(path: Path) -> Lettering:
    """Fontsource keeps each alphabet in a file of its own."""
    letters = lettering(path, string.ascii_letters + string.digits)
    for alphabet in ("greek", "cyrillic"):
        if (other := path.with_name(path.name.replace("-latin-", f"-{alphabet}-"))).exists():
            letters = lettering(other, sources.OTHER_LETTERS + GLYPHS[-1]) | letters
    return letters


def _textures(downloads: Path) -> Iterator[bytes]:
    seen: list[np.ndarray] = []
    for path in sorted(downloads.glob("sweethome3d-furniture/**/*.sh3f")):
        with zipfile.ZipFile(path) as archive:
            for entry in archive.infolist():
                if not entry.filename.lower().endswith((".jpg", ".jpeg")) or entry.file_size < 5000:
                    continue
                picture = cv2.imdecode(np.frombuffer(archive.read(entry), np.uint8), cv2.IMREAD_COLOR)
                if picture is None:
                    continue
                # Furniture shares its textures, and a copy must not land on both sides of the split.
                thumbnail = cv2.resize(picture, (16, 16), interpolation=cv2.INTER_AREA).astype(int)
                if all(np.abs(thumbnail - other).mean() > 3 for other in seen):
                    seen.append(thumbnail)
                    yield encode(cv2.resize(picture, (_TEXTURE_SIDE, _TEXTURE_SIDE), interpolation=cv2.INTER_AREA))


def _scenery(downloads: Path) -> Iterator[bytes]:
    """Squares of nature photos, whose leaves and petals are full of things that are nearly an index."""
    for path in sorted(downloads.glob("mate-backgrounds/**/nature/*.jpg")):
        photo = cv2.resize(
            np.asarray(cv2.imread(str(path))), (3 * _TEXTURE_SIDE, 2 * _TEXTURE_SIDE), None, 0, 0, cv2.INTER_AREA
        )
        yield from (encode(square) for row in np.vsplit(photo, 2) for square in np.hsplit(row, 3))
