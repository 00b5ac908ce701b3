"""The geometry of cards. Each is four corners: top left, top right, bottom right, bottom left."""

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


def unslanted_width(corners: Array) -> float:
    """A card's width in pixels, by whichever of its sides is less foreshortened."""
    return float((np.linalg.norm(sides(corners), axis=1) / (1, ASPECT)).max())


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


def nearest(cards: Array) -> float:
    """The pixels between the centres of the two cards that lie closest."""
    centres = cards.mean(axis=1)
    return float((np.linalg.norm(centres[:, None] - centres, axis=2) + np.diag(np.full(len(cards), np.inf))).min())


def is_tight(cards: Array) -> bool:
    """Whether any card shows little more than its index."""
    return len(cards) > 1 and bool(nearest(cards) < 0.25 * np.median(width(cards)))


def as_corners(corners: Array) -> Corners:
    a, b, c, d = ((round(x, 1), round(y, 1)) for x, y in corners.tolist())
    return a, b, c, d


def from_above(corners: Array) -> Array:
    """The same cards as seen from straight above, in card widths. That they are all one size gives the slant."""
    points = (corners - corners.mean(axis=(0, 1))) / max(float(np.median(width(corners))), 1e-6)
    # The cube root of a card's area falls in a straight line towards the horizon.
    centres, nearness = points.mean(axis=1), width(points) ** (2 / 3)
    slope = np.linalg.solve(centres.T @ centres + 0.3 * np.eye(2), centres.T @ (nearness / nearness.mean() - 1))
    level = points / (1 + points @ slope).clip(0.3, None)[..., None]
    # What is left is one stretch, which makes the cards' sides square and of the right lengths.
    unit = sides(level) / np.array([[1], [ASPECT]])
    spread, axes = np.linalg.eigh(np.median(unit.transpose(0, 2, 1) @ unit, axis=0))
    return np.asarray(level @ axes @ np.diag(spread.clip(1e-3, None) ** -0.5) @ axes.T)


def gaps(cards: Array) -> Array:
    """The bare table between each two cards; none where they touch or overlap."""
    centres, halves = cards.mean(axis=1), sides(cards) / 2
    lengths = np.linalg.norm(halves, axis=2).clip(1e-6, None)
    directions = halves / lengths[..., None]
    # Measured square to the sides of one card of the pair, and then of the other.
    between = np.abs(np.einsum("isk,ijk->ijs", directions, centres[None] - centres[:, None]))
    reach = np.abs(np.einsum("isk,jtk->ijst", directions, halves)).sum(axis=3) + lengths[:, None]
    clear = np.linalg.norm((between - reach).clip(0, None), axis=2)
    return np.asarray(np.maximum(clear, clear.T))


def out_of_row(cards: Array) -> Array:
    """For each two cards, from 0 if they lie side by side to 1 if one is above or below the other."""
    centres, along = cards.mean(axis=1), sides(cards)[:, 1]
    along = along / np.linalg.norm(along, axis=1, keepdims=True).clip(1e-6, None)
    # The way that the pair points, taken together, so that a curved row is still a row.
    pointing = along[:, None] + along * np.where(along @ along.T < 0, -1, 1)[..., None]
    offsets = np.abs(((centres[:, None] - centres) * pointing).sum(axis=2)) / np.linalg.norm(pointing, axis=2)
    return np.asarray(np.interp(offsets, (0.55, 1.15), (0, 1)))
