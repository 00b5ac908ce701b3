"""Every wait that can cost a player something. Each has a warning, starts again on activity, and can be held."""

import math
from dataclasses import replace

from companion.referee import actions, lines
from companion.referee.effects import Hush, Say, Transition
from companion.referee.lines import Cue, DeadlineKind
from companion.referee.record import Record
from companion.referee.round import calls, declarations
from companion.referee.round.undo import as_move, prompt
from companion.referee.round_state import Correcting, Declaring, Hearing, Waiting
from companion.referee.session.between_rounds import asks_who_practises
from companion.referee.session.dealing import deal_unasked
from companion.referee.state import State

HOLDING_TIME = 60


class Deadline(Record):
    kind: DeadlineKind
    patience: int  # idle seconds before the warning
    grace: int  # and after it


def deadline_of(state: State) -> Deadline | None:
    seconds = state.options.working_seconds
    match state.phase:
        case Hearing(player=None):
            return Deadline("name", seconds, seconds)
        case Hearing(player=player):
            return Deadline("working", seconds + state.roster.handicap(player).extra_time, seconds)
        case Declaring():
            return Deadline("declaring", 10, 10) if state.present.declarations else Deadline("answer", 10, 7)
        case Correcting():
            return Deadline("correcting", 45, 15)
        case Waiting() if state.deals_itself and not state.last_round_played and not state.offered:
            busy = state.asks_for_large or asks_who_practises(state) or (state.results and state.rules.dealt_on_table)
            return Deadline("deal", 15 if busy else 1, 5)
    return None


def _idle(state: State, deadline: Deadline) -> float:
    """The wait for a first declaration runs during speech too, so that a slow voice does not delay the answer."""
    return state.now - state.since if deadline.kind == "answer" else state.idle


def _until_warning(state: State, deadline: Deadline) -> float:
    return max(deadline.patience - max(_idle(state, deadline), 0), state.held_until - state.now, 0)


def seconds_left(state: State, deadline: Deadline) -> int:
    beyond = -max(_idle(state, deadline), 0) if state.warned else _until_warning(state, deadline)
    return max(0, math.ceil(deadline.grace + beyond - 1e-6))


def follow(state: State, deadline: Deadline) -> Transition:
    idle, phase = _idle(state, deadline), state.phase
    if isinstance(phase, Hearing) and deadline.patience > deadline.grace and not phase.overtime:
        waited = idle + deadline.patience * state.warned
        if waited >= 2 * deadline.grace and state.now > state.held_until + deadline.grace:
            state = replace(state, phase=replace(phase, overtime=True))
    if state.warned and state.now >= state.held_until:
        return _expire(state, deadline) if idle >= deadline.grace else Transition(state)
    if _until_warning(state, deadline) > 0:
        return Transition(replace(state, warned=False) if state.warned else state)
    missing = declarations.yet_to_declare(state) if deadline.kind == "declaring" else ()
    names = (state.name(phase.player),) if isinstance(phase, Hearing) else state.names(missing)
    warning = lines.DeadlineNear(deadline.kind, deadline.grace, names, bool(state.options.house.hold_answer))
    return Transition(replace(state, warned=True, since=state.now), Say(warning, aside=deadline.kind != "answer"))


def _expire(state: State, deadline: Deadline) -> Transition:
    match state.phase:
        case Hearing(player=None):
            return as_move(state, "timeout", None, calls.on_nobody(state))
        case Hearing(player=player):
            return as_move(state, "timeout", state.name(player), calls.rule(state, False, "timed_out"))
        case Declaring():
            return as_move(state, "closing", None, declarations.on_time(state))
        case Correcting(before=before):  # a correction that is left unfinished changes nothing
            said = [Say(lines.Dealt(state.present.round))] if state.open_play else []
            return as_move(state, "dropping", None, Transition(state.enter(before), *said).then(prompt))
    return deal_unasked(state)


def on_busy(state: State, _: actions.Busy) -> Transition:
    return Transition(replace(state, since=state.now, warned=False))


def on_wait(state: State, _: actions.Wait) -> Transition:
    held = replace(state, since=state.now, warned=False, held_until=state.now + HOLDING_TIME)
    hush = [Hush()] if deadline_of(state) else []
    return Transition(held, *hush, Say(Cue.HOLDING, aside=True))
