"""The referee's one entrance: an event goes in, and the next state and its effects come out."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from companion.game.errors import BadInputError
from companion.referee import actions as a
from companion.referee import events, lines, saving
from companion.referee.action_table import ACTION_TABLE, why_not
from companion.referee.effects import Refused, Say, Transition
from companion.referee.phases import Asleep, Correcting, Declaring, Explaining, Hearing, Thinking, Waiting
from companion.referee.refusals import RefusedError
from companion.referee.round import answers, calls, clock, declarations, lifecycle, undo
from companion.referee.session import players, start_and_end
from companion.referee.state import State
from companion.referee.table import card_signals, corrections, dealer_help

_LONGEST_SPEECH = 90  # if the speaker never reports back, the game still goes on


def step(state: State, event: events.Event) -> Transition:
    handled = _act(state, event) if isinstance(event, a.Action) else _HANDLERS[type(event)](state, event)
    watched = _heard(handled).then(lambda state: _heard(card_signals.watch(state)))
    return watched.then(lambda state: _heard(_follow_the_clock(state)))


def _act(state: State, action: a.Action) -> Transition:
    state = replace(state, unattended=0)
    if isinstance(action, a.Agree) and state.table.backs_at_offer is not None and not state.open_play:
        action = a.Draw()
    entry = ACTION_TABLE[type(action)]
    try:
        if objection := why_not(state, type(action)):
            raise RefusedError(objection)
        done = entry.handler(state, action)
    except (RefusedError, BadInputError) as error:
        if isinstance(action, a.Busy):
            return Transition(state)
        why = error.refusal if isinstance(error, RefusedError) else lines.Verbatim(str(error))
        return Transition(state, Refused(action.wire_name, why), *_aside(state, why).effects)
    just_looking = isinstance(action, a.GiveAnswer | a.Working) and not state.open_play
    if entry.undoable and not just_looking:
        return Transition(undo.remembered(state, action, done.state), *done.effects)
    return done


def _follow_the_clock(state: State) -> Transition:
    if state.paused_at is not None:
        return Transition(state)
    match state.phase:
        case Thinking():
            return clock.keep_time(state)
        case Hearing() as phase:
            return calls.await_working(state, phase)
        case Declaring() as phase:
            return declarations.await_declarations(state, phase)
        case Explaining():
            return answers.go_on(state)
        case Correcting():
            return corrections.await_corrections(state)
        case Waiting():
            return start_and_end.await_deal(state)
    return Transition(state)


def _heard(transition: Transition) -> Transition:
    """Notes that speech is under way, so that no wait runs out while the companion itself is talking."""
    state, said = transition.state, [effect for effect in transition.effects if isinstance(effect, Say)]
    if not said:
        return transition
    worth_repeating = tuple(say.line for say in said if not say.aside) or state.last_lines
    state = replace(state, last_lines=worth_repeating, quiet_since=state.now + _LONGEST_SPEECH)
    return Transition(state, *transition.effects)


def _on_quiet(state: State, _: events.Quiet) -> Transition:
    return Transition(replace(state, quiet_since=min(state.now, state.quiet_since)))


def _aside(state: State, line: lines.Line, asked_for: bool = False) -> Transition:
    """After the game it keeps quiet."""
    asleep = isinstance(state.phase, Asleep) and not asked_for
    return Transition(state) if asleep else Transition(state, Say(line, aside=True))


_HANDLERS: dict[type, Callable[[State, Any], Transition]] = {
    events.Opened: players.on_opened,
    events.Resumed: saving.on_resumed,
    events.Finished: dealer_help.on_finished,
    events.Tick: clock.on_tick,
    events.Slept: clock.on_pause,
    events.Seen: card_signals.on_seen,
    events.Photographed: card_signals.on_photographed,
    events.Quiet: _on_quiet,
    events.Noticed: lambda state, noticed: _aside(state, lines.Verbatim(noticed.sentence), noticed.asked_for),
    events.RunOut: lambda state, _: lifecycle.conclude(state) if state.open_play else Transition(state),
    events.Solved: answers.on_solved,
    events.Judged: calls.on_judged,
    events.Recalled: players.on_recalled,
}
