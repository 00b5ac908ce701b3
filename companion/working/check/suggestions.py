"""The one small change that would put a failing step right, where there is one."""

from itertools import permutations

from companion.game.cards import values_of
from companion.game.round import Round
from companion.game.steps import Op
from companion.working.check.arithmetic import FOUR_OPERATIONS, result_of
from companion.working.check.run_step import Pile
from companion.working.check.run_working import Failure
from companion.working.parse.expression import ON_ONE_NUMBER, Number
from companion.working.text.tokens import Token
from companion.working.verdict import Fault, Suggestion

_FREE: dict[Op | None, Op] = {"^": "square", "root": "sqrt"}


def suggestion_for(fault: Fault, failure: Failure, round: Round, tokens: list[Token]) -> Suggestion | None:
    allowed, op = round.rules.operations, fault.op
    for degree in (4, 8, 16):
        if fault.culprit == Number(degree) and _FREE.get(op) in allowed:
            return Suggestion("free", _FREE[op], (degree,))
    if fault.problem == "unavailable_number" and isinstance(fault.culprit, Number):
        return _another_source(fault.culprit, failure, round, tokens)
    if fault.totals and op:
        ops = FOUR_OPERATIONS if len(fault.args) == 2 else ON_ONE_NUMBER
        fitting = [other for other in ops if other in allowed and result_of(other, fault.args) == fault.totals[1]]
        return Suggestion("operation", fitting[0], (*fault.args, fault.totals[1])) if fitting else None
    if op in ("-", "/") and min(fault.args, default=0) and isinstance(result := result_of(op, fault.args[::-1]), int):
        return Suggestion("reversed", op, (*fault.args[::-1], result))
    return None


def _another_source(number: Number, failure: Failure, round: Round, tokens: list[Token]) -> Suggestion | None:
    spare = _not_needed_later(failure.pile, [token for token in tokens if token.start >= failure.clause.span[1]])
    value = number.value or 0
    if number.card:
        stands_in = value in values_of(number.card) and spare.take(Number(value))
        return Suggestion("value", args=(value,), word=number.card) if stands_in else None
    if _is_a_fraction_of_a_power(failure) and {"sqrt", "root"} <= round.rules.operations:
        return Suggestion("root")
    if round.rules.piece == "card" and _joins_digits(value, failure.pile):
        return Suggestion("joined")
    return _made_from(value, spare, round)


def _not_needed_later(pile: Pile, later: list[Token]) -> Pile:
    for token in later:
        value = values_of(token.card)[0] if token.card else token.number
        if taken := pile.take(Number(value, token.card)):
            pile = taken[1]
    return pile


def _is_a_fraction_of_a_power(failure: Failure) -> bool:
    work = failure.clause.work
    return any(work[at] == Number(1) and work[at + 2 : at + 4] == ("/", "^") for at in range(len(work)))


def _joins_digits(value: int, pile: Pile) -> bool:
    cards = [str(values_of(card)[0]) for _, card in pile.cards]
    return 11 < value < 100 and any(first + second == str(value) for first, second in permutations(cards, 2))


def _made_from(value: int, spare: Pile, round: Round) -> Suggestion | None:
    """A step that the player left out, from numbers that the rest of the working leaves alone."""
    held = [values_of(card) for _, card in spare.cards] + [(result,) for _, result in spare.results]
    tries: list[tuple[Op, tuple[int, ...]]] = [(op, (one,)) for op in ON_ONE_NUMBER for ones in held for one in ones]
    pairs = [(first, second) for firsts, seconds in permutations(held, 2) for first in firsts for second in seconds]
    tries += [(op, pair) for op in FOUR_OPERATIONS for pair in pairs]
    for op, args in tries:
        if op in round.rules.operations and result_of(op, args) == value:
            return Suggestion("make", op, args)
    return None
