"""Whether a camera is well placed for a deal that it can see, and how to place it better."""

import cv2
import numpy as np

from companion.game.profile import Side
from companion.game.sight import Problem, Sight
from companion.vision import shapes
from companion.vision.cards.pyramid import Pyramid
from companion.vision.cards.why_unreadable import DIMMEST, LOWEST
from companion.vision.deal.order import DEALERS_WAY
from companion.vision.shapes import Array

# Each leaves a margin over what the reader needs.
_NARROWEST = 60  # pixels
_SOFTEST = 0.21  # the steepest step between neighbouring pixels of a card 80 wide, as a share of its contrast


def fault_in(image: Array, sight: Sight) -> Problem | None:
    """The first thing to fix, or None if the table is ready to play on."""
    if not sight.cards:
        dark = np.percentile(image[::8, ::8], 98) < DIMMEST
        return Problem("too_dark") if dark else sight.problem
    corners = np.array([card.corners for card in sight.cards])
    lengths = np.linalg.norm(shapes.sides(corners), axis=2) / (1, shapes.ASPECT)
    if (width := np.median(lengths.max(axis=1))) < _NARROWEST:
        return Problem("too_small", card_width=round(width))
    if shapes.elevation(corners) < LOWEST:
        return Problem("too_low")
    picture = Pyramid(image)
    faces = [cv2.cvtColor(picture.flattened(card, 80), cv2.COLOR_BGR2GRAY)[4:-4, 4:-4] for card in corners]
    if np.median([np.percentile(face, 98) for face in faces]) < DIMMEST:
        return Problem("too_dark")
    if np.median([_sharpness(face) for face in faces]) < _SOFTEST:
        return Problem("blurred")
    if corners.min() < 0 or (corners.max(axis=(0, 1)) > sight.size).any():
        return Problem("cut_by_edge")
    return sight.problem


def dealers_side(way: tuple[float, float]) -> Side:
    """Where someone sits who reads this way from left to right."""
    return max(DEALERS_WAY, key=lambda side: float(np.dot(DEALERS_WAY[side], way)))


def _sharpness(face: Array) -> float:
    steps = np.hypot(*np.gradient(face.astype(float)))
    return float(np.percentile(steps, 99.5) / max(np.ptp(np.percentile(face, (0.5, 99.5))), 1))
