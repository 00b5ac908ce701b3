"""An answer as a tree, and the order in which a person would say it."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.game.cards import values_of
from companion.game.round import Round
from companion.game.steps import Op, Source, Step
from companion.solver.answer import Answer


class Tree(NamedTuple):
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
