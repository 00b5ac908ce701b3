"""From a working to its verdict."""

from dataclasses import replace

from companion.game.round import Round
from companion.working.check.reasons import acceptance, reason_for, spoken, written
from companion.working.check.run_working import Failure, Follower, Way
from companion.working.check.suggestions import mend_for
from companion.working.limits import Effort, NoRulingError
from companion.working.parse.parses import clauses_of
from companion.working.text.token_cleanup import tidied
from companion.working.text.tokens import Token, tokens_of
from companion.working.verdict import Verdict

_FAR_OFF = 2_000  # a reading that ends above this is not one that a player could have meant


def rule_on(round: Round, working: str, declared: int | None) -> Verdict:
    aim = round.target if declared is None else declared
    follower = Follower(round)
    try:
        tokens = tidied(tokens_of(working), working, aim)
        ways = follower.legal_ways(clauses_of(tokens, working, follower.effort))
    except NoRulingError as error:
        return Verdict(False, problem=error.problem, reason=error.reason, mend=error.mend, span=error.span)
    if not ways:
        assert follower.failure is not None
        return _refusal(follower.failure, round, tokens, working)
    first, *others = _meant([way for way in ways if way.value == declared] or ways, aim)
    return _question(first, others[0]) if others else _accepted(first, round)


def _meant(ways: list[Way], aim: int) -> list[Way]:
    """The likeliest reading, with its aces as near as they can come. More than one is a matter for the player."""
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


def _accepted(way: Way, round: Round) -> Verdict:
    distance = abs(way.value - round.target)
    points = round.rules.points(distance) if round.rules.bands else None
    return Verdict(True, way.value, distance, points, way.table.steps, reason=acceptance(way.value, distance, points))


def _question(one: Way, other: Way) -> Verdict:
    pairs = list(zip(one.said, other.said, strict=False))
    step, pair = next(((n, pair) for n, pair in enumerate(pairs, 1) if pair[0].work != pair[1].work), (1, pairs[0]))
    first, second = sorted((clause.work or () for clause in pair), key=spoken)
    good_steps = sum(isinstance(item, str) for clause in one.said[: step - 1] for item in clause.work or ())
    return Verdict(
        False,
        steps=one.table.steps[:good_steps],
        problem="unreadable",
        reason=f"In step {step}, do you mean {spoken(first)}; or {spoken(second)}?",
        mend="Say its total, and I will know.",
        failing_step=step,
        span=pair[0].span,
        readings=(written(first), written(second)),
    )


def _refusal(failure: Failure, round: Round, tokens: list[Token], working: str) -> Verdict:
    way, (start, end) = failure.way, failure.clause.span
    steps, step = way.table.steps, len(way.said) + 1
    ends_a_step = failure.in_total and way.said and way.table.steps[-1].result == way.value
    if ends_a_step:
        steps, step, start = steps[: way.steps_before], step - 1, way.said[-1].span[0]
    own_steps = way.table.steps[len(steps) :]
    return Verdict(
        False,
        steps=steps,
        problem=failure.fault.problem,
        reason=reason_for(failure, step, own_steps, round),
        mend=mend_for(failure, own_steps, round, tokens) or _missing_brackets(failure, round, tokens, working),
        failing_step=step,
        span=(start, end),
    )


def _missing_brackets(failure: Failure, round: Round, tokens: list[Token], working: str) -> str | None:
    """Where signs were meant from left to right, as words would be."""
    if failure.fault.problem != "wrong_arithmetic" or not failure.way.said:
        return None
    follower = Follower(replace(round, rules=replace(round.rules, strict_powers=False)))
    try:
        ways = follower.legal_ways(clauses_of(tokens, working, Effort(), signs_as_words=True))
    except NoRulingError:
        return None
    meant = [clause for way in ways for clause in way.said if clause.span == failure.way.said[-1].span]
    return f"With brackets it would be right: {spoken(meant[0].work or ())}." if meant else None
