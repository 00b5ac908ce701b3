"""The one best answer to a round."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from math import prod
from typing import Literal, get_args

import numpy as np

from companion.game.cards import values_of
from companion.game.errors import one_of
from companion.game.round import Round
from companion.game.steps import Op
from companion.solver.answer import Answer, Tree, answer_of
from companion.solver.effort import ARITHMETIC, HARD, HOLDING, MENTAL_LIMIT, OPS, effort_of_arithmetic
from companion.solver.keys import Hand, Ways
from companion.solver.search import CEILING, PER_STEP, Search
from companion.solver.side import Terms
from companion.solver.teaching import difficulty_at
from companion.solver.tracing import trees

Order = Literal["easiest", "shortest"]
ORDERS: tuple[Order, ...] = get_args(Order)

_NEAR = 10  # most misses are this close, and a few goals are quicker to search than many
_WEAK = 6  # a hand that cannot make so many times the target often misses it by more than 1
_CLEARLY = 5  # by how much factors must cost less, to displace an answer that is all mental


def solve(round: Round, order: str = "easiest") -> Answer:
    """The closest result, by the easiest way; or by the shortest, with ease breaking a tie."""
    return answer_of(best_tree(round, one_of(order, ORDERS, "order"))[1], round)


def solve_without(round: Round, operations: Collection[Op]) -> Answer:
    """The easiest of the closest answers that use none of these."""
    rules = replace(round.rules, operations=round.rules.operations - set(operations))
    return replace(solve(replace(round, rules=rules)), round=round)


def best_tree(round: Round, order: Order) -> tuple[int, Tree]:
    """Each search is complete, so one that finds nothing proves that its goals are out of reach."""
    target = round.target
    for search in searches(round, order):
        first = _first_distances(search.terms, target)
        if best := cheapest_tree(search, around(target, first, search.terms.ceiling), target):
            break
    else:
        near = range(first.stop, first.stop + _NEAR)
        best = cheapest_tree(search, around(target, near, search.terms.ceiling), target)
        known = int(abs((search.forward.key >> Hand.BITS) - target).min())
        best = best or cheapest_tree(search, around(target, range(near.stop, known + 1), search.terms.ceiling), target)
    assert best
    cost, tree = best
    if order == "easiest" and tree.value == target and difficulty_at(cost, round.rules) == "very hard":
        return _factored(search, target, cost - HARD if cost > HARD else cost - _CLEARLY) or best
    return best


def _first_distances(terms: Terms, target: int) -> range:
    """The basic operations often miss, and a second search would cost far more than a few goals beside the target."""
    if terms.operations - ARITHMETIC:
        return range(1)
    if terms.ceiling <= target:
        return range(target - terms.ceiling, target - terms.ceiling // 2)
    return range(_NEAR + 1 if terms.ceiling < _WEAK * target else 2)


def _factored(search: Search, target: int, rival: int) -> tuple[int, Tree] | None:
    """The target as a product of two two-figure numbers, if that costs less than `rival`.

    A player who has found the target's factors does not multiply them again, so that step is not counted as hard.
    """
    if not {"*"} <= search.terms.operations <= ARITHMETIC:  # with powers, the rival is seldom much the worse
        return None
    key, cost = search.forward.key, search.forward.cost
    value = key >> Hand.BITS
    factors = ((target % value == 0) & (value > 10) & (value < 100)).nonzero()[0]
    high, low = (factors.take(rows) for rows in (value[factors, None] * value[factors] == target).nonzero())
    if not len(low):
        return None
    times, goal = np.full(len(low), OPS.index("*")), np.full(len(low), target)
    effort = effort_of_arithmetic(times, value[high], value[low], goal) % HARD
    holding = HOLDING * (np.minimum(cost[high], cost[low]) > 0)
    ways = Ways(key[high], cost[high] + cost[low] + holding + effort, times, goal << Hand.BITS, key[low])
    search.budget = min(rival, HARD) - 1
    return next(trees(search, ways.where(search.terms.hand.fits(ways.key + ways.right))), None)


def searches(round: Round, order: Order) -> Iterator[Search]:
    """Powers make the whole search vast, so the easiest answer is first sought among mental steps alone."""
    terms = Terms(Hand(round.hand), round.rules.operations, CEILING, PER_STEP * (order == "shortest"))
    if terms.operations <= ARITHMETIC:
        # Nothing is larger than the product of the cards, where adding a one is at best like multiplying by 1.5.
        product = prod(max(*values_of(card), 1.5) for card in round.hand)
        terms = terms._replace(ceiling=min(int(product), CEILING))
    elif order == "easiest":
        yield Search(terms._replace(ceiling=MENTAL_LIMIT), budget=HARD - 1)
    yield Search(terms)


def around(target: int, distances: Sequence[int], ceiling: int = CEILING) -> list[int]:
    return sorted({value for away in distances for value in (target - away, target + away) if 0 < value <= ceiling})


def cheapest_tree(search: Search, goals: Sequence[int], target: int) -> tuple[int, Tree] | None:
    best = None
    for meetings in search.meetings(goals, target):
        best = meetings.take(meetings.cost.argmin(0, keepdims=True))
        search.budget = int(best.cost[0]) - 1
    if best is None:
        return None
    search.budget += 1
    return next(trees(search, best), None)
