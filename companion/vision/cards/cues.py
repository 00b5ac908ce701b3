"""All that speaks for or against an index: the pack's other letters, the pips, the other cards, and other looks."""

from collections.abc import Sequence

import numpy as np

from companion.game.cards import RANKS
from companion.game.packs import PACKS
from companion.game.sight import Doubt
from companion.vision import shapes
from companion.vision.cards import networks
from companion.vision.cards.classifier import PLAIN, ReadIndex, normalised
from companion.vision.cards.evidence import RANK_OF_GLYPH, SURE, Found, doubted, joint, revised
from companion.vision.cards.index_pairs import same_spot
from companion.vision.cards.networks import GLYPHS, JOKER, KINDS, PICTURE, UNKNOWN, kind_of
from companion.vision.cards.views import Pyramid
from companion.vision.shapes import Array

_ENGLISH = 12  # times as likely as any other pack, before a card is read
_STRAY = 0.06  # the odds of a letter that is not its pack's
_STRAY_WHEN_NAMED = 0.02
_SMUDGE = 0.02  # and of an unknown letter in a known pack, where it is far more often a poor view of a known one
_SOME_OTHER_PACK = 0.05  # the odds of each known letter in a pack that is none of those known
_PLAINLY, _BEYOND_DOUBT = 0.9, 0.999
_IN_ANY_PACK = {"A", "K", "1", *RANKS[1:10]}

_ANY_MIDDLE = 0.01  # the odds of a middle that is not its rank's, which bounds what the pips can add
_RULED_OUT, _CONFIRMED = 0.002, 0.8  # how well a middle suits an index
_CLEAR, _VERY_CLEAR = 0.95, 0.99  # the chance that a single index gives its own reading
_USUAL = 0.5  # how well a pack's number cards must agree with their pips, for those to count
_FEWEST = 3  # number cards, to show that
_SECOND_PACK = 0.03  # the odds of a card lying on the table twice
_NO_CLAIM = 1e-3  # a chance of being a card that is too small to matter to any other


def _odds(letters: Sequence[str], stray: float) -> Array:
    odds = np.full(KINDS, stray)
    odds[UNKNOWN] = _SMUDGE
    odds[[*map(kind_of, (*letters, *RANKS[1:10])), JOKER]] = 1
    return odds


_ODDS = np.array([*(_odds(list(pack), _STRAY) for pack in PACKS.values()), _odds(["?"], _SOME_OTHER_PACK)])
_PRIOR = np.array([*(_ENGLISH if name == "english" else 1 for name in PACKS), 0.5])


def of_one_pack(cards: Sequence[Found], pack: str | None) -> list[Found]:
    """Each card's chances, given the pack that is named or else the one that the other cards suggest."""
    if not cards:
        return []
    if pack:
        odds = np.tile(_odds(list(PACKS[pack]), _STRAY_WHEN_NAMED), (len(cards), 1))
    else:
        fits = np.log(np.array([card.kinds for card in cards]) @ _ODDS.T) * np.array([[card.real] for card in cards])
        by_others = fits.sum(axis=0) - fits
        odds = (np.exp(by_others - by_others.max(axis=1, keepdims=True)) * _PRIOR) @ _ODDS
    return [revised(card, card.chances + own[:, None]) for card, own in zip(cards, np.log(odds), strict=True)]


def is_unknown_letter(card: Found) -> bool:
    return bool(card.real * card.kinds[UNKNOWN] > _PLAINLY and card.objection != "covered")


def without_look_alikes(cards: Sequence[Found]) -> list[Found]:
    """Among letters of an unknown script, a known one is more likely to be one of those that looks like it."""
    suspect = [card.doubt is None and GLYPHS[card.kind] not in _IN_ANY_PACK for card in cards]
    if not (unknown := sum(map(is_unknown_letter, cards))):
        return list(cards)
    outnumbered = unknown >= max(2, sum(suspect))
    return [
        doubted(card, "unknown_index") if alike and (outnumbered or card.clearest < PLAIN) else card
        for card, alike in zip(cards, suspect, strict=True)
    ]


