"""What an answer teaches: how hard its round is, its idea, the hints that lead to it, and the drills that it serves."""

from dataclasses import dataclass, replace
from typing import Literal, get_args

from companion.game.rules import RuleSet
from companion.game.steps import Source, Step
from companion.solver.answer import Answer
from companion.solver.effort import effort_of

Difficulty = Literal["easy", "medium", "hard", "very hard"]
DIFFICULTIES: tuple[Difficulty, ...] = ("easy", "medium", "hard")  # those that can be asked for
Drill = Literal["tables", "squares", "factorials", "adjusting"]
DRILLS: tuple[Drill, ...] = get_args(Drill)

_HIGHEST_COSTS = {2: (20, 30, 50), 3: (35, 50, 65)}  # for each difficulty, by the digits of the game's targets
_MOST_HINTS = 3


@dataclass(frozen=True, slots=True)
class Idea:
    """An answer in outline: one main number, and what is then added to it. Each is a card or a step's result."""

    main: int
    step: Step | None  # the one that makes the main number; None if it is a card
    rest: tuple[int, ...] = ()  # negative where it is taken away

    @property
    def core(self) -> tuple[int, ...]:
        """Answers that differ only in how they make these numbers, or in the rest, have one idea."""
        return (self.main, *sorted(self.step.args if self.step else ()))


@dataclass(frozen=True, slots=True)
class Hint:
    kind: Literal["idea", "cards", "first_step", "step", "last_step"]
    answer: Answer
    step: Step | None = None
    first: bool = False


def cost_of(answer: Answer) -> int:
    return sum(map(effort_of, answer.steps))


def difficulty(answer: Answer) -> Difficulty:
    """How hard a round is, given its easiest answer. A target that cannot be reached is very hard."""
    return "very hard" if answer.distance else difficulty_at(cost_of(answer), answer.round.rules)


def difficulty_at(cost: int, rules: RuleSet) -> Difficulty:
    bands = _HIGHEST_COSTS[len(str(rules.targets[-1]))]
    return next((name for name, highest in zip(DIFFICULTIES, bands, strict=True) if cost <= highest), "very hard")


def idea_of(answer: Answer) -> Idea:
    """The main number is the largest of those that the final run of sums and differences adds."""

    def added(value: int, source: Source, sign: int, rest: tuple[int, ...]) -> list[Idea]:
        step = answer.steps[source.index] if source.kind == "step" else None
        if step is None or step.op not in ("+", "-"):
            return [Idea(value, step, rest)] if sign > 0 else []
        (left, right), other = step.args, sign if step.op == "+" else -sign
        return [
            *added(left, step.sources[0], sign, (other * right, *rest)),
            *added(right, step.sources[1], other, (sign * left, *rest)),
        ]

    last = Source("step", len(answer.steps) - 1) if answer.steps else Source("card", answer.cards[0])
    return max(added(answer.value, last, 1, ()), key=lambda idea: idea.main)


def hints(answer: Answer) -> tuple[Hint, ...]:
    """The idea, the cards, and then steps. Each tells something new, so a short answer has fewer."""
    steps, idea = answer.steps, idea_of(answer)
    given = idea.step if len(steps) > 2 else None  # the idea of a shorter answer is nearly all of it
    ladder = [Hint("idea", answer)] if len(steps) > 2 else []
    if len(answer.cards) < len(answer.round.hand):
        ladder.append(Hint("cards", answer))
    others = [step for step in steps if step is not given]
    for step in others[:1] + others[1:][-1:]:
        ladder.append(
            Hint("first_step" if step is steps[0] else "last_step" if step is steps[-1] else "step", answer, step)
        )
    return (replace(ladder[0], first=True), *ladder[1:_MOST_HINTS])


def drills_of(answer: Answer) -> frozenset[Drill]:
    """Ten times and ten squared teach nothing, so they do not count."""
    drills: set[Drill] = set()
    for step in answer.steps:
        small, large = min(step.args), max(step.args)
        source = step.sources[step.args.index(large)]
        if step.op == "*" and large in (25, 75) and 2 < small <= 12 and small != 10:
            drills.add("tables")
        if step.op == "square" and large != 10:
            drills.add("squares")
        if step.op == "!":
            drills.add("factorials")
        if step.op == "*" and large > 10 and source.kind == "step" and answer.steps[source.index].op in ("+", "-"):
            drills.add("adjusting")
    return frozenset(drills)


def drills_for(rules: RuleSet) -> tuple[Drill, ...]:
    """Those that can be dealt under these rules."""
    allowed = rules.operations
    possible = {
        "tables": "*" in allowed and rules.targets[-1] > 100,
        "squares": "square" in allowed,
        "factorials": "!" in allowed,
        "adjusting": "*" in allowed and bool(allowed & {"+", "-"}),
    }
    return tuple(drill for drill in DRILLS if possible[drill])
