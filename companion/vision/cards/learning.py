"""Letters that the players have named. Each is kept as a few small pictures, and known again by comparing them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import cv2
import numpy as np

from companion.game.cards import Rank
from companion.game.profile import LearntLetter
from companion.vision.cards.labels import CROP_HEIGHT, CROP_WIDTH, RANK_CENTRE
from companion.vision.cards.runtime import Array

_ALIKE = 0.86  # correlation
_LEAD = 0.05  # over a letter of any other rank
_HALF_WIDTH, _HALF_HEIGHT = 6, 8  # of the part of a crop that holds the letter and nothing else
_FINEST, _BROADEST = 0.8, 2.0  # pixels of blur
_SIZES = (0.84, 1.0, 1.19)
_MOST_PICTURES, _MOST_LETTERS = 6, 24
_LEFT, _TOP = round(RANK_CENTRE[0]) - _HALF_WIDTH, round(RANK_CENTRE[1]) - _HALF_HEIGHT

Letters = tuple[LearntLetter, ...]


def recognised(crops: Sequence[Array], letters: Letters) -> LearntLetter | None:
    scores = [(_likeness(crops, letter), letter) for letter in letters]
    score, best = max(scores, key=lambda pair: pair[0], default=(0.0, None))
    rival = max((other for other, letter in scores if best and letter.rank != best.rank), default=0.0)
    return best if score >= max(_ALIKE, rival + _LEAD) else None


def taught(crops: Sequence[Array], rank: Rank, letters: Letters) -> Letters:
    """Naming a letter that was recognised either confirms it, or shows that it was wrong, and it is replaced."""
    # Red ink and black are both dark in the green channel.
    pictures = tuple(cv2.imencode(".png", crop[..., 1])[1].tobytes() for crop in crops[:2])
    known = recognised(crops, letters)
    if known and known.rank == rank:
        letter = replace(known, pictures=(*pictures, *known.pictures)[:_MOST_PICTURES], confirmed=True)
    else:
        letter = LearntLetter(rank, pictures)
    return (*(other for other in letters if other is not known), letter)[-_MOST_LETTERS:]


def _likeness(crops: Sequence[Array], letter: LearntLetter) -> float:
    """Each must be found in the other, or a letter would match any that has it as a part."""
    best = 0.0
    for seen in (_strokes(crop[..., 1]) for crop in crops[:2]):
        for kept in map(_decoded, letter.pictures):
            if (score := _found_in(seen, kept)) > best:
                best = max(best, min(score, _found_in(kept, seen)))
    return best


def _found_in(crop: Array, other: Array) -> float:
    """How well the other's letter correlates with this crop, once it is moved, scaled and slanted to fit."""
    letter = other[_TOP : _TOP + 2 * _HALF_HEIGHT, _LEFT : _LEFT + 2 * _HALF_WIDTH]
    starts = []
    for size in _SIZES:
        around = np.array([(size, 0, RANK_CENTRE[0] - 11 * size), (0, size, RANK_CENTRE[1] - 13 * size)], np.float32)
        near = cv2.warpAffine(crop, around, (22, 26), flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)
        _, score, _, corner = cv2.minMaxLoc(cv2.matchTemplate(near, letter, cv2.TM_CCOEFF_NORMED))
        around[:, 2] += np.multiply(corner, size)
        starts.append((score, around))
    score, warp = max(starts, key=lambda start: start[0])
    if score < 0.5:
        return score
    try:
        steps = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 8, 0.002)
        fitted, warp = cv2.findTransformECC(letter, crop, warp, cv2.MOTION_AFFINE, steps, None, 1)  # type: ignore[call-overload]
    except cv2.error:  # it did not converge
        return score
    return float(fitted) if np.abs(warp[:, :2] - np.eye(2)).max() < 0.3 else score


def _strokes(grey: Array) -> Array:
    """Without its broad shading, by which any blurred letter is like any other."""
    grey = grey.astype(np.float32)
    return np.asarray(cv2.GaussianBlur(grey, (0, 0), _FINEST) - cv2.GaussianBlur(grey, (0, 0), _BROADEST))


@lru_cache(_MOST_PICTURES * _MOST_LETTERS)
def _decoded(picture: bytes) -> Array:
    """A damaged picture is blank, and so is like nothing."""
    image = cv2.imdecode(np.frombuffer(picture, np.uint8), cv2.IMREAD_GRAYSCALE) if picture else None
    shape = CROP_HEIGHT, CROP_WIDTH
    return _strokes(image if image is not None and image.shape == shape else np.zeros(shape))
