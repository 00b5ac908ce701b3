"""A picture at any size, and what part of it the detector is to see, and how large."""

from dataclasses import dataclass
from math import sqrt

import cv2
import numpy as np

from companion.vision import shapes
from companion.vision.shapes import Array

_FIRST_LOOK, _LARGEST_LOOK = 568 * 320, 1920 * 1088  # pixels; the first fits 16:9 to the detector's stride
_BEST_WIDTH, _GOOD_WIDTHS = 72, (34, 120)  # of a card, as the detector sees it
_TIGHT_WIDTH = 100  # in a tight fan, whose indices nearly touch
_MOST_STRETCH = 1.8
_MARGIN, _WIDER_MARGIN = 1.4, 2.5  # card widths around the cards already seen; the wider while some are missing


class Pyramid:
    def __init__(self, image: Array) -> None:
        self._halves = [image]
        self.height, self.width = image.shape[:2]

    def at_least(self, scale: float) -> tuple[Array, float]:
        """The smallest halving that is not below this scale, and its own scale."""
        level = 0
        while 0.5 ** (level + 1) >= scale and min(self._halves[level].shape[:2]) >= 4:
            level += 1
            if level == len(self._halves):
                last = self._halves[-1]
                even = last[: len(last) // 2 * 2, : last.shape[1] // 2 * 2]
                self._halves.append(cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))
        return self._halves[level], 0.5**level

    def shows(self, corners: Array) -> bool:
        """Whether all of a card is in the picture."""
        return bool(((corners > 0) & (corners < (self.width, self.height))).all())

    def flattened(self, corners: Array, width: int = 40) -> Array:
        """A card's face, upright and this many pixels wide."""
        image, level = self.at_least(width / max(float(shapes.width(corners)), 1))
        height = round(width * shapes.ASPECT)
        flat = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32)
        matrix = cv2.getPerspectiveTransform((corners * level).astype(np.float32), flat)
        return cv2.warpPerspective(image, matrix, (width, height))


@dataclass(frozen=True, slots=True)
class Region:
    """A part of the picture, and the scale at which the detector is to see it, across and down."""

    region: tuple[float, float, float, float]  # left, top, right, bottom
    scale: tuple[float, float]


def first_view(picture: Pyramid, zoom: float = 1.0) -> Region:
    scale = zoom * min(1.0, sqrt(_FIRST_LOOK / (picture.width * picture.height)))
    return Region((0, 0, picture.width, picture.height), (scale, scale))


def other_views(picture: Pyramid, largest_scale: float) -> list[Region]:
    """For a card that fills the picture, and for cards that are specks in it."""
    views = (first_view(picture, zoom) for zoom in (0.4, 1.8, 3))
    return [view for view in views if view.scale[0] <= largest_scale]


def suits(view: Region, cards: Array, width: float) -> bool:
    """Whether cards of this width in the picture are seen at a good size, and neither crowded nor much slanted."""
    extent, least = _extent(cards * view.scale), _TIGHT_WIDTH * 0.85 if shapes.is_tight(cards) else _GOOD_WIDTHS[0]
    return bool(
        least <= width * sqrt(np.prod(view.scale)) <= _GOOD_WIDTHS[1]
        and shapes.nearest(cards * view.scale) > 16  # nearer than two cells, another index could hide between them
        and extent.max() < 2.1 * extent.min()
    )


def takes_in(view: Region, other: Region, width: float) -> bool:
    """False when cards were found near the view's edge, so that more may lie beyond it."""
    return bool((np.subtract(other.region, view.region) * (-1, -1, 1, 1)).max() < width)


def closer_view(picture: Pyramid, cards: Array, width: float, around: Array, deal_size: int) -> Region:
    """Takes in all of `around`, with cards at their best size and a low camera's slant stretched out."""
    size = picture.width, picture.height
    margin = width * (_MARGIN if len(cards) >= deal_size else _WIDER_MARGIN)
    left, top = (around.min(axis=(0, 1)) - margin).clip(0, np.subtract(size, 1))
    right, bottom = (around.max(axis=(0, 1)) + margin).clip((left + 1, top + 1), size)
    best = _TIGHT_WIDTH if shapes.is_tight(cards) else _BEST_WIDTH
    scale = min(best / max(width, 1), 2.0, sqrt(_LARGEST_LOOK / ((right - left) * (bottom - top))))
    across, down = _extent(cards)
    stretch = sqrt(np.clip(across / down, 1 / _MOST_STRETCH, _MOST_STRETCH))
    return Region((left, top, right, bottom), (scale / stretch, scale * stretch))


def _extent(cards: Array) -> Array:
    """How wide and how tall a round coin among these cards would look."""
    unit = shapes.sides(cards) / np.array([[1], [shapes.ASPECT]])
    return np.asarray(np.median(np.linalg.norm(unit, axis=1), axis=0) + 1e-6)
