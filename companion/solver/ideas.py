"""What an answer teaches: its idea, and the drills that it would serve."""

from dataclasses import dataclass
from typing import Literal, get_args

from companion.game.rules import RuleSet
from companion.game.steps import Source, Step
from companion.solver.answer import Answer

Drill = Literal["tables", "squares", "factorials", "adjusting"]
DRILLS: tuple[Drill, ...] = get_args(Drill)


@dataclass(frozen=True, slots=True)
class Idea:
    """An answer in outline: one main number, and what is then added to it."""

    main: int
    step: Step | None  # the one that makes the main number; None if it is a card
    rest: int  # negative if it is taken away, and 0 if the main number is the answer


def idea_of(answer: Answer) -> Idea:
    """The main number is the largest of those that the final run of sums and differences adds."""

    def added(value: int, source: Source, sign: int) -> list[Idea]:
        step = answer.steps[source.index] if source.kind == "step" else None
        if step is None or step.op not in ("+", "-"):
            return [Idea(value, step, answer.value - value)] if sign > 0 else []
        signs = sign, sign if step.op == "+" else -sign
        return [idea for part in zip(step.args, step.sources, signs, strict=True) for idea in added(*part)]

    last = Source("step", len(answer.steps) - 1) if answer.steps else Source("card", answer.cards[0])
    return max(added(answer.value, last, 1), key=lambda idea: idea.main)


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
