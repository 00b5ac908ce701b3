"""The verdict on a working as it stands: its likeliest legal reading, or what stopped the one that got furthest."""

from dataclasses import replace
from itertools import pairwise

from companion.game.round import Round
from companion.working.check.run_working import Failure, Reading, run
from companion.working.check.suggestions import suggestion_for
from companion.working.limits import Effort, NoRulingError
from companion.working.parse.clauses import clauses_of
from companion.working.parse.expression import Number, is_bare, written
from companion.working.parse.operands import is_grouping_comma
from companion.working.text.tokens import Token
from companion.working.text.vocabulary import NUMBERS, Kind
from companion.working.verdict import Suggestion, Verdict

_FAR_OFF = 2_000  # a reading that ends above this is not one that a player could have meant


def as_it_stands(tokens: list[Token], round: Round, working: str, aim: int, effort: Effort) -> tuple[Verdict, bool]:
    """With whether any phrase was loose, so that it may have been meant in a way that the parser does not know."""
    best = _verdict(tokens, round, working, aim, effort)
    for at, (comma, group) in enumerate(pairwise(tokens)):
        # In 100+6=106,106x3=318, only the arithmetic shows that the comma ends a step.
        start, end = best[0].span or (0, 0)
        if is_grouping_comma(comma, group) and start < tokens[at - 1].start < end:
            cut = [*tokens[:at], replace(comma, text=";", kind=Kind.BREAK), *tokens[at + 1 :]]
            other = _verdict(cut, round, working, aim, effort)
            if not other[1] and (other[0].valid or (other[0].failing_step or 0) > (best[0].failing_step or 0)):
                tokens, best = cut, other
    return best


def _verdict(tokens: list[Token], round: Round, working: str, aim: int, effort: Effort) -> tuple[Verdict, bool]:
    try:
        clauses = clauses_of(tokens, working, effort)
        readings = run(clauses, round, effort)
    except NoRulingError as error:
        return error.verdict(round), error.why.text == "=" or bool(error.why.text and has_words(tokens))
    is_loose = any(first.is_loose for first, *_ in clauses)
    if isinstance(readings, Failure):
        return _refusal(readings, round, tokens, working), is_loose
    return _acceptance(readings, round, aim), is_loose


def _acceptance(readings: list[Reading], round: Round, aim: int) -> Verdict:
    first, *others = _meant(readings, aim)
    if others:
        return _question(first, others[0], round)
    values = tuple({reading.value for reading in readings if _loose_ends(reading) == _loose_ends(first)})
    verdict = Verdict(round, first.value, first.steps, is_guess=first.is_guess, other_values=values)
    return replace(verdict, is_confirmed=first.is_checked or first.value == aim)


def has_words(tokens: list[Token]) -> bool:
    return any(
        (token.is_word and token.kind not in (*NUMBERS, Kind.AFFIX)) or (token.kind is Kind.COMMA and token.text == ":")
        for token in tokens
    )


def _meant(readings: list[Reading], aim: int) -> list[Reading]:
    """The likeliest reading, with its aces as near as they can come. More than one is a matter for the player."""
    readings = [reading for reading in readings if reading.value == aim] or readings
    least = min(reading.unlikeliness for reading in readings)
    readings = sorted(
        (reading for reading in readings if reading.unlikeliness == least), key=lambda reading: abs(reading.value - aim)
    )
    nearest = {reading.said: reading for reading in reversed(readings)}.values()
    first, *others = sorted(nearest, key=lambda reading: (_loose_ends(reading), abs(reading.value - aim)))
    rivals = [reading for reading in others if _loose_ends(reading) == _loose_ends(first) and reading.value <= _FAR_OFF]
    return [first, *(reading for reading in rivals if reading.value != first.value)]


def _loose_ends(reading: Reading) -> int:
    return len(reading.pile.results)


def _question(one: Reading, other: Reading, round: Round) -> Verdict:
    pairs = list(zip(one.said, other.said, strict=False))
    step, pair = next(((n, pair) for n, pair in enumerate(pairs, 1) if pair[0].work != pair[1].work), (1, pairs[0]))
    meanings = tuple(sorted((clause.work for clause in pair), key=written))
    good_steps = sum(isinstance(item, str) for clause in one.said[: step - 1] for item in clause.work)
    return Verdict(round, None, one.steps[:good_steps], "unreadable", None, None, step, pair[0].span, meanings)


def _refusal(failure: Failure, round: Round, tokens: list[Token], working: str) -> Verdict:
    fault, reading, (start, end) = failure.fault, failure.reading, failure.clause.span
    steps, step = reading.steps, len(reading.said) + 1
    if failure.in_total and reading.said and reading.steps[-1].result == reading.value:
        steps, step, start = steps[: reading.steps_before], step - 1, reading.said[-1].span[0]
    if fault.totals and len(reading.steps) == len(steps) + 1:
        fault = replace(fault, op=reading.steps[-1].op, args=reading.steps[-1].args)
    suggestion = suggestion_for(fault, failure, round, tokens) or _missing_brackets(failure, round, tokens, working)
    is_dictated = suggestion is not None and suggestion.kind == "brackets"  # a phone writes "plus" as a sign
    is_guess = reading.is_guess or (has_words(tokens) and (is_dictated or _may_be_misread(failure, round)))
    return Verdict(round, None, steps, fault.problem, fault, suggestion, step, (start, end), is_guess=is_guess)


def _may_be_misread(failure: Failure, round: Round) -> bool:
    """Among words, a number by itself may be a remark, a heading, or the total of two results that are in hand."""
    culprit = failure.fault.culprit
    is_a_remark = is_bare(failure.clause.work) and not failure.in_total and not getattr(culprit, "card", None)
    works_backwards = culprit == Number(round.target) and round.target > 100  # "159 minus 150 is 9, so I need a 9"
    true, stated = failure.fault.totals or (1, 0)
    adds_a_card = true % 100 == 0 and failure.pile.take(Number(stated - true))  # "nine hundred and five"
    return bool(is_a_remark or (failure.in_total and failure.reading.is_checked) or works_backwards or adds_a_card)


def _missing_brackets(failure: Failure, round: Round, tokens: list[Token], working: str) -> Suggestion | None:
    """Where signs were meant from left to right, as words would be."""
    said = failure.reading.said
    if failure.fault.problem != "wrong_arithmetic" or not said:
        return None
    try:
        readings = run(clauses_of(tokens, working, Effort(), signs_as_words=True), round, Effort())
    except NoRulingError:
        return None
    meant = [] if isinstance(readings, Failure) else readings[0].said[len(said) - 1 :]
    return Suggestion("brackets", expression=meant[0].work) if meant else None
