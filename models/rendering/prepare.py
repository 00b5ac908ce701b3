"""Turns the downloaded packages into material for training, for testing and for the sample pictures."""

import string
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path

import cv2
import numpy as np
from PIL import ImageFont

from companion.vision.cards.labels import GLYPHS
from models.rendering import sources
from models.rendering.drawn_packs import drawn_packs
from models.rendering.material import Lettering, Material, encode, trim

_TEXTURE_SIDE = 384
_EVERY_NTH_TEXTURE_IS_HELD_OUT = 8


def prepare(work: Path) -> None:
    downloads = work / "downloads"
    sources.fetch(downloads)
    packs = list(drawn_packs(downloads))
    textures = list(_textures(downloads))
    held_out = textures[::_EVERY_NTH_TEXTURE_IS_HELD_OUT]
    urw = [path for path in sorted(downloads.glob("fonts-urw-base35/**/*.otf")) if _is_upright_text(path.stem)]
    Material(
        [pack for pack in packs if pack.name not in sources.HELD_OUT_PACKS],
        [_latin_and_more(path) for path in (*_font_files(downloads, sources.FONTS), *urw)],
        [texture for texture in textures if texture not in held_out] + list(_scenery(downloads)),
        _scripts(downloads, sources.SCRIPTS),
    ).save(work / "training.material")
    Material(
        [pack for pack in packs if pack.name in sources.HELD_OUT_PACKS],
        [_latin_and_more(path) for path in _font_files(downloads, sources.HELD_OUT_FONTS)],
        held_out,
        _scripts(downloads, sources.HELD_OUT_SCRIPTS),
    ).save(work / "held-out.material")
    Material([pack for pack in packs if pack.name in sources.CC0_PACKS], [], []).save(work / "cc0.material")


def _is_upright_text(font: str) -> bool:
    return not any(word in font for word in ("Italic", "Oblique", "Symbols", "D050", "Z003"))


def _font_files(downloads: Path, fonts: Iterable[str]) -> Iterator[Path]:
    for font in fonts:
        yield from sorted(downloads.glob(f"{font}/package/files/{font}-latin-[47]00-normal.woff"))


def _latin_and_more(path: Path) -> Lettering:
    """Fontsource keeps each alphabet in a file of its own."""
    lettering = _lettering(path, string.ascii_letters + string.digits)
    for alphabet in ("greek", "cyrillic"):
        if (other := path.with_name(path.name.replace("-latin-", f"-{alphabet}-"))).exists():
            lettering = _lettering(other, sources.OTHER_LETTERS + GLYPHS[-1]) | lettering
    return lettering


def _scripts(downloads: Path, scripts: dict[str, str]) -> list[Lettering]:
    return [
        _lettering(path, letters)
        for pattern, letters in scripts.items()
        for path in sorted(downloads.glob(f"fonts-*/**/{pattern}.ttf"))[:6]
    ]


def _lettering(path: Path, characters: str) -> Lettering:
    """Those of the characters that the font has."""
    font = ImageFont.truetype(path, 96)
    missing, masks = bytes(font.getmask("\uffff")), {character: font.getmask(character) for character in characters}
    return {
        character: encode(trim(np.array(mask, np.uint8).reshape(mask.size[::-1])))
        for character, mask in masks.items()
        if bytes(mask) != missing
    }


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
