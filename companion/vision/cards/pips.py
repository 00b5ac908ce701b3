"""Counts the pips in the middle of each card, as a second opinion on its index."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from companion.game.cards import RANKS
from companion.vision import shapes
from companion.vision.cards import networks
from companion.vision.cards.classifier import normalised
from companion.vision.cards.evidence import RANK_OF_GLYPH, SURE, Found, doubted, joint
from companion.vision.cards.letters import known_letters, unknown_letters
from companion.vision.cards.networks import GLYPHS, KINDS, PICTURE, UNKNOWN
from companion.vision.cards.pyramid import Pyramid
from companion.vision.shapes import Array

_ANY_MIDDLE = 0.01  # the odds of a middle that is not its rank's, which bounds what the pips can add
_RULED_OUT, _CONFIRMED = 0.002, 0.8  # how well a middle suits an index
_CLEAR, _VERY_CLEAR = 0.95, 0.99  # the chance that a single index gives its own reading
_USUAL = 0.5  # how well a pack's number cards must agree with their pips, for those to count
_FEWEST = 3  # number cards, to show that


def _middles() -> Array:
    """For each kind of index, how well each middle suits it. The three courts share a picture; an ace may have one."""
    suits = np.zeros((KINDS, PICTURE + 1))
    suits[range(len(GLYPHS)), np.minimum(RANK_OF_GLYPH, PICTURE)] = 1
    suits[len(GLYPHS) :, (0, PICTURE)] = 1
    suits[RANKS.index("A"), PICTURE] = 0.3
    suits[:, PICTURE] /= 3
    return suits


_MIDDLES = _middles()
_DIGITS = np.array([kind < len(GLYPHS) and GLYPHS[kind].isdigit() for kind in range(KINDS)])


def counted(picture: Pyramid, cards: Sequence[Found]) -> list[Found]:
    """Pips settle a digit that is in doubt. If they rule out a plain one, it is asked about and never replaced."""
    if sum(_DIGITS[card.kind] for card in cards) < _FEWEST:
        return list(cards)
    corners = np.array([card.corners for card in cards])
    faces = np.array([picture.flattened(one) for one in corners])
    middles = np.exp(normalised(networks.run(networks.PIP_COUNTER, faces)[0]))
    fits, kinds = middles @ _MIDDLES.T, np.array([card.kinds for card in cards])
    if np.percentile((fits * kinds).sum(axis=1)[_DIGITS[kinds.argmax(axis=1)]], 75) < _USUAL:
        return list(cards)  # a souvenir pack, or a picture too poor to count in
    in_view = np.asarray(((corners > 0) & (corners < (picture.width, picture.height))).all(axis=(1, 2)))
    known_pack = known_letters(cards) > unknown_letters(cards)
    weighed = list(cards)
    for number, (card, middle, fit) in enumerate(zip(cards, middles, fits, strict=True)):
        if not (card.indices and in_view[number]):
            continue
        if card.confidence < SURE:
            weighed[number] = replace(card, chances=joint(card.chances + np.log(fit + _ANY_MIDDLE)[:, None]))
        elif (asked := _contradicted(card, middle, known_pack)) and _is_uncovered(card, corners):
            weighed[number] = asked
    return [*map(_unless_confirmed, weighed, middles)]


def _unless_confirmed(card: Found, middle: Array) -> Found:
    """A number whose pips are covered, or replaced by a picture, rests on its index alone, which must be very clear."""
    if not _DIGITS[card.kind] or card.confidence < SURE or (fit := middle @ _MIDDLES[card.kind]) > _CONFIRMED:
        return card
    rival = int(card.kinds.argsort()[-2])
    if rival == middle.argmax() < PICTURE and fit < _ANY_MIDDLE:  # another card's pips would seldom back that one
        return doubted(card, rival)
    return doubted(card, rival, 0.1) if min(card.clearest, card.confidence) < _VERY_CLEAR else card


def _contradicted(card: Found, middle: Array, known_pack: bool) -> Found | None:
    """Some packs have a picture on an ace or a number, so in a known pack that tells only against a blurred index."""
    if _DIGITS[card.kind] and middle @ _MIDDLES[card.kind] < _RULED_OUT:
        if 0 < (shown := int(middle.argmax())) < PICTURE:
            return doubted(card, shown)
        if not known_pack:  # a letter of another script can look like a digit
            return doubted(card, UNKNOWN)
    blurred_ace = GLYPHS[card.kind] == "A" and card.clearest < _CLEAR
    return doubted(card, UNKNOWN, 0.3) if blurred_ace and middle[PICTURE] > 0.9 else None


def _is_uncovered(card: Found, all_corners: Array) -> bool:
    """It lies apart from the others, or on top of them, which leaves indices at opposite corners in view."""
    centre, scale = card.corners.mean(axis=0), shapes.in_card_widths(card.corners)
    overlapping = (np.abs((all_corners.mean(axis=1) - centre) @ scale) < (0.85, 0.85 * shapes.ASPECT)).all(axis=1)
    shown = {tuple(np.sign((frame[0] - centre) @ scale)) for frame in card.frames}
    return bool(overlapping.sum() == 1 or any((-across, -along) in shown for across, along in shown))
