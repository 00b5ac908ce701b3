"""Follows a working as people tell one: out of order, with explanations, and with a total kept in mind.

A number may be borrowed before it is made, as long as the player goes on to say how. However a telling is read, each
operation is carried out on real cards and each total is checked, so no guess can make an illegal working legal.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import product

from companion.game.cards import values_of
from companion.game.steps import Op
from companion.working.check.order import in_order, repaid, use_to_repay
from companion.working.check.run_step import Attempt, Position, with_aces_chosen
from companion.working.check.run_working import Failure, Follower, Way
from companion.working.parse.clauses import Clause
from companion.working.parse.expression import ON_ONE_NUMBER, Earlier, Expression, Number, Stated, is_bare
from companion.working.parse.parses import Clauses

_MOST_BORROWED = 3
_FOUR_OPERATIONS: tuple[Op, ...] = ("+", "-", "*", "/")


@dataclass(slots=True)
class Guesser(Follower):
    aim: int = 0
    end: int = 0  # in the tokens
    is_told: bool = False  # in words, where steps may be repeated or come in any order
    _missing: dict[int | None, Failure] = field(default_factory=dict)  # the first need for each number

    def finished_ways(self, clauses: Clauses) -> Iterator[Way]:
        for way in self.legal_ways(clauses):
            table, steps = way.table, in_order(way.table.steps)
            if unmade := [*table.borrowed, *way.promised]:
                self.failure = self._missing.get(unmade[0], self.failure)
            elif table.last and table.pile.take(table.last) and len(steps) == len(table.steps):
                yield replace(way, table=replace(table, steps=steps))

    def _note(self, failure: Failure) -> None:
        Follower._note(self, failure)
        if isinstance(failure.fault.culprit, Number):
            self._missing.setdefault(failure.fault.culprit.value, failure)

    def _through(self, way: Way, clause: Clause, at: int) -> Iterator[Way]:
        ways = list(self._readings_of(way, clause.work, clause, at)) if clause.work else [way]
        named = way.named if clause.work is None else _named_by(clause.work)
        for note in clause.explanations:
            explained = (after for one in ways for after in self._explained(one, note, named, clause, at))
            ways = [replace(one, aside=None) for one in explained]
        ways = [replace(one, named=named if clause.work and not clause.explanations else None) for one in ways]
        for total in clause.totals:
            ways = [after for one in ways for after in self._totalled(one, total, clause, at)]
        yield from (_with_promises_kept(one, way.table) for one in ways)
        for one in ways if clause.explanations and clause.end == self.end else ():  # "I need 26, which is 25 plus 1"
            yield from self._combined(_with_promises_kept(one, way.table), Number(self.aim), clause, at)
        lone = clause.work or (clause.totals or ((),))[0]
        if self.is_told and clause.after_pause and is_bare(lone) and len(clause.totals) + bool(clause.work) == 1:
            yield from self._combined(way, lone[0], clause, at)

    def _readings_of(self, way: Way, work: Expression, clause: Clause, at: int) -> Iterator[Way]:
        as_said = list(self._worked(way, work, clause, at))
        yield from as_said
        if is_bare(work):
            if isinstance(work[0], Number):
                yield from self._mentioned(way, work[0], is_there=bool(as_said))
            return
        for earlier, is_likely in _going_back(work, way.table):
            yield from (_guessed(one, -1, not is_likely) for one in self._worked(way, earlier, clause, at))
        if not as_said:
            borrowing = self._worked(way, work, clause, at, borrows=True)
            yield from (one for one in borrowing if len(one.table.borrowed) <= _MOST_BORROWED)
        if self.is_told:
            yield from (_guessed(one, 1, needs_proof=True) for one in self._retold(way, work, clause, at))

    def _mentioned(self, way: Way, number: Number, is_there: bool) -> Iterator[Way]:
        """A number by itself may be one that is about to be made, or a card that is only talked about."""
        if not is_there and number.value and not number.card:
            yield replace(
                way, table=replace(way.table, last=number), promised=(*way.promised, number.value), aside=None
            )
        if self.is_told and way.said and (way.is_checked or number.card) and self._is_in_the_hand(number):
            yield replace(_guessed(way, 0, needs_proof=True), aside=number.value)

    def _is_in_the_hand(self, number: Number) -> bool:
        return any(number.card == card if number.card else number.value in values_of(card) for card in self.round.hand)

    def _retold(self, way: Way, work: Expression, clause: Clause, at: int) -> Iterator[Way]:
        """A step may repeat what has been done, give it in other words, or make a number that was borrowed."""
        shorter = self._without_repeats(work, way.table)
        if is_bare(shorter) and isinstance(shorter[0], Number):
            yield replace(way, table=replace(way.table, last=shorter[0]), aside=None)
        elif shorter != work:
            yield from self._worked(way, shorter, clause, at)
        for value in self._values(work, way):
            yield from self._repaying(way, work, value, clause, at, len(way.table.steps))
            if way.said and Number(value) == way.table.last and not {Number(value), Earlier()} & set(work):
                yield way

    def _explained(self, way: Way, note: Expression, named: int | None, clause: Clause, at: int) -> Iterator[Way]:
        """It makes a number that was borrowed or only named, or else restates one that has just been made or used."""
        table, first = way.table, 0 if isinstance(note[-1], Stated) else way.steps_before
        lately = {number for step in table.steps[first:] for number in (step.result, *step.args)}
        for value in self._values(note, way):
            if named not in (None, value):
                continue
            is_last = table.last is not None and table.last.value == value
            is_made = any(step.result == value for step in table.steps)
            is_a_card = isinstance(note[0], Number) and is_bare(note) and self._is_in_the_hand(note[0])
            is_second = bool(table.steps) and table.steps[-1].args[1:] == (value,)
            is_recent = value in lately and (is_a_card or (is_made and (is_second or not is_bare(note))))
            if is_recent or (is_made and is_last):
                yield _resumed(way, value)
            if not is_bare(note):
                yield from self._repaying(way, note, value, clause, at, first)
                if is_last and value not in table.borrowed and not table.pile.has_result(value):
                    made = self._readings_of(way, note, clause, at)
                    yield from (replace(one, stated=one.stated | {value}) for one in made)

    def _repaying(self, way: Way, work: Expression, value: int, clause: Clause, at: int, first: int) -> Iterator[Way]:
        if (use := use_to_repay(way.table.steps, value, first)) is None:
            return
        if self.round.rules.strict_powers and use[1] and way.table.steps[use[0]].op in ("^", "root"):
            return
        for shorter in dict.fromkeys([work, self._without_repeats(work, way.table)]):
            for after in () if is_bare(shorter) else self._worked(way, shorter, clause, at, borrows=True):
                table = replace(repaid(after.table, use, self.round.hand), last=way.table.last)
                if after.value == value and len(table.borrowed) <= _MOST_BORROWED:
                    yield _resumed(replace(after, table=table, steps_before=way.steps_before), value)

    def _totalled(self, way: Way, total: Expression, clause: Clause, at: int) -> Iterator[Way]:
        """A total may be that of a step out of order, or of the step's second number: "add 3 squared, which is 9"."""
        yield from Follower._totalled(self, way, total, clause, at)
        if total == (Number(way.aside),):
            yield replace(way, aside=None)
        elif self.is_told and way.said and not way.is_checked and way.table.steps[-1].result == way.value:
            step, work = way.table.steps[-1], way.said[-1].work or ()
            is_indirect = len(work) > 2 and (isinstance(work[-2], str) or bool(getattr(work[-2], "card", None)))
            if is_indirect and len(step.args) == 2 and total == (Number(step.args[1]),):
                yield _guessed(way, 1, needs_proof=True)

    def _combined(self, way: Way, total: object, clause: Clause, at: int) -> Iterator[Way]:
        """As in "that is 150, and 3 squared is 9, so 159"."""
        if len(way.table.pile.results) < 2 or not (way.is_checked or total == Number(self.aim)):
            return
        for op, first in product(_FOUR_OPERATIONS, (1, 0)):
            work: Expression = (Earlier(first), Earlier(1 - first), op)
            if any(total == Number(value) for value in self._values(work, way)):
                combined = self._worked(way, work, clause, at)
                yield from (replace(_guessed(one, 0), stated=one.stated | {one.value}) for one in combined)
                return

    def _values(self, expression: Expression, way: Way) -> set[int]:
        """What it can come to, without using anything up."""
        values = set()
        for chosen in with_aces_chosen(expression):
            attempt = Attempt(self.round.rules, self.effort, way.table, None)
            if (value := attempt.value_of(chosen)) and not attempt.faults:
                values.add(value)
        return values

    def _without_repeats(self, work: Expression, table: Position) -> Expression:
        """With its result in place of each operation that has been done already."""
        self.effort.spend(len(work) + len(table.steps))
        done = {(step.op, step.args): step.result for step in table.steps}
        done |= {(op, args[::-1]): result for (op, args), result in done.items() if op in ("+", "*")}
        shorter: Expression = ()
        for item in work:
            shorter += (item,)
            if isinstance(item, str):
                count = 1 if item in ON_ONE_NUMBER else 2
                numbers = [table.last if one == Earlier() else one for one in shorter[-count - 1 : -1]]
                args = tuple(one.value or 0 if isinstance(one, Number) else 0 for one in numbers)
                if result := done.get((item, args)):
                    shorter = (*shorter[: -count - 1], Number(result))
        return shorter


