"""The referee's one entrance: an event goes in, and the next state and its effects come out."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from companion.game.errors import BadInputError
from companion.referee import actions as a
from companion.referee import events, lines, saving
from companion.referee.action_table import ACTION_TABLE, why_not
from companion.referee.effects import Refused, Say, Transition
from companion.referee.moments import has_passed
from companion.referee.phases import Asleep, Declaring, Explaining, Hearing, Thinking, Waiting
from companion.referee.refusals import RefusedError
from companion.referee.round import answers, clock, deadlines, lifecycle, undo
from companion.referee.session import between_rounds, dealing, players, start_and_end
from companion.referee.state import State
from companion.referee.table import card_signals, dealer_help, questions

_LONGEST_SPEECH = 90  # if the speaker never reports back, the game still goes on


def step(state: State, event: events.Event) -> Transition:
    handled = _act(state, event) if isinstance(event, a.Action) else _HANDLERS[type(event)](state, event)
    watched = _spoken(handled).then(lambda state: _spoken(card_signals.watch(state)))
    return watched.then(lambda state: _spoken(_follow_the_clock(state)))


def _act(state: State, action: a.Action) -> Transition:
    state = replace(state, unattended=0)
    if isinstance(action, a.Agree) and state.table.backs_at_offer is not None and not state.open_play:
        action = a.Draw(moment=action.moment)
    elif isinstance(action, a.Agree) and questions.is_asking(state):
        action = a.Confirm(moment=action.moment)
    entry = ACTION_TABLE[type(action)]
    try:
        if has_passed(state, action.moment, entry.scope):
            raise RefusedError("moment_passed")
        if objection := why_not(state, type(action), on_screen=action.moment is not None):
            raise RefusedError(objection)
        done = entry.handler(state, action)
    except (RefusedError, BadInputError) as error:
        if isinstance(action, a.Busy):
            return Transition(state)
        why = error.line if isinstance(error, RefusedError) else lines.Verbatim(str(error))
        return Transition(state, Refused(action.wire_name, why), *_aside(state, why).effects)
    just_looking = isinstance(action, a.GiveAnswer | a.Working | a.WorkingStep) and not state.open_play
    if not entry.undoable or just_looking:
        return done
    closing = isinstance(action, a.Time) and isinstance(state.phase, Declaring)
    return undo.as_move(
        state, "closing" if closing else action.wire_name, _mover(state, action, done.state), done, action
    )


def _mover(state: State, action: a.Action, after: State) -> str | None:
    """Whose move it is, or whom it is about."""
    name = None if isinstance(action, a.Agree) else getattr(action, "player", None)
    if name and name.strip():
        player = state.roster.named(name) or after.roster.named(name)
        return player.name if player else None
    about_the_claim = isinstance(action, a.Working | a.WorkingStep | a.Agree | a.Concede | a.Nobody)
    return state.phase.player if about_the_claim and isinstance(state.phase, Hearing) else None


def _follow_the_clock(state: State) -> Transition:
    if state.paused_at is not None:
        return Transition(state)
    if deadline := deadlines.deadline_of(state):
        return deadlines.follow(state, deadline)
    match state.phase:
        case Thinking():
            return clock.keep_time(state)
        case Explaining():
            return answers.go_on(state)
        case Waiting():
            return start_and_end.await_deal(state)
    return Transition(state)


def _spoken(transition: Transition) -> Transition:
    """Shortens prompts that have been heard before, and notes that no wait is to run out during the speech."""
    state, said = transition.state, [effect for effect in transition.effects if isinstance(effect, Say)]
    if not said:
        return transition
    effects = [
        replace(one, line=lines.Brief(one.line)) if isinstance(one, Say) and one.line in state.prompted else one
        for one in transition.effects
    ]
    prompted = (
        *state.prompted,
        *(say.line for say in said if lines.is_prompt(say.line) and say.line not in state.prompted),
    )
    worth_repeating = tuple(say.line for say in said if not say.aside) or state.last_lines
    state = replace(state, last_lines=worth_repeating, prompted=prompted, quiet_since=state.now + _LONGEST_SPEECH)
    return Transition(state, *effects)


def _on_quiet(state: State, _: events.Quiet) -> Transition:
    return Transition(replace(state, quiet_since=min(state.now, state.quiet_since)))


def _aside(state: State, line: lines.Line, asked_for: bool = False) -> Transition:
    """After the game it keeps quiet."""
    asleep = isinstance(state.phase, Asleep) and not asked_for
    return Transition(state) if asleep else Transition(state, Say(line, aside=True))


_HANDLERS: dict[type[events.Happening], Callable[[State, Any], Transition]] = {
    events.Opened: between_rounds.on_opened,
    events.Resumed: saving.on_resumed,
    events.Finished: dealer_help.on_finished,
    events.Tick: clock.on_tick,
    events.Slept: clock.on_pause,
    events.Seen: card_signals.on_seen,
    events.CameraChanged: card_signals.on_camera_changed,
    events.Photographed: card_signals.on_photographed,
    events.Quiet: _on_quiet,
    events.Noticed: lambda state, noticed: _aside(state, lines.Verbatim(noticed.sentence), noticed.asked_for),
    events.RunOut: lambda state, _: lifecycle.conclude(state) if state.open_play else Transition(state),
    events.Solved: answers.on_solved,
    events.MissedRounds: dealing.on_missed_rounds,
    events.Recalled: players.on_recalled,
}