def with_faint_letters_doubted(cards: Sequence[Found]) -> list[Found]:
    """If one letter is all that speaks for a foreign pack, it may well be an English index that is misread.

    And in any foreign pack, a K may be a Kn or another letter that looks like it.
    """
    foreign = [card for card in cards if len(RANKS) <= card.kind < len(GLYPHS)]

    def faint(card: Found) -> bool:
        suspect = card.kind == kind_of("K") or (len(foreign) == 1 and card is foreign[0])
        return bool(foreign and suspect and not card.doubt and card.kinds[card.kind] < _BEYOND_DOUBT)

    return [doubted(card) if faint(card) else card for card in cards]


def _suiting_middles() -> Array:
    """For each kind of index, how well each middle suits it. The three courts share a picture; an ace may have one."""
    suits = np.zeros((KINDS, PICTURE + 1))
    suits[range(len(GLYPHS)), np.minimum(RANK_OF_GLYPH, PICTURE)] = 1
    suits[len(GLYPHS) :, (0, PICTURE)] = 1
    suits[RANKS.index("A"), PICTURE] = 0.3
    suits[:, PICTURE] /= 3
    return suits


_MIDDLES = _suiting_middles()
_DIGITS = np.array([kind < len(GLYPHS) and GLYPHS[kind].isdigit() for kind in range(KINDS)])


def middles(picture: Pyramid, cards: Array) -> Array:
    """For each card, the chance of each number of pips, and last that of a picture."""
    faces = np.array([picture.flattened(corners) for corners in cards])
    return np.asarray(np.exp(normalised(networks.run(networks.PIP_COUNTER, faces)[0])))


def with_pips(picture: Pyramid, cards: Sequence[Found]) -> list[Found]:
    """Pips can confirm an index that is in doubt, or object to one that is sure."""
    if sum(_DIGITS[card.kind] for card in cards) < _FEWEST:
        return list(cards)
    corners = np.array([card.corners for card in cards])
    shown = middles(picture, corners)
    fits, kinds = shown @ _MIDDLES.T, np.array([card.kinds for card in cards])
    if np.percentile((fits * kinds).sum(axis=1)[_DIGITS[kinds.argmax(axis=1)]], 75) < _USUAL:
        return list(cards)  # a souvenir pack, or a picture too poor to count in
    known_pack = sum(not (card.doubt or _DIGITS[card.kind]) for card in cards) > sum(map(is_unknown_letter, cards))
    weighed = []
    for card, middle, fit in zip(cards, shown, fits, strict=True):
        whole = picture.shows(card.corners)
        if card.confidence < SURE and card.indices and whole:
            card = revised(card, card.chances + np.log(fit + _ANY_MIDDLE)[:, None])
        uncovered = whole and _is_uncovered(card, corners)
        objection = card.confidence >= SURE and _objection(card, middle, uncovered, known_pack)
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


def prefer_one_pack(cards: Sequence[Found]) -> list[Found]:
    """A card that is plainly elsewhere on the table is unlikely to be here too."""
    own = np.array([card.chances for card in cards])
    if len(cards) < 2 or np.sort(np.exp(own), axis=0)[-2].max() < _NO_CLAIM:
        return list(cards)
    claims = np.zeros_like(own)
    for _ in range(4):
        # Each card's claim on a name leaves out what the others have said about that same name.
        others = claims.sum(axis=0) - claims
        chances = joint(own + np.maximum(others, np.log(_SECOND_PACK)))
        for_it = np.exp(own + (chances - own).max(axis=(1, 2), keepdims=True))
        share = for_it / (for_it + (1 - np.exp(chances)).clip(0, None) + 1e-12)
        claims = np.log1p(-share * (1 - _SECOND_PACK))
        claims[:, len(GLYPHS) :] = 0
    return [revised(card, one) if card.indices else card for card, one in zip(cards, chances, strict=True)]


def with_earlier_looks(cards: Sequence[Found], plain: Sequence[ReadIndex]) -> list[Found]:
    """Another look cannot outvote an index that was plain either."""

    def contested(card: Found) -> bool:
        return any(old.kind != card.kind and same_spot(old.index.frame, own) for old in plain for own in card.frames)

    return [doubted(card) if contested(card) else card for card in cards]
