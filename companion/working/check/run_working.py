"""Carries out every meaning of a working at once, clause by clause, and keeps those that stay legal."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from companion.game.round import Round
from companion.game.steps import Step
from companion.working.check.run_step import Attempt, Pile, with_aces_chosen
from companion.working.limits import Effort
from companion.working.parse.clauses import Clause
from companion.working.parse.expression import Earlier, Expression, Number, is_bare
from companion.working.verdict import PROBLEMS, Fault


@dataclass(frozen=True, slots=True)
class Reading:
    """One reading of the working so far."""

    pile: Pile
    steps: tuple[Step, ...] = ()
    last: Number | None = None  # what "that" means
    said: tuple[Clause, ...] = ()  # the player's steps, leaving out bare numbers
    steps_before: int = 0  # how many of `steps` came before the last of those
    unlikeliness: int = 0
    is_guess: bool = False  # some step may have been meant in another way
    is_checked: bool = False  # the player has given the last result, and got it right

    @property
    def value(self) -> int:
        return (self.last.value or 0) if self.last else 0


@dataclass(frozen=True, slots=True)
class Failure:
    """`reading` includes the failing step only where it is the step's total that fails."""

    fault: Fault
    reading: Reading
    clause: Clause
    in_total: bool
    pile: Pile  # what the step left unused

    @property
    def merit(self) -> tuple[int, ...]:
        """The player is told of the likeliest reading, and of its totals the one that was nearest."""
        true, stated = self.fault.totals or (0, 0)
        rank = PROBLEMS.index(self.fault.problem)
        return not self.in_total, bool(true), -abs(true - stated), -self.reading.unlikeliness, rank


def run(clauses: list[list[Clause]], round: Round, effort: Effort) -> list[Reading] | Failure:
    """The legal readings, or why the last of them failed."""
    readings = [Reading(Pile.of(round.hand))]
    for meanings in clauses:
        outcomes = [
            outcome
            for reading in readings
            for clause in meanings
            for outcome in (_totalled if clause.is_total else _worked)(reading, clause, round, effort)
        ]
        # Of the readings that leave the same things on the table, only the likeliest need go on.
        alike: dict[object, Reading] = {}
        for one in sorted((one for one in outcomes if isinstance(one, Reading)), key=lambda one: one.unlikeliness):
            alike.setdefault((one.pile, one.last), one)
        if not (readings := list(alike.values())):
            return max((one for one in outcomes if isinstance(one, Failure)), key=lambda one: one.merit)
    return readings


def _worked(reading: Reading, clause: Clause, round: Round, effort: Effort) -> Iterator[Reading | Failure]:
    """With two results in hand, "that", a leading operator or a number by itself may be about either of them."""
    is_open = (Earlier() in clause.work or is_bare(clause.work)) and len(reading.pile.results) > 1
    unlikeliness = reading.unlikeliness + clause.unlikeliness
    reading = replace(reading, unlikeliness=unlikeliness, is_guess=reading.is_guess or is_open, is_checked=False)
    names_an_ace = reading.last and reading.last.card == "A" and Earlier() not in clause.work  # as in "A = 1; A x K"
    for chosen in with_aces_chosen(clause.work, reading.last if names_an_ace else None):
        attempt = Attempt(round.rules, effort, reading.last, reading.pile, reading.steps)
        value, pile = attempt.value_of(chosen), attempt.pile or reading.pile
        if fault := attempt.fault:
            yield Failure(fault, reading, clause, False, pile)
        elif is_bare(chosen):  # naming a number uses nothing up
            yield replace(reading, last=chosen[0]) if isinstance(chosen[0], Number) else reading
        elif value:
            after = replace(reading, pile=pile.with_result(len(attempt.steps) - 1, value), steps=attempt.steps)
            yield replace(after, last=Number(value), said=(*reading.said, clause), steps_before=len(reading.steps))


def _totalled(reading: Reading, clause: Clause, round: Round, effort: Effort) -> Iterator[Reading | Failure]:
    first = clause.work[0]
    if isinstance(first, Number) and first.value and not is_bare(clause.work):
        if first.value == reading.value:
            yield from _worked(reading, clause, round, effort)
            reading = replace(reading, unlikeliness=reading.unlikeliness + 1)
        else:
            fault = Fault("wrong_arithmetic", totals=(reading.value, first.value))
            yield Failure(fault, reading, clause, True, reading.pile)
    for chosen in with_aces_chosen(clause.work):
        attempt = Attempt(round.rules, effort, reading.last)
        stated = attempt.value_of(chosen)
        if stated != reading.value or attempt.faults:
            fault = attempt.fault or Fault("wrong_arithmetic", totals=(reading.value, stated or 0))
            yield Failure(fault, reading, clause, True, reading.pile)
        elif not _may_hide_a_slip(chosen, reading, round):
            yield replace(reading, is_checked=True)


def _may_hide_a_slip(restated: Expression, reading: Reading, round: Round) -> bool:
    """In "9 x 4 = 35 + 1", the 35 is likelier a wrong total, and the 1 a card, than both a way to write 36."""
    first, *others = [item.value for item in restated if isinstance(item, Number)] or [None]
    used = {number for step in reading.steps for number in (step.result, *step.args)}
    return first not in used and any(Pile.of(round.hand).take(Number(n)) or n in used for n in others)
