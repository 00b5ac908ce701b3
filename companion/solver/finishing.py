"""How a player's working that missed could have been finished."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion.game.round import Round
from companion.game.steps import Source, Step
from companion.solver.answer import Answer, answer_of
from companion.solver.best import around, solve
from companion.solver.effort import MENTAL_LIMIT
from companion.solver.keys import Hand
from companion.solver.listing import Shortlist
from companion.solver.search import Search
from companion.solver.side import Terms

_MOST_COST = 60  # about four mental steps; a longer finish is no longer the player's own working
_GOING_BACK = 15  # the cost of each of the player's last steps that is taken back


@dataclass(frozen=True, slots=True)
class Finish:
    answer: Answer
    kept: int  # so many of its steps, at least one, are the player's

    @property
    def last_kept(self) -> Step:
        return self.answer.steps[self.kept - 1]

    @property
    def new_steps(self) -> tuple[Step, ...]:
        return self.answer.steps[self.kept :]


def finish(round: Round, steps: Sequence[Step]) -> Finish | None:
    """The easiest way on from one of the player's results to the best possible, if there is an easy one."""
    distance = solve(round).distance
    goals = around(round.target, [distance])
    if not steps or abs(steps[-1].result - round.target) <= distance:
        return None
    best, budget = None, _MOST_COST
    for last in reversed(range(len(steps))):
        if budget >= 0 and steps[last].result <= MENTAL_LIMIT:
            kept = _leading_to(last, steps)
            used = {place for step in kept for place in step.cards}
            hand = Hand([card for place, card in enumerate(round.hand) if place not in used], kept[-1].result)
            found = Shortlist(1)
            found.fill(Search(Terms(hand, round.rules.operations, MENTAL_LIMIT), budget), goals, round.target)
            for cost, tree in found.easiest_first():
                best, budget = Finish(answer_of(tree, round, kept), len(kept)), cost - 1
        budget -= _GOING_BACK * bool(best)
    return best


def _leading_to(last: int, steps: Sequence[Step]) -> tuple[Step, ...]:
    """That step and those that it rests on, numbered afresh."""
    needed = {last}
    for number in range(last, -1, -1):
        if number in needed:
            needed |= {source.index for source in steps[number].sources if source.kind == "step"}
    new = {Source("step", old): Source("step", number) for number, old in enumerate(sorted(needed))}
    kept = [steps[number] for number in sorted(needed)]
    return tuple(replace(step, sources=tuple(new.get(source, source) for source in step.sources)) for step in kept)
