"""Ending one game, starting the next, and changing the house rules."""

from dataclasses import replace

from companion.game.house_rules import HouseRules
from companion.game.rules import rules_named
from companion.referee import actions, lines
from companion.referee.effects import GameEnded, GameStarted, Hush, Say, Solve, Transition
from companion.referee.lines import Cue
from companion.referee.phases import Asleep, Correcting
from companion.referee.refusals import RefusedError
from companion.referee.round.lifecycle import cut_short
from companion.referee.session.between_rounds import between_rounds, end_game, invite, tell_handicaps
from companion.referee.session.scores import leaders
from companion.referee.state import Options, State

_LAST_LOOK = 20
_BEDTIME = 3 * 3600


def on_game_over(state: State, _: object = None, goodnight: bool = True) -> Transition:
    return Transition(state, Hush()).then(cut_short).then(end_game, goodnight)


def on_new_game(state: State, new: actions.NewGame) -> Transition:
    options, rules = state.options, rules_named(new.rules or state.rules.name, strict_powers=state.rules.strict_powers)
    if rules.name != state.rules.name:
        options = replace(
            options, rules=rules, seconds=None, clock=True, deals=(), rounds=None if options.deals else options.rounds
        )
    return _new_game(state, options.practising(options.practice, options.drill))


def on_practise(state: State, practise: actions.Practise) -> Transition:
    options = state.options.practising(practise.on, practise.drill)
    if practise.on and options.drill != practise.drill:
        raise RefusedError("no_such_drill")
    if options.practice == state.options.practice and not isinstance(state.phase, Asleep):
        return Transition(
            replace(state, options=options), Say(lines.Practising(options.practice, options.drill), aside=True)
        )
    return _new_game(state, options).add(Say(lines.Practising(options.practice, options.drill), aside=True))


def _new_game(state: State, options: Options) -> Transition:
    played = (state.results or state.open_play) and not isinstance(state.phase, Asleep)
    ended = on_game_over(state, goodnight=False) if played else Transition(state, Hush())
    return ended.changed(options=options).then(wake)


def wake(state: State, _: object = None) -> Transition:
    return Transition(_afresh(state), GameStarted(), Say(Cue.NEW_GAME)).then(tell_handicaps).then(invite)


def _afresh(state: State) -> State:
    roster = replace(state.roster, players=tuple(replace(player, played=False) for player in state.roster.playing))
    state = replace(state, roster=roster, results=(), moves=(), before_ruling=None, unattended=0, bests=None, missed=())
    return state.with_table(remarks=(), photo=None, sight=None if state.table.photo else state.table.sight)


def await_deal(state: State) -> Transition:
    if state.last_round_played:
        return end_game(state) if state.idle >= _LAST_LOOK else Transition(state)
    if state.results and state.idle >= _BEDTIME:  # without a word, so that tomorrow's first deal starts a new game
        return Transition(_afresh(state), GameEnded(leaders(state.standings), state.standings), GameStarted())
    return Transition(state)


def on_house_rules(state: State, house: actions.SetHouseRules) -> Transition:
    """They hold for an open round too. If its cards no longer make a deal, it ends as it stands."""
    rules = HouseRules.among(house).applied_to(state.rules)
    given = {name: getattr(house, name) for name in ("working_seconds", "hold_answer")}
    options = replace(state.options, rules=rules, **{name: one for name, one in given.items() if one is not None})
    if house.difficulty:
        options = replace(options, difficulty=None if house.difficulty == "any" else house.difficulty)
    if options == state.options:
        return Transition(state)
    said = Say(Cue.RULES_CHANGED, aside=True)
    if rules.shape != state.rules.shape:
        if options.deals or isinstance(state.phase, Correcting):
            raise RefusedError("fixed_deals" if options.deals else "correcting")
        ended = cut_short(state).changed(options=options).add(Hush(), said)
        return ended if isinstance(state.phase, Asleep) else ended.then(between_rounds)
    state, play = replace(state, options=options), state.open_play
    if play is None or play.round.rules == rules:
        return Transition(state, said)
    if rules.operations != play.round.rules.operations and play.kept:
        raise RefusedError("round_open")
    state = replace(state.with_play(round=replace(play.round, rules=rules), answer=None), before_ruling=None)
    return Transition(state, said, Solve(play.id, state.present.round))
