"""Rounds that the companion deals itself."""

from dataclasses import replace
from random import Random

from companion.referee import actions
from companion.referee.effects import Transition
from companion.referee.round.lifecycle import start_round
from companion.referee.session.between_rounds import end_game
from companion.referee.state import State
from companion.referee.table.layout import typed
from companion.solver import deal_tiles

_UNATTENDED_ROUNDS = 5  # after this many, the room is taken to be empty


def luck(state: State) -> Random:
    """The same seed and the same events always give the same game."""
    return Random(f"{state.options.seed} {state.play.id if state.play else 0}")


def on_large(state: State, large: actions.Large) -> Transition:
    round = deal_tiles(large.count, luck(state), state.options.targets, rules=state.rules)
    return start_round(state, round, typed(round))


def deal_unasked(state: State) -> Transition:
    """In the TV game, a table that does not choose is dealt one or two large tiles."""
    if state.unattended >= _UNATTENDED_ROUNDS and state.options.rounds is None:
        return end_game(state)
    count = luck(state).choice((1, 2)) if state.options.large is None else state.options.large
    return on_large(replace(state, unattended=state.unattended + 1), actions.Large(count))
