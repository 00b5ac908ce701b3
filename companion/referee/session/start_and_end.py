"""Ending one game, starting the next, and changing the house rules."""

from dataclasses import replace
from random import Random

from companion.game.house_rules import HouseRules
from companion.game.options import does_not_apply
from companion.game.players import SOMEONE
from companion.game.rules import RuleSet, rules_named
from companion.referee import actions, lines
from companion.referee.effects import GameEnded, GameStarted, Hush, Say, Solve, Transition
from companion.referee.lines import Cue, RefusedError
from companion.referee.round.clock import with_length
from companion.referee.round.lifecycle import cut_short
from companion.referee.round_state import Asleep, Correcting, Thinking
from companion.referee.session.between_rounds import (
    between_rounds,
    credit,
    end_game,
    invite,
    practising,
    tell_handicaps,
)
from companion.referee.session.scores import leaders
from companion.referee.state import Options, State

_LAST_LOOK = 20
_BEDTIME = 3 * 3600
GAME_ID_BITS = 48
# These would contradict the next game, if they stayed on the screens.
_OF_ONE_GAME = lines.GameWon | lines.Total | lines.ClockSet | lines.TimeAdded | lines.FirstTo | lines.Practising


def on_game_over(state: State, _: object = None, goodnight: bool = True) -> Transition:
    return Transition(state, Hush()).then(cut_short).then(end_game, goodnight)


def on_new_game(state: State, new: actions.NewGame) -> Transition:
    options = _for_game(state.options, new.rules)
    practice = options.practice if new.practice is None else new.practice
    return _new_game(state, options.practising(practice, options.drill), state.practiser)


def _for_game(options: Options, name: str | None) -> Options:
    """Each game keeps its own house rules and length. Prepared rounds have no say in them."""
    if (game := rules_named(name or options.game.name)).name == options.game.name:
        return options
    house = options.house.for_another_game(options.other_games.get(game.name, HouseRules()))
    kept = options.other_games if options.deals else {**options.other_games, options.game.name: options.house}
    return replace(options, game=game, house=house, other_games=kept, deals=())


def on_practise(state: State, practise: actions.Practise) -> Transition:
    """To name who is practising leaves the drill as it is."""
    drill = practise.drill or (state.options.drill if practise.player and not practise.rules else None)
    options = _for_game(state.options, practise.rules).practising(practise.on, drill)
    if practise.on and options.drill != drill:
        raise RefusedError("no_such_drill")
    sender = practise.sender and practise.sender.player
    name = practise.player or (state.name(sender) if sender in state.roster.ids else None)
    if (options.practice, options.game) == (state.options.practice, state.options.game) and not state.asleep:
        return credit(replace(state, options=options), name).then(
            lambda state: Transition(state, Say(practising(state)))
        )
    state, player = state.identify(name if practise.on else None)
    return _new_game(state, options, player if name and player else SOMEONE)


def _new_game(state: State, options: Options, practiser: str) -> Transition:
    played = state.begun and not state.asleep
    ended = on_game_over(state, goodnight=False) if played else Transition(state, Hush())
    started = ended.then(_afresh).changed(options=options, practiser=practiser)
    told = practising(started.state) if options.practice or state.options.practice else Cue.NEW_GAME
    return started.say(told).then(tell_handicaps).then(invite)


def wake(state: State, _: object = None) -> Transition:
    return _new_game(state, state.options, state.practiser)


def _afresh(ended: State) -> Transition:
    roster = replace(ended.roster, players=tuple(replace(player, played=False) for player in ended.roster.playing))
    state = replace(ended, game_id=Random(ended.game_id).getrandbits(GAME_ID_BITS), roster=roster, results=())
    state = replace(state, moves=(), before_ruling=None, unattended=0, prepared=0, bests=None, missed=(), offered=None)
    changes = tuple(one for one in state.changes if not isinstance(one.line, _OF_ONE_GAME) and one.line != Cue.NEW_GAME)
    return Transition(_without_photo(replace(state, changes=changes)), GameStarted(ended.enter(Asleep())))


def _without_photo(state: State) -> State:
    return state.with_table(remarks=(), photo=None, sight=None if state.table.photo else state.table.sight)


def await_deal(state: State) -> Transition:
    if state.last_round_played:
        return end_game(state) if state.idle >= _LAST_LOOK else Transition(state)
    if state.results and state.idle >= _BEDTIME:  # without a word, so that tomorrow's first deal starts a new game
        return Transition(state, GameEnded(leaders(state.standings), state.standings)).then(_afresh)
    return Transition(state)


def on_length(state: State, action: actions.Length | actions.NoClock) -> Transition:
    length = HouseRules(seconds=action.seconds) if isinstance(action, actions.Length) else HouseRules(clock=False)
    return _set_length(replace(state, options=replace(state.options, house=state.options.house.updated(length))))


def _set_length(state: State) -> Transition:
    length = state.options.length
    running = state.open_play and isinstance(state.phase, Thinking)
    return Transition(with_length(state, length) if running else state, Say(lines.ClockSet(length), aside=True))


def on_house_rules(state: State, asked: HouseRules) -> Transition:
    """They hold for an open round too. If its cards no longer make a deal, it ends as it stands."""
    before, unused = state.options, asked.unused_by(state.rules)
    given = {name: value for name, value in asked.given.items() if name not in unused}
    if unused and not given:
        raise RefusedError(lines.Verbatim(does_not_apply("That house rule", state.rules.title)))
    options = replace(before, house=before.house.updated(HouseRules(**given)))
    changed = {name for name, value in options.house.given.items() if value != getattr(before.house, name)}
    done = _use_rules(state, options, HouseRules(**given).applied_to(state.rules))
    if options.length != before.length:
        done = done.then(_set_length)
    if "first_to" in changed:
        done = done.add(Say(lines.FirstTo(options.house.first_to or 0), aside=True))
    if changed - {"seconds", "clock", "first_to"}:
        done = done.add(Say(Cue.RULES_CHANGED, aside=True))
    return done.then(between_rounds) if options.rules.shape != before.rules.shape and not state.asleep else done


def _use_rules(state: State, options: Options, rules: RuleSet) -> Transition:
    play = state.open_play
    if rules.shape != state.rules.shape:
        if options.deals or isinstance(state.phase, Correcting):
            raise RefusedError("fixed_deals" if options.deals else "correcting")
        return cut_short(_without_photo(state)).changed(options=options).add(Hush())
    state = replace(state, options=options)
    if play is None or play.round.rules == rules:
        return Transition(state)
    if rules.operations != play.round.rules.operations and play.kept:
        raise RefusedError("round_open")
    state = replace(state.with_play(round=replace(play.round, rules=rules), answer=None), before_ruling=None)
    return Transition(state, Solve(play.id, state.present.round))
