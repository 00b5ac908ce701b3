"""Tiny scenes of one index each. They show far more typefaces in a minute than whole scenes do."""

from collections.abc import Iterator
from math import radians, sin
from random import Random
from zlib import crc32

import numpy as np

from companion.game.cards import RANKS, SUITS
from companion.game.packs import PACKS
from companion.vision.cards.classifier import crops
from companion.vision.cards.labels import KINDS, UNKNOWN
from companion.vision.cards.pyramid import Pyramid
from models.rendering import brush, faces, lens
from models.rendering.brush import Sprite
from models.rendering.canvas import Canvas, Place, project, slant, turn, zoom
from models.rendering.material import Image, Material, decode
from models.rendering.style import random_style

_RANKS, _SUITS, _VIEWS = 4, 2, 2
CROPS_A_PACK = _RANKS * _SUITS * _VIEWS
_RANKS_IN_VIEW = 7  # the side of a scene, in rank heights
_PACKS = (*PACKS, *["english"] * 7, *["unknown"] * 7)


def pack_crops(rng: Random, material: Material) -> Iterator[tuple[Image, int, int, int]]:
    """Crops of a few ranks of one made-up pack, each with its kind, its suit and a number for its letter."""
    style, mirrored = random_style(rng, material, pack := rng.choice(_PACKS)), rng.random() < 0.2
    for rank in rng.sample(RANKS, _RANKS) if pack == "english" else "AJQK":
        letter = style.letters[rank][0] if rank in style.letters else rank
        for suit in rng.sample(SUITS, _SUITS):
            card = faces.face(rng, material, style, rank, suit)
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
    tilt = rng.uniform(16, 32) if rng.random() < 0.25 else rng.uniform(32, 90)
    width = brush.log_uniform(rng, 45 / sin(radians(tilt)) ** 0.4, 170)
    side = max(32, round(width * mark.height / columns * aspect * _RANKS_IN_VIEW / 1.4))
    angle = rng.uniform(0, 360) if rng.random() < 0.5 else rng.gauss(rng.choice([0, 180]), 8)
    camera = zoom(width, width, side / 2, side / 2) @ turn(rng.gauss(0, 15)) @ slant(tilt, 12) @ turn(angle)
    cloth = decode(rng.choice(material.textures))
    canvas = Canvas((side, side), camera, cloth, zoom(1 / width, 1 / width, -rng.uniform(0, 3), -rng.uniform(0, 3)))
    canvas.shadow = (rng.gauss(0, 0.8), rng.gauss(0, 0.8), rng.uniform(0.08, 0.6))
    place = Place(0.5 - mark.x / columns, (0.47 - mark.y / rows) * aspect - 0.05)
    if rng.random() < 0.2:  # in a fan or a ribbon, a neighbour lies under the card
        canvas.lay(card, Place(place.x - rng.uniform(0.3, 0.8), place.y, rng.gauss(0, 5)), 1, aspect)
    canvas.lay(card, place, 1, aspect, rng.uniform(0.92, 1))
    spots = np.add([(0, 0), (mark.height, 0), (0, mark.height)], (mark.x, mark.y))
    centre, right, down = project(canvas.laid[-1][1], spots)
    image = lens.light(rng, canvas.image, rng.uniform(0.2, 0.9))
    if rng.random() < 0.15:
        brush.blend(image, brush.blank(side, side, (248, 248, 248)), lens.glare(rng, (side, side), width, 0.7))
    blur = brush.log_uniform(rng, 0.3, 0.4 + side / 140)
    return lens.photograph(rng, image, blur, rng.random()), np.array([centre, right - centre, down - centre])
