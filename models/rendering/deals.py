"""Renders whole deals, as a camera at a game would see them."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from math import cos, radians, sin
from pathlib import Path
from random import Random
from typing import Literal

import cv2
import numpy as np

from companion.game.cards import RANKS, SUITS, target_of
from models.rendering import brush, faces, lens
from models.rendering.canvas import Place, project, slant, turn, zoom
from models.rendering.material import Image, Material
from models.rendering.scenes import lay_oddment, set_table
from models.rendering.style import Style, random_style

PACK: list[tuple[str, str]] = [(rank, suit) for suit in SUITS for rank in RANKS]
HANDS = ("row", "two_rows", "arc", "ribbon")
Eleventh = Literal["smeared", "fanned"]  # a card too many, that is hard to see
_SIZES = ((640, 480), (1280, 720), (1280, 720), (1920, 1080))
_NARROWEST = 50  # pixels, of the card that looks narrowest


@dataclass(frozen=True)
class RenderedDeal:
    image: Image
    cards: list[tuple[str, str]]  # the target in the order that it reads, then the hand
    tilt: float
    mirrored: bool
    centres: Image | None = None  # of those cards, in the picture

    def label(self) -> dict[str, object]:
        ranks = [rank for rank, _ in self.cards]
        round_ = {"target": target_of(ranks[:3]), "hand": ranks[3:]} if len(ranks) == 10 else None
        return {"ranks": ranks, "round": round_, "tier": "table", "tilt": round(self.tilt), "mirrored": self.mirrored}


def render_deals(
    material: Material, folder: Path, count: int, seed: int, pack: str, lid: float | None, eleventh: Eleventh | None
) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "labels.jsonl").open("w") as labels:
        for number in range(count):
            rng, name = Random(f"{seed} {number}"), f"{number:04}.jpg"
            deal = random_deal(rng, material, random_style(rng, material, pack), lid, eleventh)
            cv2.imwrite(str(folder / name), deal.image, [cv2.IMWRITE_JPEG_QUALITY, 97])
            labels.write(json.dumps({"file": name} | deal.label()) + "\n")


def random_deal(
    rng: Random, material: Material, style: Style, lid: float | None = None, eleventh: Eleventh | None = None
) -> RenderedDeal:
    """With `lid`, a laptop's own 720p camera sees it from that many degrees above the table."""
    tilt, cards = rng.uniform(30, 90), rng.sample(PACK, 11 if eleventh else 10)
    places = deal_places(
        rng, eleventh or rng.choice(HANDS), style.aspect, rng.choice(["above", "above", "below", "beside"])
    )
    roll = rng.choice([0, 0, 0, 90, 180, 270]) + rng.uniform(-15, 15)
    sizes: tuple[tuple[int, int], ...] = (rng.choice(_SIZES), *_SIZES[2:], (2560, 1440), (3840, 2160))
    if lid:
        tilt, roll, sizes = lid, rng.uniform(-6, 6), _SIZES[1:2]
    for size in sizes:
        camera = camera_on(places, size, tilt, roll, rng.uniform(0.85 if lid else 0.7, 0.97))
        widths = [np.linalg.norm(np.subtract(*project(camera, _across(place)))) for place in places]
        if min(widths) >= _NARROWEST:
            break
    width = float(np.median(widths))
    canvas = set_table(rng, material, size, camera, width)
    for _ in range(rng.choice([0, 0, 1, 3])):
        lay_oddment(rng, material, canvas, _clear_of(rng, places, 2.2))
    if rng.random() < 0.4:
        canvas.lay(faces.back(rng, material, style), _clear_of(rng, places, 2.0), 1, style.aspect)
    smeared = rng.choice(cards[3:]) if eleventh == "smeared" else None
    for card, place in zip(cards, places, strict=True):
        face = faces.face(rng, material, style, *card)
        canvas.lay(faces.spoilt(rng, face) if card == smeared else face, place, 1, style.aspect, rng.uniform(0.95, 1))
    image = lens.light(rng, canvas.image, rng.uniform(0.3, 1))
    if rng.random() < 0.25:
        brush.blend(image, brush.blank(*size, (250, 250, 250)), lens.glare(rng, size, width, 0.65))
    image = lens.photograph(rng, image, rng.uniform(0.3, 0.3 + min(widths) / 130), rng.uniform(0, 0.7))

    centres = project(camera, np.array([(place.x, place.y) for place in places]))
    across, down = centres[2] - centres[0]
    if (across if abs(across) >= abs(down) else down) < 0:  # with nobody to ask, the picture's own direction decides
        cards[:3], centres[:3] = cards[2::-1], centres[2::-1].copy()
    mirrored = rng.random() < 0.1
    if mirrored:
        image, centres = cv2.flip(image, 1), centres * (-1, 1) + (size[0], 0)
    return RenderedDeal(image, cards, tilt, mirrored, centres)


