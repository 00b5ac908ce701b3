"""Checks a spread of the whole pack."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from companion.game.cards import RANK_NAMES, RANKS, SUIT_NAMES, SUITS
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

    @property
    def message(self) -> str:
        parts = ["The pack is complete."] if self.complete else []
        if self.unsure:
            parts.append(f"I can't read {self.unsure} of the cards, so I can't vouch for the pack.")
        if self.missing:
            parts.append(f"{'Not seen' if self.unsure else 'Missing'}: {_in_words(self.missing)}.")
        if self.doubled:
            parts.append(f"Doubled: {_in_words(self.doubled)}.")
        if self.jokers:
            parts.append(f"Take out the {'joker' if self.jokers == 1 else 'jokers'} before you play.")
        return " ".join(parts)


def check_pack(cards: Sequence[SeenCard]) -> PackCheck:
    seen = Counter(f"{card.rank}{card.suit}" for card in cards if card.sure)
    jokers = sum(card.doubt == "joker" for card in cards)
    missing, doubled = (name for name in _PACK if not seen[name]), (name for name in _PACK if seen[name] > 1)
    return PackCheck(tuple(missing), tuple(doubled), len(cards) - seen.total() - jokers, jokers)


def _in_words(names: Sequence[str]) -> str:
    return ", ".join(f"the {RANK_NAMES[name[:-1]]} of {SUIT_NAMES[name[-1]]}" for name in names)
