"""Tiny scenes of one index or one card. They show far more packs in a minute than whole scenes do."""

from collections.abc import Iterator
from dataclasses import replace
from math import radians, sin
from random import Random
from zlib import crc32

import numpy as np

from companion.game.cards import RANKS, SUITS
from companion.game.packs import PACKS
from companion.vision import shapes
from companion.vision.cards.classifier import crops
from companion.vision.cards.networks import KINDS, PICTURE, UNKNOWN
from companion.vision.cards.views import Pyramid
from models.rendering import brush, faces, lens
from models.rendering.brush import Sprite
from models.rendering.canvas import Canvas, Place, project, slant, turn, zoom
from models.rendering.material import Image, Material, decode
from models.rendering.style import random_style

_RANKS, _SUITS, _VIEWS = 4, 2, 2
CROPS_A_PACK = _RANKS * _SUITS * _VIEWS
_FACES, _AS_DRAWN = 8, 0.35  # of a pack; and the share of packs with the artwork's own layout of pips
_WREATHED = 0.35  # of the aces
_RANKS_IN_VIEW = 7  # the side of a scene, in rank heights
_BARE = 0.2  # the share of number cards with no pip beside the index, or bare paper there would mean an ace
_PACKS = (*PACKS, *["english"] * 7, *["unknown"] * 7)


def pack_crops(rng: Random, material: Material) -> Iterator[tuple[Image, int, int, int]]:
    """Crops of a few ranks of one made-up pack, each with its kind, its suit and a number for its letter."""
    style, mirrored = random_style(rng, material, pack := rng.choice(_PACKS)), rng.random() < 0.2
    for rank in rng.sample(RANKS, _RANKS) if pack == "english" else "AJQK":
        letter = style.letters[rank][0] if rank in style.letters else rank
        for suit in rng.sample(SUITS, _SUITS):
            bare = rank.isdigit() and rng.random() < _BARE
            card = faces.face(rng, material, style, rank, suit, rng.choice("A23") if bare else None)
            kind = card.marks[0].kind + KINDS * mirrored
            number = kind if card.marks[0].kind != UNKNOWN else crc32(f"{letter} {mirrored}".encode())
            for _ in range(_VIEWS):
                yield (
                    _askew(rng, *_corner(rng, material, card, style.aspect), mirrored),
                    kind,
                    SUITS.index(suit),
                    number,
                )


def _askew(rng: Random, picture: Image, frame: Image, mirrored: bool) -> Image:
    """Cut a little out of place, as the detector would."""
    askew = np.array([[rng.gauss(0, 0.055) for _ in range(2)] for _ in range(2)]) + turn(rng.gauss(0, 4))[:2, :2]
    axes = askew @ frame[1:] * np.exp(rng.gauss(0, 0.1))
    centre = frame[0] + np.array([rng.gauss(0, 0.1), rng.gauss(0, 0.1)]) @ axes
    return np.asarray(crops(Pyramid(picture), np.vstack([centre, axes * [[-1 if mirrored else 1], [1]]])[None])[0])


def _corner(rng: Random, material: Material, card: Sprite, aspect: float) -> tuple[Image, Image]:
    """A picture around one index, and the rank's centre, right and down in it."""
    mark, (rows, columns) = rng.choice([mark for mark in card.marks if not mark.upside_down]), card.alpha.shape
    tilt, width = _tilt_and_width(rng)
    side = max(32, round(width * mark.height / columns * aspect * _RANKS_IN_VIEW / 1.4))
    canvas = _table(rng, material, side, width, tilt)
    place = Place(0.5 - mark.x / columns, (0.47 - mark.y / rows) * aspect - 0.05)
    if rng.random() < 0.2:  # in a fan or a ribbon, a neighbour lies under the card
        canvas.lay(card, Place(place.x - rng.uniform(0.3, 0.8), place.y, rng.gauss(0, 5)), 1, aspect)
    canvas.lay(card, place, 1, aspect, rng.uniform(0.92, 1))
    spots = np.add([(0, 0), (mark.height, 0), (0, mark.height)], (mark.x, mark.y))
    centre, right, down = project(canvas.laid[-1][1], spots)
    return _photographed(rng, canvas, width, 0.4 + side / 140), np.array([centre, right - centre, down - centre])


