"""Counts the pips in the middle of each card, as a second opinion on its index."""

from collections.abc import Sequence

import numpy as np

from companion.game.cards import RANKS
from companion.game.sight import Doubt
from companion.vision import shapes
from companion.vision.cards import networks
from companion.vision.cards.classifier import normalised
from companion.vision.cards.evidence import RANK_OF_GLYPH, SURE, Found, doubted, revised
from companion.vision.cards.letters import known_letters, unknown_letters
from companion.vision.cards.networks import GLYPHS, KINDS, PICTURE
from companion.vision.cards.views import Pyramid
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
    """Pips can confirm an index that is in doubt, or object to one that is sure."""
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
    weighed = []
    for card, middle, fit, whole in zip(cards, middles, fits, in_view, strict=True):
        if card.confidence < SURE and card.indices and whole:
            card = revised(card, card.chances + np.log(fit + _ANY_MIDDLE)[:, None])
        objection = card.confidence >= SURE and _objection(
            card, middle, whole and _is_uncovered(card, corners), known_pack
        )
        weighed.append(doubted(card, objection) if objection else card)
    return weighed


def _objection(card: Found, middle: Array, uncovered: bool, known_pack: bool) -> Doubt | None:
    """What the middle of a card has against its index. Some packs have a picture on an ace or a number."""
    if not _DIGITS[card.kind]:
        blurred_ace = GLYPHS[card.kind] == "A" and card.clearest < _CLEAR
        return "unclear" if blurred_ace and uncovered and middle[PICTURE] > 0.9 else None
    fit, shown = middle @ _MIDDLES[card.kind], int(middle.argmax())
    if uncovered and fit < _RULED_OUT:
        if 0 < shown < PICTURE:
            return "unclear"
        if not known_pack:  # a letter of another script can look like a digit
            return "unknown_index"
    if fit < _ANY_MIDDLE and shown == card.kinds.argsort()[-2] < PICTURE:
        return "unclear"  # another card's pips would seldom back the next reading of this index
    # A number that no pips confirm rests on its index alone.
    return "unclear" if fit <= _CONFIRMED and min(card.clearest, card.confidence) < _VERY_CLEAR else None


def _is_uncovered(card: Found, all_corners: Array) -> bool:
    """It lies apart from the others, or on top of them, which leaves indices at opposite corners in view."""
    centre, scale = card.corners.mean(axis=0), shapes.in_card_widths(card.corners)
    overlapping = (np.abs((all_corners.mean(axis=1) - centre) @ scale) < (0.85, 0.85 * shapes.ASPECT)).all(axis=1)
    shown = {tuple(np.sign((frame[0] - centre) @ scale)) for frame in card.frames}
    return bool(overlapping.sum() == 1 or any((-across, -along) in shown for across, along in shown))
