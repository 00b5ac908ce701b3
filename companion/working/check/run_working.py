"""Carries out every parse of a working at once, clause by clause, and keeps those that stay legal."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from companion.game.round import Round
from companion.working.check.run_step import Attempt, Pile, Position, with_aces_chosen
from companion.working.limits import Effort
from companion.working.parse.clauses import Clause, Clauses
from companion.working.parse.cursor import Doubt
from companion.working.parse.expression import THAT, Earlier, Expression, Number, is_bare
from companion.working.verdict import PROBLEMS, Fault


@dataclass(frozen=True, slots=True)
class Reading:
    """One reading of the working so far."""

    table: Position
    said: tuple[Clause, ...] = ()  # the player's steps, leaving out bare numbers
    steps_before: int = 0  # how many of the table's steps came before the last of those
    unlikeliness: int = 0
    tosses: tuple[Clause, ...] = ()  # where it took the second of two good readings
    is_guess: bool = False  # some step may have been meant in another way
    stated: frozenset[int] = frozenset()  # the results that the player has given, and got right

    @property
    def value(self) -> int:
        assert self.table.last is not None and self.table.last.value is not None
        return self.table.last.value

    @property
    def is_checked(self) -> bool:
        return self.table.last is not None and self.table.last.value in self.stated


@dataclass(frozen=True, slots=True)
class Failure:
    """`reading` includes the failing step only where it is the step's total that fails."""

    fault: Fault
    reading: Reading
    clause: Clause
    at: int
    in_total: bool
    pile: Pile  # what the step left unused

    @property
    def merit(self) -> tuple[int, ...]:
        """The player is told of the reading that got furthest, and of its totals the one that was nearest."""
        totals, rank = self.fault.totals, PROBLEMS.index(self.fault.problem)
        miss = abs(totals[0] - totals[1]) if totals else 0
        return self.at, bool(totals), -miss, -self.reading.unlikeliness, rank


@dataclass(slots=True)
class Checker:
    round: Round
    effort: Effort
    failure: Failure | None = None

    def legal_readings(self, clauses: Clauses) -> list[Reading]:
        """With none, `failure` says why."""
        readings: dict[int, dict[object, Reading]] = {0: {None: Reading(Position(Pile.of(self.round.hand)))}}
        for at, choices in clauses.items():
            for reading in readings.pop(at, {}).values():
                for clause in choices:
                    for onward in self._through(_doubting(reading, clause), clause, at):
                        _keep(readings.setdefault(clause.end, {}), onward)
        return [reading for alike in readings.values() for reading in alike.values()]

    def _through(self, reading: Reading, clause: Clause, at: int) -> Iterator[Reading]:
        readings = list(self._worked(reading, clause.work, clause, at)) if clause.work else [reading]
        for total in clause.totals:
            readings = [after for one in readings for after in self._totalled(one, total, clause, at)]
        yield from readings

    def _worked(self, reading: Reading, work: Expression, clause: Clause, at: int) -> Iterator[Reading]:
        table = reading.table
        goes_on_from_the_ace = table.last == table.ace and Earlier() in work
        for chosen in with_aces_chosen(work, None if is_bare(work) or goes_on_from_the_ace else table.ace):
            attempt = Attempt(self.round.rules, self.effort, table, table.pile)
            value = attempt.value_of(chosen)
            assert attempt.pile is not None
            if fault := attempt.fault:
                self._note(Failure(fault, reading, clause, at, False, attempt.pile))
            elif is_bare(chosen):  # naming a number uses nothing up
                named = chosen[0] if isinstance(chosen[0], Number) else table.last
                ace = named if named and named.card == "A" else table.ace
                stated = (
                    reading.stated | {value or 0} if table.pile.has_result(value) and chosen != THAT else reading.stated
                )
                if reading.said and not reading.is_checked and named and not named.card and named != table.last:
                    fault = Fault(
                        "wrong_arithmetic", totals=(reading.value, value or 0)
                    )  # it may well be meant as a total
                    self._note(Failure(fault, replace(reading, is_guess=True), clause, at, True, table.pile))
                else:
                    yield replace(reading, table=replace(table, last=named, ace=ace), stated=stated)
            elif value:
                steps = (*table.steps, *attempt.steps)
                ace = table.ace if attempt.pile.aces == table.pile.aces else None
                after = Position(attempt.pile.with_result(len(steps) - 1, value), steps, Number(value), ace)
                said = (*reading.said, clause)
                yield replace(reading, table=after, said=said, steps_before=len(table.steps))

    def _totalled(self, reading: Reading, total: Expression, clause: Clause, at: int) -> Iterator[Reading]:
        for chosen in with_aces_chosen(total) if reading.table.last else ():
            attempt = Attempt(self.round.rules, self.effort, reading.table, None)
            stated = attempt.value_of(chosen)
            if stated == reading.value and not attempt.faults:
                if not self._may_hide_a_slip(chosen, reading.table):
                    yield replace(reading, stated=reading.stated | {stated})
                    return
                reading = replace(reading, is_guess=True)
            fault = attempt.fault or Fault("wrong_arithmetic", totals=(reading.value, stated or 0))
            self._note(Failure(fault, reading, clause, at, True, reading.table.pile))

    def _may_hide_a_slip(self, restated: Expression, table: Position) -> bool:
        """In "9 x 4 = 35 + 1", the 35 is likelier a wrong total, and the 1 a card, than both a way to write 36."""
        first, *others = [item.value for item in restated if isinstance(item, Number)] or [None]
        used = {number for step in table.steps for number in (step.result, *step.args)}
        return first not in used and any(Pile.of(self.round.hand).take(Number(n)) or n in used for n in others)

    def _note(self, failure: Failure) -> None:
        if self.failure is None or failure.merit > self.failure.merit:
            self.failure = failure


def _doubting(reading: Reading, clause: Clause) -> Reading:
    doubts, is_guess = clause.doubts, _is_a_guess(reading, clause)
    if not (doubts or is_guess):
        return reading
    return replace(
        reading,
        unlikeliness=reading.unlikeliness + clause.unlikeliness,
        tosses=(*reading.tosses, clause) if Doubt.TOSS_UP in doubts else reading.tosses,
        is_guess=reading.is_guess or is_guess,
    )


def _is_a_guess(reading: Reading, clause: Clause) -> bool:
    """With two results in hand, "that", a leading operator or a number by itself may be about either of them."""
    work = clause.work or ()
    is_open = any(isinstance(item, Earlier) for item in work) or is_bare(work)
    return is_open and len(reading.table.pile.results) > 1


def _keep(alike: dict[object, Reading], reading: Reading) -> None:
    """Of the readings that leave the same things on the table, only the likeliest need go on."""
    table, results = reading.table, tuple(value for _, value in reading.table.pile.results)
    key = table.pile.cards, results, table.last, table.ace
    if key not in alike or reading.unlikeliness < alike[key].unlikeliness:
        alike[key] = reading
