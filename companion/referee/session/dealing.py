"""Rounds that the companion deals itself: at random, to order, from a prepared file, or again after a miss."""

from dataclasses import replace
from random import Random

from companion.game.errors import BadInputError
from companion.game.house_rules import HouseRules
from companion.referee import actions, lines
from companion.referee.effects import Say, Transition
from companion.referee.events import MissedRounds
from companion.referee.lines import Cue
from companion.referee.round.lifecycle import start_round
from companion.referee.session.between_rounds import end_game
from companion.referee.state import State
from companion.referee.table.layout import typed
from companion.solver import DealtRound, Difficulty, deal

_UNATTENDED_ROUNDS = 5  # after this many, the room is taken to be empty


def seeded_random(state: State) -> Random:
    """The same seed and the same events always give the same game."""
    return Random(f"{state.options.seed} {state.last_round_id}")


def on_large(state: State, large: actions.Large) -> Transition:
    return _shuffle_and_deal(state, large.count, state.options.difficulty)


def on_deal_for_me(state: State, asked: actions.DealForMe) -> Transition:
    """In the TV game, a table that does not choose is dealt one or two large tiles."""
    options = state.options
    if options.deals:
        return _deal_prepared(state, options.deals[state.prepared])
    if missed := [round for round in state.missed if round.rules.shape == state.rules.shape and not asked.difficulty]:
        again = _start(replace(state, missed=()), DealtRound(replace(missed[0], rules=state.rules), ()))
        return again.add(Say(Cue.MISSED_BEFORE, aside=True))
    large = seeded_random(state).choice((1, 2)) if options.large is None else options.large
    return _shuffle_and_deal(state, large, asked.difficulty or options.difficulty)


def _deal_prepared(state: State, prepared: DealtRound) -> Transition:
    """Any operations of its own hold for it alone, and the table is told of them."""
    rules = HouseRules.that_make(prepared.round.rules, state.options.game).applied_to(state.rules)
    told = [lines.AllowedOperations(rules, this_round_only=True)] if rules.operations != state.rules.operations else []
    dealt = prepared._replace(round=replace(prepared.round, rules=rules))
    return _start(replace(state, prepared=state.prepared + 1), dealt).say(*told)


def _shuffle_and_deal(state: State, large: int, difficulty: Difficulty | None) -> Transition:
    rules, targets, drill = state.rules, state.options.targets, state.options.drill
    try:
        return _start(
            state, deal(rules, seeded_random(state), large=large, targets=targets, difficulty=difficulty, drill=drill)
        )
    except BadInputError:
        dealt = _start(state, deal(rules, seeded_random(state), large=large, targets=targets))
        return dealt.add(Say(Cue.NOT_AS_ASKED, aside=True))


def _start(state: State, dealt: DealtRound) -> Transition:
    return start_round(state, dealt.round, typed(dealt.round, dealt.target_cards))


def deal_unasked(state: State) -> Transition:
    if state.unattended >= _UNATTENDED_ROUNDS and state.rounds is None:
        return end_game(state)
    return on_deal_for_me(replace(state, unattended=state.unattended + 1), actions.DealForMe())


def on_missed_rounds(state: State, missed: MissedRounds) -> Transition:
    return Transition(replace(state, missed=missed.rounds))