def pack_faces(rng: Random, material: Material) -> Iterator[tuple[Image, int]]:
    """Whole faces of one made-up pack as the reader flattens them, each with what its middle shows."""
    style = random_style(rng, material)
    style = replace(style, as_drawn=style.artwork.fully_indexed and rng.random() < _AS_DRAWN)
    earlier: list[Sprite] = []
    for rank in rng.sample(RANKS, _FACES):
        card = faces.face(rng, material, style, rank if style.as_drawn else rng.choice(RANKS), rng.choice(SUITS), rank)
        if rank == "A" and rng.random() < _WREATHED:
            card = faces.wreathed(rng, material, card)
        for _ in range(_VIEWS):
            yield _whole(rng, material, card, earlier, style.aspect), min(RANKS.index(rank), PICTURE)
        earlier.append(card)


def _whole(rng: Random, material: Material, card: Sprite, others: list[Sprite], aspect: float) -> Image:
    tilt, width = _tilt_and_width(rng)
    width = min(width, 100 / sin(radians(tilt)) ** 0.4) * rng.uniform(0.7, 1)
    canvas = _table(rng, material, round(2.1 * width), width, tilt)
    if others and rng.random() < 0.5:
        canvas.lay(rng.choice(others), Place(-rng.uniform(0.4, 1.3), rng.gauss(0, 0.1), rng.gauss(0, 6)), 1, aspect)
    canvas.lay(card, Place(0, 0), 1, aspect, rng.uniform(0.92, 1))
    corners = canvas.corners(-1)
    if others and rng.random() < 0.4:  # the next card, which may hide most of this one
        place = Place(rng.uniform(0.3, 1.3), rng.gauss(0, 0.15), rng.gauss(0, 8))
        canvas.lay(rng.choice(others), place, 1, aspect)
    if rng.random() < 0.1:  # a finger, a chip or a pencil
        blot = Sprite(brush.blank(40, 40, brush.colour(rng)), brush.rounded(40, 40, 19), -1, [])
        place = Place(rng.uniform(-0.5, 0.5), rng.uniform(-0.7, 0.7), rng.uniform(0, 180))
        canvas.lay(blot, place, rng.uniform(0.1, 0.5), rng.uniform(0.3, 1.2))
    sloppy, sides = brush.log_uniform(rng, 0.015, 0.07), shapes.sides(corners) / [[1], [aspect]]
    errors = np.array([[rng.gauss(0, sloppy) for _ in range(2)] for _ in range(5)]) @ sides
    picture = _photographed(rng, canvas, width, 0.5 + width / 70)
    return Pyramid(picture).flattened(corners + errors[:4] + errors[4] / 2)


def _tilt_and_width(rng: Random) -> tuple[float, float]:
    tilt = rng.uniform(16, 32) if rng.random() < 0.25 else rng.uniform(32, 90)
    return tilt, brush.log_uniform(rng, 45 / sin(radians(tilt)) ** 0.4, 170)


def _table(rng: Random, material: Material, side: int, width: float, tilt: float) -> Canvas:
    angle = rng.uniform(0, 360) if rng.random() < 0.5 else rng.gauss(rng.choice([0, 180]), 8)
    camera = zoom(width, width, side / 2, side / 2) @ turn(rng.gauss(0, 15)) @ slant(tilt, 12) @ turn(angle)
    cloth = decode(rng.choice(material.textures))
    canvas = Canvas((side, side), camera, cloth, zoom(1 / width, 1 / width, -rng.uniform(0, 3), -rng.uniform(0, 3)))
    canvas.shadow = (rng.gauss(0, 0.8), rng.gauss(0, 0.8), rng.uniform(0.08, 0.6))
    return canvas


def _photographed(rng: Random, canvas: Canvas, width: float, most_blur: float) -> Image:
    image = lens.light(rng, canvas.image, rng.uniform(0.2, 0.9))
    if rng.random() < 0.15:
        size = len(image), len(image)
        brush.blend(image, brush.blank(*size, (248, 248, 248)), lens.glare(rng, size, width, 0.7))
    return lens.photograph(rng, image, brush.log_uniform(rng, 0.3, most_blur), rng.random())
