"""Tiny scenes of one index each. They show far more typefaces in a minute than whole scenes do."""

from collections.abc import Iterator
from math import radians, sin
from random import Random

import numpy as np

from companion.game.cards import RANKS, SUITS
from companion.game.packs import PACKS
from companion.vision.cards.classifier import crop
from companion.vision.cards.labels import GLYPHS, KINDS, UNKNOWN, kind_of
from companion.vision.cards.pyramid import Pyramid
from models.rendering import brush, faces, lens
from models.rendering.brush import Sprite
from models.rendering.canvas import Canvas, Place, project, slant, turn, zoom
from models.rendering.material import Image, Material, decode
from models.rendering.style import random_style

_VIEWS_A_CARD = 3
_RANKS_IN_VIEW = 7  # the side of a scene, in rank heights
_CARDS = {kind_of(rank): [("english", rank)] for rank in RANKS} | {UNKNOWN: [("unknown", rank) for rank in "AJQK"]}
for _pack, _letters in PACKS.items():
    for _letter, _rank in _letters.items():
        if kind_of(_letter) >= len(RANKS):
            _CARDS.setdefault(kind_of(_letter), []).append((_pack, _rank))
_KINDS = (*range(len(GLYPHS)), *[UNKNOWN] * 3)


def index_crops(rng: Random, material: Material) -> Iterator[tuple[Image, int, int]]:
    """Crops of one card's index, with its kind and suit. Every glyph is as likely as any other."""
    (pack, rank), suit = rng.choice(_CARDS[rng.choice(_KINDS)]), rng.choice(SUITS)
    style = random_style(rng, material, pack)
    card = faces.face(rng, material, style, rank, suit)
    for _ in range(_VIEWS_A_CARD):
        picture, frame = _corner(rng, material, card, style.aspect)
        mirrored = rng.random() < 0.2
        askew = np.array([[rng.gauss(0, 0.055) for _ in range(2)] for _ in range(2)]) + turn(rng.gauss(0, 4))[:2, :2]
        axes = askew @ frame[1:] * np.exp(rng.gauss(0, 0.1))
        centre = frame[0] + np.array([rng.gauss(0, 0.1), rng.gauss(0, 0.1)]) @ axes
        cut = crop(Pyramid(picture), np.vstack([centre, axes * [[-1 if mirrored else 1], [1]]]))
        yield cut, card.marks[0].kind + KINDS * mirrored, SUITS.index(suit)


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
