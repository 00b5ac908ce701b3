"""The cards and results that are still there to be used, and which of them a written number stands for.

No search is needed. A result can serve only as its number; a number card can also be a strict power; a letter card can
also answer to its letter. Each can do all that the one before it can, so taking the least able never spoils a later
step.
"""

from dataclasses import dataclass
from typing import Self

from companion.game.cards import values_of
from companion.game.steps import Source
from companion.working.parse.expression import Number


@dataclass(frozen=True, slots=True)
class Pile:
    cards: tuple[tuple[int, str], ...]  # (place in the hand, card), the number cards first
    results: tuple[tuple[int, int], ...] = ()  # (step, value), the latest first

    @classmethod
    def of(cls, hand: tuple[str, ...]) -> Self:
        return cls(tuple(sorted(enumerate(hand), key=lambda placed: placed[1].isalpha())))

    @property
    def aces(self) -> int:
        return sum(card == "A" for _, card in self.cards)

    def has_result(self, value: int | None) -> bool:
        return any(result == value for _, result in self.results)

    def take(self, number: Number, card_only: bool = False) -> tuple[Source, "Pile"] | None:
        if not (card_only or number.card):
            for at, (step, value) in enumerate(self.results):
                if value == number.value:
                    return Source("step", step), Pile(self.cards, self.results[:at] + self.results[at + 1 :])
        for at, (place, card) in enumerate(self.cards):
            if number.card in (None, card) and number.value in values_of(card):
                return Source("card", place), Pile(self.cards[:at] + self.cards[at + 1 :], self.results)
        return None

    def with_card(self, place: int, card: str) -> "Pile":
        return Pile(tuple(sorted((*self.cards, (place, card)), key=lambda placed: placed[1].isalpha())), self.results)

    def with_result(self, step: int, value: int) -> "Pile":
        return Pile(self.cards, ((step, value), *self.results))
