"""An answer as a tree, and the order in which a person would say it."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.game.cards import values_of
from companion.game.round import Round
from companion.game.steps import Op, Source, Step
from companion.solver.answer import Answer
from companion.solver.effort import OPS
from companion.solver.values import NONE, Made


class Tree(NamedTuple):
    value: int
    cost: int = 0
    op: Op | None = None  # None for a card
    parts: tuple["Tree", ...] = ()


def tree_of(last_steps: Made, row: int, made: Made) -> Tree:
    value, _, cost, op, *parts = (int(column[row]) for column in last_steps)
    if op == NONE:
        return Tree(value)
    return tree_from(value, cost, OPS[op], [tree_of(made, part, made) for part in parts if part != NONE])


def tree_from(value: int, cost: int, op: Op, parts: Sequence[Tree]) -> Tree:
    """Puts the parts in the order that they are said: a running total first where there is a choice."""
    if op in ("+", "*"):
        parts = sorted(parts, key=lambda part: (part.op is None, -part.value))
    elif op in ("-", "/"):
        parts = sorted(parts, key=lambda part: -part.value)
    return Tree(value, cost, op, tuple(parts))


def answer_of(tree: Tree, round: Round) -> Answer:
    """Each part is finished before the next is begun."""
    # A plain 5 is quicker to name than a jack, so it goes first.
    unused = sorted(range(len(round.hand)), key=lambda place: not round.hand[place].isdigit())
    steps: list[Step] = []

    def say(tree: Tree) -> Source:
        if tree.op is None:
            place = next(place for place in unused if tree.value in values_of(round.hand[place]))
            unused.remove(place)
            return Source("card", place)
        sources = tuple(say(part) for part in tree.parts)
        steps.append(Step(tree.op, tuple(part.value for part in tree.parts), sources, tree.value))
        return Source("step", len(steps) - 1)

    last = say(tree)
    return Answer(round, tree.value, tuple(steps), last.index if last.kind == "card" else None)
