"""Checks a spread of the whole pack."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from companion.game.cards import RANKS, SUITS
from companion.game.sight import SeenCard

_PACK = [rank + suit for suit in SUITS for rank in RANKS]


@dataclass(frozen=True, slots=True)
class PackCheck:
    """Cards are named by rank and suit, such as "10H"."""

    missing: tuple[str, ...]
    doubled: tuple[str, ...]
    unsure: int
    jokers: int

    @property
    def complete(self) -> bool:
        return not (self.missing or self.doubled or self.unsure)


def check_pack(cards: Sequence[SeenCard]) -> PackCheck:
    seen = Counter(f"{card.rank}{card.suit}" for card in cards if card.sure)
    jokers = sum(card.doubt == "joker" for card in cards)
    missing, doubled = (name for name in _PACK if not seen[name]), (name for name in _PACK if seen[name] > 1)
    return PackCheck(tuple(missing), tuple(doubled), len(cards) - seen.total() - jokers, jokers)
