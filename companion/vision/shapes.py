"""The geometry of a card's four corners: top left, top right, bottom right, bottom left."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from companion.game.sight import Corners

Array = NDArray[Any]

ASPECT = 1.46  # between a poker card's and a bridge card's
_SIDES = np.array([(-0.5, 0.5, 0.5, -0.5), (-0.5, -0.5, 0.5, 0.5)])


def sides(corners: Array) -> Array:
    """The vectors across and along a card, or each of many."""
    return np.asarray(_SIDES @ corners)


def from_sides(centre: Array, across_and_along: Array) -> Array:
    return np.asarray(centre + _SIDES.T @ across_and_along)


def width(corners: Array) -> Array:
    """A card's width in pixels, were it as large but not slanted."""
    return np.asarray(np.sqrt(np.abs(np.linalg.det(sides(corners))) / ASPECT))


def in_card_widths(corners: Array) -> Array:
    """The matrix that turns a step in the picture into a step across and along this card."""
    return np.asarray(np.linalg.inv(sides(corners) + 1e-3 * np.eye(2)) * (1, ASPECT))


def elevation(cards: Array) -> float:
    """How many degrees above the table the camera is, from the way that these cards are foreshortened."""
    longest, shortest = np.median(np.linalg.svd(in_card_widths(cards), compute_uv=False), axis=0)
    return float(np.degrees(np.arcsin(shortest / longest)))


def distance(corners: Array, other: Array) -> float:
    """Between two cards' centres, in card widths."""
    return float(np.hypot(*(other - corners).mean(axis=0) @ in_card_widths(corners)))


def as_corners(corners: Array) -> Corners:
    a, b, c, d = ((round(x, 1), round(y, 1)) for x, y in corners.tolist())
    return a, b, c, d