def _named_by(work: Expression) -> int | None:
    return work[0].value if is_bare(work) and isinstance(work[0], Number) else None


def _going_back(work: Expression, table: Position) -> Iterator[tuple[Expression, bool]]:
    """In "add that on" and "add the 9", just after making a 9, the step goes on from the result before it."""
    thats = [at for at, item in enumerate(work) if item == Earlier()]
    if len(thats) == 2 or (len(thats) == 1 and table.last in work):
        for at in thats:
            yield (*work[:at], Earlier(1), *work[at + 1 :]), at == thats[0]


def _resumed(way: Way, aside: int) -> Way:
    """After an explanation, the working goes on from where it had got to."""
    table, results = way.table, way.table.pile.results
    if results and not (table.last and table.pile.has_result(table.last.value)):
        table = replace(table, last=Number(results[0][1]))
    return replace(way, table=table, aside=aside, promised=tuple(one for one in way.promised if one != aside))


def _guessed(way: Way, unlikeliness: int, needs_proof: bool = False) -> Way:
    needs_proof = needs_proof or way.needs_proof
    return replace(way, unlikeliness=way.unlikeliness + unlikeliness, is_guess=True, needs_proof=needs_proof)


def _with_promises_kept(way: Way, before: Position) -> Way:
    kept = {step.result for step in way.table.steps[len(before.steps) :]} & set(way.promised)
    return replace(way, promised=tuple(one for one in way.promised if one not in kept), stated=way.stated | kept)
