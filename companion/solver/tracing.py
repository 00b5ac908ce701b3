"""From the places where a search's two sides met, back to whole answers."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

import numpy as np

from companion.solver.answer import Tree, tree_from
from companion.solver.effort import OPS
from companion.solver.keys import NONE, Hand, Ways
from companion.solver.search import Search
from companion.solver.side import Side


class _Way(NamedTuple):
    cost: int
    op: int
    left: int
    right: int


class _Gap(NamedTuple):
    """A forward key whose way is yet to be chosen, with its own value and those that it leads to."""

    key: int
    values: frozenset[int]


class _Draft(NamedTuple):
    """The backward ways are chosen first, up to the goal, and then the forward ones."""

    cost: int  # with all that is open chosen as cheaply as it can be
    tie_break: int
    start: int
    chosen: tuple[_Way, ...]
    needed: int  # the open backward key, or NONE
    gaps: tuple[_Gap, ...]


class _Index:
    def __init__(self, side: Side) -> None:
        ways = np.concatenate(side.ways, axis=1)
        self._keys, self._rows, self._found = ways[0], ways[1:].T, dict[int, list[_Way]]()

    def ways_to(self, key: int) -> list[_Way]:
        """The cheapest first."""
        if key not in self._found:
            self._found[key] = sorted(map(_Way._make, self._rows[(self._keys == key).nonzero()[0]].tolist()))
        return self._found[key]


def trees(search: Search, meetings: Ways) -> Iterator[tuple[int, Tree]]:
    """With their costs, cheapest first. None comes back to a value that it had, but one may come more than once."""
    forward, backward, newest_first = _Index(search.forward), _Index(search.backward), count(0, -1)
    queue: list[_Draft] = []

    def choose(draft: _Draft, way: _Way, cost: int) -> None:
        gaps, needed = draft.gaps, NONE
        if way.op == NONE:
            gaps = gaps[draft.needed == NONE :]
        elif draft.needed == NONE:
            parts = [key for key in (way.left, way.right) if key != NONE]
            if any(key >> Hand.BITS in gaps[0].values for key in parts):
                return
            gaps = (*(_Gap(key, gaps[0].values | {key >> Hand.BITS}) for key in parts), *gaps[1:])
        else:
            needed, value = way.left, way.left >> Hand.BITS
            gaps += (_gap(way.right),) * (way.right != NONE)
            if any(value in gap.values for gap in gaps):
                return
            gaps = tuple(_Gap(gap.key, gap.values | {value}) for gap in gaps)
        heappush(queue, _Draft(cost, next(newest_first), draft.start, (*draft.chosen, way), needed, gaps))

    def finished(most: int) -> Iterator[tuple[int, Tree]]:
        while queue and queue[0].cost <= min(most, search.budget):
            draft = heappop(queue)
            if not draft.gaps:
                yield draft.cost, _built(draft)
                continue
            ways = forward.ways_to(draft.gaps[0].key) if draft.needed == NONE else backward.ways_to(draft.needed)
            for way in reversed(ways):
                if (cost := draft.cost - ways[0].cost + way.cost) <= search.budget:
                    choose(draft, way, cost)

    for row in meetings.cost.argsort(kind="stable"):
        start, *columns = (int(column[row]) for column in meetings)
        way = _Way(*columns)
        if way.cost > search.budget:
            break
        choose(_Draft(0, 0, start, (), 0, (_gap(start),)), way, way.cost)
        yield from finished(way.cost)
    yield from finished(search.budget)


def _gap(key: int) -> _Gap:
    return _Gap(key, frozenset({key >> Hand.BITS}))


def _built(draft: _Draft) -> Tree:
    goal = next(place for place, way in enumerate(draft.chosen) if way.op == NONE)
    forward = iter(draft.chosen[goal + 1 :])

    def made(*keys: int) -> Iterator[Tree]:
        for key in keys:
            if key != NONE:
                _, op, left, right = next(forward)
                value = key >> Hand.BITS
                yield Tree(value) if op == NONE else tree_from(value, OPS[op], [*made(left, right)])

    (tree,) = made(draft.start)
    for _, op, result, other in draft.chosen[:goal]:
        tree = tree_from(result >> Hand.BITS, OPS[op], [tree, *made(other)])
    return tree
