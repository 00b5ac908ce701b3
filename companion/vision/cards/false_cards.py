"""Drops what is not a card, and adds the cards that show no index."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from companion.vision import shapes
from companion.vision.cards import evidence
from companion.vision.cards.detector import Outline
from companion.vision.cards.evidence import SURE, Found
from companion.vision.cards.index_pairs import offset
from companion.vision.cards.networks import BACK, JOKER_FACE
from companion.vision.shapes import Array

_SAME_CARD = 0.5  # card widths between an outline and the card that it belongs to
OWN_PLACE = 0.85  # card widths from any other card
_HIDDEN = 0.15  # card widths; the next card then covers part of the index
_SCRAP = 0.7  # the chance of being real, below which a closer look hardly ever finds a card


def settle(cards: Sequence[Found], outlines: Sequence[Outline], deal_size: int) -> tuple[list[Found], list[Array]]:
    """The face-up cards and the backs."""
    overlapping = np.tril(apart(_corners(cards), cards) < 0.9, -1).tolist()
    cards = [_unless_twin(card, [*compress(cards, near)]) for card, near in zip(cards, overlapping, strict=True)]
    sure = [card for card in cards if card.confidence >= SURE]
    faces = [outline for outline in outlines if outline.category != BACK]
    settled = list(sure)
    for card in sorted((card for card in cards if card.confidence < SURE), key=lambda card: -card.real):
        if _is_a_card(card, settled, faces) and fits_in(card.corners, sure):
            hidden = apart(card.corners, settled).min(initial=np.inf) < _HIDDEN
            settled.append(replace(card, objection="covered") if hidden else card)
    for outline, stray in zip(faces, _stray(faces, settled), strict=True):
        if stray or outline.category == JOKER_FACE:
            _place(outline, settled, sure, deal_size)
    backs = [outline for outline in outlines if outline.category == BACK and outline.score > 0.6]
    return settled, [back.corners for back in backs if fits_in(back.corners, sure)]


def dropped(found: Sequence[Found], cards: Sequence[Found], deal_size: int) -> list[Found]:
    """What was nearly taken for a card. Beside a whole deal, a faint index is only a scrap."""
    kept, least = {id(card.corners) for card in cards}, _SCRAP if len(cards) == deal_size else 0
    return [one for one in found if id(one.corners) not in kept and one.real > least]


def has_stray_face(cards: Sequence[Found], outlines: Sequence[Outline]) -> bool:
    return any(_stray([outline for outline in outlines if outline.category != BACK and outline.score > 0.4], cards))


def _stray(outlines: Sequence[Outline], cards: Sequence[Found]) -> Array:
    return np.asarray((apart(_corners(outlines), cards) > _SAME_CARD).all(axis=1))


def _unless_twin(card: Found, near: Sequence[Found]) -> Found:
    """Two overlapping cards that read alike may be the two sides of one four-index card."""
    alike = [other for other in near if other.real > 0.97 and np.exp(card.chances + other.chances).sum() > 0.3]
    return evidence.doubted(card) if any(card.indices + other.indices > 2 for other in alike) else card


def _is_a_card(unsure: Found, others: Sequence[Found], faces: Sequence[Outline]) -> bool:
    nearest = apart(unsure.corners, others).min(initial=np.inf)
    if nearest < 0.9:  # among overlapping cards, a faint find is most often a scrap of a neighbour's index
        steps = [np.abs(offset(frame, own)) for other in others for frame in other.frames for own in unsure.frames]
        half_covered = any(across < 1.5 and down < 0.5 for across, down in steps)  # by the next card of a tight fan
        return unsure.real > 0.97 and (nearest > _HIDDEN or half_covered)
    outlined = any(face.score > 0.6 and shapes.distance(face.corners, unsure.corners) < _SAME_CARD for face in faces)
    return outlined or unsure.real > 0.93


def _place(outline: Outline, cards: list[Found], sure: Sequence[Found], deal_size: int) -> None:
    """A card that shows no index must still be counted, or the others could make a round without it."""
    steps, joker = apart(outline.corners, cards), outline.category == JOKER_FACE
    blank = evidence.unread(outline.corners, outline.score, joker and outline.score > 0.85)
    if steps.min(initial=np.inf) > _SAME_CARD:
        if outline.score > _needed(outline, sure, deal_size) and fits_in(outline.corners, sure, leeway=1.25):
            cards.append(blank)
    elif joker and outline.score > 0.85 and cards[steps.argmin()].confidence < 0.99:
        cards[steps.argmin()] = blank  # the J of JOKER is not a jack


def _needed(outline: Outline, sure: Sequence[Found], deal_size: int) -> float:
    """A dealt card lies in line with another. Something astray beside a whole deal is a postcard or a coaster."""
    if any(in_line(outline.corners, card.corners) for card in sure):
        return 0.5 if apart(outline.corners, sure).min() > OWN_PLACE else 0.75
    return 1.0 if len(sure) == deal_size else 0.8


def in_line(corners: Array, other: Array, rows: bool = True) -> bool:
    """Whether a card lies the same way as another, beside it or in the next row."""
    flat = shapes.in_card_widths(other)
    across, along = np.abs((corners - other).mean(axis=0) @ flat)
    askew, lengthways = np.abs(shapes.sides(corners)[1] @ flat)
    beside, next_row = across < 1.6 and along < 0.4, across < 0.75 and 1.4 < along < 1.9
    return bool(askew < 0.4 * lengthways and (beside or (rows and next_row)))


def fits_in(corners: Array, sure: Sequence[Found], leeway: float = 1.5) -> bool:
    """Cards are all one size, so a card is about as large as the nearest sure one, give or take the perspective."""
    if not sure:
        return True
    steps = apart(corners, sure)
    ratio = shapes.width(corners) / shapes.width(sure[int(steps.argmin())].corners)
    return bool(abs(np.log(ratio + 1e-6)) < np.log(leeway) + 0.04 * min(steps.min(), 5))


def apart(corners: Array, cards: Sequence[Found]) -> Array:
    """In card widths, from one card or each of many."""
    steps = _corners(cards).mean(axis=1) - corners.mean(axis=-2, keepdims=True)
    return np.asarray(np.linalg.norm(steps @ shapes.in_card_widths(corners), axis=-1))


def _corners(things: Sequence[Found | Outline]) -> Array:
    return np.reshape([thing.corners for thing in things], (-1, 4, 2))
