"""Ranks, suits, and what they are worth."""

from collections.abc import Sequence
from typing import Literal, get_args

from companion.english import UNITS

Rank = Literal["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
Suit = Literal["C", "D", "H", "S"]

RANKS: tuple[Rank, ...] = get_args(Rank)
SUITS: tuple[Suit, ...] = get_args(Suit)

RANK_NAMES: dict[str, str] = dict(zip(RANKS, ["ace", *UNITS[2:11], "jack", "queen", "king"], strict=True))
SUIT_NAMES: dict[str, str] = dict(zip(SUITS, ["clubs", "diamonds", "hearts", "spades"], strict=True))

_LETTER_VALUES = {"A": (1, 11), "J": (5,), "Q": (8,), "K": (10,)}


def values_of(card: str) -> tuple[int, ...]:
    """What a card in the hand, or a tile, may stand for. Only an ace has a choice."""
    return _LETTER_VALUES.get(card) or (int(card),)


def target_of(ranks: Sequence[str]) -> int:
    """The number that the target's cards spell. A ten or king is 1 as the first digit and 0 after it."""
    first, *others = (values_of(rank)[0] for rank in ranks)
    return int(f"{1 if first == 10 else first}{''.join(str(value % 10) for value in others)}")
