"""The one search of a hand: all that it can make in no steps, then in one, then in two, and so on."""

from collections.abc import Iterator, Sequence

import numpy as np

from companion.game.rules import RuleSet
from companion.solver.effort import HARD, MENTAL_LIMIT, STEP, Numbers
from companion.solver.hand import Hand
from companion.solver.pairing import Flags, Pairs, arithmetic, batched, pairs_of, partners
from companion.solver.powers import powers_up_to
from companion.solver.values import NONE, NOTHING, Made, joined, spread

# No TV answer is lost to this: a larger value takes four tiles, and two more cannot bring it below 2,000.
CEILING = 20_000_000

_COST_BITS = 20
NO_BUDGET = (1 << _COST_BITS) - 1
_FEW_GOALS = 5  # up to which looking back from each is quicker than trying every pair
_LOOSE_ROWS = 200_000  # new rows that may gather before the repeats among them are dropped


class Search:
    """`made` holds a level of rows for each number of steps, each level in order of value.

    A row is kept only if it may lead to one of the `goals` within the `budget`, and no row of as few steps makes
    its value from the same cards as cheaply. The caller may narrow the goals and lower the budget as it goes.
    """

    def __init__(
        self, rules: RuleSet, cards: Sequence[str], goals: range, ceiling: int = CEILING, budget: int = NO_BUDGET
    ) -> None:
        self.goals, self.budget, self._ceiling = goals, budget, ceiling
        self._hand = Hand(cards)
        value, used = np.array(self._hand.singles, np.int64).T
        none = np.full(len(value), NONE)
        self.made = Made(value, used, np.zeros_like(value), none, none, none)
        self.levels = [range(len(value))]
        self._index = value  # steps << 32 | value, for each row
        self._known = self.made.key << _COST_BITS  # key and cost, in order
        self._powers = self._powers_of_hand(rules)
        self.most_steps = None if self._powers.size else len(cards) - 1  # free operations have no end

    @property
    def can_grow(self) -> bool:
        """Whether anything may take more steps than the last level does."""
        return len(self.levels) <= (self.most_steps or 2 * self.steps_of(-1) + 1)

    def grow(self) -> None:
        """Adds the level of one more step."""
        steps = len(self.levels)
        level, loose = NOTHING, []
        for new in self._candidates(steps):
            loose.append(self._useful(new))
            if sum(part.size for part in loose) > max(_LOOSE_ROWS, level.size // 2):
                level, loose = self._improvements(joined([level, *loose])), []
        level = self._improvements(joined([level, *loose]))
        self.levels.append(range(self.made.size, self.made.size + level.size))
        self.made = joined([self.made, level])
        self._index = np.concatenate([self._index, steps << 32 | level.value])
        if not self.most_steps:
            self._known = np.sort(np.concatenate([self._known, level.key << _COST_BITS | level.cost]))

    def ways_to(self, targets: Numbers, steps: int) -> Made:
        """Every last step that ends on a target, within the budget. It looks back, so the level need not be grown."""
        if steps == 0:
            return self.made.take(self._find(targets, 0)[1])
        # One side of the last step is the shorter. For each such side, look up what the other could be.
        made, short = self.made, self.levels[(steps - 1) // 2].stop
        others = partners(targets, made.value[:short], self._ceiling)
        which, right = self._find(others, steps - 1 - (self._index[:short] >> 32))
        left = which % short
        fit = self._hand.fits(made.used.take(left) + made.used.take(right)).nonzero()[0]
        ways = arithmetic(made, (left.take(fit), right.take(fit)), int(targets.max())) if len(fit) else NOTHING
        if self._powers.size:
            ways = joined([ways, self._raise(self._powers[:, _among(self._powers[2], targets)], steps)])
        return ways.where(_among(ways.value, targets) & (ways.cost <= self.budget)) if ways.size else ways

    def steps_of(self, row: int) -> int:
        return int(self._index[row]) >> 32

    def _find(self, values: Numbers, steps: int | Numbers) -> Pairs:
        """The rows that make the values in just so many steps: which value, and the row."""
        keys = (steps << 32 | values).ravel()
        starts = self._index.searchsorted(keys)
        return spread(starts, self._index.searchsorted(keys, "right") - starts)

    def _candidates(self, steps: int) -> Iterator[Made]:
        if steps == self.most_steps and len(self.goals) <= _FEW_GOALS:
            yield self.ways_to(np.array(self.goals), steps)
            return
        yield self._raise(self._powers, steps)
        wanted = self._wanted(steps)
        for pairs in batched(self._pairs(steps)):
            yield arithmetic(self.made, pairs, wanted)

    def _pairs(self, steps: int) -> Iterator[Pairs]:
        for few in range((steps + 1) // 2):
            lefts, rights = self.levels[few], self.levels[steps - 1 - few]
            if lefts and rights:
                yield from pairs_of(self.made, self._hand, lefts, rights, self.budget)

    def _wanted(self, steps: int) -> Flags | int:
        """With no free operations, the last two levels need hold only goals, and values one card from a goal."""
        if not self.most_steps or steps < self.most_steps - 1:
            return self._ceiling
        values = goals = np.arange(self.goals.start, self.goals.stop)
        if steps < self.most_steps:
            cards = self.made.value[: len(self.levels[0])]
            values = np.concatenate([goals, partners(goals, cards, self._ceiling).ravel()])
        flags = np.zeros(values.max() + 2, np.bool_)
        flags[values] = values > 0
        return flags

    def _powers_of_hand(self, rules: RuleSet) -> Numbers:
        """Those whose degree the hand holds, with the degree's row in place of the degree."""
        powers = powers_up_to(self._ceiling, rules.operations)
        if not powers.size:
            return powers
        row = self.made.value.searchsorted(powers[1])
        held = self.made.value.take(row, mode="clip") == powers[1]
        free = powers[1] == 0
        return np.array([powers[0], np.where(free, NONE, row), *powers[2:]])[:, held | free]

    def _raise(self, powers: Numbers, steps: int) -> Made:
        """The squares, powers, roots and factorials of the level before."""
        if not powers.size:
            return NOTHING
        which, left = self._find(powers[0], steps - 1)
        _, right, value, op, effort = powers[:, which]
        used = self.made.used.take(left) + self.made.used.take(right) * (right != NONE)
        return Made(value, used, self.made.cost.take(left) + effort, op, left, right).where(self._hand.fits(used))

    def _useful(self, new: Made) -> Made:
        """Drops what cannot lead to a goal: too costly, or with neither a card nor a free operation to change it."""
        if not new.size or (self.most_steps and self.budget == NO_BUDGET):
            return new
        goal = (new.value >= self.goals.start) & (new.value < self.goals.stop)
        to_come = ~goal * (STEP + HARD * (new.value > MENTAL_LIMIT))
        root = np.sqrt(new.value)
        open_ended = (new.used != self._hand.whole) | (new.value**2 < self.goals.stop) | (root == np.floor(root))
        return new.where((goal | open_ended) & (new.cost + to_come <= self.budget))

    def _improvements(self, new: Made) -> Made:
        rows = new.cheapest_rows()
        if not self.most_steps:  # otherwise the same cards never come again in a later level
            key = new.key.take(rows) << _COST_BITS
            known = self._known.take(self._known.searchsorted(key), mode="clip")
            rows = rows[(known < key) | (known > key + new.cost.take(rows))]
        return new.take(rows)


def _among(values: Numbers, targets: Numbers) -> Flags:
    """The targets are in order."""
    return np.equal(values, targets.take(targets.searchsorted(values), mode="clip"))