def deal_places(rng: Random, hand: str, aspect: float, target: str) -> list[Place]:
    """The target's three places, which lie above, below or beside the hand, and then the hand's."""
    step, apart = rng.uniform(1.08, 1.3), rng.uniform(0.7, 1.3)
    seven = list(_hand(rng, hand, step, aspect))
    xs, ys, _ = zip(*seven, strict=True)
    x, y = {
        "above": (rng.uniform(-1, 1), min(ys) - aspect - apart),
        "below": (rng.uniform(-1, 1), max(ys) + aspect + apart),
        "beside": (min(xs) - step - 1.4 - apart, rng.uniform(-0.3, 0.3)),
    }[target]
    spots = [(x + number * step, y, 0.0) for number in (-1, 0, 1)] + seven
    return [
        Place(x + rng.gauss(0, 0.015), y + rng.gauss(0, 0.04), angle + rng.gauss(0, 2) + rng.choice([0, 180]))
        for x, y, angle in spots
    ]


def camera_on(places: list[Place], size: tuple[int, int], tilt: float, roll: float, fill: float) -> Image:
    """A camera whose picture the cards fill to this share."""
    spots = np.array([(place.x + x, place.y + y) for place in places for x in (-0.7, 0.7) for y in (-0.9, 0.9)])
    middle, span = (spots.min(axis=0) + spots.max(axis=0)) / 2, float(np.ptp(spots, axis=0).max())
    view = slant(tilt, span * 1.6) @ turn(roll) @ zoom(1, 1, *-middle)
    seen = project(view, spots)
    scale = fill * float((size / np.ptp(seen, axis=0)).min())
    return np.asarray(zoom(scale, scale, *(np.array(size) - scale * (seen.min(axis=0) + seen.max(axis=0))) / 2) @ view)


def _hand(rng: Random, shape: str, step: float, aspect: float) -> Iterator[tuple[float, float, float]]:
    overlapped, bend = rng.uniform(0.42, 0.7), rng.uniform(6, 11)
    for number in range(7 if shape in HANDS else 8):
        if shape == "fanned":
            angle = (number - 3.5) * (bend + 2) + rng.uniform(-2, 2)
            yield 0.75 * sin(radians(angle)) + 0.06 * number, 0.75 * (1 - cos(radians(angle))), angle
        elif shape == "two_rows":
            yield (number % 4 - 1.5 + number // 4 / 2) * step, number // 4 * (aspect + step - 0.95), 0
        elif shape == "arc":
            angle, radius = (number - 3) * bend, (step + 0.12) / radians(bend)
            yield radius * sin(radians(angle)), radius * (1 - cos(radians(angle))), angle
        else:
            yield (number - 3) * (overlapped if shape == "ribbon" else step), 0, 0


def _across(place: Place) -> Image:
    """The middles of a card's long edges."""
    return np.array([(place.x, place.y) + turn(place.angle)[:2, 0] * end for end in (-0.5, 0.5)])


def _clear_of(rng: Random, places: list[Place], distance: float) -> Place:
    while True:
        near = rng.choice(places)
        spot = Place(near.x + rng.uniform(-4, 4), near.y + rng.uniform(-3, 3), rng.uniform(0, 360))
        if all(np.hypot(spot.x - place.x, spot.y - place.y) > distance for place in places):
            return spot
