"""The one search of a hand. It works forwards from the cards and backwards from the goals, until the two meet."""

from collections.abc import Collection, Iterator, Sequence
from itertools import product

import numpy as np

from companion.solver.effort import STEP, Numbers
from companion.solver.keys import Hand, Ways, cheapest, same_value, starting_at
from companion.solver.side import Side, Terms

# No answer with only + - * / is lost to this: a larger value takes too many tiles for the rest to bring it back.
CEILING = 20_000_000

PER_STEP = 1 << 17  # as a surcharge, it outweighs the effort of any answer
PER_POINT = 1 << 24  # for each point that a goal is further off than the nearest; it outweighs the steps of any answer
NO_BUDGET = 1 << 40

_FEW_KEYS = 200  # below this, the calls to NumPy cost more than their work, so several counts of cards share them
_TOGETHER = 3  # counts


class Search:
    """For n cards it stores levels that add up to n - 1, and looks for the one step that joins the two sides.

    That misses nothing. Follow any answer down from its last step, always into the operand with more cards, as far as
    the step whose operands are both small enough for the forward levels. The rest fits the backward levels.
    """

    def __init__(self, terms: Terms, budget: int = NO_BUDGET) -> None:
        self.terms, self.budget = terms, budget  # the caller may lower the budget at any time
        cards = np.array(terms.hand.keys)
        self.forward = self.backward = Side(terms, starting_at(cards, 0 * cards), budget)
        self.forward.grow(budget)

    def meetings(self, goals: Sequence[int], target: int) -> Iterator[Ways]:
        """The answers within the budget, those of few cards first. Each is a backward step that needs a forward key.

        The forward levels are kept for other goals, which is sound as long as the budget has not been raised.
        """
        values = np.array(goals, np.int64)
        away = abs(values - target)
        first = starting_at(values << Hand.BITS, (away - away.min()) * PER_POINT)
        self.backward = Side(self.terms, first, self.budget, self.forward)
        yield from self._matched(first, self.forward, *self._table(self.forward, range(1, self.forward.cards + 1)))
        done, size = self.forward.cards, self.terms.hand.size
        together = _TOGETHER if len(self.forward.key) < _FEW_KEYS else 1
        for cards in range(min(done + together, size), size + 1):
            if cards <= done or self._room(done) < 0:
                return
            self._grow_for(cards)
            yield from self._joined(range(done + 1, cards + 1))
            done = cards

    def _room(self, steps_to_come: int) -> int:
        return self.budget - steps_to_come * (STEP + self.terms.surcharge)

    def _grow_for(self, cards: int) -> None:
        """Whichever side is less work, though the forward levels must reach half of the cards."""
        forward, backward = self.forward, self.backward
        while forward.cards + backward.cards + 1 < cards:
            fewest = forward.cards + backward.cards + 2  # the cards of an answer that needs the new level
            if forward.cards < fewest // 2 or forward.next_pairs <= backward.next_pairs:
                forward.grow(self._room(fewest - forward.cards - 1))
            else:
                backward.grow(self._room(fewest - backward.cards - 2))

    def _joined(self, counts: range) -> Iterator[Ways]:
        """A step has three numbers. Of each three levels, the two smaller are paired and the third is looked up."""
        forward, backward, most = self.forward, self.backward, self.forward.cards
        plans: dict[Side, list[tuple[int, int, int]]] = {forward: [], backward: []}
        for cards, larger in product(counts, range(1, most + 1)):
            for smaller in range(max(min(most + 1, cards) - larger, 1), min(larger, cards - larger) + 1):
                rest = cards - larger - smaller
                if len(forward.levels[larger].key) <= len(backward.levels[rest].key):
                    plans[forward].append((larger, smaller, rest))
                else:
                    plans[backward].append((rest, smaller, larger))
        for side, other in ((forward, backward), (backward, forward)):
            if plan := plans[side]:
                key, cost = self._table(other, {level for *_, level in plan})
                if len(key):
                    for ways in side.steps([split[:2] for split in plan], self.budget - int(cost.min()), key):
                        yield from self._matched(ways, other, key, cost)

    def _table(self, side: Side, levels: Collection[int]) -> tuple[Numbers, Numbers]:
        """The keys of some levels in order, with their costs, as far as they are within the budget."""
        keys, costs = [side.levels[level].key for level in levels], [side.levels[level].cost for level in levels]
        key, cost = cheapest(np.concatenate(keys), np.concatenate(costs)) if len(keys) > 1 else (keys[0], costs[0])
        within = cost <= self.budget
        return key[within], cost[within]

    def _matched(self, ways: Ways, other: Side, keys: Numbers, costs: Numbers) -> Iterator[Ways]:
        """Those of one side's steps that end on the value of one of the other side's keys, using none of its cards."""
        if not ways.size:
            return
        hand = self.terms.hand
        which, row = same_value(ways.key, keys)
        if not len(row):
            return
        key, cost = keys.take(row), costs.take(row) + ways.cost.take(which)
        used = key + ways.key.take(which)
        keep = (hand.fits(used) & (cost <= self.budget) & (used & hand.required == hand.required)).nonzero()[0]
        if len(keep):
            ways, key = ways.take(which.take(keep)), key.take(keep)
            start, result = (key, ways.left) if other is self.forward else (ways.left, key)
            yield Ways(start, cost.take(keep), ways.op, result, ways.right)
