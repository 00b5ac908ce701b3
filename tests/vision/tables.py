"""Readings made by hand, for testing all that comes after the models."""

from math import cos, radians, sin

import numpy as np

from companion.game.cards import SUITS
from companion.vision.cards.classifier import normalised
from companion.vision.cards.evidence import Found
from companion.vision.cards.networks import KINDS, kind_of
from companion.vision.cards.reader import Reading

SIZE = (1920, 1080)
NAMES = ["9H", "6S", "7D", "JC", "JH", "6D", "8S", "QH", "10C", "10D", "2C", "3C", "4C", "5C", "AC"]


def row(count, x=0.0, y=0.0, step=1.2):
    return [(x + (number - (count - 1) / 2) * step, y) for number in range(count)]


DEAL = row(3, y=-1.3) + row(7, y=1.3)


def _turn(degrees):
    c, s = cos(radians(degrees)), sin(radians(degrees))
    return np.array([(c, s), (-s, c)])


def outline(spot, tilt=90, roll=0, mirrored=False, angle=0):
    """The corners, in the picture, of a card at this spot on the table."""
    flat = (np.array([(-0.5, -0.72), (0.5, -0.72), (0.5, 0.72), (-0.5, 0.72)]) @ _turn(angle) + spot) @ _turn(roll)
    seen = flat * (1, sin(radians(tilt))) / (1 - flat[:, 1:] * cos(radians(tilt)) / 14) * 90
    return (seen[[1, 0, 3, 2]] * (-1, 1) if mirrored else seen) + np.array(SIZE) / 2


def found(name, corners, or_else=None, chance=1.0):
    """A card read as `name` with this chance, and otherwise as `or_else`."""
    chances = np.full((KINDS, len(SUITS)), 1e-7)
    for card, share in ((name, chance), (or_else or name, 1 - chance)):
        chances[kind_of(card[:-1]), SUITS.index(card[-1])] += share
    return Found(corners, normalised(np.log(chances).ravel()).reshape(chances.shape), 1.0, 2)


def reading(spots, names=NAMES, backs=(), **camera):
    cards = [found(name, outline(spot, **camera)) for name, spot in zip(names, spots, strict=False)]
    return Reading(cards, [outline(spot, **camera) for spot in backs], camera.get("mirrored", False), SIZE)
