"""Which pack is on the table, from the letters that its cards show."""

from collections.abc import Sequence

import numpy as np

from companion.game.cards import RANKS, Rank
from companion.game.packs import PACKS
from companion.vision.cards.evidence import Found, doubted, revised
from companion.vision.cards.networks import GLYPHS, JOKER, KINDS, UNKNOWN, kind_of
from companion.vision.shapes import Array

_ENGLISH = 12  # times as likely as any other pack, before a card is read
_STRAY = 0.06  # the odds of a letter that is not its pack's
_STRAY_WHEN_NAMED = 0.02
_SOME_OTHER_PACK = 0.05  # the odds of each known letter in a pack that is none of those known
_PLAINLY, _BEYOND_DOUBT = 0.9, 0.999
_IN_ANY_PACK = {"A", "K", "1", *RANKS[1:10]}


def _odds(letters: Sequence[str], stray: float) -> Array:
    odds = np.full(KINDS, stray)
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


def known_letters(cards: Sequence[Found]) -> int:
    return sum(card.doubt is None and not GLYPHS[card.kind].isdigit() for card in cards)


def unknown_letters(cards: Sequence[Found]) -> int:
    return sum(map(is_unknown_letter, cards))


def is_unknown_letter(card: Found) -> bool:
    return bool(card.real * card.kinds[UNKNOWN] > _PLAINLY)


def without_look_alikes(cards: Sequence[Found]) -> list[Found]:
    """Among letters of an unknown script, a known one is more likely to be one of those that looks like it."""
    suspect = [card.doubt is None and GLYPHS[card.kind] not in _IN_ANY_PACK for card in cards]
    if unknown_letters(cards) < max(2, sum(suspect)):
        return list(cards)
    return [doubted(card, "unknown_index") if alike else card for card, alike in zip(cards, suspect, strict=True)]


def with_lone_letter_doubted(cards: Sequence[Found]) -> list[Found]:
    """If one letter is all that speaks for a foreign pack, it may well be an English index that is misread."""
    foreign = [card for card in cards if len(RANKS) <= card.kind < len(GLYPHS)]
    if len(foreign) != 1 or (lone := foreign[0]).doubt or lone.kinds[lone.kind] > _BEYOND_DOUBT:
        return list(cards)
    return [doubted(card) if card is lone else card for card in cards]


def meanings_of_v(cards: Sequence[Found]) -> set[Rank]:
    """What V is in the packs that the other letters in view belong to.

    An A says nothing, although it is Dutch, since some packs with French courts have it too.
    """
    shown = {GLYPHS[card.kind] for card in cards if card.doubt is None} - {"A", "V"}
    return {pack["V"] for pack in PACKS.values() if "V" in pack and shown & pack.keys()}
