"""Whether a camera is well placed for a deal that it can see, and how to place it better."""

import numpy as np

from companion.game.profile import Side
from companion.game.sight import Problem, Sight
from companion.vision import shapes
from companion.vision.cards.views import Pyramid
from companion.vision.cards.why_unreadable import DIMMEST, LOWEST, sharpness
from companion.vision.deal.order import DEALERS_WAY
from companion.vision.shapes import Array

# Each leaves a margin over what the reader needs.
_NARROWEST = 60  # pixels
_SOFTEST = 0.18  # sharpness


def fault_in(image: Array, sight: Sight) -> Problem | None:
    """The first thing to fix, or None if the table is ready to play on."""
    if not sight.cards:
        dark = np.percentile(image[::8, ::8], 98) < DIMMEST
        return Problem("too_dark") if dark else sight.problem
    corners = np.array([card.corners for card in sight.cards])
    if (width := np.median([*map(shapes.unslanted_width, corners)])) < _NARROWEST:
        return Problem("too_small", card_width=round(width))
    if shapes.elevation(corners) < LOWEST:
        return Problem("too_low")
    picture = Pyramid(image)
    if np.median([np.percentile(picture.flattened(card), 98) for card in corners]) < DIMMEST:
        return Problem("too_dark")
    if np.median([sharpness(picture, card) for card in corners]) < _SOFTEST:
        return Problem("blurred")
    if corners.min() < 0 or (corners.max(axis=(0, 1)) > sight.size).any():
        return Problem("cut_by_edge")
    return sight.problem


def dealers_side(way: tuple[float, float]) -> Side:
    """Where someone sits who reads this way from left to right."""
    return max(DEALERS_WAY, key=lambda side: float(np.dot(DEALERS_WAY[side], way)))
