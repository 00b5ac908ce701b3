"""The one small change that would put a failing step right, where there is one."""

from itertools import permutations

from companion.game.cards import RANK_NAMES, values_of
from companion.game.round import Round
from companion.game.steps import Op, Step
from companion.working.check.arithmetic import result_of
from companion.working.check.pile import Pile
from companion.working.check.reasons import operation, said
from companion.working.check.run_working import Failure
from companion.working.parse.expression import Number
from companion.working.text.tokens import Token

_FOUR_OPERATIONS: tuple[Op, ...] = ("+", "-", "*", "/")
_TIMES = {4: "twice", 8: "three times", 16: "four times"}


def mend_for(failure: Failure, own_steps: tuple[Step, ...], round: Round, tokens: list[Token]) -> str | None:
    fault = failure.fault
    if fault.op in ("^", "root") and fault.op in round.rules.operations and (free := _free_instead(failure)):
        return free
    if fault.problem == "unavailable_number" and isinstance(fault.culprit, Number):
        return _another_source(fault.culprit, failure, round, tokens)
    if fault.problem == "wrong_arithmetic" and len(own_steps) == 1:
        return _another_operation(own_steps[0], fault.args[1], round)
    if fault.op in ("-", "/") and fault.args and isinstance(result := result_of(fault.op, fault.args[::-1]), int):
        return f"The other way round, {operation(fault.op, fault.args[::-1])} is {said(result)}."
    return None


def _free_instead(failure: Failure) -> str | None:
    number = failure.fault.culprit
    if not isinstance(number, Number) or number.card or number.value not in _TIMES:
        return None
    return f"{'Squaring' if failure.fault.op == '^' else 'Taking the square root'} {_TIMES[number.value]} is free."


def _another_operation(step: Step, stated: int, round: Round) -> str | None:
    ops = _FOUR_OPERATIONS if len(step.args) == 2 else ("square", "sqrt", "!")
    for op in ops:
        if op in round.rules.operations and result_of(op, step.args) == stated:
            return f"It is {operation(op, step.args)} that makes {said(stated)}."
    return None


def _another_source(number: Number, failure: Failure, round: Round, tokens: list[Token]) -> str | None:
    spare = _not_needed_later(failure.pile, [token for token in tokens if token.start >= failure.clause.span[1]])
    value = number.value or 0
    if number.card:
        stands_in = value in values_of(number.card) and spare.take(Number(value))
        return f"Say {value} in place of the {RANK_NAMES[number.card]}." if stands_in else None
    if _is_a_fraction_of_a_power(failure):
        return 'For a root, say "square root" or "cube root".'
    if round.rules.piece == "card" and _joins_digits(value, failure.pile):
        return "Cards are never joined as digits."
    return _made_from(value, spare, round)


def _not_needed_later(pile: Pile, later: list[Token]) -> Pile:
    for token in later:
        value = values_of(token.card)[0] if token.card else token.number
        if taken := pile.take(Number(value, token.card)):
            pile = taken[1]
    return pile


def _is_a_fraction_of_a_power(failure: Failure) -> bool:
    work = failure.clause.work or ()
    return any(work[at] == Number(1) and work[at + 2 : at + 4] == ("/", "^") for at in range(len(work)))


def _joins_digits(value: int, pile: Pile) -> bool:
    cards = [str(values_of(card)[0]) for _, card in pile.cards]
    return 11 < value < 100 and any(first + second == str(value) for first, second in permutations(cards, 2))


def _made_from(value: int, spare: Pile, round: Round) -> str | None:
    """A step that the player left out, from numbers that the rest of the working leaves alone."""
    held = [values_of(card) for _, card in spare.cards] + [(result,) for _, result in spare.results]
    tries: list[tuple[Op, tuple[int, ...]]] = [
        (op, (one,)) for op in ("square", "sqrt", "!") for ones in held for one in ones
    ]
    pairs = [(first, second) for firsts, seconds in permutations(held, 2) for first in firsts for second in seconds]
    tries += [(op, pair) for op in _FOUR_OPERATIONS for pair in pairs]
    for op, args in tries:
        if op in round.rules.operations and result_of(op, args) == value:
            return f"You could first make it as {operation(op, args)}."
    return None
