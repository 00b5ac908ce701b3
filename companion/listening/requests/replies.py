"""The meanings that ask about the round or the rules. They only read the game, and keep an open round's answer back."""

import math
import operator
import re
from collections.abc import Callable

from companion.game.steps import Op, Step
from companion.listening.requests.outcomes import Handler, Missing, Offer, Outcome, SolveWithout, Unfit
from companion.listening.requests.slots import NAME, Request
from companion.referee import actions as a
from companion.referee.action_table import why_not
from companion.referee.events import Shown
from companion.referee.round_state import Hearing, Ruling, Thinking
from companion.referee.state import State
from companion.referee.view import view_of
from companion.solver import Answer
from companion.wording import discussion as say
from companion.wording import lesson, requests
from companion.wording.refusals import REFUSALS
from companion.wording.sentences import sentence
from companion.wording.steps import spoken_step

_NO_ROUND, _NOT_OVER = Unfit(REFUSALS["no_round"]), Unfit(REFUSALS["not_over"])
_ARITHMETIC: frozenset[Op] = frozenset({"+", "-", "*", "/"})
_LARGEST_SAID = 10**12
_OF_TWO = _ARITHMETIC | {"^"}
_SUMS: dict[Op, Callable[..., float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": math.pow,
    "square": lambda value: value * value,
    "sqrt": math.sqrt,
    "root": lambda value, _: math.cbrt(value),
    "!": lambda value: math.gamma(value + 1),
}


def _ruling(request: Request, state: State, accepted: bool | None = None) -> Ruling | None:
    """The latest that the request can be about: of whoever is named, and then with that result."""
    play = state.play
    rulings = [state.named(one) for one in (*play.rulings, play.checked) if one] if play else []
    named = [one for one in rulings if one.player in request.names] if state.roster.names else rulings
    rulings = named if request.names and set(request.names) & set(state.roster.names) else rulings
    own = [one for one in rulings if one.player == request.speaker and request.has("i|my|mine|me")]
    return next(reversed(own or [one for one in rulings if one.accepted == accepted] or rulings), None)


def _no_working(request: Request, state: State) -> Unfit:
    return Unfit(say.no_working(next(filter(state.roster.find, request.names), None)))


def _check(request: Request, state: State, accepted: bool | None = None) -> Outcome:
    ruling = _ruling(request, state, accepted)
    if isinstance(state.phase, Hearing) and accepted is None and not (ruling and ruling.player in request.names):
        return say.CHECKING
    return say.checked(ruling, state.present.over) if ruling else _no_working(request, state)


def _why_refused(request: Request, state: State) -> Outcome:
    ruling = _ruling(request, state, accepted=False)
    reply = _check(request, state, accepted=False)
    return Unfit(reply) if ruling and ruling.accepted and isinstance(reply, str) else reply


def _check_card(request: Request, state: State) -> Outcome:
    ruling = _ruling(request, state)
    if not (ruling and ruling.verdict and ruling.verdict.valid and request.ranks):
        return _check(request, state)
    rank = max(request.ranks, key=lambda rank: (rank != "2", request.ranks.count(rank)))  # "two" is mostly a count
    return say.card_use(rank, ruling.verdict.round, ruling.player, ruling.verdict.steps)


def _how_made(request: Request, state: State) -> Outcome:
    ruling = _ruling(request, state, accepted=True)
    if not (ruling and ruling.verdict and ruling.verdict.valid and ruling.verdict.steps):
        return a.GiveAnswer() if not (ruling or request.names or state.open_play) else _check(request, state)
    if state.open_play:
        return _NOT_OVER
    steps = ruling.verdict.steps
    return Shown(
        Answer(ruling.verdict.round, steps[-1].result, steps), say.how_it_was_made(ruling), player=ruling.player
    )


def _workings(request: Request, state: State) -> list[Answer]:
    """Those that the table has heard, the likeliest to be meant first."""
    ruling, shown = _ruling(request, state, accepted=True), state.play.demonstration if state.play else None
    verdict = ruling.verdict if ruling else None
    heard = [Answer(verdict.round, verdict.steps[-1].result, verdict.steps)] if verdict and verdict.steps else []
    explained = [shown.answer] if shown and not state.open_play else []
    return heard + explained if request.has(f"{NAME}|she|he|her|his") else explained + heard


def _where_from(request: Request, state: State) -> Outcome:
    if not (workings := _workings(request, state)):
        return _NOT_OVER if state.open_play else _no_working(request, state)
    if not request.numbers:
        shown, steps = state.present.demonstration, workings[0].steps
        step = steps[shown.step if shown and shown.answer == workings[0] else -1] if steps else None
        return spoken_step(step, workings[0].round, spell_out=True) if step else _no_working(request, state)
    found = (say.origin(number, one.round, one.steps) for number in reversed(request.numbers) for one in workings)
    return next(filter(None, found), say.not_in_the_working(request.numbers[-1]))


def _slowly(request: Request, state: State) -> Outcome:
    workings = [] if state.open_play else _workings(request, state)
    return Shown(workings[0], say.SLOWLY, slowly=True) if workings else _no_working(request, state)


def _without(request: Request, state: State) -> Outcome:
    if not state.play or state.open_play:
        return _NOT_OVER if state.play else _NO_ROUND
    round, named = state.play.round, frozenset(request.operations)
    if not named and request.next_to("(without|no|not|out|avoid) (using|use)?").ranks:
        return say.NOT_WITHOUT_A_CARD
    basic = not named or (named <= _ARITHMETIC and (len(named) > 2 or request.has("only|just")))
    alike: frozenset[Op] = frozenset({"square"} if "^" in named else {"sqrt"} if "root" in named else ())
    return SolveWithout(round, round.rules.operations - _ARITHMETIC if basic else named | alike)


def _said_first(request: Request, state: State) -> Outcome:
    if not state.play:
        return _NO_ROUND
    phase = state.phase
    waiting = (phase.player, *phase.next_callers) if isinstance(phase, Hearing) and not phase.declared else ()
    if not (callers := state.names(tuple(filter(None, waiting or state.play.called[-1:])))):
        return a.Call(request.player) if waiting and request.player else Unfit(say.NO_CALLS)
    named = request.names_without("didn't|wasn't|(did|was) not|never")
    rivals = [name for name in (*named, request.speaker) if name and name != callers[0]]
    others = [name for name in state.roster.names if name != callers[0]]
    disputed = rivals or not (request.has("who") or (callers[0] in named and len(named) < len(request.names)))
    claimant = next(iter(rivals), others[0] if len(others) == 1 and disputed else None)
    known = say.who_was_first(callers, claimant)
    if why_not(state, a.SwapCall) or not disputed:
        return known
    return Offer(known, a.SwapCall(claimant)) if claimant else Missing(f"{known} {requests.WHO_WAS_FIRST}")


def _target(_: Request, state: State) -> Outcome:
    if isinstance(state.phase, Thinking):
        return a.Repeat()
    return say.deal(state.play.round) if state.play else _NO_ROUND


def _possible(request: Request, state: State) -> Outcome:
    if not state.play:
        return _NO_ROUND
    yes_or_no = not (request.is_denial or request.has("impossible|unsolvable|hard|difficult|tricky|easy"))
    return say.possible(state.play.answer, yes_or_no) if state.play.answer else REFUSALS["still_solving"]


def _status(_: Request, state: State) -> Outcome:
    view = view_of(state, sentence)
    if view.round_number is None:
        return view.waiting_for
    claims = [(claim.player, claim.number) for claim in view.declarations]
    return say.standing(claims, view.winners, view.round_number, view.waiting_for)


def _sum(request: Request, state: State) -> Outcome:
    """From left to right."""
    terms: list[int | Op] = [*request.terms, "/", 2] if request.has("half") else request.terms
    numbers, ops = [one for one in terms if isinstance(one, int)], [one for one in terms if isinstance(one, str)]
    if not (numbers and ops):
        return Unfit(requests.cannot_help(state))
    if state.open_play:
        return say.NO_SUMS
    needed = 1 + sum(op in _OF_TWO for op in ops)
    offers_total = len(numbers) == needed + 1 and request.is_question and not request.has("what|what's|how")
    if request.has("point") or re.search(r"\d\.\d", request.text) or len(numbers) != needed + offers_total:
        return say.NO_NEAT_SUM
    numbers = numbers[:needed]
    value, *rest = reversed(numbers) if ops == ["-"] and request.has("from") else numbers
    if ops == ["/"] and rest[0] and value % rest[0]:
        return say.with_remainder(value, rest[0])
    steps = []
    for op in ops:
        args = (value, rest.pop(0)) if op in _OF_TWO else (value, 3) if op == "root" else (value,)
        try:
            result = _SUMS[op](*args)
        except (ArithmeticError, ValueError):
            return say.NO_NEAT_SUM
        if abs(result) > _LARGEST_SAID or abs(result - round(result)) > 1e-9:
            return say.NO_NEAT_SUM
        steps.append(Step(op, args, (), value := round(result)))
    return say.worked_out(steps)


REPLIES: dict[str, Handler] = {
    "target": _target,
    "possible": _possible,
    "status": _status,
    "how_made": _how_made,
    "check_working": _check,
    "check_card": _check_card,
    "why_refused": _why_refused,
    "said_first": _said_first,
    "where_from": _where_from,
    "slowly": _slowly,
    "without": _without,
    "sum": _sum,
    "card_value": lambda request, state: lesson.card_values(state.rules, request.ranks),
    "card_twice": lambda _, state: lesson.card_twice(state.rules),
    "use_all": lambda _, state: lesson.use_all(state.rules),
    "joining_digits": lambda _, state: lesson.joining_digits(state.rules),
    "whole_numbers": lambda *_: lesson.WHOLE_NUMBERS,
    "operations": lambda request, state: lesson.operations(state.rules, request.operations),
    "target_cards": lambda _, state: lesson.target_cards(state.rules),
    "scoring": lambda _, state: lesson.scoring(state.rules, state.options.house.first_to),
    "calling": lambda _, state: lesson.calling(state.rules),
    "help": lambda _, state: requests.what_to_ask(state),
    "denial": lambda *_: requests.LEFT_ALONE,
    "thanks": lambda *_: requests.WELCOME,
}
