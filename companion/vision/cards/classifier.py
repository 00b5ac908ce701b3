"""Reads each index from an upright crop of the full-size picture."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from companion.vision.cards import runtime
from companion.vision.cards.detector import Index
from companion.vision.cards.labels import CROP_HEIGHT, CROP_WIDTH, KINDS, NOT_AN_INDEX, RANK_CENTRE, RANK_HEIGHT
from companion.vision.cards.pyramid import Pyramid
from companion.vision.cards.runtime import Array

# Each is a zoom and a shift, in rank heights. A careful reading averages them all.
_JITTERS = ((1.0, 0, 0), (1.14, 0, 0.05), (0.88, 0, -0.05), (1.0, 0.1, 0), (1.0, -0.1, 0))
_HALF_SEEN = 0.94  # a rank that the edge cuts counts as a card, and is never sure by itself
_BATCH = 32  # keeps memory flat on a whole spread


@dataclass(frozen=True)
class ReadIndex:
    index: Index
    real: float  # the chance that it is an index at all
    kinds: Array  # log chances, if it is one: a row as printed and a row mirrored
    suits: Array

    @cached_property
    def kind(self) -> int:
        return int(self.kinds.max(axis=0).argmax())

    @property
    def name(self) -> tuple[int, int]:
        return self.kind, int(self.suits.argmax())

    @cached_property
    def plain(self) -> bool:
        return bool(self.real > 0.98 and np.exp(self.kinds).sum(axis=0).max() > 0.98)


def classify(picture: Pyramid, indices: Sequence[Index], careful: bool) -> list[ReadIndex]:
    if not indices:
        return []
    kinds, suits = _chances(picture, [index.frame for index in indices], _JITTERS if careful else _JITTERS[:1])
    # The classifier takes any smudge for a blurred index, so unless its reading is crisp the detector must agree.
    crisp = np.exp(kinds[:, :NOT_AN_INDEX]).reshape(-1, 2, KINDS).sum(axis=1).max(axis=1) > 0.99
    scores = np.array([index.score for index in indices])
    real = (1 - np.exp(kinds[:, NOT_AN_INDEX])) / (1 + ((1 - scores) / scores * np.where(crisp, 0.2, 0.6)) ** 3)
    real = np.where([_is_cut(picture, index.frame) for index in indices], real.clip(None, _HALF_SEEN), real)
    given_real = normalised(kinds[:, :NOT_AN_INDEX]).reshape(-1, 2, KINDS)
    return [ReadIndex(*parts) for parts in zip(indices, real.tolist(), given_real, suits, strict=True)]


def _is_cut(picture: Pyramid, frame: Array) -> bool:
    reach = (0.25, 0.45) @ np.abs(frame[1:])
    return bool((frame[0] < reach).any() or (frame[0] + reach > (picture.width, picture.height)).any())


def _chances(picture: Pyramid, frames: Sequence[Array], jitters: Sequence[tuple[float, float, float]]) -> list[Array]:
    """Each of the model's outputs as log chances, averaged over the jitters."""
    crops = np.stack([crop(picture, _nudged(frame, *jitter)) for frame in frames for jitter in jitters])
    batches = [runtime.run(runtime.CLASSIFIER, crops[start : start + _BATCH]) for start in range(0, len(crops), _BATCH)]
    return [
        normalised(normalised(np.concatenate(logits)).reshape(len(frames), len(jitters), -1).mean(axis=1))
        for logits in zip(*batches, strict=True)
    ]


def crop(picture: Pyramid, frame: Array) -> Array:
    steps = frame[1:].T / RANK_HEIGHT
    image, level = picture.at_least(min(1.0, 0.9 / max(np.hypot(*steps).min(), 1e-3)))
    matrix = np.column_stack([steps * level, (frame[0] - steps @ RANK_CENTRE) * level - 0.5])
    return cv2.warpAffine(image, matrix, (CROP_WIDTH, CROP_HEIGHT), flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)


def normalised(logits: Array) -> Array:
    """Log chances that add up to one along the last axis."""
    shifted = logits - logits.max(axis=-1, keepdims=True)
    return np.asarray(shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True)))


def _nudged(frame: Array, zoom: float, right: float, down: float) -> Array:
    return np.asarray(np.array([(1, right, down), (0, zoom, 0), (0, 0, zoom)]) @ frame)
