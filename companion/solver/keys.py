"""Values, their cards and the steps between them as columns of numbers, so that NumPy works on thousands at once."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from companion.game.cards import values_of
from companion.solver.effort import Numbers

NONE = -1

Flags = NDArray[np.bool_]


class Hand:
    """Which cards a value uses up, as one small number. Cards of equal value are one kind, counted in its own bits.

    The counts of two values simply add. Each count has a spare bit above it, which `fits` makes overflow
    exactly when more cards of the kind are used than the hand holds. Seven cards need at most 14 bits.
    A key is a value with these bits below it.
    """

    BITS = 14
    CARDS = (1 << BITS) - 1

    def __init__(self, cards: Sequence[str], result: int | None = None) -> None:
        """A `result` that a player has already made counts as one more card, which every answer must use."""
        self.size = len(cards) + bool(result)
        self.required = int(bool(result))
        self.cards: list[int] = []  # the key of each kind of card; an ace has two
        self._headroom, self._spare_bits, shift = 0, 2 * self.required, 2 * self.required
        for values, count in sorted(Counter(map(values_of, cards)).items()):
            width = count.bit_length()
            self.cards += [value << self.BITS | 1 << shift for value in values]
            self._headroom += ((1 << width) - 1 - count) << shift
            self._spare_bits += 1 << (shift + width)
            shift += width + 1
        self.keys = self.cards + ([result << self.BITS | self.required] if result else [])

    def fits(self, used: Numbers) -> Flags:
        """Takes the sum of two keys, or of their cards alone."""
        fits: Flags = (used + self._headroom) & self._spare_bits == 0
        return fits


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
