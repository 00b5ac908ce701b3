"""Values that a hand can make, as columns of numbers."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from companion.solver.effort import Numbers
from companion.solver.hand import Hand

NONE = -1


class Made(NamedTuple):
    """A row is a value, the cards that it uses, its cost, and its last step: `OPS[op]` on two earlier rows."""

    value: Numbers
    used: Numbers
    cost: Numbers
    op: Numbers  # NONE for a card
    left: Numbers  # a difference or a quotient may have its two rows either way round
    right: Numbers  # NONE for a step on one number

    @property
    def size(self) -> int:
        return len(self.value)

    @property
    def key(self) -> Numbers:
        """Equal for two rows that make the same value from the same cards."""
        return self.value << Hand.BITS | self.used

    def take(self, rows: Numbers) -> "Made":
        return Made(*[column.take(rows) for column in self])

    def where(self, keep: NDArray[np.bool_]) -> "Made":
        return self.take(keep.nonzero()[0])

    def cheapest_rows(self) -> Numbers:
        """The cheapest row for each key, in order of key. The earlier row wins a tie, on every processor."""
        key = self.key
        order = key.argsort()
        ranked = self.cost.take(order) << 32 | order
        return np.minimum.reduceat(ranked, starts_of_runs(key.take(order))) & 0xFFFFFFFF


NOTHING = Made(*np.empty((6, 0), np.int64))


def joined(parts: Sequence[Made]) -> Made:
    parts = [part for part in parts if part.size] or [NOTHING]
    return parts[0] if len(parts) == 1 else Made(*map(np.concatenate, zip(*parts, strict=True)))


def starts_of_runs(ordered: Numbers) -> Numbers:
    first = np.ones(len(ordered), np.bool_)
    np.not_equal(ordered[1:], ordered[:-1], out=first[1:])
    return first.nonzero()[0]


def spread(starts: Numbers, counts: Numbers) -> tuple[Numbers, Numbers]:
    """Every member of some ranges: which range it is in, and the member."""
    which = np.arange(len(counts)).repeat(counts)
    return which, np.arange(len(which)) + (starts + counts - counts.cumsum()).take(which)
