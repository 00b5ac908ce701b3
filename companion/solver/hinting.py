"""How hard a round is, and help with it that gives away a little more each time."""

from dataclasses import dataclass
from typing import Literal

from companion.game.steps import Step
from companion.solver.answer import Answer
from companion.solver.effort import effort_of

Difficulty = Literal["easy", "medium", "hard", "very hard"]
DIFFICULTIES: tuple[Difficulty, ...] = ("easy", "medium", "hard")  # those that can be asked for

_HIGHEST_COSTS = {2: (20, 30, 50), 3: (35, 50, 65)}  # for each of them, by the digits of the game's targets


@dataclass(frozen=True, slots=True)
class Hint:
    kind: Literal["cards", "first_step", "last_step"]
    value: int  # where the answer ends, which in the TV game may be off the target
    cards: tuple[int, ...]  # the places in the hand that it points to
    step: Step | None = None


def cost_of(answer: Answer) -> int:
    return sum(map(effort_of, answer.steps))


def difficulty(answer: Answer) -> Difficulty:
    """How hard a round is, given its easiest answer. A target that cannot be reached is very hard."""
    if answer.distance:
        return "very hard"
    cost, bands = cost_of(answer), _HIGHEST_COSTS[len(str(answer.round.rules.targets[-1]))]
    return next((name for name, highest in zip(DIFFICULTIES, bands, strict=True) if cost <= highest), "very hard")


def hints(answer: Answer) -> tuple[Hint, ...]:
    """Which cards, the first step, the last step. An answer of under two steps has fewer hints."""
    steps = answer.steps
    every = [Hint("cards", answer.value, answer.cards)]
    if steps:
        every.append(Hint("first_step", answer.value, steps[0].cards, steps[0]))
    if len(steps) > 1:
        every.append(Hint("last_step", answer.value, steps[-1].cards, steps[-1]))
    return tuple(every)
