"""Takes the likeliest readings through a loose working, word by word, and rules on those that reach its end."""

from collections.abc import Iterator
from dataclasses import replace

from companion.game.round import Round
from companion.game.steps import Source, Step
from companion.working import limits
from companion.working.check.run_step import Pile
from companion.working.follow.context import Context
from companion.working.follow.moves import Move, moves_at
from companion.working.follow.reading import Frame, Operator, Proof, Reading, Value, settled, supplied
from companion.working.limits import Effort
from companion.working.parse.expression import Number
from companion.working.text.tokens import Token
from companion.working.text.vocabulary import Kind
from companion.working.verdict import Fault, Unread, Verdict

_NEAR = 10  # a reading that ends this close to the aim is likely to be the one that was meant


def follow(tokens: list[Token], round: Round, aim: int, effort: Effort) -> Verdict:
    """Valid if a reading reaches the aim, or if one is clearly the likeliest. Otherwise it is `unreadable`."""
    unread = Verdict(round, problem="unreadable", fault=Unread("phrasing"), is_guess=True)
    if len(tokens) > limits.LOOSE_TOKENS:
        return unread
    words = Context(tokens, round, aim)
    found: list[dict[object, Reading]] = [{} for _ in tokens]
    found[0][None] = Reading(Pile.of(round.hand).cards)
    for at in range(len(tokens) - 1):
        likeliest = sorted(found[at].values(), key=_unlikeliness)[: limits.LOOSE_READINGS]
        for move in moves_at(words, at) if likeliest else ():
            if not effort.allows(len(likeliest) * (1 + len(move.actions)) * (1 + len(likeliest[-1].stack) // 8)):
                return unread
            for one in _after(move, likeliest):
                if one.cost < found[move.end].setdefault(key := _what_is_open(one), one).cost:
                    found[move.end][key] = one
    ends = sorted((end for one in found[-1].values() for end in _finished(one, aim)), key=_unlikeliness)
    legal = [(end, steps) for end in ends if (steps := _steps(end)) and _are_allowed(steps, round)]
    if verdict := _ruling(legal, tokens, round, aim):
        return verdict
    return unread if ends else _slip(found, words, round) or unread


def _what_is_open(reading: Reading) -> object:
    """Of the readings that leave the same things open, only the likeliest need go on."""
    stack = tuple(
        (item[:3], bool(item.op), item.is_recalled) if isinstance(item, Value) else item for item in reading.stack
    )
    return reading.cards, stack, reading.owed, reading.awaits, reading.must_hit


def _unlikeliness(reading: Reading) -> tuple[int, int]:
    return reading.cost, len(reading.stack)


def _after(move: Move, readings: list[Reading]) -> list[Reading]:
    for action in move.actions:
        readings = [after for one in readings for after in action(one)]
    if not (move.cost or move.awaits or move.must_hit):
        return readings
    return [
        one._replace(
            cost=one.cost + move.cost, awaits=max(one.awaits, move.awaits), must_hit=one.must_hit | move.must_hit
        )
        for one in readings
    ]


def _finished(reading: Reading, aim: int) -> Iterator[Reading]:
    """The aim counts as a last total, but not for a bare list of cards."""
    for one in settled(reading):
        has_a_step = any(isinstance(item, Value) and item.op for item in one.stack) or bool(one.repaid)
        for end in (one, *(done for last in supplied(one, aim) if has_a_step for done in settled(last))):
            values = [item for item in end.stack if isinstance(item, Value) and item.card is None]
            if end.owed or not values or len(values) < len(end.stack) or end.awaits > Proof.TOTAL_OR_AIM:
                continue
            is_proven = values[-1].number == aim or not (end.awaits or end.must_hit)
            if is_proven and all(value.status in ("ended", "stated") for value in values[:-1]):
                yield end


def _steps(reading: Reading) -> tuple[Step, ...]:
    """In the order of working. There are none if a number was made from itself."""
    steps: list[Step] = []
    repaid = list(reading.repaid)

    def source(value: Value) -> Source:
        if value.card is not None:
            return Source("card", value.card)
        if value.op is None:
            return source(repaid.pop([one.number for one in repaid].index(value.number)))
        sources = tuple(map(source, value.args))
        steps.append(Step(value.op, tuple(arg.number for arg in value.args), sources, value.number))
        return Source("step", len(steps) - 1)

    try:
        for item in reading.stack:
            if isinstance(item, Value) and (item.card is None):
                source(item)
    except ValueError:
        return ()
    return () if repaid else tuple(steps)


def _are_allowed(steps: tuple[Step, ...], round: Round) -> bool:
    works_out_a_power = any(step.op in ("^", "root") and step.sources[1].kind == "step" for step in steps)
    rules = round.rules
    return all(step.op in rules.operations for step in steps) and not (rules.strict_powers and works_out_a_power)


def _ruling(
    legal: list[tuple[Reading, tuple[Step, ...]]], tokens: list[Token], round: Round, aim: int
) -> Verdict | None:
    verdicts = []
    for end, steps in legal:
        value, is_stated = steps[-1].result, isinstance(end.top, Value) and end.top.status == "stated"
        verdict = Verdict(round, value, steps, is_guess=True, is_confirmed=is_stated or value == aim)
        if value == aim:
            return verdict
        # The more doubtful a miss is, the more must speak for it.
        is_tangled = verdict.loose_ends and (end.cost > 1 or end.repaid)
        support = 2 * is_stated + (abs(value - aim) <= _NEAR)
        if end.cost <= 1 + 2 * support and not is_tangled:
            verdicts.append(((end.cost + len(end.stack), not is_stated), verdict))
    if not verdicts:
        return None
    least = min(rank for rank, _ in verdicts)
    best = sorted((one for rank, one in verdicts if rank == least), key=lambda one: abs((one.value or 0) - aim))
    if len({one.value for one in best}) > 1 and not any(token.card == "A" for token in tokens):
        return None
    others = {one.value or 0 for _, one in verdicts if one.loose_ends == best[0].loose_ends}
    return replace(best[0], other_values=tuple(others))


def _is_sound(reading: Reading) -> bool:
    return not (reading.owed or reading.must_hit or reading.awaits or Frame in map(type, reading.stack))


def _slip(found: list[dict[object, Reading]], words: Context, round: Round) -> Verdict | None:
    """Where the last sound reading met a wrong total, or a number that was not there."""
    sound = [[*filter(_is_sound, column.values())] for column in found]
    at = max(at for at, column in enumerate(sound) if column)
    start = at + (words.tokens[at].kind is Kind.EQUALS)
    done = min((done for one in sound[at] for done in settled(one)), key=_unlikeliness)
    numbers, steps, top = words.totals(start), _steps(done), done.top
    if not (numbers and steps):
        return None
    if isinstance(top, Value) and top.op and top.status != "stated":
        totals = top.number, numbers[-1].value
        fault, steps = Fault("wrong_arithmetic", top.op, steps[-1].args, totals=totals), steps[:-1]
    elif isinstance(top, Operator):
        fault = Fault("unavailable_number", culprit=Number(numbers[-1].value))
    else:
        return None
    span = words.tokens[start].start, words.tokens[numbers[-1].end - 1].end
    return Verdict(round, None, steps, "unreadable", fault, None, len(steps) + 1, span, is_guess=True)
