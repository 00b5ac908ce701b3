"""The look of one made-up pack: its paper, inks, lettering and layout."""

from dataclasses import dataclass
from random import Random

import cv2
import numpy as np

from companion.game.cards import SUITS
from companion.game.packs import PACKS
from companion.vision.cards.networks import kind_of
from models.rendering.brush import Colour, colour, near, resized
from models.rendering.material import DrawnPack, Image, Lettering, Material, decode
from models.rendering.sources import OTHER_LETTERS


@dataclass(frozen=True)
class Style:
    """Lengths are in pixels of a face."""

    artwork: DrawnPack
    as_drawn: bool  # the artwork's own faces, untouched
    aspect: float  # height over width
    paper: Colour
    inks: dict[str, Colour]
    pips: dict[str, bytes]
    lettering: Lettering
    font: Lettering  # for what the lettering lacks
    letters: dict[str, tuple[str, Image]]  # by rank, each letter that is not the English one, and its ink
    outlined: bool
    rank_height: float
    stretch: float
    weight: int  # below 0 thins the strokes, above 0 thickens them
    ten: str  # how the 1 of the 10 is drawn
    ten_width: float
    margin: tuple[float, float]
    pip_size: float  # of the index's pip, in rank heights
    pip_gap: float
    body_pip: float
    four_index: bool
    frame: Colour | None
    radius: int
    wear: float

    @property
    def dark(self) -> bool:
        return self.paper[1] + self.paper[2] < 270

    def rank_ink(self, rank: str) -> Image:
        letter, ink = self.letters.get(rank) or (rank, self._english_ink(rank))
        ink = cv2.copyMakeBorder(resized(ink, ink.shape[1] * 72 / len(ink), 72), 3, 3, 3, 3, cv2.BORDER_CONSTANT)
        if self.weight:
            nib = np.ones((abs(self.weight) + 1,) * 2, np.uint8)
            ink = cv2.dilate(ink, nib) if self.weight > 0 else cv2.addWeighted(cv2.erode(ink, nib), 0.6, ink, 0.4, 0)
        if self.outlined:
            ink = cv2.dilate(ink, np.ones((5, 5), np.uint8))
            ink = ink - cv2.erode(ink, np.ones((7, 7), np.uint8), borderValue=0)
        height = self.rank_height * (1.18 if letter == "Q" and rank not in self.lettering.keys() - self.font else 1.08)
        width = min(ink.shape[1] / len(ink) * self.stretch * height, (1.05 if len(letter) == 1 else 1.3) * height)
        return resized(ink, self.ten_width * height if rank == "10" else width, height)

    def pip_ink(self, suit: str, height: float, stretch: float = 1.0) -> Image:
        ink = decode(self.pips[suit])
        return resized(ink, ink.shape[1] / len(ink) * height * stretch, height)

    def _english_ink(self, rank: str) -> Image:
        if rank in self.lettering:
            return decode(self.lettering[rank])
        return self._made_up_ten() if rank == "10" else decode(self.font[rank])

    def _made_up_ten(self) -> Image:
        zero = decode(self.font["0"])
        one = (
            np.full((9, max(4, zero.shape[1] // 4)), 255, np.uint8) if self.ten == "|" else decode(self.font[self.ten])
        )
        return np.hstack([resized(one, one.shape[1], len(zero)), np.zeros((len(zero), 9), np.uint8), zero])


def letters_of(pack: str) -> dict[str, str]:
    """By rank, a pack's letters that are not the English ones."""
    letters = {"R": "K", "D": "Q", "F": "J"} if pack == "italian" else PACKS[pack]
    return {rank: letter for letter, rank in letters.items() if kind_of(letter) != kind_of(rank)}


def random_style(rng: Random, material: Material, pack: str = "english") -> Style:
    """`pack` is one of `PACKS`, or "unknown" for letters that the reader has no class for."""
    font = rng.choice(material.fonts) if material.fonts else {}
    paper, inks = _colours(rng)
    jumbo = rng.random() < 0.17
    rank_height = rng.uniform(42, 70) if jumbo else rng.triangular(15, 42, 31)
    letters = {} if pack == "unknown" else letters_of(pack)
    with_these_letters = [artwork for artwork in material.packs if artwork.letters == letters and pack != "unknown"]
    as_drawn = not font or (rng.random() < 0.2 and min(paper) > 150 and bool(with_these_letters))
    artwork = rng.choice(with_these_letters if as_drawn else material.packs)
    inked = {rank: (letter, _letter_ink(rng, material, font, letter)) for rank, letter in letters.items()}
    return Style(
        artwork=artwork,
        as_drawn=as_drawn and artwork.fully_indexed,
        aspect=rng.uniform(1.36, 1.44) if rng.random() < 0.5 else rng.uniform(1.46, 1.62),
        paper=paper,
        inks=inks,
        pips=rng.choice(material.packs).pips,
        lettering=rng.choice(material.packs).lettering if rng.random() < 0.42 else font,
        font=font,
        letters=_unknown_letters(rng, material, font) if pack == "unknown" else inked,
        outlined=rng.random() < 0.05,
        rank_height=rank_height,
        stretch=rng.uniform(0.62, 1.15),
        weight=rng.choice([-2, -1, 0, 0, 0, 0, 1, 2, 3]),
        ten=rng.choice("||11I"),
        ten_width=rng.uniform(0.62, 1.15),
        margin=(rng.triangular(2, 15, 7), rng.triangular(5, 22, 12)),
        pip_size=rng.uniform(0.5, 0.95),
        pip_gap=rng.uniform(0.05, 0.3),
        body_pip=rng.uniform(26, 40) if jumbo else rng.uniform(36, 58),
        four_index=rng.random() < (0.15 if jumbo else 0.35),
        frame=rng.choice([None, inks["S"], near(rng, (150, 70, 30), 30)]),
        radius=rng.randint(6, 18),
        wear=rng.random() if rng.random() < 0.2 else 0.0,
    )


def _letter_ink(rng: Random, material: Material, font: Lettering, letter: str) -> Image:
    letter = {"\u0422": "T", "\u0412": "B"}.get(letter, letter)
    if letter == "1" and rng.random() < 0.3:
        return decode(font["I"])
    if len(letter) == 1:
        return decode((font if letter in font else rng.choice([f for f in material.fonts if letter in f]))[letter])
    first, second = decode(font[letter[0]]), decode(font[letter[1].upper() if rng.random() < 0.2 else letter[1]])
    height = len(first) * (1 if letter.isdigit() else rng.uniform(0.42, 0.8))
    second = resized(second, second.shape[1] / len(second) * height * rng.uniform(0.65, 1), height)
    spare = len(first) - len(second)
    above = rng.choice([spare, spare, spare, spare // 2, 0])
    return np.hstack([first, np.pad(second, ((above, spare - above), (rng.randint(0, 7), 0)))])


def _unknown_letters(rng: Random, material: Material, font: Lettering) -> dict[str, tuple[str, Image]]:
    if rng.random() < 0.04:  # Finnish and Spanish courts are numbered
        return {
            rank: (n, _letter_ink(rng, material, font, n)) for rank, n in zip("JQK", ("11", "12", "13"), strict=True)
        }
    script = {letter: font[letter] for letter in OTHER_LETTERS if letter in font}
    script = script if rng.random() < 0.15 else rng.choice(material.scripts)
    start = rng.randrange(len(script))  # neighbours in an alphabet are often alike, and so are the hardest to part
    letters = (sorted(script) * 2)[start : start + 4] if rng.random() < 0.4 else rng.sample(sorted(script), 4)
    return {rank: (letter, decode(script[letter])) for rank, letter in zip("AJQK", letters, strict=True)}


def _colours(rng: Random) -> tuple[Colour, dict[str, Colour]]:
    chance = rng.random()
    black, red = near(rng, (22, 20, 20), 20), near(rng, (40, 30, 205), 35)
    paper = near(rng, (246, 248, 248), 8)
    if chance < 0.09:
        paper = near(rng, (24, 22, 22), 18)
        black = rng.choice([near(rng, (225, 225, 225), 25), near(rng, (90, 180, 210), 30), colour(rng, 90, 255)])
        red = rng.choice([black, black, near(rng, (60, 50, 220), 30), colour(rng, 90, 255)])
    elif chance < 0.14:  # strongly coloured, with ink that stands out from it
        paper = rng.choice(
            [(40, 40, 190), (150, 70, 20), (50, 120, 30), (120, 30, 100), (40, 170, 220), (30, 120, 235)]
        )
        paper = near(rng, paper, 25)
        black = near(rng, (20, 20, 20) if paper[1] + paper[2] > 320 else (235, 235, 235), 20)
        red = rng.choice([black, (20, 20, 150) if paper[1] + paper[2] > 320 else (90, 210, 240)])
    elif chance < 0.21:
        paper = rng.choice([near(rng, (190, 225, 240), 14), near(rng, (110, 190, 220), 20), colour(rng, 190, 250)])
    inks: dict[str, Colour] = dict(zip(SUITS, (black, red, red, black), strict=True))
    if chance > 0.9:
        inks["C"] = near(rng, (50, 130, 25), 25)
        inks["D"] = near(rng, rng.choice([(190, 80, 20), (190, 80, 20), (20, 150, 235)]), 20)
    return paper, inks
