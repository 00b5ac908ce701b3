"""Follows every reading of a working at once, clause by clause, and keeps those that stay legal."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from companion.game.round import Round
from companion.working.check.run_step import Attempt, Pile, Position, with_aces_chosen
from companion.working.limits import Effort
from companion.working.parse.clauses import Clause, Clauses
from companion.working.parse.cursor import Doubt
from companion.working.parse.expression import THAT, Earlier, Expression, Number, is_bare
from companion.working.verdict import PROBLEMS, Fault


@dataclass(frozen=True, slots=True)
class Way:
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
        return self.at, bool(totals), -miss, -self.way.unlikeliness, rank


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
        ways = list(self._worked(way, clause.work, clause, at)) if clause.work else [way]
        for total in clause.totals:
            ways = [after for one in ways for after in self._totalled(one, total, clause, at)]
        yield from ways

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
                stated = way.stated | {value or 0} if table.pile.has_result(value) and chosen != THAT else way.stated
                if way.said and not way.is_checked and named and not named.card and named != table.last:
                    fault = Fault("wrong_arithmetic", totals=(way.value, value or 0))  # it may well be meant as a total
                    self._note(Failure(fault, replace(way, is_guess=True), clause, at, True, table.pile))
                else:
                    yield replace(way, table=replace(table, last=named, ace=ace), stated=stated)
            elif value:
                steps = (*table.steps, *attempt.steps)
                ace = table.ace if attempt.pile.aces == table.pile.aces else None
                after = Position(attempt.pile.with_result(len(steps) - 1, value), steps, Number(value), ace)
                said = (*way.said, clause)
                yield replace(way, table=after, said=said, steps_before=len(table.steps))

    def _totalled(self, way: Way, total: Expression, clause: Clause, at: int) -> Iterator[Way]:
        for chosen in with_aces_chosen(total) if way.table.last else ():
            attempt = Attempt(self.round.rules, self.effort, way.table, None)
            stated = attempt.value_of(chosen)
            if stated == way.value and self._may_hide_a_slip(chosen, way.table):
                continue
            if stated == way.value and not attempt.faults:
                yield replace(way, stated=way.stated | {stated})
                return
            fault = attempt.fault or Fault("wrong_arithmetic", totals=(way.value, stated or 0))
            self._note(Failure(fault, way, clause, at, True, way.table.pile))

    def _may_hide_a_slip(self, restated: Expression, table: Position) -> bool:
        """In "9 x 4 = 35 + 1", the 35 is likelier a wrong total, and the 1 a card, than both a way to write 36."""
        first, *others = [item.value for item in restated if isinstance(item, Number)] or [None]
        used = {number for step in table.steps for number in (step.result, *step.args)}
        return first not in used and any(Pile.of(self.round.hand).take(Number(n)) or n in used for n in others)

    def _note(self, failure: Failure) -> None:
        if self.failure is None or failure.merit > self.failure.merit:
            self.failure = failure


def _doubting(way: Way, clause: Clause) -> Way:
    doubts, is_guess = clause.doubts, _is_a_guess(way, clause)
    if not (doubts or is_guess):
        return way
    return replace(
        way,
        unlikeliness=way.unlikeliness + clause.unlikeliness,
        tosses=(*way.tosses, clause) if Doubt.TOSS_UP in doubts else way.tosses,
        is_guess=way.is_guess or is_guess,
    )


def _is_a_guess(way: Way, clause: Clause) -> bool:
    """With two results in hand, "that", a leading operator or a number by itself may be about either of them."""
    work = clause.work or ()
    is_open = any(isinstance(item, Earlier) for item in work) or is_bare(work)
    return is_open and len(way.table.pile.results) > 1


def _keep(alike: dict[object, Way], way: Way) -> None:
    """Of the ways that leave the same things on the table, only the likeliest need go on."""
    table, results = way.table, tuple(value for _, value in way.table.pile.results)
    key = table.pile.cards, results, table.last, table.ace
    if key not in alike or way.unlikeliness < alike[key].unlikeliness:
        alike[key] = way
