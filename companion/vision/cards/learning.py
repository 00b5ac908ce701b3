"""Letters that the players have named. Each is kept as a few small pictures, and known again by their embeddings."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np

from companion.game.cards import Rank
from companion.game.profile import LearntLetter
from companion.vision.cards.classifier import embeddings
from companion.vision.cards.networks import CROP_HEIGHT, CROP_WIDTH
from companion.vision.shapes import Array

_ALIKE, _SAME = 0.68, 0.85  # cosines between embeddings. Two letters of one script can be alike
_LEAD = 0.08  # over a letter of any other rank
_MOST_PICTURES, _MOST_LETTERS = 6, 24

Letters = tuple[LearntLetter, ...]


class Match(NamedTuple):
    letter: LearntLetter
    plain: bool  # if not, it may be a like letter that has not been taught


def recognised(crops: Sequence[Array], letters: Letters) -> Match | None:
    if not (scores := _scores(crops, letters)):
        return None
    best = max(scores, key=scores.__getitem__)
    rival = max((score for letter, score in scores.items() if letter.rank != best.rank), default=0.0)
    return Match(best, scores[best] >= _SAME) if scores[best] >= max(_ALIKE, rival + _LEAD) else None


def taught(crops: Sequence[Array], rank: Rank, letters: Letters) -> Letters:
    """Naming a letter that is known confirms it. If it was known by another rank, that was a mistake and is dropped."""
    pictures = tuple(cv2.imencode(".png", grey)[1].tobytes() for grey in _greys(crops))
    scores = _scores(crops, letters)
    alike = sorted((letter for letter in scores if scores[letter] >= _ALIKE), key=lambda letter: -scores[letter])
    known = next((letter for letter in alike if letter.rank == rank), None)
    mistaken = [one for one in alike if one.rank != rank and scores[one] >= (scores[known] if known else _SAME)]
    new = LearntLetter(rank, (*pictures, *(known.pictures if known else ()))[:_MOST_PICTURES], bool(known))
    return (*(letter for letter in letters if letter not in (known, *mistaken)), new)[-_MOST_LETTERS:]


def _scores(crops: Sequence[Array], letters: Letters) -> dict[LearntLetter, float]:
    if not letters:
        return {}
    seen = _mean(_greys(crops))
    return {letter: float(seen @ stored) for letter in letters if (stored := _stored(letter.pictures)) is not None}


def _greys(crops: Sequence[Array]) -> list[Array]:
    """Red ink and black are both dark in the green channel."""
    return [crop[..., 1] for crop in crops[:2]]


def _mean(greys: Sequence[Array]) -> Array:
    total = embeddings(np.array(greys)).sum(axis=0)
    return np.asarray(total / max(np.linalg.norm(total), 1e-6))


@lru_cache(_MOST_LETTERS)
def _stored(pictures: tuple[bytes, ...]) -> Array | None:
    """A damaged picture is left out."""
    images = (cv2.imdecode(np.frombuffer(picture, np.uint8), cv2.IMREAD_GRAYSCALE) for picture in pictures if picture)
    sound = [image for image in images if image is not None and image.shape == (CROP_HEIGHT, CROP_WIDTH)]
    return _mean(sound) if sound else None
