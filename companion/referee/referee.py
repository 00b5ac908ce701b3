"""The referee's one entrance: an event goes in, and the next state and its effects come out."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from companion.game.errors import BadInputError
from companion.referee import actions as a
from companion.referee import events, lines, saving
from companion.referee.allowed import why_not
from companion.referee.effects import Hush, Refused, SaveBugReport, Say, Transition
from companion.referee.phases import Asleep, Correcting, Declaring, Explaining, Hearing, Thinking, Waiting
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
    try:
        if objection := why_not(state, type(action)):
            raise BadInputError(objection)
        done = _HANDLERS[type(action)](state, action)
    except BadInputError as error:
        if isinstance(action, a.Busy):
            return Transition(state)
        return Transition(state, Refused(action.wire_name, str(error)), *_aside(state, str(error)).effects)
    just_looking = isinstance(action, a.GiveAnswer | a.Working) and not state.open_play
    if isinstance(action, _UNDOABLE) and not just_looking:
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


def _aside(state: State, sentence: str, asked_for: bool = False) -> Transition:
    """After the game it keeps quiet."""
    asleep = isinstance(state.phase, Asleep) and not asked_for
    return Transition(state) if asleep else Transition(state, Say(lines.Verbatim(sentence), aside=True))


def _on_repeat(state: State, _: a.Repeat) -> Transition:
    """The deal while the clock runs, the whole answer once it has been given, and otherwise the last thing said."""
    hushed, phase = Transition(state, Hush()), state.phase
    if isinstance(phase, Thinking):
        return Transition(state, Say(lines.Dealt(state.present.round)))
    about_answer = any(isinstance(line, lines.AnswerStep) for line in state.last_lines)
    shown = state.play and state.play.demonstration
    if shown and shown.step == shown.last_step and about_answer and isinstance(phase, Waiting):
        return hushed.then(answers.again)
    return Transition(replace(state, since=state.now), Hush(), *map(Say, state.last_lines))


def _on_answer(state: State, _: a.GiveAnswer) -> Transition:
    if isinstance(state.phase, Thinking):
        return declarations.end_thinking(state, "given_up")
    if isinstance(state.phase, Declaring):
        return declarations.on_time(state)
    return Transition(state, Hush()).then(answers.explain)


_UNDOABLE = (
    *(a.Call, a.Declare, a.Working, a.Agree, a.Concede, a.Nobody, a.Overrule, a.Time, a.GiveAnswer, a.Players),
    *(a.GameOver, a.EnterDeal, a.ChangeCard, a.AddCard, a.RemoveCard, a.Reverse),
)

_HANDLERS: dict[type, Callable[[State, Any], Transition]] = {
    events.Opened: players.on_opened,
    events.Resumed: saving.on_resumed,
    events.Finished: dealer_help.on_finished,
    events.Tick: clock.on_tick,
    events.Slept: clock.on_pause,
    events.Seen: card_signals.on_seen,
    events.Photographed: card_signals.on_photographed,
    events.Quiet: _on_quiet,
    events.Noticed: lambda state, noticed: _aside(state, noticed.sentence, noticed.asked_for),
    events.RunOut: lambda state, _: lifecycle.conclude(state) if state.open_play else Transition(state),
    events.Solved: answers.on_solved,
    events.Judged: calls.on_judged,
    events.Recalled: players.on_recalled,
    a.Call: calls.on_call,
    a.Declare: declarations.on_declare,
    a.Working: calls.on_working,
    a.Busy: calls.on_busy,
    a.Agree: calls.on_agree,
    a.Concede: calls.on_concede,
    a.Nobody: calls.on_nobody,
    a.Overrule: undo.on_overrule,
    a.Undo: undo.on_undo,
    a.Time: declarations.on_time,
    a.Wait: declarations.on_wait,
    a.AskTimeLeft: clock.on_time_left,
    a.Pause: clock.on_pause,
    a.Resume: clock.on_resume,
    a.GiveHint: answers.on_hint,
    a.GiveAnswer: _on_answer,
    a.Another: answers.on_another,
    a.Shortest: answers.on_shortest,
    a.Back: answers.on_step,
    a.Forward: answers.on_step,
    a.Repeat: _on_repeat,
    a.LastAnswer: answers.on_last_answer,
    a.EnterDeal: corrections.on_deal,
    a.ChangeCard: corrections.on_correction,
    a.AddCard: corrections.on_correction,
    a.RemoveCard: corrections.on_correction,
    a.Reverse: corrections.on_reverse,
    a.Draw: dealer_help.draw,
    a.Large: start_and_end.on_large,
    a.Players: players.on_players,
    a.Join: players.on_join,
    a.Length: clock.on_length,
    a.NoClock: clock.on_length,
    a.Rules: players.teach,
    a.Scores: players.on_scores,
    a.NewGame: start_and_end.on_new_game,
    a.GameOver: start_and_end.on_game_over,
    a.Wake: start_and_end.wake,
    a.BugReport: lambda state, _: Transition(state, SaveBugReport()),
}
