"""Pairs of values that share no card, and the four things that arithmetic makes of each pair."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from companion.solver.effort import HARD, HOLDING, MENTAL_LIMIT, STEP, Numbers, effort_of_arithmetic
from companion.solver.hand import Hand
from companion.solver.values import NONE, Made, spread, starts_of_runs

BATCH = 8_000  # pairs worked on at once, which bounds the memory and stays within the processor's cache

Pairs = tuple[Numbers, Numbers]
Flags = NDArray[np.bool_]


def pairs_of(made: Made, hand: Hand, lefts: range, rights: range, budget: int) -> Iterator[Pairs]:
    """Each pair of rows from two levels, once, that shares no card. Some that are over the budget are left out."""
    few = len(lefts) * len(rights) <= BATCH
    for left, right in [_all(made, hand, lefts, rights)] if few else _by_kind(made, hand, lefts, rights, budget):
        once = (left <= right).nonzero()[0] if lefts == rights else slice(None)
        yield left[once] + lefts.start, right[once] + rights.start


def _all(made: Made, hand: Hand, lefts: range, rights: range) -> Pairs:
    used = made.used[lefts.start : lefts.stop, None] + made.used[rights.start : rights.stop]
    return np.divmod(hand.fits(used).ravel().nonzero()[0], len(rights))


def _by_kind(made: Made, hand: Hand, lefts: range, rights: range, budget: int) -> Iterator[Pairs]:
    """Rows of one kind, with the same cards and as many hard steps, have the same partners."""
    left, right = (Made(*[column[level.start : level.stop] for column in made]) for level in (lefts, rights))
    kind = left.used | left.cost // HARD << Hand.BITS
    order = kind.argsort(kind="stable")
    kind = kind.take(order)
    starts = starts_of_runs(kind)
    kinds = kind.take(starts)
    counts = kind.searchsorted(kinds, "right") - starts
    room = budget - STEP - np.minimum.reduceat(left.cost.take(order), starts)
    cost = right.cost + HARD * (right.value > MENTAL_LIMIT)
    for first in range(0, len(rights), BATCH):
        block = slice(first, first + BATCH)
        fit = hand.fits(kinds[:, None] + right.used[block]) & (cost[block] <= room[:, None])
        run, partner = np.divmod(fit.ravel().nonzero()[0], fit.shape[1])
        for part in _slices(counts.take(run)):
            which, place = spread(starts.take(run[part]), counts.take(run[part]))
            yield order.take(place), partner[part].take(which) + first


def batched(pieces: Iterable[Pairs]) -> Iterator[Pairs]:
    """Gathers small pieces, since each call of NumPy has its price."""
    lefts, rights = [], []
    for left, right in pieces:
        lefts.append(left)
        rights.append(right)
        if sum(map(len, lefts)) >= BATCH // 2:
            yield np.concatenate(lefts), np.concatenate(rights)
            lefts, rights = [], []
    if any(map(len, lefts)):
        yield np.concatenate(lefts), np.concatenate(rights)


def arithmetic(made: Made, pairs: Pairs, wanted: Flags | int) -> Made:
    """Sums, differences, products and quotients: those up to a ceiling, or those flagged in a table by value."""
    first, second = made.value.take(pairs[0]), made.value.take(pairs[1])
    high, low = np.maximum(first, second), np.minimum(first, second)
    quotient = (high / low).astype(np.int64)  # quicker than whole division, and the next line makes it exact
    quotient *= quotient * low == high
    value = np.concatenate([high + low, high - low, high * low, quotient])
    keep = (value > 0) & (value <= wanted) if isinstance(wanted, int) else wanted.take(value, mode="clip")
    grid = value.reshape(4, -1)
    cells = (keep & ((grid != high) & (grid != low)).ravel()).nonzero()[0]  # getting back an operand is idle
    op = cells // len(high)
    pair = cells - op * len(high)
    value, left, right = value.take(cells), pairs[0].take(pair), pairs[1].take(pair)
    cost = effort_of_arithmetic(op, high.take(pair), low.take(pair), value)
    cost += made.cost.take(left) + made.cost.take(right) + HOLDING * (made.op.take(np.minimum(left, right)) != NONE)
    return Made(value, made.used.take(left) + made.used.take(right), cost, op, left, right)


def partners(targets: Numbers, values: Numbers, ceiling: int) -> Numbers:
    """For each of four ways, each target and each value: the number that makes the target with the value, or 0."""
    target = targets[:, None]
    smaller, larger = np.minimum(target, values), np.maximum(target, values)
    quotient, remainder = np.divmod(larger, smaller)
    product = target * values
    return np.array([target + values, larger - smaller, product * (product <= ceiling), quotient * (remainder == 0)])


def _slices(counts: Numbers) -> list[slice]:
    """Cuts ranges of these lengths into parts of about one batch."""
    if counts.sum() <= BATCH:
        return [slice(None)]
    cuts = starts_of_runs(counts.cumsum() // BATCH).tolist()
    return [slice(*ends) for ends in pairwise([*cuts, len(counts)])]
