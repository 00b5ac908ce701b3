"""Steps as columns of numbers, so that NumPy works on thousands at once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from companion.solver.effort import Numbers
from companion.solver.hand import Hand

NONE = -1

Flags = NDArray[np.bool_]


class Ways(NamedTuple):
    """Each row is one way to a key, which is a value together with the cards that it uses.

    Forwards, `OPS[op]` on `left` and `right` makes the value. Backwards, the value is one that is still needed:
    `OPS[op]` on it and `right` would make `left`. A difference or a quotient may have its operands either way round.
    """

    key: Numbers
    cost: Numbers  # with `left` and `right` reached as cheaply as they can be
    op: Numbers  # NONE for a card or a goal
    left: Numbers
    right: Numbers  # NONE for a step on one number

    @property
    def size(self) -> int:
        return len(self.key)

    def take(self, rows: Numbers) -> "Ways":
        return Ways(*[column.take(rows) for column in self])

    def where(self, keep: Flags) -> "Ways":
        return self.take(keep.nonzero()[0])


NO_WAYS = Ways(*np.empty((5, 0), np.int64))


def starting_at(key: Numbers, cost: Numbers) -> Ways:
    none = np.full(len(key), NONE)
    return Ways(key, cost, none, none, none)


def joined(parts: Sequence[Ways]) -> Ways:
    parts = [part for part in parts if part.size] or [NO_WAYS]
    return parts[0] if len(parts) == 1 else Ways(*map(np.concatenate, zip(*parts, strict=True)))


def cheapest(key: Numbers, cost: Numbers) -> tuple[Numbers, Numbers]:
    """Each key once, in order, with its least cost."""
    order = key.argsort()
    key = key.take(order)
    first = np.ones(len(key), np.bool_)
    np.not_equal(key[1:], key[:-1], out=first[1:])
    starts = first.nonzero()[0]
    return key.take(starts), np.minimum.reduceat(cost.take(order), starts)


def same_value(key: Numbers, ordered: Numbers) -> tuple[Numbers, Numbers]:
    """Every pair of places, in `key` and in `ordered`, whose values are equal whatever their cards."""
    starts = ordered.searchsorted(key & ~Hand.CARDS)
    counts = ordered.searchsorted(key | Hand.CARDS, "right") - starts
    which = np.arange(len(counts)).repeat(counts)
    return which, np.arange(len(which)) + (starts + counts - counts.cumsum()).take(which)
