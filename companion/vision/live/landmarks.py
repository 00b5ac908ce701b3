"""Notices that the camera has been moved or knocked over, by the table and what lies around it."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import cv2
import numpy as np

from companion.vision.shapes import Array

_WIDTH = 320  # pixels, as are the next two
_TILE, _NUDGE = 32, 12
_MARKED = 2.0  # grey levels of detail, that make a tile a landmark
_FEWEST = 0.3  # of the tiles


class Likeness(NamedTuple):
    """How like itself a plain table must look: this share of it may change by no more than this much, in logs."""

    change: float
    share: float


# By the way that the cards went out of sight.
GRADUAL = Likeness(0.45, 1 / 3)  # given time, a camera adjusts its exposure to a bare table
SUDDEN = Likeness(0.1, 1 / 3)
UNTOUCHED = Likeness(0.03, 0.9)  # all at once, before any hand had moved one
JOLTED = Likeness(0, 1)  # with the whole picture; a ceiling can be just like a table


class View(NamedTuple):
    """A small picture, and a mask that leaves out the cards."""

    picture: Array
    mask: Array


def view_of(image: Array, cards: Sequence[Array]) -> View:
    scale = _WIDTH / image.shape[1]
    small = cv2.resize(image, (_WIDTH, max(1, round(len(image) * scale))), interpolation=cv2.INTER_AREA)
    mask = np.full(small.shape[:2], 255, np.uint8)
    for corners in cards:
        cv2.fillConvexPoly(mask, (corners * scale).astype(np.int32), 0)
    return View(small, cv2.erode(mask, np.ones((15, 15), np.uint8)))


def landmarks_of(image: Array, cards: Sequence[Array]) -> bytes:
    """The view as a profile stores it: in grey, above its mask."""
    picture, mask = view_of(image, cards)
    return cv2.imencode(".png", np.vstack([cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), mask]))[1].tobytes()


def has_moved(landmarks: bytes, now: View) -> bool:
    """Since another day, in another light. A plain table shows no movement, and so reports none."""
    stored = cv2.imdecode(np.frombuffer(landmarks, np.uint8), cv2.IMREAD_COLOR) if landmarks else None
    if stored is None or len(stored) % 2:
        return False
    picture, mask = np.vsplit(stored, 2)
    return _landmarks_in_place(View(picture, mask[..., 0]), now) is False


def same_table(then: View, now: View, likeness: Likeness = GRADUAL) -> bool:
    """As a moment ago. A table that is too plain to have landmarks is known by its colour."""
    if (in_place := _landmarks_in_place(then, now)) is not None:
        return in_place
    change = cv2.blur(np.log((now.picture + 8.0) / (then.picture + 8.0)), (5, 5))[(then.mask & now.mask) > 0]
    return bool((np.abs(change).max(axis=1) < likeness.change).sum() >= likeness.share * len(change))


def _landmarks_in_place(then: View, now: View) -> bool | None:
    """None if there were too few to tell. Arms and shadows hide some, so a quarter are enough."""
    if then.mask.shape != now.mask.shape:
        return False
    mask = (then.mask & now.mask) > 0
    before, after = _detail(then.picture, mask), np.pad(_detail(now.picture, mask), _NUDGE)
    corners = product(*(range(0, side - _TILE + 1, _TILE) for side in mask.shape))
    tiles = [(y, x) for y, x in corners if mask[y : y + _TILE, x : x + _TILE].mean() > 0.5]
    matches = []
    for y, x in tiles:
        if (tile := before[y : y + _TILE, x : x + _TILE]).std() > _MARKED:
            around = after[y : y + _TILE + 2 * _NUDGE, x : x + _TILE + 2 * _NUDGE]
            matches.append(around.std() > 0.1 and cv2.matchTemplate(around, tile, cv2.TM_CCOEFF_NORMED).max() > 0.7)
    return bool(np.mean(matches) >= 0.25) if len(matches) > _FEWEST * len(tiles) else None


def _detail(picture: Array, mask: Array) -> Array:
    """The picture without its cards, its noise and its lighting."""
    grey, weight = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY).astype(np.float32), mask.astype(np.float32)
    fine, coarse = (
        cv2.GaussianBlur(grey * weight, (0, 0), sigma) / (cv2.GaussianBlur(weight, (0, 0), sigma) + 1e-6)
        for sigma in (1.2, 6)
    )
    return np.asarray((fine - coarse) * weight * 128 / max(float(grey.mean()), 32))
