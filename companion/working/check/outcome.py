"""The verdict on a working as it stands: its likeliest legal reading, or what stopped the one that got furthest."""

from dataclasses import replace

from companion.game.round import Round
from companion.working.check.run_working import Checker, Failure, Reading
from companion.working.check.suggestions import spelling_of, suggestion_for
from companion.working.limits import Effort, NoRulingError
from companion.working.parse.clauses import clauses_of
from companion.working.parse.expression import Number, is_bare, written
from companion.working.text.tokens import Token
from companion.working.text.vocabulary import NUMBERS, Kind
from companion.working.verdict import Suggestion, Verdict

_FAR_OFF = 2_000  # a reading that ends above this is not one that a player could have meant


def as_it_stands(tokens: list[Token], round: Round, working: str, aim: int, effort: Effort) -> Verdict:
    checker = Checker(round, effort)
    try:
        readings = checker.legal_readings(clauses_of(tokens, working, effort))
    except NoRulingError as error:
        return unread(error, round)
    if not readings:
        assert checker.failure is not None
        return _refusal(checker.failure, round, tokens, working)
    first, *others = _meant(readings, aim)
    if others:
        return _question(first, others[0], round)
    values = tuple({reading.value for reading in readings if _loose_ends(reading) == _loose_ends(first)})
    verdict = Verdict(round, first.value, first.table.steps, is_guess=first.is_guess, other_values=values)
    return replace(verdict, is_confirmed=first.is_checked or first.value == aim)


def has_words(tokens: list[Token]) -> bool:
    return any(
        (token.is_word and token.kind not in (*NUMBERS, Kind.AFFIX)) or (token.kind is Kind.COMMA and token.text == ":")
        for token in tokens
    )


def unread(error: NoRulingError, round: Round) -> Verdict:
    spelling = spelling_of(error.why.text) if error.why.cause == "word" else None
    return Verdict(round, problem=error.problem, fault=error.why, suggestion=spelling, span=error.span)


def _meant(readings: list[Reading], aim: int) -> list[Reading]:
    """The likeliest reading, with its aces as near as they can come. More than one is a matter for the player."""
    readings = [reading for reading in readings if reading.value == aim] or readings
    least = min(reading.unlikeliness for reading in readings)
    readings = sorted(
        (reading for reading in readings if reading.unlikeliness == least), key=lambda reading: abs(reading.value - aim)
    )
    if readings[0].value == aim:
        return readings[:1]
    nearest = {reading.tosses: reading for reading in reversed(readings)}.values()
    first, *others = sorted(nearest, key=lambda reading: (_loose_ends(reading), abs(reading.value - aim)))
    rivals = [reading for reading in others if _loose_ends(reading) == _loose_ends(first) and reading.value <= _FAR_OFF]
    return [first, *(reading for reading in rivals if reading.value != first.value)]


def _loose_ends(reading: Reading) -> int:
    return len(reading.table.pile.results)


def _question(one: Reading, other: Reading, round: Round) -> Verdict:
    pairs = list(zip(one.said, other.said, strict=False))
    step, pair = next(((n, pair) for n, pair in enumerate(pairs, 1) if pair[0].work != pair[1].work), (1, pairs[0]))
    meanings = tuple(sorted((clause.work or () for clause in pair), key=written))
    good_steps = sum(isinstance(item, str) for clause in one.said[: step - 1] for item in clause.work or ())
    return Verdict(round, None, one.table.steps[:good_steps], "unreadable", None, None, step, pair[0].span, meanings)


def _refusal(failure: Failure, round: Round, tokens: list[Token], working: str) -> Verdict:
    reading, (start, end) = failure.reading, failure.clause.span
    steps, step = reading.table.steps, len(reading.said) + 1
    ends_a_step = failure.in_total and reading.said and reading.table.steps[-1].result == reading.value
    if ends_a_step:
        steps, step, start = steps[: reading.steps_before], step - 1, reading.said[-1].span[0]
    fault, own_steps = failure.fault, reading.table.steps[len(steps) :]
    if fault.totals and len(own_steps) == 1:
        fault = replace(fault, op=own_steps[0].op, args=own_steps[0].args)
    suggestion = suggestion_for(fault, failure, round, tokens) or _missing_brackets(failure, round, tokens, working)
    verdict = Verdict(round, None, steps, fault.problem, fault, suggestion, step, (start, end))
    is_dictated = suggestion is not None and suggestion.kind == "brackets"  # a phone writes "plus" as a sign
    return replace(
        verdict, is_guess=reading.is_guess or (has_words(tokens) and (is_dictated or _may_be_misread(failure, round)))
    )


def _may_be_misread(failure: Failure, round: Round) -> bool:
    """Among words, a number by itself may be a remark, a heading, or the total of two results that are in hand."""
    reading, work, culprit = failure.reading, failure.clause.work, failure.fault.culprit
    if work:
        is_open = is_bare(work) and (bool(reading.said) or not (isinstance(culprit, Number) and culprit.card))
    else:
        ends_a_step = reading.said and reading.table.steps[-1].result == reading.value
        is_open = not ends_a_step or (failure.clause.after_pause and _loose_ends(reading) > 1)
    works_backwards = culprit == Number(round.target) and round.target > 100  # "159 minus 150 is 9, so I need a 9"
    true, stated = failure.fault.totals or (1, 0)
    adds_a_card = true % 100 == 0 and failure.pile.take(Number(stated - true))  # "nine hundred and five"
    return bool(is_open or works_backwards or adds_a_card)


def _missing_brackets(failure: Failure, round: Round, tokens: list[Token], working: str) -> Suggestion | None:
    """Where signs were meant from left to right, as words would be."""
    if failure.fault.problem != "wrong_arithmetic" or not failure.reading.said:
        return None
    checker = Checker(replace(round, rules=replace(round.rules, strict_powers=False)), Effort())
    try:
        readings = checker.legal_readings(clauses_of(tokens, working, checker.effort, signs_as_words=True))
    except NoRulingError:
        return None
    meant = [clause for reading in readings for clause in reading.said if clause.span == failure.reading.said[-1].span]
    return Suggestion("brackets", expression=meant[0].work or ()) if meant else None
