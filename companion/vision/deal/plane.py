"""Undoes the camera's slant, using nothing but the fact that all the cards are one size."""

import numpy as np

from companion.vision import shapes
from companion.vision.shapes import Array


def from_above(corners: Array) -> Array:
    """The same cards as seen from straight above, in card widths."""
    points = (corners - corners.mean(axis=(0, 1))) / max(float(np.median(shapes.width(corners))), 1e-6)
    # The cube root of a card's area falls in a straight line towards the horizon.
    centres, nearness = points.mean(axis=1), shapes.width(points) ** (2 / 3)
    slope = np.linalg.solve(centres.T @ centres + 0.3 * np.eye(2), centres.T @ (nearness / nearness.mean() - 1))
    level = points / (1 + points @ slope).clip(0.3, None)[..., None]
    # What is left is one stretch, which makes the cards' sides square and of the right lengths.
    unit = shapes.sides(level) / np.array([[1], [shapes.ASPECT]])
    spread, axes = np.linalg.eigh(np.median(unit.transpose(0, 2, 1) @ unit, axis=0))
    return np.asarray(level @ axes @ np.diag(spread.clip(1e-3, None) ** -0.5) @ axes.T)


def gaps(cards: Array) -> Array:
    """The bare table between each two cards; none where they touch or overlap."""
    centres, halves = cards.mean(axis=1), shapes.sides(cards) / 2
    lengths = np.linalg.norm(halves, axis=2).clip(1e-6, None)
    directions = halves / lengths[..., None]
    # Measured square to the sides of one card of the pair, and then of the other.
    between = np.abs(np.einsum("isk,ijk->ijs", directions, centres[None] - centres[:, None]))
    reach = np.abs(np.einsum("isk,jtk->ijst", directions, halves)).sum(axis=3) + lengths[:, None]
    clear = np.linalg.norm((between - reach).clip(0, None), axis=2)
    return np.asarray(np.maximum(clear, clear.T))


def out_of_row(cards: Array) -> Array:
    """For each two cards, from 0 if they lie side by side to 1 if one is above or below the other."""
    centres, along = cards.mean(axis=1), shapes.sides(cards)[:, 1]
    along = along / np.linalg.norm(along, axis=1, keepdims=True).clip(1e-6, None)
    # The way that the pair points, taken together, so that a curved row is still a row.
    pointing = along[:, None] + along * np.where(along @ along.T < 0, -1, 1)[..., None]
    offsets = np.abs(((centres[:, None] - centres) * pointing).sum(axis=2)) / np.linalg.norm(pointing, axis=2)
    return np.asarray(np.interp(offsets, (0.55, 1.15), (0, 1)))
