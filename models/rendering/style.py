"""The look of one made-up pack: its paper, inks, lettering and layout."""

from dataclasses import dataclass
from random import Random

import cv2
import numpy as np

from companion.game.cards import SUITS
from models.rendering.brush import Colour, colour, near, resized
from models.rendering.material import DrawnPack, Image, Lettering, Material, decode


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
        return max(self.paper) < 100

    def rank_ink(self, rank: str) -> Image:
        if rank in self.lettering:
            ink = decode(self.lettering[rank])
        else:
            ink = self._made_up_ten() if rank == "10" else decode(self.font[rank])
        ink = cv2.copyMakeBorder(resized(ink, ink.shape[1] * 72 / len(ink), 72), 3, 3, 3, 3, cv2.BORDER_CONSTANT)
        if self.weight:
            nib = np.ones((abs(self.weight) + 1,) * 2, np.uint8)
            ink = cv2.dilate(ink, nib) if self.weight > 0 else cv2.addWeighted(cv2.erode(ink, nib), 0.6, ink, 0.4, 0)
        height = self.rank_height * (1.18 if rank == "Q" and rank not in self.lettering.keys() - self.font else 1.08)
        width = min(ink.shape[1] / len(ink) * self.stretch * height, 1.05 * height)
        return resized(ink, self.ten_width * height if rank == "10" else width, height)

    def pip_ink(self, suit: str, height: float, stretch: float = 1.0) -> Image:
        ink = decode(self.pips[suit])
        return resized(ink, ink.shape[1] / len(ink) * height * stretch, height)

    def _made_up_ten(self) -> Image:
        zero = decode(self.font["0"])
        one = (
            np.full((9, max(4, zero.shape[1] // 4)), 255, np.uint8) if self.ten == "|" else decode(self.font[self.ten])
        )
        return np.hstack([resized(one, one.shape[1], len(zero)), np.zeros((len(zero), 9), np.uint8), zero])


def random_style(rng: Random, material: Material) -> Style:
    font = rng.choice(material.fonts) if material.fonts else {}
    paper, inks = _colours(rng)
    jumbo = rng.random() < 0.17
    rank_height = rng.uniform(42, 70) if jumbo else rng.triangular(20, 42, 31)
    artwork = rng.choice(material.packs)
    return Style(
        artwork=artwork,
        as_drawn=not font or (rng.random() < 0.2 and min(paper) > 150 and artwork.fully_indexed),
        aspect=rng.uniform(1.36, 1.44) if rng.random() < 0.5 else rng.uniform(1.46, 1.62),
        paper=paper,
        inks=inks,
        pips=rng.choice(material.packs).pips,
        lettering=rng.choice(material.packs).lettering if rng.random() < 0.42 else font,
        font=font,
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


def _colours(rng: Random) -> tuple[Colour, dict[str, Colour]]:
    chance = rng.random()
    black, red = near(rng, (22, 20, 20), 20), near(rng, (40, 30, 205), 35)
    paper = near(rng, (246, 248, 248), 8)
    if chance < 0.09:
        paper = near(rng, (24, 22, 22), 18)
        black = rng.choice([near(rng, (225, 225, 225), 25), near(rng, (90, 180, 210), 30), colour(rng, 90, 255)])
        red = rng.choice([black, black, near(rng, (60, 50, 220), 30), colour(rng, 90, 255)])
    elif chance < 0.18:
        paper = rng.choice([near(rng, (190, 225, 240), 14), near(rng, (110, 190, 220), 20), colour(rng, 190, 250)])
    inks: dict[str, Colour] = dict(zip(SUITS, (black, red, red, black), strict=True))
    if chance > 0.9:
        inks["C"] = near(rng, (50, 130, 25), 25)
        inks["D"] = near(rng, rng.choice([(190, 80, 20), (190, 80, 20), (20, 150, 235)]), 20)
    return paper, inks
