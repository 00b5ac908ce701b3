"""The one best answer to a round."""

from collections.abc import Iterator, Sequence
from typing import Literal, get_args

from companion.game.errors import BadInputError
from companion.game.round import Round
from companion.solver.answer import Answer
from companion.solver.effort import ARITHMETIC, HARD, MENTAL_LIMIT
from companion.solver.hand import Hand
from companion.solver.search import CEILING, PER_STEP, Search
from companion.solver.side import Terms
from companion.solver.tracing import trees
from companion.solver.tree import Tree, answer_of

Order = Literal["easiest", "shortest"]

_NEAR = 5  # most misses are this close, and a few goals are quicker to search than many


def solve(round: Round, order: Order = "easiest") -> Answer:
    """The closest result, by the easiest way; or by the shortest, with ease breaking a tie."""
    return answer_of(best_tree(round, order_named(order))[1], round)


def order_named(name: str) -> Order:
    orders: tuple[Order, ...] = get_args(Order)
    for order in orders:
        if order == name.strip().lower():
            return order
    raise BadInputError(f"There is no order called {name[:40]!r}; choose {' or '.join(orders)}.")


def best_tree(round: Round, order: Order) -> tuple[int, Tree]:
    """Each search is complete, so one that finds nothing proves that its goals are out of reach."""
    target = round.target
    for search in searches(round, order):
        if best := cheapest_tree(search, [target], target):
            return best
    if best := cheapest_tree(search, around(target, range(1, _NEAR + 1)), target):
        return best
    known = int(abs((search.forward.key >> Hand.BITS) - target).min())
    best = cheapest_tree(search, around(target, range(_NEAR + 1, known + 1)), target)
    assert best
    return best


def searches(round: Round, order: Order) -> Iterator[Search]:
    """Powers make the whole search vast, so the easiest answer is first sought among mental steps alone."""
    terms = Terms(Hand(round.hand), round.rules.operations, CEILING, PER_STEP * (order == "shortest"))
    if order == "easiest" and terms.operations - ARITHMETIC:
        yield Search(terms._replace(ceiling=MENTAL_LIMIT), budget=HARD - 1)
    yield Search(terms)


def around(target: int, distances: Sequence[int]) -> list[int]:
    return sorted({value for away in distances for value in (target - away, target + away) if value > 0})


def cheapest_tree(search: Search, goals: Sequence[int], target: int) -> tuple[int, Tree] | None:
    best = None
    for meetings in search.meetings(goals, target):
        best = meetings.take(meetings.cost.argmin(0, keepdims=True))
        search.budget = int(best.cost[0]) - 1
    if best is None:
        return None
    search.budget += 1
    return next(trees(search, best), None)
