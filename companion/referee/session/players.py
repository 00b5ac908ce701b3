"""The game around the rounds: its players, its lesson, its start and its end."""

from dataclasses import replace

from companion.referee import actions, lines
from companion.referee.effects import GameEnded, Hush, Say, Transition
from companion.referee.events import Opened, Recalled
from companion.referee.lines import Cue
from companion.referee.phases import Asleep, Waiting
from companion.referee.refusals import RefusedError
from companion.referee.session.scores import leaders, roster_of, streak
from companion.referee.state import State


def on_opened(state: State, opened: Opened) -> Transition:
    return (teach(state) if opened.teach else Transition(state)).then(invite)


def teach(state: State, _: object = None) -> Transition:
    return Transition(state, Hush(), *(Say(lines.Lesson(state.options.rules, n)) for n in range(lines.LESSON_PARTS)))


def invite(state: State) -> Transition:
    state = state.enter(Waiting())
    if not state.rules.dealt_on_table:
        return Transition(state, Say(Cue.HOW_MANY_LARGE)) if state.options.large is None else Transition(state)
    ready = Cue.DEAL_AGAIN if state.results else lines.Ready(state.rules, state.options.camera)
    return Transition(state, Say(ready, aside=bool(state.results)))


def between_rounds(state: State) -> Transition:
    return end_game(state) if state.last_round_played else invite(state)


def end_game(state: State, goodnight: bool = True) -> Transition:
    winners, standings = leaders(state.scores), state.scores
    last_words = [Say(Cue.GOODNIGHT)] if goodnight and state.options.camera else []
    ended = GameEnded(winners, standings)
    return Transition(state.enter(Asleep()), ended, Say(lines.GameWon(winners, standings)), *last_words)


def identify(state: State, name: str | None) -> tuple[State, str | None]:
    """Who is meant, or None if it cannot be told. Until the players have been named, a new name joins the game."""
    roster = state.roster
    if not (name and name.strip()):
        return state, roster.lone_player
    if roster.fixed and not roster.find(name):
        raise RefusedError("not_playing", roster.names)
    roster = roster.joined(name)
    return replace(state, roster=roster), roster.find(name)


def on_players(state: State, players: actions.Players) -> Transition:
    """A player who stays keeps the spelling under which the points were won."""
    roster = roster_of([state.roster.find(name) or name for name in players.names])
    return Transition(replace(state, roster=roster, bests=None), Say(lines.Welcome(roster.names)))


def on_join(state: State, join: actions.Join) -> Transition:
    roster = state.roster.joined(join.player)
    if roster is state.roster:
        return Transition(state)
    welcome = [] if isinstance(state.phase, Asleep) else [Say(lines.Welcome(roster.names[-1:]), aside=True)]
    return Transition(replace(state, roster=roster, bests=None), *welcome)


def on_scores(state: State, _: actions.Scores) -> Transition:
    standings = Say(lines.Standings(state.scores))
    if state.roster.lone_player is not None and (run := streak(state.results)) > 1:
        return Transition(state, standings, Say(lines.Streak(run, best=False)))
    return Transition(state, standings)


def on_recalled(state: State, recalled: Recalled) -> Transition:
    fresh = state.play and state.play.id == recalled.round_id and state.roster.lone_player is not None
    return Transition(replace(state, bests=recalled.bests) if fresh else state)
