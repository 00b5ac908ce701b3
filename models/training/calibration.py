"""Fits the reader's confidence to real photos. Only the `train` split is used, and no weight learns from it.

The photos as they are give no mistake to fit to, so each is also read with its cards shrunk until they are hard.
"""

import json
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from companion.camera.pictures import load_picture
from companion.game.cards import RANKS
from companion.game.rules import CARDS
from companion.vision.cards.classifier import normalised
from companion.vision.cards.evidence import SURE, TEMPERATURE
from companion.vision.cards.reader import Reading, read_cards
from models.rendering.material import Image

_SHRUNK_WIDTHS = (44, 34, 27)  # of a card, in pixels


def report(photos: Path) -> None:
    logs, truths = (np.array(column) for column in zip(*_readings(photos), strict=True))
    candidates = np.arange(0.5, 3, 0.05)
    losses = [-normalised(logs * TEMPERATURE / heat)[np.arange(len(truths)), truths].mean() for heat in candidates]
    print(f"{len(truths)} cards. Best temperature {candidates[np.argmin(losses)]:.2f}; the reader has {TEMPERATURE}.")
    confidence, right = np.exp(logs.max(axis=1)), logs.argmax(axis=1) == truths
    for low, high in pairwise((0, 0.7, SURE, 0.99, 1.0)):
        band = (low < confidence) & (confidence <= high)
        print(f"confidence {low} to {high}: {right[band].sum()} right of {band.sum()}")


def _readings(photos: Path) -> Iterator[tuple[Image, int]]:
    """For each card that lies in a labelled box, its log chances and its true rank."""
    for label in map(json.loads, (photos / "labels.jsonl").read_text().splitlines()):
        if label.get("split") != "train":
            continue
        photo = load_picture(photos / label["file"])
        whole = read_cards(photo, CARDS.deal_size)
        yield from _matched(whole, label["boxes"], 1)
        for scale in (width / whole.card_width for width in _SHRUNK_WIDTHS if width < whole.card_width):
            shrunk = cv2.resize(photo, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
            yield from _matched(read_cards(shrunk, CARDS.deal_size), label["boxes"], scale)


def _matched(reading: Reading, boxes: list[list[Any]], scale: float) -> Iterator[tuple[Image, int]]:
    for card in reading.cards:
        low, high = card.corners.min(axis=0) / scale, card.corners.max(axis=0) / scale
        # A box holds only the part of its card that shows, so a box in a ribbon lies within several cards.
        inside = [
            RANKS.index(rank)
            for rank, *box in boxes
            if (np.minimum(high, box[2:]) - np.maximum(low, box[:2])).clip(0, None).prod()
            > 0.6 * np.subtract(box[2:], box[:2]).prod()
        ]
        if card.indices and inside:
            yield np.log(card.kinds + 1e-30), max(inside, key=lambda rank: card.kinds[rank])
