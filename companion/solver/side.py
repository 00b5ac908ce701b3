"""One end of the search: the values that cards can make, or the values from which cards can make a goal."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from companion.game.steps import Op
from companion.solver.effort import ARITHMETIC, HOLDING, OPS, STEP, Numbers, effort_of_arithmetic, powers_up_to
from companion.solver.keys import NO_WAYS, NONE, Flags, Hand, Ways, cheapest, joined, same_value, starting_at

_BATCH = 8_000  # pairs worked on at once, which bounds the memory and stays within the processor's cache
_COST_SHIFT = 16
_FILTER = (1 << 16) - 1  # a value's low bits, by which most that cannot match are dropped early

Pairs = tuple[Numbers, Numbers]


class Terms(NamedTuple):
    """What a search may use."""

    hand: Hand
    operations: frozenset[Op]
    ceiling: int
    surcharge: int = 0  # on every step


class Level(NamedTuple):
    """The keys that use so many cards, in order, each with its least cost."""

    key: Numbers
    cost: Numbers
    start: int  # its first row in the side's own columns, where the cheapest come first
    spent: Numbers  # for each of those rows, the cost above the cards, so that one sum checks both for a pair


class Side:
    """`levels[n]` holds the keys that use n cards, and `ways` every step that led to one.

    Sums and differences undo each other, as do products and quotients, so both directions share their arithmetic.
    """

    def __init__(self, terms: Terms, first: Ways, room: int, forward: "Side | None" = None) -> None:
        """The backward side takes the second operand of each step from the `forward` side."""
        self._terms, self._other, self._backward = terms, forward, forward is not None
        self._allowed = None if terms.operations >= ARITHMETIC else np.array([op in terms.operations for op in OPS])
        self._free = self._powers = np.empty((5, 0), np.int64)
        if terms.operations - ARITHMETIC:
            self._free = _power_steps(terms[1:], self._backward, NONE)
        if terms.operations & {"^", "root"}:
            tables = [_power_steps(terms[1:], self._backward, card) for card in terms.hand.cards]
            powers = np.hstack([self._powers, *tables])
            self._powers = powers.take(powers[0].argsort(kind="stable"), axis=1)
        self.key = self.cost = NO_WAYS.key
        self.levels = [] if self._backward else [Level(self.key, self.cost, 0, self.cost)]
        self.ways: list[Ways] = []
        self._add_level(first, room)

    @property
    def cards(self) -> int:
        return len(self.levels) - 1

    @property
    def _forward(self) -> "Side":
        return self._other or self  # not stored, since a cycle would keep the arrays until the garbage collector ran

    @property
    def next_pairs(self) -> int:
        sizes = [(self.levels[left].key, self._forward.levels[right].key) for left, right in self._next_splits()]
        return sum(len(lefts) * len(rights) for lefts, rights in sizes)

    def grow(self, room: int) -> None:
        """Adds the level of one more card, as far as it costs no more than `room`."""
        self._add_level(joined(list(self.steps(self._next_splits(), room))), room)

    def steps(self, splits: list[tuple[int, int]], room: int, wanted: Numbers | None = None) -> Iterator[Ways]:
        """The steps on two numbers for each split. Most that do not give the value of a `wanted` key are left out."""
        flags = None
        if wanted is not None:
            flags = np.zeros(_FILTER + 1, np.bool_)
            flags[wanted >> Hand.BITS & _FILTER] = True
        for pairs in _batched(pairs for split in splits for pairs in self._pairs(*split, room)):
            ways = self._arithmetic(pairs, flags)
            ways = ways if self._allowed is None else ways.where(self._allowed.take(ways.op))
            yield ways.where(ways.cost <= room) if ways.size and ways.cost.max() > room else ways
        for left, right in splits:
            if right == 1 and self._powers.size:
                yield self._raised(self.levels[left].key, self.levels[left].cost, self._powers, room)

    def _next_splits(self) -> list[tuple[int, int]]:
        """How the next level's cards can be divided between a key of this side and a forward one."""
        cards = self.cards + 1
        return [(cards - right, right) for right in range(1, (cards if self._backward else cards // 2) + 1)]

    def _add_level(self, ways: Ways, room: int) -> None:
        key, cost = cheapest(ways.key, ways.cost)
        self.ways.append(ways)
        if self._free.size:
            found = [starting_at(key, cost)]
            while (last := found[-1]).size:  # it ends, since a square and then its root is the only loop
                found.append(self._raised(last.key, last.cost, self._free, room, unless=last.left))
            key, cost = cheapest(*joined(found)[:2])
            self.ways.append(self._raised(key, cost, self._free, room))
        spent = cost << _COST_SHIFT | key & Hand.CARDS
        order = spent.argsort(kind="stable")
        self.levels.append(Level(key, cost, len(self.key), spent.take(order)))
        key, cost = key.take(order), cost.take(order)
        self.key, self.cost = np.concatenate([self.key, key]), np.concatenate([self.cost, cost])

    def _pairs(self, left: int, right: int, room: int) -> Iterator[Pairs]:
        """Each pair of rows from two levels, once, that shares no card and leaves room for a step."""
        lefts, rights = self.levels[left], self._forward.levels[right]
        room = room - STEP - self._terms.surcharge + 1 << _COST_SHIFT
        for start in range(0, len(rights.key), block := 8 * _BATCH // (len(lefts.key) + 1) + 1):
            spent = rights.spent[start : start + block]
            count = int(lefts.spent.searchsorted(room - (spent[0] & ~Hand.CARDS)))
            if not count:
                return
            spent = spent[:, None] + lefts.spent[:count]
            cells = (self._terms.hand.fits(spent) & (spent < room)).ravel().nonzero()[0]
            second = cells // count  # several times quicker than divmod
            first = cells - second * count
            second += start
            if lefts is rights:
                once = (first >= second).nonzero()[0]
                first, second = first.take(once), second.take(once)
            yield first + lefts.start, second + rights.start

    def _arithmetic(self, pairs: Pairs, wanted: Flags | None) -> Ways:
        left, right = self.key.take(pairs[0]), self._forward.key.take(pairs[1])
        high, low = np.maximum(left, right) >> Hand.BITS, np.minimum(left, right) >> Hand.BITS
        quotient = (high / low).astype(np.int64)  # quicker than whole division, and the next line makes it exact
        quotient *= quotient * low == high
        value = np.concatenate([high + low, high - low, high * low, quotient])
        keep = value > 0 if wanted is None else wanted.take(value & _FILTER) & (value > 0)
        cells = (keep & (value <= self._terms.ceiling)).nonzero()[0]
        if not len(cells):
            return NO_WAYS
        op = cells // len(high)
        pair = cells - op * len(high)
        value, left, right = value.take(cells), left.take(pair), right.take(pair)
        first, second = self.cost.take(pairs[0]), self._forward.cost.take(pairs[1])
        holding = second > 0 if self._backward else np.minimum(first, second) > 0
        cost = (first + second + HOLDING * holding + self._terms.surcharge).take(pair)
        if self._backward:  # only a sum or a product is larger than both of its operands
            op = (op | 1) - (op & (left > right | Hand.CARDS))
        cost += effort_of_arithmetic(op, high.take(pair), low.take(pair), value)
        return Ways(value << Hand.BITS | (left + right) & Hand.CARDS, cost, op, left, right)

    def _raised(self, key: Numbers, cost: Numbers, table: Numbers, room: int, unless: Numbers | None = None) -> Ways:
        """The steps of a table of powers, on every row that they apply to."""
        which, entry = same_value(key, table[0])
        _, change, op, right, effort = table.take(entry, axis=1)
        left = key.take(which)
        ways = Ways(left + change, cost.take(which) + effort, op, left, right)
        keep = (ways.cost <= room) & self._terms.hand.fits(ways.key)
        return ways.where(keep if unless is None else keep & (ways.key != unless.take(which)))


@lru_cache(1024)
def _power_steps(terms: tuple[frozenset[Op], int, int], backward: bool, card: int) -> Numbers:
    """The powers and roots whose degree is this card, or with NONE the steps that take no card.

    The five rows are the key that a step applies to, what it adds to that key, its operation, the card and its cost.
    """
    operations, ceiling, surcharge = terms
    table = powers_up_to(ceiling, operations, backward)
    degree, used = (0, 0) if card == NONE else divmod(card, 1 << Hand.BITS)
    start, _, end, op, effort = table[:, table[1] == degree]
    change = (end - start << Hand.BITS) + used
    return np.array([start << Hand.BITS, change, op, np.full(len(op), card), effort + surcharge])


def _batched(pieces: Iterable[Pairs]) -> Iterator[Pairs]:
    """Gathers small pieces, since each call of NumPy has its price."""
    lefts, rights = [], []
    for left, right in pieces:
        lefts.append(left)
        rights.append(right)
        if sum(map(len, lefts)) >= _BATCH // 2:
            yield np.concatenate(lefts), np.concatenate(rights)
            lefts, rights = [], []
    if any(map(len, lefts)):
        yield np.concatenate(lefts), np.concatenate(rights)
