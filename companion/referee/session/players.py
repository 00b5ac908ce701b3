"""Players who join, leave, are renamed or are given a handicap. One who leaves keeps the points already won."""

from dataclasses import replace

from companion.game.players import SOMEONE, Handicap, Roster, tidy_name
from companion.referee import actions, lines
from companion.referee.effects import Hush, Say, Transition
from companion.referee.events import PhonesChanged, Recalled
from companion.referee.lines import RefusedError
from companion.referee.round.calls import after_hearing
from companion.referee.round.declarations import close_if_complete
from companion.referee.round_state import Correcting, Declaring, Hearing
from companion.referee.session.between_rounds import total_of
from companion.referee.session.scores import streak
from companion.referee.state import State


def on_join(state: State, join: actions.Join) -> Transition:
    roster = state.roster.joined(join.player)
    if roster is state.roster:
        return Transition(state)
    state = replace(state, roster=roster, bests=None)
    welcome = Say(lines.Welcome((state.player_named(join.player).name,)), aside=True)
    return Transition(state) if state.asleep else Transition(state, welcome)


def on_handicap(state: State, given: actions.SetHandicap) -> Transition:
    state, _ = state.identify(given.player)
    handicap = Handicap(given.head_start, given.allowance, given.extra_time)
    player = replace(state.player_named(given.player), handicap=handicap)
    return Transition(replace(state, roster=state.roster.changed(player)), Say(lines.Handicapped(player)))


def on_rename(state: State, rename: actions.Rename) -> Transition:
    player, new = state.player_named(rename.player), tidy_name(rename.name)
    if (other := state.roster.named(new)) and other.id != player.id and (other.played or not other.left):
        raise RefusedError("name_taken", other.name)
    state = replace(state, roster=state.roster.changed(player, name=new))
    return Transition(state, Say(lines.Renamed(player.name, new), aside=True))


def on_players(state: State, players: actions.Players) -> Transition:
    roster = state.roster.with_only(players.names)
    return _seat(state, roster, lines.Welcome(roster.names))


def on_leave(state: State, leave: actions.Leave) -> Transition:
    if (player := state.player_named(leave.player)).left:
        raise RefusedError("has_left", player.name)
    return _seat(state, state.roster.changed(player, left=True), lines.Left(player.name))


def _seat(state: State, roster: Roster, line: lines.Line) -> Transition:
    state = without_leavers(replace(state, roster=roster, bests=None))
    state = state if _stays(state, state.practiser) else replace(state, practiser=SOMEONE)
    play, phase = state.play, state.phase
    if isinstance(phase, Correcting) and isinstance(phase.before, Hearing) and not _stays(state, phase.before.player):
        raise RefusedError("correcting")
    if play and play.ruling and not _stays(state, play.ruling.player):
        state = replace(state, before_ruling=None)
    if isinstance(phase, Hearing) and not _stays(state, phase.player):
        return Transition(state, Hush(), Say(line)).then(after_hearing, phase)
    seated = Transition(state, Say(line))
    return seated.then(close_if_complete) if isinstance(phase, Declaring) else seated


def _stays(state: State, player: str | None) -> bool:
    return not player or player in state.roster.ids


def without_leavers(state: State) -> State:
    if (play := state.open_play) is None:
        return state
    phase = state.phase
    hearing = phase.before if isinstance(phase, Correcting) else phase
    if isinstance(hearing, Hearing):
        hearing = replace(hearing, next_callers=tuple(one for one in hearing.next_callers if _stays(state, one)))
        state = replace(state, phase=replace(phase, before=hearing) if isinstance(phase, Correcting) else hearing)
    return state.with_play(
        declarations=tuple(claim for claim in play.declarations if _stays(state, claim.player)),
        kept=tuple(ruling for ruling in play.kept if _stays(state, ruling.player)),
    )


def on_phones_changed(state: State, phones: PhonesChanged) -> Transition:
    return Transition(replace(state, phones_on=phones.on, on_phones=phones.players))


def on_scores(state: State, _: actions.Scores) -> Transition:
    named = state.roster.ids and not state.options.practice
    standings = Say(lines.Standings(state.scores) if named else total_of(state))
    if state.lone_player is not None and (run := streak(state.results)) > 1:
        return Transition(state, standings, Say(lines.Streak(run, best=False)))
    return Transition(state, standings)


def on_recalled(state: State, recalled: Recalled) -> Transition:
    fresh = state.play and state.play.id == recalled.round_id and state.lone_player is not None
    return Transition(replace(state, bests=recalled.bests) if fresh else state)
