"""Undo and overrule. Both go back to a moment that was kept, so the scores can never drift from the rulings."""

from dataclasses import replace

from companion.referee import actions, lines
from companion.referee.effects import (
    Effect,
    FlipTarget,
    Hush,
    RoundCorrected,
    RoundEnded,
    RoundReopened,
    Say,
    Solve,
    Transition,
    VerdictUndone,
)
from companion.referee.lines import Cue
from companion.referee.phases import Correcting, Declaring, Hearing, Thinking
from companion.referee.round.calls import rule
from companion.referee.round.lifecycle import think_on
from companion.referee.session.players import between_rounds
from companion.referee.state import Moment, State

_MOST_UNDOS = 20


def remembered(before: State, action: actions.Action, after: State) -> State:
    """Keeps the way back from an action, if it changed the game and stayed within the round."""
    moment = before.moment(action)
    same_round = (before.play and before.play.id) == (after.play and after.play.id)
    if not same_round or moment == after.moment(action):
        return after
    return replace(after, moments=(*before.moments, moment)[-_MOST_UNDOS:])


def on_undo(state: State, _: actions.Undo) -> Transition:
    moment, latest = state.moments[-1], state.before_ruling
    undone: list[Effect] = [Hush(), Say(Cue.UNDONE, aside=True)]
    if latest and latest.ruling and latest is not moment.before_ruling:
        undone.append(VerdictUndone(state.present, latest.ruling))
    if isinstance(moment.action, actions.Reverse):
        undone.append(FlipTarget())
    state = replace(state, moments=state.moments[:-1], roster=moment.roster)
    back = Transition(state, *undone).then(lambda state: _go_back(state, moment))
    rescored = state.roster.names and back.state.results != state.results and not back.state.open_play
    return Transition(back.state, *back.effects, *[Say(lines.Standings(back.state.scores))] * bool(rescored)).then(
        prompt
    )


def on_overrule(state: State, _: actions.Overrule) -> Transition:
    moment = state.before_ruling
    assert moment and moment.ruling
    ruling = moment.ruling
    return _go_back(state, moment).then(lambda state: rule(state, not ruling.accepted, "overruled", ruling.working))


def _go_back(state: State, moment: Moment) -> Transition:
    left, rescored = state.play, state.results != moment.results
    state = replace(state, play=moment.play, results=moment.results, before_ruling=moment.before_ruling)
    state = state.enter(replace(moment.phase, working=None) if isinstance(moment.phase, Hearing) else moment.phase)
    if left is None or state.play is None:
        return Transition(state)
    corrected = left.round != state.play.round
    if not corrected:
        state = state.with_play(answer=left.answer, hints=left.hints)
    play = state.present
    effects: list[Effect] = [] if play.answer else [Solve(play.id, play.round)]
    if left.over and (rescored or corrected):
        effects.append(RoundReopened(replace(play, over=False)))
    if corrected:
        effects += [RoundCorrected(play), Say(lines.Dealt(play.round))]
    if play.over and state.results and (rescored or corrected):
        effects.append(RoundEnded(play, state.results[-1], state.scores))
    return Transition(state, *effects)


def prompt(state: State) -> Transition:
    """Says where the game stands, after going back to an earlier moment or a saved one."""
    match state.phase:
        case Thinking():
            return think_on(state)
        case Hearing(player=None):
            return Transition(state, Say(Cue.WHO_CALLED))
        case Hearing(player=str(player), number=number, declared=declared):
            return Transition(state, Say(lines.AskForWorking(player, number if declared else None)))
        case Declaring():
            return Transition(state.enter(Declaring("called")), Say(lines.ThinkingEnds("called", state.roster.solo)))
        case Correcting(layout=layout):
            return Transition(state, Say(lines.StillNeeded(layout, state.rules)))
    return between_rounds(state)
