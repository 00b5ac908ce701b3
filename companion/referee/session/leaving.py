"""Players who leave. They keep the points that they have won, and their open claims are dropped."""

from dataclasses import replace

from companion.game.players import Roster
from companion.referee import actions, lines
from companion.referee.effects import Hush, Say, Transition
from companion.referee.phases import Correcting, Declaring, Hearing
from companion.referee.refusals import RefusedError
from companion.referee.round.calls import after_hearing
from companion.referee.round.declarations import close_if_complete
from companion.referee.session.players import player_named
from companion.referee.state import State


def on_players(state: State, players: actions.Players) -> Transition:
    roster = state.roster.with_only(players.names)
    return _seat(state, roster, lines.Welcome(roster.names))


def on_leave(state: State, leave: actions.Leave) -> Transition:
    if (player := player_named(state, leave.player)).left:
        raise RefusedError("has_left", player.name)
    return _seat(state, state.roster.changed(player, left=True), lines.Left(player.name))


def _seat(state: State, roster: Roster, line: lines.Line) -> Transition:
    state = without_leavers(replace(state, roster=roster, bests=None))
    play, phase = state.play, state.phase
    if isinstance(phase, Correcting) and isinstance(phase.before, Hearing) and not _stays(state, phase.before.player):
        raise RefusedError("correcting")
    if play and play.ruling and not _stays(state, play.ruling.player):
        state = replace(state, before_ruling=None)
    if isinstance(phase, Hearing) and not _stays(state, phase.player):
        return Transition(state, Hush(), Say(line)).then(after_hearing, phase)
    seated = Transition(state, Say(line))
    return seated.then(close_if_complete) if isinstance(phase, Declaring) else seated


def _stays(state: State, name: str | None) -> bool:
    return not name or name in state.roster.names


def without_leavers(state: State) -> State:
    if (play := state.open_play) is None:
        return state
    phase = state.phase
    hearing = phase.before if isinstance(phase, Correcting) else phase
    if isinstance(hearing, Hearing):
        hearing = replace(hearing, next_callers=tuple(name for name in hearing.next_callers if _stays(state, name)))
        state = replace(state, phase=replace(phase, before=hearing) if isinstance(phase, Correcting) else hearing)
    return state.with_play(
        declarations=tuple(claim for claim in play.declarations if _stays(state, claim.player)),
        kept=tuple(ruling for ruling in play.kept if _stays(state, ruling.player)),
    )
