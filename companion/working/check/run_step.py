"""Carries out one step on the table, and finds what is wrong with it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product
from typing import Self

from companion.game.cards import values_of
from companion.game.rules import RuleSet
from companion.game.steps import Op, Source, Step
from companion.working.check.arithmetic import result_of
from companion.working.limits import Effort
from companion.working.parse.expression import ON_ONE_NUMBER, Earlier, Expression, Flawed, Item, Number, Stated
from companion.working.verdict import PROBLEMS, Fault, Problem

_OPEN_ACE = Number(None, "A")
_MOST_OPEN_ACES = 7
_WITH_A_TWO: dict[Item, Op] = {"square": "^", "sqrt": "root"}

Held = tuple[int, Source] | None  # None where a fault has left no value


@dataclass(frozen=True, slots=True)
class Pile:
    """The cards and results that are still there to be used.

    Matching a number to one needs no search. A result can serve only as its number; a number card can also be a strict
    power; a letter card can also answer to its letter. So taking the least able never spoils a later step.
    """

    cards: tuple[tuple[int, str], ...]  # (place in the hand, card), the number cards first
    results: tuple[tuple[int, int], ...] = ()  # (step, value), the latest first

    @classmethod
    def of(cls, hand: tuple[str, ...]) -> Self:
        return cls(tuple(sorted(enumerate(hand), key=lambda placed: placed[1].isalpha())))

    def take(self, number: Number, card_only: bool = False) -> tuple[Source, "Pile"] | None:
        if not (card_only or number.card):
            for at, (step, value) in enumerate(self.results):
                if value == number.value:
                    return Source("step", step), Pile(self.cards, self.results[:at] + self.results[at + 1 :])
        for at, (place, card) in enumerate(self.cards):
            if number.card in (None, card) and number.value in values_of(card):
                return Source("card", place), Pile(self.cards[:at] + self.cards[at + 1 :], self.results)
        return None

    def with_result(self, step: int, value: int) -> "Pile":
        return Pile(self.cards, ((step, value), *self.results))


@dataclass(slots=True)
class Attempt:
    """With no `pile`, the expression only restates a value and uses nothing up."""

    rules: RuleSet
    effort: Effort
    last: Number | None  # what "that" means
    pile: Pile | None = None
    steps: tuple[Step, ...] = ()
    faults: list[Fault] = field(default_factory=list)

    @property
    def fault(self) -> Fault | None:
        return min(self.faults, key=lambda fault: PROBLEMS.index(fault.problem), default=None)

    def value_of(self, expression: Expression) -> int | None:
        self.effort.spend(4 + len(expression))
        expression = tuple(part for item in expression for part in self._as_allowed(item))
        held: list[Held] = []
        for at, item in enumerate(expression):
            if isinstance(item, str):
                count = 1 if item in ON_ONE_NUMBER else 2
                self._check_allowed(item, is_computed=isinstance(expression[at - 1], str | Stated))
                held[-count:] = [self._operate(item, held[-count:])]
            elif isinstance(item, Stated):
                self._check_total(held[-1], item.value)
            else:
                after = expression[at + 1 : at + 2]
                held.append(self._take(item, after[0] if after and isinstance(after[0], str) else None))
        return held[0][0] if held[0] else None

    def _as_allowed(self, item: Item) -> Expression:
        """Where squares are not free but powers are allowed, a square takes a 2. So does a square root."""
        allowed = self.rules.operations
        if item in _WITH_A_TWO and item not in allowed and _WITH_A_TWO[item] in allowed:
            return Number(2), _WITH_A_TWO[item]
        return (item,)

    def _wants_a_card(self, op: Op | None) -> bool:
        return self.rules.strict_powers and op in ("^", "root") and self.pile is not None

    def _check_allowed(self, op: Op, is_computed: bool) -> None:
        if op not in self.rules.operations or (is_computed and self._wants_a_card(op)):
            self.faults.append(Fault("operation_not_allowed", op))

    def _check_total(self, held: Held, stated: int) -> None:
        if held and held[0] != stated:
            self.faults.append(Fault("wrong_arithmetic", totals=(held[0], stated)))

    def _take(self, item: Number | Earlier | Flawed, op: Op | None) -> Held:
        number = self.last if isinstance(item, Earlier) else item
        if isinstance(number, Flawed):
            self.faults.append(Fault(number.problem, op, culprit=number))
        elif number is None or number.value is None:
            self.faults.append(Fault("unavailable_number", op, culprit=item))
        elif self.pile is None:
            return number.value, Source("step", -1)
        elif taken := self.pile.take(number, card_only=self._wants_a_card(op)):
            source, self.pile = taken
            return number.value, source
        else:
            is_a_result = self.pile.take(number) is not None
            self.faults.append(
                Fault("operation_not_allowed" if is_a_result else "unavailable_number", op, culprit=number)
            )
        return None

    def _operate(self, op: Op, held: list[Held]) -> Held:
        known = [one for one in held if one]
        if len(known) < len(held):
            return None
        args = tuple(value for value, _ in known)
        result = result_of(op, args) if all(args) else "not_positive"
        self.effort.spend(_effort_of(op, args, result))
        if isinstance(result, str):
            self.faults.append(Fault(result, op, args))
            return None
        self.steps += (Step(op, args, tuple(source for _, source in known), result),)
        return result, Source("step", len(self.steps) - 1)


def _effort_of(op: Op, args: tuple[int, ...], result: int | Problem) -> int:
    bits = max(*args, result if isinstance(result, int) else 0).bit_length()
    return 50 if result == "too_large" else bits // (40 if op == "root" else 400)


def with_aces_chosen(expression: Expression, first_ace: Number | None = None) -> Iterator[Expression]:
    """The expression with each open ace as 1 and as 11. With more than any hand holds, no choice can help."""
    places = [at for at, item in enumerate(expression) if item == _OPEN_ACE]
    choices = [(first_ace.value,) if first_ace and at == places[0] else (1, 11) for at in places]
    for values in product(*choices if len(places) <= _MOST_OPEN_ACES else ()):
        chosen = dict(zip(places, values, strict=False))
        yield tuple(Number(chosen.get(at, 1), "A") if item == _OPEN_ACE else item for at, item in enumerate(expression))
