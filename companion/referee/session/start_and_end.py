"""Ending one game, starting the next, and dealing the TV game's rounds."""

from dataclasses import replace
from random import Random

from companion.game.rules import rules_named
from companion.referee import actions
from companion.referee.effects import GameEnded, GameStarted, Hush, Say, Transition
from companion.referee.lines import Cue
from companion.referee.phases import Asleep
from companion.referee.round.lifecycle import close, start_round
from companion.referee.session.players import end_game, invite
from companion.referee.session.scores import leaders
from companion.referee.state import State
from companion.referee.table.layout import typed
from companion.solver import deal_tiles

CHOOSING_TIME = 20
BREATHER = 4
_LAST_LOOK = 20
_BEDTIME = 3 * 3600
_UNATTENDED_ROUNDS = 5  # after this many, the room is taken to be empty


def on_game_over(state: State, _: object = None, goodnight: bool = True) -> Transition:
    closed = close(state) if state.open_play else Transition(state)
    return Transition(state, Hush()).then(lambda _: closed).then(lambda state: end_game(state, goodnight))


def on_new_game(state: State, new: actions.NewGame) -> Transition:
    options = state.options
    if (
        new.rules
        and (rules := rules_named(new.rules, strict_powers=state.rules.strict_powers)).name != state.rules.name
    ):
        options = replace(options, rules=rules, seconds=None, clock=True)
    played = (state.results or state.open_play) and not isinstance(state.phase, Asleep)
    ended = on_game_over(state, goodnight=False) if played else Transition(state, Hush())
    return ended.then(lambda state: wake(replace(state, options=options)))


def wake(state: State, _: object = None) -> Transition:
    return Transition(_afresh(state), GameStarted(), Say(Cue.NEW_GAME)).then(invite)


def _afresh(state: State) -> State:
    return replace(state, results=(), moments=(), before_ruling=None, unattended=0, bests=None).with_table(remarks=())


def await_deal(state: State) -> Transition:
    if state.last_round_played:
        return end_game(state) if state.idle >= _LAST_LOOK else Transition(state)
    if not state.rules.dealt_on_table:
        return _deal_unasked(state)
    if state.results and state.idle >= _BEDTIME:  # without a word, so that tomorrow's first deal starts a new game
        return Transition(_afresh(state), GameEnded(leaders(state.scores), state.scores), GameStarted())
    return Transition(state)


def luck(state: State) -> Random:
    """The same seed and the same events always give the same game."""
    return Random(f"{state.options.seed} {state.play.id if state.play else 0}")


def on_large(state: State, large: actions.Large) -> Transition:
    round = deal_tiles(large.count, luck(state), state.options.targets, rules=state.rules)
    return start_round(state, round, typed(round))


def _deal_unasked(state: State) -> Transition:
    """In the TV game, a table that does not choose is dealt one or two large tiles."""
    large = state.options.large
    if state.idle < (CHOOSING_TIME if large is None else BREATHER):
        return Transition(state)
    if state.unattended >= _UNATTENDED_ROUNDS and state.options.rounds is None:
        return end_game(state)
    count = luck(state).choice((1, 2)) if large is None else large
    return on_large(replace(state, unattended=state.unattended + 1), actions.Large(count))
