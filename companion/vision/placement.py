"""Why a card cannot be read, or a camera is badly placed, so that the players can be told what to do about it."""

from collections.abc import Sequence

import cv2
import numpy as np

from companion.game.sight import Doubt, Problem, Sight
from companion.vision import shapes
from companion.vision.cards.views import Pyramid
from companion.vision.shapes import Array

_SMALLEST_WIDTH = 50  # pixels
LOWEST = 19  # degrees above the table
_DIMMEST = 60  # grey levels, of the brightest parts of a card
_BLURRED = 0.21  # sharpness
_JUDGED_WIDTH = 80  # pixels
_DIRECTIONS = [(1, 0), (0.707, 0.707), (0, 1), (-0.707, 0.707)]

# For placing a camera. Each leaves a margin over what the reader needs.
_NARROWEST = 60  # pixels
_SOFTEST = 0.18  # sharpness


def edge_crossed(corners: Array, size: tuple[int, int]) -> str | None:
    """The edge of the picture that cuts this card most, if one does."""
    (left, top), (right, bottom) = corners.min(axis=0), corners.max(axis=0)
    beyond = {"left": -left, "top": -top, "right": right - size[0], "bottom": bottom - size[1]}
    edge = max(beyond, key=lambda name: beyond[name])
    return edge if beyond[edge] > 0.08 * shapes.width(corners) else None


def _sharpness(picture: Pyramid, corners: Array) -> float:
    """A card's steepest step between pixels, as a share of its contrast, in the direction that is most smeared."""
    scale = _JUDGED_WIDTH / max(shapes.unslanted_width(corners), 1)
    image, level = picture.at_least(scale)
    (left, top), (right, bottom) = (np.array([corners.min(axis=0), corners.max(axis=0)]) * level).clip(0).astype(int)
    if min((part := image[top:bottom, left:right, 1]).shape) * min(scale / level, 1) < 3:
        return 1.0
    grey = cv2.resize(part, None, fx=scale / level, fy=scale / level).astype(float)
    steps = np.percentile(np.abs(np.tensordot(_DIRECTIONS, np.gradient(grey), 1)), 99.5, axis=(1, 2))
    return float(steps.min() / max(np.ptp(np.percentile(grey, (0.5, 99.5))), 1))


def hindrance(picture: Pyramid, corners: Array, others: Sequence[Array]) -> Doubt:
    face = picture.flattened(corners)
    small = np.linalg.norm(shapes.sides(corners), axis=1).max() < _SMALLEST_WIDTH * shapes.ASPECT * 0.95
    dark = np.percentile(face, 98) < _DIMMEST
    sharp = [_sharpness(picture, card) for card in (corners, *others[:4])]
    if min(sharp[0], np.median(sharp)) < _BLURRED and not (small or dark):  # first, since blur spoils the outlines too
        return "blurred"
    if edge_crossed(corners, (picture.width, picture.height)):
        return "cut_by_edge"
    if shapes.elevation(np.array([corners, *others])) < LOWEST + 5:
        return "too_low"
    if small or dark:
        return "too_small" if small else "too_dark"
    patches = [face[2:13, 2:8], face[2:13, -8:-2], face[-13:-2, 2:8], face[-13:-2, -8:-2]]
    paper = np.percentile(face[4:-4, 4:-4].reshape(-1, 3), 75, axis=0)
    shades = [np.percentile(patch.reshape(-1, 3), 75, axis=0) for patch in patches]
    if any(np.abs(shade - paper).max() > 45 and shade.min() < 240 for shade in shades):
        return "covered"
    usual = np.median([np.percentile(picture.flattened(other), 75) for other in others]) if others else paper.mean()
    # A corner that is bright and still has dark ink is only whiter than the picture beside it.
    faint = [np.percentile(patch[..., 1], 5) > 0.62 * shade[1] for patch, shade in zip(patches, shades, strict=True)]
    if any(shades[corner].min() > min(250, usual + 12) and faint[corner] for corner in (0, 3)):
        return "glare"
    return "covered" if any(shapes.distance(corners, other) < 0.9 for other in others) else "unclear"


def fault_in(image: Array, sight: Sight) -> Problem | None:
    """The first thing to fix, or None if the table is ready to play on."""
    if not sight.cards:
        dark = np.percentile(image[::8, ::8], 98) < _DIMMEST
        return Problem("too_dark") if dark else sight.problem
    corners = np.array([card.corners for card in sight.cards])
    if (width := np.median([*map(shapes.unslanted_width, corners)])) < _NARROWEST:
        return Problem("too_small", card_width=round(width))
    if shapes.elevation(corners) < LOWEST:
        return Problem("too_low")
    picture = Pyramid(image)
    if np.median([np.percentile(picture.flattened(card), 98) for card in corners]) < _DIMMEST:
        return Problem("too_dark")
    if np.median([_sharpness(picture, card) for card in corners]) < _SOFTEST:
        return Problem("blurred")
    if corners.min() < 0 or (corners.max(axis=(0, 1)) > sight.size).any():
        return Problem("cut_by_edge")
    return sight.problem
