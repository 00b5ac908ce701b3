"""Notices that the camera has been moved, by the marks on the table and around it."""

from collections.abc import Sequence

import cv2
import numpy as np

from companion.vision.shapes import Array

_WIDTH = 320
_FEWEST_MATCHES = 12
_NUDGE = 0.04  # of the picture's width


def landmarks_of(image: Array, cards: Sequence[Array]) -> bytes:
    """A small grey picture, stacked on a mask that leaves out the cards."""
    return cv2.imencode(".png", np.vstack(_small(image, cards)))[1].tobytes()


def has_moved(landmarks: bytes, image: Array, cards: Sequence[Array]) -> bool:
    """A plain table shows no movement, and so reports none."""
    stored = cv2.imdecode(np.frombuffer(landmarks, np.uint8), cv2.IMREAD_GRAYSCALE) if landmarks else None
    if stored is None or len(stored) % 2:
        return False
    finder = cv2.ORB.create(400, edgeThreshold=15, patchSize=21, fastThreshold=12)
    table, mask = np.vsplit(stored, 2)
    then, then_marks = finder.detectAndCompute(table, mask)
    now, now_marks = finder.detectAndCompute(*_small(image, cards))
    if min(len(then), len(now)) < _FEWEST_MATCHES:
        return False
    matches = cv2.BFMatcher(cv2.NORM_HAMMING, crossCheck=True).match(then_marks, now_marks)
    if len(matches) >= _FEWEST_MATCHES:
        before = np.array([then[match.queryIdx].pt for match in matches])
        after = np.array([now[match.trainIdx].pt for match in matches])
        if (np.linalg.norm(after - before, axis=1) < _NUDGE * _WIDTH).sum() >= max(_FEWEST_MATCHES, len(matches) / 4):
            return False
        agreeing = cv2.estimateAffinePartial2D(before, after)[1]
        if agreeing is not None and agreeing.sum() >= _FEWEST_MATCHES:
            return True
    # Plenty to see both then and now, and none of it the same: this is another view.
    return min(len(then), len(now)) > 10 * _FEWEST_MATCHES


def _small(image: Array, cards: Sequence[Array]) -> tuple[Array, Array]:
    scale = _WIDTH / image.shape[1]
    size = _WIDTH, max(1, round(len(image) * scale))
    grey = cv2.cvtColor(cv2.resize(image, size, interpolation=cv2.INTER_AREA), cv2.COLOR_BGR2GRAY)
    mask = np.full_like(grey, 255)
    for corners in cards:
        cv2.fillConvexPoly(mask, (corners * scale).astype(np.int32), 0)
    return cv2.convertScaleAbs(grey, alpha=128 / max(float(grey.mean()), 8)), cv2.erode(
        mask, np.ones((15, 15), np.uint8)
    )
