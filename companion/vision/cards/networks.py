"""The three networks, and what their outputs mean. Training imports this, so it and the reader cannot drift apart."""

from functools import cache
from typing import Any

from companion import assets, inference
from companion.game.cards import RANKS
from companion.vision.shapes import Array

DETECTOR, CLASSIFIER, PIP_COUNTER = "detector.onnx", "classifier.onnx", "pips.onnx"

# The classifier's kinds of index. Each comes as printed, then mirrored; the last output is "not an index".
_CYRILLIC = ("\u0422", "\u0414")  # Te and De
GLYPHS: tuple[str, ...] = (*RANKS, "1", "R", "D", "V", "B", "H", "E", "Kn", "W", *_CYRILLIC)
V = GLYPHS.index("V")  # the one glyph that is a different rank in different packs
UNKNOWN, JOKER = len(GLYPHS), len(GLYPHS) + 1
KINDS = JOKER + 1
NOT_AN_INDEX = 2 * KINDS

_SAME_SHAPE = {"\u041a": "K", "\u0412": "B"}  # Cyrillic Ka and Ve

# The crop around an index, in pixels, and where the rank's centre lies in it.
CROP_WIDTH, CROP_HEIGHT = 40, 56
RANK_HEIGHT = 15.5
RANK_CENTRE = (19.5, 15.0)

# The pip counter's outputs: one pip to ten, and then a court's picture.
PICTURE = 10

# The detector gives these channels for each cell. Offsets and vectors are in pixels of its input.
CELL = 8
INDEX_SCORE = 0
INDEX_SHAPE = slice(1, 15)  # seven pairs: offset to the rank's centre, right, down, and on to the card's corners
CARD_SCORES = slice(15, 18)
CARD_SHAPE = slice(18, 24)  # three pairs: offset to the centre, then half the width and height at twice their angle
FACE, BACK, JOKER_FACE = range(3)


def kind_of(letter: str) -> int:
    glyph = _SAME_SHAPE.get(letter, letter)
    return GLYPHS.index(glyph) if glyph in GLYPHS else UNKNOWN


@cache
def session(network: str) -> Any:
    return inference.session(assets.model(network), inference.READER_THREADS)


def warm_up() -> None:
    """Loads the networks now, so that the first picture is not the one to wait for them."""
    for network in (DETECTOR, CLASSIFIER, PIP_COUNTER):
        session(network)


def run(network: str, pixels: Array) -> list[Array]:
    outputs: list[Array] = session(network).run(None, {"pixels": pixels})
    return outputs
