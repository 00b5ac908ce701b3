"""Thousands of letters that the reader has no class for, so that it learns to say so of any letter."""

import re
import string
import sys
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from random import Random

import cv2
import numpy as np
from PIL import ImageFont

from companion.vision.cards.networks import GLYPHS
from models.rendering import sources
from models.rendering.material import Image, Lettering, decode, encode, trim

_LETTERS_A_FONT = 60
_LOOKALIKE = 0.86  # correlation with a known glyph, above which a letter is left out
_KNOWN = {*"".join(GLYPHS[:-2]).replace("n", ""), "I", "T", GLYPHS[-1]}


def lettering(path: Path, characters: Sequence[str]) -> Lettering:
    """Those of the characters that the font has."""
    font = ImageFont.truetype(path, 96)
    missing, masks = bytes(font.getmask("\uffff")), {character: font.getmask(character) for character in characters}
    return {
        character: encode(trim(np.array(mask, np.uint8).reshape(mask.size[::-1])))
        for character, mask in masks.items()
        if bytes(mask) != missing and mask.getbbox()
    }


def held_out_scripts(downloads: Path) -> list[Lettering]:
    return [
        lettering(path, letters)
        for script, letters in sources.HELD_OUT_SCRIPTS.items()
        for path in sorted(downloads.glob(f"fonts-*/**/Noto*{script}-*.ttf"))[:6]
    ]


def training_scripts(downloads: Path, fonts: Sequence[Lettering]) -> list[Lettering]:
    """Every other script of Noto's, less what could pass for a known glyph in one of `fonts`, or for its reflection."""
    inks = [decode(ink) for font in fonts for letter, ink in font.items() if letter in _KNOWN]
    known = np.array([_outline(one) for ink in inks for one in (ink, ink[:, ::-1])])

    def distinct(ink: Image) -> bool:
        return bool(0.35 < ink.shape[1] / len(ink) < 1.6 and (known @ _outline(ink)).max() < _LOOKALIKE)

    found = [lettering(path, letters) for path, letters in _fonts_and_letters(downloads)]
    found += [
        {letter: ink for letter, ink in font.items() if letter in string.ascii_lowercase + sources.OTHER_LETTERS}
        for font in fonts[::3]
    ]
    kept = ({letter: ink for letter, ink in script.items() if distinct(decode(ink))} for script in found)
    return [script for script in kept if len(script) >= 8]


def _fonts_and_letters(downloads: Path) -> Iterator[tuple[Path, list[str]]]:
    left_out = (*sources.HELD_OUT_SCRIPTS, *sources.LIKE_THOSE_HELD_OUT)
    for path in sorted(downloads.glob("fonts-noto-core/**/Noto*.ttf")):
        script = re.sub(r"^Noto(Sans|Serif|Kufi|Naskh|Looped|Rashi)?|-.*", "", path.stem)
        if script not in left_out and (letters := _letters_of(script.upper())):
            yield path, _some(letters, path.stem)
    for path in downloads.glob("fonts-droid-fallback/**/DroidSansFallbackFull.ttf"):
        for number in range(4):
            for script in ("CJK", "HIRAGANA", "KATAKANA", "BOPOMOFO"):
                yield path, _some(_letters_of(script)[:3000], f"{script} {number}")
            yield path, list(sources.CHINESE_RANKS)


def _some(letters: list[str], seed: str) -> list[str]:
    return Random(seed).sample(letters, min(len(letters), _LETTERS_A_FONT))


def _letters_of(script: str) -> list[str]:
    return _by_script().get(script, [])


@cache
def _by_script() -> dict[str, list[str]]:
    """A character's name starts with its script's, which has up to three words."""
    scripts = defaultdict(list)
    for character in map(chr, range(0x370, sys.maxunicode)):
        if unicodedata.category(character) in ("Lo", "Lu", "Ll", "Nd") and not unicodedata.decomposition(character):
            words = unicodedata.name(character, "").split()
            for count in range(1, min(len(words), 4)):
                scripts["".join(words[:count])].append(character)
    return scripts


def _outline(ink: Image) -> Image:
    small = cv2.resize(np.ascontiguousarray(ink), (12, 16), interpolation=cv2.INTER_AREA).astype(np.float32)
    soft = cv2.GaussianBlur(np.pad(small, 1), (0, 0), 0.7).ravel()
    return np.asarray((soft - soft.mean()) / (soft.std() * len(soft) ** 0.5 + 1e-6))
