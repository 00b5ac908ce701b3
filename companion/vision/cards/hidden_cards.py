"""Finds the cards that the detector hardly sees. Were one of eleven missed, the other ten would make a round."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from companion.game.cards import SUITS
from companion.vision import shapes
from companion.vision.cards import cues, evidence
from companion.vision.cards.classifier import classify
from companion.vision.cards.detector import Index, Outline
from companion.vision.cards.evidence import Found
from companion.vision.cards.false_cards import OWN_PLACE, apart, fits_in, in_line
from companion.vision.cards.index_pairs import offset
from companion.vision.cards.networks import PICTURE
from companion.vision.cards.views import Pyramid
from companion.vision.shapes import Array

_FAINT, _SEEN, _LIKELY_BACK, _CLEAR_BACK = 0.3, 0.4, 0.7, 0.95  # the scores of an outline
_SPOILT, _SUSPECT = 0.8, 0.65  # chances of a face; a later look can clear only a suspect
_SMOOTH = 0.35  # of the detail on the cards beside it
_PAPER_EDGE = 0.45  # the share of an outline that has paper inside and none outside
_SAME_SPOT, _LEVEL, _REACH = 0.4, 0.5, 3  # rank heights, from one index of a fan to another
_AN_INDEX = 0.99  # the chance of that, by the classifier alone


def in_row(picture: Pyramid, outlines: Sequence[Outline], cards: Sequence[Found]) -> list[Found]:
    """One more card, if anything that is not plainly a back takes a card's place in a row of these."""
    for outline in outlines:
        corners = outline.corners
        if outline.score > _CLEAR_BACK or apart(corners, cards).min() < OWN_PLACE:
            continue
        in_place = any(in_line(corners, card.corners, rows=False) for card in cards) and fits_in(corners, cards, 1.25)
        if in_place and (chance := _chance_of_face(picture, outline, cards)):
            return [evidence.unread(corners, chance)]
    return []


def _chance_of_face(picture: Pyramid, outline: Outline, cards: Sequence[Found]) -> float:
    corners, score = outline.corners, outline.score
    if score > _SEEN and _is_smooth(picture, corners, cards):
        return _SPOILT
    if not picture.shows(corners):
        return 0
    if score > _LIKELY_BACK:
        return _SPOILT if _shows_pips(picture, corners) else 0
    if _paper_edge(picture, corners, cards[int(apart(corners, cards).argmin())].corners) > _PAPER_EDGE:
        return _SPOILT
    return _SUSPECT if score > _FAINT else 0


def _shows_pips(picture: Pyramid, corners: Array) -> bool:
    """The pip counter sees a picture on a back."""
    return bool(cues.middles(picture, corners[None])[0, PICTURE] < 0.05)


def _is_smooth(picture: Pyramid, corners: Array, cards: Sequence[Found]) -> bool:
    """A smeared face has no detail, where a back has a pattern."""
    return bool(_detail(picture, corners) < _SMOOTH * np.median([_detail(picture, card.corners) for card in cards]))


def _detail(picture: Pyramid, corners: Array) -> float:
    grey = picture.flattened(corners)[..., 1].astype(float)
    return float((grey - cv2.GaussianBlur(grey, (0, 0), 1.2))[6:-6, 6:-6].std())


def _paper_edge(picture: Pyramid, corners: Array, neighbour: Array) -> float:
    paper = np.median(_rim(picture, neighbour, 0.88), axis=0)
    inside, outside = ((np.abs(_rim(picture, corners, size) - paper) < 0.2).all(axis=1) for size in (0.82, 1.18))
    return float(inside.mean() - outside.mean())


def _rim(picture: Pyramid, corners: Array, size: float) -> Array:
    """The colours, in logs, around the edge of this outline at another size."""
    face = picture.flattened(shapes.from_sides(corners.mean(axis=0), shapes.sides(corners) * size))
    return np.asarray(np.log(np.concatenate([face[0], face[-1], face[:, 0], face[:, -1]]) + 20.0))


def in_fans(picture: Pyramid, indices: Sequence[Index], cards: Sequence[Found], mirrored: bool) -> list[Found]:
    """Cards that show part of an index between two others. Its place vouches for it where the detector does not."""
    if not shapes.is_tight(np.array([card.corners for card in cards])):
        return []
    hidden: list[Found] = []
    for index in indices:
        known = [(card, frame) for card in (*cards, *hidden) for frame in card.frames]
        frames = np.reshape([frame for _, frame in known], (-1, 3, 2))
        across, down = offset(frames, index.frame).T
        steps = np.hypot(across, down)
        beside = (steps < _REACH) & (frames[:, 2] @ index.frame[2] > 0)
        between = (beside & (across < 0)).any() and (beside & (across > 0)).any()
        spots = [_SAME_SPOT * (2 if card.doubt else 1) for card, _ in known]  # part of an index is placed less exactly
        if not between or (steps < spots).any() or np.abs(down[beside]).min() > _LEVEL:
            continue
        (read,) = classify(picture, [replace(index, score=1)], careful=False)
        nearest, _ = known[steps.argmin()]
        found_twice = read.chance > 0.5 and (read.kind, SUITS[read.name[1]]) == (nearest.kind, nearest.suit)
        if read.real > _AN_INDEX and not found_twice:
            hidden.append(evidence.doubted(evidence.weigh([[read]], mirrored)[0], "covered"))
    return hidden
