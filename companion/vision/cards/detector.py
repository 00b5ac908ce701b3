"""Finds the indices in cards' corners, and the outlines of whole cards."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil

import cv2
import numpy as np

from companion.game.sight import MOST_CARDS
from companion.vision import shapes
from companion.vision.cards import labels, runtime
from companion.vision.cards.labels import CELL
from companion.vision.cards.pyramid import Pyramid
from companion.vision.cards.runtime import Array

_STRIDE = 32
_FAINTEST_INDEX, _FAINTEST_OUTLINE = 0.2, 0.15
_MOST_PEAKS = 5 * MOST_CARDS


@dataclass(frozen=True, slots=True)
class Index:
    score: float
    frame: Array  # the rank's centre, then one rank height to its right, and one down
    corners: Array  # of its card, with this index the right way up

    @property
    def on_the_left(self) -> bool:
        a, b = ((self.corners[:2] - self.frame[0]) ** 2).sum(axis=1)
        return bool(a < b)


@dataclass(frozen=True, slots=True)
class Outline:
    score: float
    category: int
    corners: Array


@dataclass(frozen=True, slots=True)
class Region:
    """A part of the picture, and the scale at which the detector is to see it, across and down."""

    region: tuple[float, float, float, float]  # left, top, right, bottom
    scale: tuple[float, float]


def detect(picture: Pyramid, view: Region) -> tuple[list[Index], list[Outline]]:
    pixels, origin, steps = _pixels(picture, view)
    cells = runtime.run(runtime.DETECTOR, pixels[None])[0][0]
    indices = []
    for score, shape in _peaks(cells[labels.INDEX_SCORE], cells[labels.INDEX_SHAPE], _FAINTEST_INDEX, 0.7):
        at = shape[0] * steps + origin
        indices.append(Index(score, np.vstack([at, shape[1:3] * steps]), at + shape[3:] * steps))
    outlines = []
    scores = cells[labels.CARD_SCORES]
    for score, shape in _peaks(scores.max(axis=0), cells[labels.CARD_SHAPE], _FAINTEST_OUTLINE, 0.7):
        column, row = (shape[0] // CELL).clip(0, np.array(scores.shape[:0:-1]) - 1).astype(int)
        corners = shapes.from_sides(shape[0], 2 * _undoubled(shape[1:]))
        outlines.append(Outline(score, int(scores[:, row, column].argmax()), corners * steps + origin))
    return indices, outlines


def _pixels(picture: Pyramid, view: Region) -> tuple[Array, Array, Array]:
    """The view, its top left in the picture, and the size of its pixels there."""
    region, (image, level) = view.region, picture.at_least(min(view.scale))
    left, top = (max(0, int(edge * level)) for edge in region[:2])
    part = image[top : max(top + 1, ceil(region[3] * level)), left : max(left + 1, ceil(region[2] * level))]
    width, height = (
        max(1, round(side * scale / level)) for side, scale in zip(part.shape[1::-1], view.scale, strict=True)
    )
    pixels = cv2.resize(part, (width, height))
    padded = cv2.copyMakeBorder(pixels, 0, -height % _STRIDE, 0, -width % _STRIDE, cv2.BORDER_CONSTANT)
    return padded, np.array([left, top]) / level, np.array(part.shape[1::-1]) / (width, height) / level


def _peaks(logits: Array, shape_channels: Array, faintest: float, reach: float) -> Iterator[tuple[float, Array]]:
    """Cells that point to the same spot are one thing, whose shape is their average."""
    rows, columns = np.nonzero(logits > np.log(faintest / (1 - faintest)))
    scores = 1 / (1 + np.exp(-logits[rows, columns].astype(float)))
    found = shape_channels[:, rows, columns].T.astype(float)
    found[:, :2] += (np.stack([columns, rows], axis=1) + 0.5) * CELL
    spots = found[:, 0] + 1j * found[:, 1]
    radii = reach * np.minimum(np.hypot(found[:, 2], found[:, 3]), np.hypot(found[:, 4], found[:, 5])).clip(4, None)
    for _ in range(_MOST_PEAKS):
        if not scores.any():
            return
        best = scores.argmax()
        same = np.abs(spots - spots[best]) < radii[best]
        weights = scores[same] ** 3
        yield float(scores[best]), (weights @ found[same] / weights.sum()).reshape(-1, 2)
        scores[same] = 0


def _undoubled(axes: Array) -> Array:
    angles = np.arctan2(axes[:, 1], axes[:, 0]) / 2
    across, along = np.stack([np.cos(angles), np.sin(angles)], axis=1) * np.hypot(*axes.T)[:, None]
    return np.array([across, along if across[0] * along[1] > across[1] * along[0] else -along])
