"""Who an action is from, and players who join, are renamed or are given a handicap."""

from dataclasses import replace

from companion.game.players import Handicap, Player, tidy_name
from companion.referee import actions, lines
from companion.referee.effects import Say, Transition
from companion.referee.events import Recalled
from companion.referee.phases import Asleep, Correcting, Hearing, Phase
from companion.referee.refusals import RefusedError
from companion.referee.round_state import RoundState
from companion.referee.session.between_rounds import total_of
from companion.referee.session.scores import streak
from companion.referee.state import State


def identify(state: State, name: str | None) -> tuple[State, str | None]:
    """Who is meant, or None if it cannot be told. Until the players have been named, a new name joins the game."""
    roster = state.roster
    if not (name and name.strip()):
        return state, roster.lone_player
    known = roster.named(name)
    if known and known.left and roster.names:  # a late tap must not bring back a player who was removed
        raise RefusedError("has_left", known.name)
    if roster.fixed and not known:
        raise RefusedError("not_playing", roster.names)
    roster = roster.joined(name)
    return replace(state, roster=roster), roster.find(name)


def player_named(state: State, name: str) -> Player:
    if (player := state.roster.named(name)) is None:
        raise RefusedError("not_playing", state.roster.names) if state.roster.names else RefusedError("no_names")
    return player


def on_join(state: State, join: actions.Join) -> Transition:
    roster = state.roster.joined(join.player)
    if roster is state.roster:
        return Transition(state)
    welcome = Say(lines.Welcome((roster.find(join.player) or "",)), aside=True)
    return Transition(replace(state, roster=roster, bests=None), *[welcome] * (not isinstance(state.phase, Asleep)))


def on_handicap(state: State, given: actions.SetHandicap) -> Transition:
    state, _ = identify(state, given.player)
    player = replace(
        player_named(state, given.player), handicap=Handicap(given.head_start, given.allowance, given.extra_time)
    )
    return Transition(replace(state, roster=state.roster.changed(player)), Say(lines.Handicapped(player)))


def on_rename(state: State, rename: actions.Rename) -> Transition:
    player, new = player_named(state, rename.player), tidy_name(rename.name)
    if (other := state.roster.named(new)) and other.id != player.id:
        if other.played or not other.left:
            raise RefusedError("name_taken", other.name)
        state = replace(
            state, roster=replace(state.roster, players=tuple(one for one in state.roster.players if one != other))
        )
    names = _Renaming({player.name: new})
    kept = state.before_ruling
    state = replace(
        state,
        roster=state.roster.changed(player, name=new),
        results=tuple(
            replace(one, winners=names.all(one.winners), others=tuple((names[who], won) for who, won in one.others))
            for one in state.results
        ),
        phase=names.in_phase(state.phase),
        play=names.in_round(state.play),
        before_ruling=kept and replace(kept, phase=names.in_phase(kept.phase), play=names.in_round(kept.play)),
    )
    return Transition(state, Say(lines.Renamed(player.name, new), aside=True))


class _Renaming(dict[str, str]):
    def __missing__(self, name: str) -> str:
        return name

    def all(self, names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(self[name] for name in names)

    def in_phase(self, phase: Phase) -> Phase:
        if isinstance(phase, Hearing):
            return replace(phase, player=phase.player and self[phase.player], next_callers=self.all(phase.next_callers))
        return replace(phase, before=self.in_phase(phase.before)) if isinstance(phase, Correcting) else phase

    def in_round(self, play: RoundState | None) -> RoundState | None:
        return play and replace(
            play,
            called=self.all(play.called),
            declarations=tuple(replace(one, player=self[one.player]) for one in play.declarations),
            rulings=tuple(replace(one, player=self[one.player]) for one in play.rulings),
            kept=tuple(replace(one, player=self[one.player]) for one in play.kept),
        )


def on_scores(state: State, _: actions.Scores) -> Transition:
    named = state.roster.names and not state.options.practice
    standings = Say(lines.Standings(state.scores) if named else total_of(state))
    if state.roster.lone_player is not None and (run := streak(state.results)) > 1:
        return Transition(state, standings, Say(lines.Streak(run, best=False)))
    return Transition(state, standings)


def on_recalled(state: State, recalled: Recalled) -> Transition:
    fresh = state.play and state.play.id == recalled.round_id and state.roster.lone_player is not None
    return Transition(replace(state, bests=recalled.bests) if fresh else state)
