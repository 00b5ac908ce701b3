"""Many answers to a round: distinct, with nothing idle, and the easiest first."""

from collections.abc import Hashable, Iterator
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

import numpy as np

from companion.game.errors import BadInputError
from companion.game.round import Round
from companion.solver.answer import Answer
from companion.solver.best import around, best_tree, searches_by_ease
from companion.solver.effort import OPS, STEP
from companion.solver.equivalence import has_terms_that_cancel, signature
from companion.solver.search import Search
from companion.solver.tree import Tree, answer_of, tree_from
from companion.solver.values import NONE, Made

USUAL_LIMIT = 20
GREATEST_LIMIT = 100


def answers(round: Round, limit: int = USUAL_LIMIT) -> list[Answer]:
    """The easiest answers that come as close as any can. The first is the one that `solve` gives."""
    check_limit(limit)
    best = best_tree(round, "easiest")
    goals = around(round.target, abs(best.value - round.target))
    values = sorted({best.value, 2 * round.target - best.value} & set(goals))
    trees = [best]
    for search in searches_by_ease(round, goals):
        if len(trees) < limit and best.cost <= search.budget:
            trees = _easiest(search, values, best, limit)
    return [answer_of(tree, round) for tree in trees]


def check_limit(limit: int) -> None:
    if not 1 <= limit <= GREATEST_LIMIT:
        raise BadInputError(f"The limit must be from 1 to {GREATEST_LIMIT} answers, and {limit} is not.")


def _easiest(search: Search, values: list[int], best: Tree, limit: int) -> list[Tree]:
    """Goes a step deeper at a time, until no longer answer could earn a place."""
    ways, trees = _Ways(search), [best]
    while search.can_grow and search.budget >= STEP * len(search.levels):
        if any(ways.of_length(value, len(search.levels)).size for value in values):
            trees = _distinct(ways.trees(values), best, limit)
            if len(trees) == limit:
                search.budget = trees[-1].cost
        search.grow()
    return trees


def _distinct(trees: Iterator[Tree], best: Tree, limit: int) -> list[Tree]:
    found: dict[Hashable, Tree] = {signature(best): best}
    for tree in trees:
        if len(found) == limit:
            break
        if (name := signature(tree)) not in found and not has_terms_that_cancel(tree):
            found[name] = tree
    return sorted(found.values(), key=lambda tree: tree.cost)


class _Way(NamedTuple):
    cost: int  # with each part made as cheaply as it can be
    value: int
    op: int
    parts: tuple[int, ...]  # rows


class _Gap(NamedTuple):
    """A part of an answer that is yet to be chosen, and the values that it leads to."""

    row: int
    leads_to: frozenset[int]


class _Ways:
    """The search keeps one way to each value from each set of cards. This looks back for the others."""

    def __init__(self, search: Search) -> None:
        self._search = search
        self._of_length: dict[tuple[int, int], Made] = {}
        self._of_row: dict[int, list[_Way]] = {}

    def of_length(self, value: int, steps: int) -> Made:
        if (value, steps) not in self._of_length:
            self._of_length[value, steps] = self._search.ways_to(np.array([value]), steps)
        return self._of_length[value, steps]

    def trees(self, values: list[int]) -> Iterator[Tree]:
        """Every tree, cheapest first: the cheapest unfinished one has its first gap filled in each possible way."""
        self._of_row.clear()
        search, newest_first = self._search, count(0, -1)
        queue: list[tuple[int, int, tuple[_Way, ...], tuple[_Gap, ...]]] = []

        def fill(
            cost: int, chosen: tuple[_Way, ...], way: _Way, leads_to: frozenset[int], gaps: tuple[_Gap, ...]
        ) -> None:
            leads_to |= {way.value}
            returns_to_a_value = any(search.made.value[part] in leads_to for part in way.parts)
            if cost <= search.budget and not returns_to_a_value:
                new = tuple(_Gap(part, leads_to) for part in way.parts)
                heappush(queue, (cost, next(newest_first), (*chosen, way), new + gaps))

        for way in (way for value in values for way in self._to(value)):
            fill(way.cost, (), way, frozenset(), ())
        while queue:
            cost, _, chosen, gaps = heappop(queue)
            if not gaps:
                yield _built(iter(chosen))._replace(cost=cost)
                continue
            row, leads_to = gaps[0]
            for way in self._instead_of(row):
                fill(cost - int(search.made.cost[row]) + way.cost, chosen, way, leads_to, gaps[1:])

    def _instead_of(self, row: int) -> list[_Way]:
        made = self._search.made
        if made.op[row] == NONE:
            return [_Way(0, int(made.value[row]), NONE, ())]
        if row not in self._of_row:
            self._of_row[row] = self._to(int(made.value[row]), int(made.used[row]))
        return self._of_row[row]

    def _to(self, value: int, used: int | None = None) -> list[_Way]:
        made, cheapest = self._search.made, dict[Hashable, _Way]()
        for steps in range(len(self._search.levels) + 1):
            ways = self.of_length(value, steps)
            ways = ways if used is None else ways.where(ways.used == used)
            for cost, op, *rows in zip(*(column.tolist() for column in ways[2:]), strict=True):
                way = _Way(cost, value, op, tuple(row for row in rows if row != NONE))
                name = (op, *sorted((int(made.value[row]), int(made.used[row])) for row in way.parts))
                cheapest[name] = min(way, cheapest.get(name, way))
        return list(cheapest.values())


def _built(ways: Iterator[_Way]) -> Tree:
    way = next(ways)
    if way.op == NONE:
        return Tree(way.value)
    return tree_from(way.value, way.cost, OPS[way.op], [_built(ways) for _ in way.parts])
