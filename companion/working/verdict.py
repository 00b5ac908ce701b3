"""The judge's ruling on a working, as facts. `wording.reasons` puts it into words."""

from dataclasses import dataclass
from typing import Literal, TypedDict, cast, get_args

from companion.game.round import Round
from companion.game.steps import Op, Step, StepJson, json_number
from companion.working.parse.expression import Earlier, Expression, Flawed, Number, written

# Within a step, the earliest of these decides.
Problem = Literal[
    "unreadable",
    "operation_not_allowed",
    "unavailable_number",
    "too_large",
    "not_positive",
    "not_whole",
    "wrong_arithmetic",
]
PROBLEMS: tuple[Problem, ...] = get_args(Problem)
Wanted = Literal["number", "operation", "opening bracket", "closing bracket"]


@dataclass(frozen=True, slots=True)
class Fault:
    """What is wrong with a step."""

    problem: Problem
    op: Op | None = None  # for a culprit, the operation of which it is the second number
    args: tuple[int, ...] = ()
    culprit: Number | Earlier | Flawed | None = None
    totals: tuple[int, ...] = ()  # the true one and the stated one


@dataclass(frozen=True, slots=True)
class Unread:
    """Why the arithmetic was never looked at: the text cannot be read, or is past a limit."""

    cause: Literal["empty", "word", "phrasing", "characters", "tokens", "nesting", "effort"] | Wanted
    text: str = ""  # where the reading stopped; empty at the end of a step
    step: int = 0
    meant: str = ""  # the word that this one may be a slip for


@dataclass(frozen=True, slots=True)
class Suggestion:
    """One small change that would put a working right."""

    kind: Literal["free", "value", "root", "joined", "make", "operation", "reversed", "brackets"]
    op: Op | None = None
    args: tuple[int, ...] = ()
    expression: Expression = ()
    word: str = ""


class VerdictJson(TypedDict, total=False):
    valid: bool
    value: int | str
    distance: int | str
    points: int
    problem: Problem
    failing_step: int
    readings: list[str]
    steps: list[StepJson]
    message: str  # added by `wording`


@dataclass(frozen=True, slots=True)
class Verdict:
    """A valid working is legal, and need not be on target.

    `steps` are single operations; in a refusal they are the good ones before the failing step. `failing_step` counts
    the player's own steps from 1, and one of those may hold several operations.
    """

    round: Round
    value: int | None = None
    steps: tuple[Step, ...] = ()
    problem: Problem | None = None
    fault: Fault | Unread | None = None
    suggestion: Suggestion | None = None
    failing_step: int | None = None
    span: tuple[int, int] | None = None  # the characters of the working to mark
    meanings: tuple[Expression, ...] = ()  # of a step that can be read in two good ways
    is_guess: bool = False  # the phrasing is loose, so the steps are said back, and a failure is `unreadable`
    is_confirmed: bool = False  # the value is the player's own last total, or the number that they claimed
    other_values: tuple[int, ...] = ()  # what a later step may yet show the value to be

    @property
    def valid(self) -> bool:
        return self.problem is None

    @property
    def values(self) -> tuple[int, ...]:
        """Every value that the working so far may have: 25 plus an ace is 26 or 36."""
        others = (one for one in self.other_values if one < 10**6)
        return () if self.value is None else tuple(sorted({self.value, *others}))

    @property
    def loose_ends(self) -> int:
        """How many results, besides the last, lead nowhere."""
        used = {source.index for step in self.steps for source in step.sources if source.kind == "step"}
        unused = [step.result for at, step in enumerate(self.steps) if at not in used]
        return len(unused) - (self.value in unused)

    @property
    def distance(self) -> int | None:
        return None if self.value is None else abs(self.value - self.round.target)

    @property
    def points(self) -> int | None:
        """Only in a game that scores by distance."""
        return self.round.rules.points(self.distance) if self.round.rules.bands and self.distance is not None else None

    @property
    def readings(self) -> tuple[str, ...]:
        return tuple(map(written, self.meanings))

    def to_json(self) -> VerdictJson:
        fields: dict[str, object] = {
            "valid": self.valid,
            "value": None if self.value is None else json_number(self.value),
            "distance": None if self.distance is None else json_number(self.distance),
            "points": self.points,
            "problem": self.problem,
            "failing_step": self.failing_step,
            "readings": list(self.readings) or None,
            "steps": [step.to_json() for step in self.steps],
        }
        return cast(VerdictJson, {name: value for name, value in fields.items() if value is not None})
