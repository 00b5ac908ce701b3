"""Finds the indices in cards' corners, and the outlines of whole cards."""

from dataclasses import dataclass
from functools import cached_property
from math import ceil, dist

import cv2
import numpy as np

from companion.game.sight import MOST_CARDS
from companion.vision import shapes
from companion.vision.cards import networks
from companion.vision.cards.networks import CELL
from companion.vision.cards.views import Pyramid, Region
from companion.vision.shapes import Array

_STRIDE = 32
_TRACE, FAINT = 0.08, 0.2  # scores; what is below the second counts only where its place vouches for it
_REACH = 0.7  # of a thing's shorter axis, within which cells are taken to point to it
_MOST_PEAKS = 5 * MOST_CARDS


@dataclass(frozen=True)
class Index:
    score: float
    frame: Array  # the rank's centre, then one rank height to its right, and one down
    corners: Array  # of its card, with this index the right way up

    @cached_property
    def on_the_left(self) -> bool:
        left, right, _, _ = self.corners.tolist()
        return dist(left, centre := self.frame[0].tolist()) < dist(right, centre)


@dataclass(frozen=True, slots=True)
class Outline:
    score: float
    category: int
    corners: Array


def detect(picture: Pyramid, view: Region) -> tuple[list[Index], list[Outline]]:
    pixels, origin, steps = _pixels(picture, view)
    cells = networks.run(networks.DETECTOR, pixels[None])[0][0]
    scores, found = _peaks(cells[networks.INDEX_SCORE], cells[networks.INDEX_SHAPE])
    found = found * steps
    found[:, 0] += origin
    indices = [*map(Index, scores, found[:, :3], found[:, :1] + found[:, 3:])]
    categories = cells[networks.CARD_SCORES]
    scores, found = _peaks(categories.max(axis=0), cells[networks.CARD_SHAPE])
    columns, rows = (found[:, 0] // CELL).clip(0, np.array(categories.shape[:0:-1]) - 1).astype(int).T
    corners = shapes.from_sides(found[:, :1], 2 * _undoubled(found[:, 1:])) * steps + origin
    return indices, [*map(Outline, scores, categories[:, rows, columns].argmax(axis=0).tolist(), corners)]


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


def _peaks(logits: Array, shape_channels: Array) -> tuple[list[float], Array]:
    """Cells that point to the same spot are one thing, whose shape is their average. The likeliest come first."""
    rows, columns = np.nonzero(logits > np.log(_TRACE / (1 - _TRACE)))
    scores = 1 / (1 + np.exp(-logits[rows, columns].astype(float)))
    found = shape_channels[:, rows, columns].T.astype(float)
    found[:, :2] += (np.stack([columns, rows], axis=1) + 0.5) * CELL
    spots = found[:, 0] + 1j * found[:, 1]
    radii = _REACH * np.minimum(np.hypot(found[:, 2], found[:, 3]), np.hypot(found[:, 4], found[:, 5])).clip(4, None)
    peaks: list[int] = []
    peak_of = np.full(len(scores), _MOST_PEAKS)
    for cell in np.argsort(-scores, kind="stable").tolist():
        if peak_of[cell] == _MOST_PEAKS > len(peaks):
            np.minimum(peak_of, len(peaks), out=peak_of, where=np.abs(spots - spots[cell]) < radii[cell])
            peaks.append(cell)
    counted = scores >= scores[peaks, None].clip(None, FAINT)
    weights = (peak_of == np.arange(len(peaks))[:, None]) * counted * scores**3
    averages = weights @ found / weights.sum(axis=1, keepdims=True)
    return scores[peaks].tolist(), averages.reshape(len(peaks), len(shape_channels) // 2, 2)


def _undoubled(axes: Array) -> Array:
    """Each card's vectors across and along, turned so that its corners run clockwise."""
    doubled = axes[..., 0] + 1j * axes[..., 1]
    halved = np.abs(doubled) * np.exp(0.5j * np.angle(doubled))
    halved[:, 1] *= np.where((halved[:, 0].conj() * halved[:, 1]).imag > 0, 1, -1)
    return np.stack([halved.real, halved.imag], axis=2)
