"""Follows every reading of a working at once, clause by clause, and keeps those that stay legal."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from companion.game.round import Round
from companion.working.check.pile import Pile
from companion.working.check.run_step import Attempt, Position, with_aces_chosen
from companion.working.limits import Effort
from companion.working.parse.clauses import Clause
from companion.working.parse.cursor import Doubt
from companion.working.parse.expression import Earlier, Expression, Number, is_bare
from companion.working.parse.parses import Clauses
from companion.working.verdict import PROBLEMS, Fault


@dataclass(frozen=True, slots=True)
class Way:
    """One reading of the working so far."""

    table: Position
    said: tuple[Clause, ...] = ()  # the player's steps, leaving out bare numbers
    steps_before: int = 0  # how many of the table's steps came before the last of those
    unlikeliness: int = 0
    is_long_shot: bool = False  # until a total bears it out
    tosses: tuple[Clause, ...] = ()  # where it took the second of two good readings

    @property
    def value(self) -> int:
        assert self.table.last is not None and self.table.last.value is not None
        return self.table.last.value


@dataclass(frozen=True, slots=True)
class Failure:
    """`way` includes the failing step only where it is the step's total that fails."""

    fault: Fault
    way: Way
    clause: Clause
    at: int
    in_total: bool
    pile: Pile  # what the step left unused

    @property
    def merit(self) -> tuple[int, ...]:
        """The player is told of the reading that got furthest, and of its totals the one that was nearest."""
        totals, rank = self.fault.totals, PROBLEMS.index(self.fault.problem)
        miss = abs(totals[0] - totals[1]) if totals else 0
        return not self.way.is_long_shot, self.at, bool(totals), -miss, -self.way.unlikeliness, rank


@dataclass(slots=True)
class Follower:
    round: Round
    effort: Effort = field(default_factory=Effort)
    failure: Failure | None = None

    def legal_ways(self, clauses: Clauses) -> list[Way]:
        """With none, `failure` says why."""
        ways: dict[int, dict[object, Way]] = {0: {None: Way(Position(Pile.of(self.round.hand)))}}
        for at, choices in clauses.items():
            for way in ways.pop(at, {}).values():
                for clause in choices:
                    for onward in self._through(_doubting(way, clause), clause, at):
                        _keep(ways.setdefault(clause.end, {}), onward)
        return [way for alike in ways.values() for way in alike.values()]

    def _through(self, way: Way, clause: Clause, at: int) -> Iterator[Way]:
        for worked in self._worked(way, clause.work, clause, at) if clause.work else [way]:
            if all(self._meets(worked, total, clause, at) for total in clause.totals):
                borne_out = clause.totals and Doubt.LONG_SHOT not in clause.doubts
                yield replace(worked, is_long_shot=False) if borne_out and worked.is_long_shot else worked

    def _worked(self, way: Way, work: Expression, clause: Clause, at: int) -> Iterator[Way]:
        table = way.table
        goes_on_from_the_ace = table.last == table.ace and Earlier() in work
        for chosen in with_aces_chosen(work, None if is_bare(work) or goes_on_from_the_ace else table.ace):
            attempt = Attempt(self.round.rules, self.effort, table, table.pile)
            value = attempt.value_of(chosen)
            assert attempt.pile is not None
            if fault := attempt.fault:
                self._note(Failure(fault, way, clause, at, False, attempt.pile))
            elif is_bare(chosen):  # naming a number uses nothing up
                named = chosen[0] if isinstance(chosen[0], Number) else table.last
                ace = named if named and named.card == "A" else table.ace
                yield replace(way, table=replace(table, last=named, ace=ace))
            elif value:
                steps = (*table.steps, *attempt.steps)
                ace = table.ace if attempt.pile.aces == table.pile.aces else None
                after = Position(attempt.pile.with_result(len(steps) - 1, value), steps, Number(value), ace)
                yield replace(way, table=after, said=(*way.said, clause), steps_before=len(table.steps))

    def _meets(self, way: Way, total: Expression, clause: Clause, at: int) -> bool:
        for chosen in with_aces_chosen(total):
            attempt = Attempt(self.round.rules, self.effort, way.table, None)
            stated = attempt.value_of(chosen)
            if stated == way.value and not attempt.faults:
                return True
            fault = attempt.fault or Fault("wrong_arithmetic", totals=(way.value, stated or 0))
            self._note(Failure(fault, way, clause, at, True, way.table.pile))
        return False

    def _note(self, failure: Failure) -> None:
        if self.failure is None or failure.merit > self.failure.merit:
            self.failure = failure


def _doubting(way: Way, clause: Clause) -> Way:
    doubts = clause.doubts
    if not doubts:
        return way
    return replace(
        way,
        unlikeliness=way.unlikeliness + clause.unlikeliness,
        is_long_shot=way.is_long_shot or Doubt.LONG_SHOT in doubts,
        tosses=(*way.tosses, clause) if Doubt.TOSS_UP in doubts else way.tosses,
    )


def _keep(alike: dict[object, Way], way: Way) -> None:
    """Of the ways that leave the same things on the table, only the likeliest need go on."""
    pile = way.table.pile
    key = pile.cards, tuple(value for _, value in pile.results), way.table.last, way.table.ace
    if key not in alike or way.unlikeliness < alike[key].unlikeliness:
        alike[key] = way
