"""The verdict on a working as it stands: its likeliest legal reading, or what stopped the one that got furthest."""

from dataclasses import replace

from companion.game.round import Round
from companion.working.check.run_working import Failure, Follower, Way
from companion.working.check.suggestions import spelling_of, suggestion_for
from companion.working.limits import Effort, NoRulingError
from companion.working.parse.clauses import clauses_of
from companion.working.parse.expression import Number, is_bare, written
from companion.working.text.tokens import Token
from companion.working.text.vocabulary import NUMBERS, Kind
from companion.working.verdict import Suggestion, Verdict

_FAR_OFF = 2_000  # a reading that ends above this is not one that a player could have meant


def as_it_stands(tokens: list[Token], round: Round, working: str, aim: int) -> Verdict:
    follower = Follower(round)
    try:
        ways = follower.legal_ways(clauses_of(tokens, working, follower.effort))
    except NoRulingError as error:
        return unread(error, round)
    if not ways:
        assert follower.failure is not None
        return _refusal(follower.failure, round, tokens, working)
    first, *others = _meant(ways, aim)
    if others:
        return _question(first, others[0], round)
    values = tuple({way.value for way in ways if _loose_ends(way) == _loose_ends(first)})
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


def _meant(ways: list[Way], aim: int) -> list[Way]:
    """The likeliest reading, with its aces as near as they can come. More than one is a matter for the player."""
    ways = [way for way in ways if way.value == aim] or ways
    least = min(way.unlikeliness for way in ways)
    ways = sorted((way for way in ways if way.unlikeliness == least), key=lambda way: abs(way.value - aim))
    if ways[0].value == aim:
        return ways[:1]
    nearest = {way.tosses: way for way in reversed(ways)}.values()
    first, *others = sorted(nearest, key=lambda way: (_loose_ends(way), abs(way.value - aim)))
    rivals = [way for way in others if _loose_ends(way) == _loose_ends(first) and way.value <= _FAR_OFF]
    return [first, *(way for way in rivals if way.value != first.value)]


def _loose_ends(way: Way) -> int:
    """After a step, "take four, times nine" goes on from it, rather than leave its result unused."""
    return len(way.table.pile.results)


def _question(one: Way, other: Way, round: Round) -> Verdict:
    pairs = list(zip(one.said, other.said, strict=False))
    step, pair = next(((n, pair) for n, pair in enumerate(pairs, 1) if pair[0].work != pair[1].work), (1, pairs[0]))
    meanings = tuple(sorted((clause.work or () for clause in pair), key=written))
    good_steps = sum(isinstance(item, str) for clause in one.said[: step - 1] for item in clause.work or ())
    return Verdict(round, None, one.table.steps[:good_steps], "unreadable", None, None, step, pair[0].span, meanings)


def _refusal(failure: Failure, round: Round, tokens: list[Token], working: str) -> Verdict:
    way, (start, end) = failure.way, failure.clause.span
    steps, step = way.table.steps, len(way.said) + 1
    ends_a_step = failure.in_total and way.said and way.table.steps[-1].result == way.value
    if ends_a_step:
        steps, step, start = steps[: way.steps_before], step - 1, way.said[-1].span[0]
    fault, own_steps = failure.fault, way.table.steps[len(steps) :]
    if fault.totals and len(own_steps) == 1:
        fault = replace(fault, op=own_steps[0].op, args=own_steps[0].args)
    suggestion = suggestion_for(fault, failure, round, tokens) or _missing_brackets(failure, round, tokens, working)
    return Verdict(
        round,
        None,
        steps,
        fault.problem,
        fault,
        suggestion,
        step,
        (start, end),
        is_guess=_may_be_misread(failure, tokens, round),
    )


def _may_be_misread(failure: Failure, tokens: list[Token], round: Round) -> bool:
    """Among words, a number by itself may be a remark, a heading, or the total of two results that are in hand."""
    way, work, culprit = failure.way, failure.clause.work, failure.fault.culprit
    if work:
        is_open = is_bare(work) and not (isinstance(culprit, Number) and culprit.card)
    else:
        ends_a_step = way.said and way.table.steps[-1].result == way.value
        is_open = not ends_a_step or (failure.clause.after_pause and _loose_ends(way) > 1)
    works_backwards = culprit == Number(round.target) and round.target > 100  # "159 minus 150 is 9, so I need a 9"
    return way.is_guess or ((is_open or works_backwards) and has_words(tokens))


def _missing_brackets(failure: Failure, round: Round, tokens: list[Token], working: str) -> Suggestion | None:
    """Where signs were meant from left to right, as words would be."""
    if failure.fault.problem != "wrong_arithmetic" or not failure.way.said:
        return None
    follower = Follower(replace(round, rules=replace(round.rules, strict_powers=False)))
    try:
        ways = follower.legal_ways(clauses_of(tokens, working, Effort(), signs_as_words=True))
    except NoRulingError:
        return None
    meant = [clause for way in ways for clause in way.said if clause.span == failure.way.said[-1].span]
    return Suggestion("brackets", expression=meant[0].work or ()) if meant else None
