"""Reads each index from an upright crop of the full-size picture."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from companion.game.cards import RANKS
from companion.vision.cards import networks
from companion.vision.cards.detector import Index
from companion.vision.cards.networks import CROP_HEIGHT, CROP_WIDTH, KINDS, NOT_AN_INDEX, RANK_CENTRE, RANK_HEIGHT
from companion.vision.cards.views import Pyramid
from companion.vision.shapes import Array

PLAIN = 0.98  # a chance that no second look would add to

# Each is a zoom and a shift, in rank heights. A careful reading averages them all.
_JITTERS = ((1.0, 0, 0), (1.14, 0, 0.05), (0.88, 0, -0.05), (1.0, 0.1, 0), (1.0, -0.1, 0))
_NUDGES = np.array([[(1, right, down), (0, zoom, 0), (0, 0, zoom)] for zoom, right, down in _JITTERS])
_HALF_SEEN = 0.94  # a rank that the edge cuts counts as a card, and is never sure by itself
_HALF_PIXEL = np.array([0, 0, 0.5])
_BATCH = 32  # keeps memory flat on a whole spread


@dataclass(frozen=True, slots=True)
class ReadIndex:
    index: Index
    real: float  # the chance that it is an index at all
    kinds: Array  # log chances, if it is one: a row as printed and a row mirrored
    suits: Array
    name: tuple[int, int]  # the likeliest kind and suit
    chance: float  # of that kind

    @property
    def kind(self) -> int:
        return self.name[0]

    @property
    def plain(self) -> bool:
        return min(self.real, self.chance) > PLAIN

    @property
    def certain(self) -> bool:
        return min(self.real, self.chance) > 0.995 and self.kind < len(RANKS)


def classify(picture: Pyramid, indices: Sequence[Index], careful: bool) -> list[ReadIndex]:
    if not indices:
        return []
    frames = np.array([index.frame for index in indices])
    kinds, suits = _chances(picture, frames, _NUDGES if careful else _NUDGES[:1])
    # The classifier takes any smudge for a blurred index, so unless its reading is crisp the detector must agree.
    crisp = np.exp(kinds[:, :NOT_AN_INDEX]).reshape(-1, 2, KINDS).sum(axis=1).max(axis=1) > 0.99
    scores = np.array([index.score for index in indices])
    real = (1 - np.exp(kinds[:, NOT_AN_INDEX])) / (1 + ((1 - scores) / scores * np.where(crisp, 0.2, 0.6)) ** 3)
    real = np.where(_is_cut(picture, frames), real.clip(None, _HALF_SEEN), real)
    return read_indices(indices, real.tolist(), normalised(kinds[:, :NOT_AN_INDEX]).reshape(-1, 2, KINDS), suits)


def read_indices(indices: Sequence[Index], real: Sequence[float], kinds: Array, suits: Array) -> list[ReadIndex]:
    chances = np.exp(kinds).sum(axis=1)
    names = zip(chances.argmax(axis=1).tolist(), suits.argmax(axis=1).tolist(), strict=True)
    return [
        ReadIndex(*parts)
        for parts in zip(indices, real, kinds, suits, names, chances.max(axis=1).tolist(), strict=True)
    ]


def embeddings(greys: Array) -> Array:
    """A unit vector for each grey crop. Those of the same letter lie close together, whatever its script."""
    vectors = networks.run(networks.CLASSIFIER, np.repeat(greys[..., None], 3, axis=3))[2]
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-6))


def _is_cut(picture: Pyramid, frames: Array) -> Array:
    centres, reach = frames[:, 0], (0.25, 0.45) @ np.abs(frames[:, 1:])
    return np.asarray(((centres < reach) | (centres + reach > (picture.width, picture.height))).any(axis=1))


def _chances(picture: Pyramid, frames: Array, nudges: Array) -> list[Array]:
    """Of each kind and each suit, in logs, averaged over the nudges."""
    cut = crops(picture, (nudges @ frames[:, None]).reshape(-1, 3, 2))
    batches = [
        networks.run(networks.CLASSIFIER, cut[start : start + _BATCH])[:2] for start in range(0, len(cut), _BATCH)
    ]
    return [
        normalised(np.concatenate(logits).reshape(len(frames), len(nudges), -1).mean(axis=1))
        for logits in zip(*batches, strict=True)
    ]


def crops(picture: Pyramid, frames: Array) -> Array:
    steps = frames[:, 1:].transpose(0, 2, 1) / RANK_HEIGHT
    scales = (0.9 / np.linalg.norm(steps, axis=1).min(axis=1).clip(0.9)).tolist()
    matrices = np.concatenate([steps, (frames[:, 0] - steps @ RANK_CENTRE)[..., None]], axis=2)
    cut = np.empty((len(frames), CROP_HEIGHT, CROP_WIDTH, 3), np.uint8)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    for one, matrix, (image, level) in zip(cut, matrices, map(picture.at_least, scales), strict=True):
        cv2.warpAffine(image, matrix * level - _HALF_PIXEL, (CROP_WIDTH, CROP_HEIGHT), one, flags)
    return cut


def normalised(logits: Array) -> Array:
    """Log chances that add up to one along the last axis."""
    shifted = logits - logits.max(axis=-1, keepdims=True)
    return np.asarray(shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True)))
