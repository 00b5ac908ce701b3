"""A way to the target, or as close to it as the hand can come."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, NotRequired, TypedDict

from companion.game.cards import values_of
from companion.game.round import Round
from companion.game.steps import Op, Source, Step, StepJson


class AnswerJson(TypedDict):
    target: int
    value: int
    distance: int
    band: NotRequired[str]
    points: NotRequired[int]
    card: NotRequired[int]
    steps: list[StepJson]


@dataclass(frozen=True, slots=True)
class Answer:
    round: Round
    value: int
    steps: tuple[Step, ...]
    card: int | None = None  # when there are no steps, the place in the hand that is itself the answer

    @property
    def distance(self) -> int:
        return abs(self.value - self.round.target)

    @property
    def proved(self) -> bool:
        """That nothing is closer. Powers have no end, so with them a miss is proved only within the solver's limits."""
        return not self.distance or self.round.rules.operations <= {"+", "-", "*", "/", "sqrt"}

    @property
    def cards(self) -> tuple[int, ...]:
        """The places in the hand that are used, from left to right."""
        if self.card is not None:
            return (self.card,)
        return tuple(sorted(place for step in self.steps for place in step.cards))

    @property
    def points(self) -> int:
        return self.round.rules.points(self.distance)

    @property
    def band(self) -> str | None:
        """One of "exact", "within 5", "within 10" and "none", in a game that scores by bands."""
        bands = self.round.rules.bands
        if not bands:
            return None
        return next((f"within {limit}" if limit else "exact" for limit, _ in bands if self.distance <= limit), "none")

    def to_json(self) -> AnswerJson:
        steps = [step.to_json() for step in self.steps]
        line = AnswerJson(target=self.round.target, value=self.value, distance=self.distance, steps=steps)
        if self.band:
            line["band"], line["points"] = self.band, self.points
        if self.card is not None:
            line["card"] = self.card
        return line


class Tree(NamedTuple):
    """An answer as the search finds it, before its steps are put in the order that a person would say them."""

    value: int
    op: Op | None = None  # None for a card
    parts: tuple["Tree", ...] = ()


def tree_from(value: int, op: Op, parts: Sequence[Tree]) -> Tree:
    """Puts the parts in the order that they are said: a running total first where there is a choice."""
    if op in ("+", "*"):
        parts = sorted(parts, key=lambda part: (part.op is None, -part.value))
    elif op in ("-", "/"):
        parts = sorted(parts, key=lambda part: -part.value)
    return Tree(value, op, tuple(parts))


def answer_of(tree: Tree, round: Round, kept: Sequence[Step] = ()) -> Answer:
    """Each part is finished before the next is begun. The tree goes on from the last of any `kept` steps."""
    steps, waiting = list(kept), [step.result for step in kept[-1:]]
    unused = [place for place in range(len(round.hand)) if not any(place in step.cards for step in kept)]
    unused.sort(key=lambda place: not round.hand[place].isdigit())  # a plain 5 is easier to find than a jack

    def say(tree: Tree, degree: bool = False) -> Source:
        if tree.op is None and tree.value in waiting and not degree:
            waiting.clear()
            return Source("step", len(kept) - 1)
        if tree.op is None:
            place = next(place for place in unused if tree.value in values_of(round.hand[place]))
            unused.remove(place)
            return Source("card", place)
        sources = tuple(say(part, tree.op in ("^", "root") and bool(arg)) for arg, part in enumerate(tree.parts))
        steps.append(Step(tree.op, tuple(part.value for part in tree.parts), sources, tree.value))
        return Source("step", len(steps) - 1)

    last = say(tree)
    return Answer(round, tree.value, tuple(steps), last.index if last.kind == "card" else None)
