"""The lesson, the invitation to deal, who is practising, and the end of a game."""

from dataclasses import replace

from companion.game.players import Handicap
from companion.referee import lines
from companion.referee.effects import GameEnded, Hush, RecallMissed, Say, Transition
from companion.referee.events import Opened
from companion.referee.lines import Cue
from companion.referee.round_state import Asleep, Waiting
from companion.referee.session.scores import leaders
from companion.referee.state import State


def on_opened(state: State, opened: Opened) -> Transition:
    if state.offered:
        return Transition(state, Say(offer_of(state.offered)))
    taught = teach(state) if opened.teach else Transition(state)
    return (taught.say(practising(state)) if state.options.practice else taught).then(tell_handicaps).then(invite)


def offer_of(unfinished: State) -> lines.OfferToResume:
    return lines.OfferToResume(unfinished.rules, unfinished.scores)


def practising(state: State) -> lines.Practising:
    return lines.Practising(state.options.practice, state.options.drill, state.name(state.practiser))


def asks_who_practises(state: State) -> bool:
    return state.options.practice and not (state.lone_player or state.results) and bool(state.roster.ids)


def credit(state: State, name: str | None) -> Transition:
    """In practice, whoever gives a name is the one who is practising."""
    named, player = state.identify(name) if state.options.practice else (state, None)
    if not player or player == state.lone_player:
        return Transition(named)
    named = replace(named, practiser=player, bests=None)
    return Transition(named.with_play(practiser=player) if named.open_play else named, RecallMissed(named.name(player)))


def teach(state: State, _: object = None) -> Transition:
    return Transition(state, Hush(), *(Say(lines.Lesson(state.rules, n)) for n in range(lines.SPOKEN_LESSON_PARTS)))


def tell_handicaps(state: State) -> Transition:
    helped = (player for player in state.roster.playing if player.handicap != Handicap())
    return Transition(state, *(Say(lines.Handicapped(player)) for player in helped))


def invite(state: State) -> Transition:
    waiting = Transition(state.enter(Waiting()))
    if state.options.practice:
        waiting = waiting.add(RecallMissed(state.name(state.lone_player)))
    if asks_who_practises(state):
        return waiting.say(Cue.WHO_PRACTISES)
    if state.deals_itself:
        return waiting.say(Cue.HOW_MANY_LARGE) if state.asks_for_large else waiting
    ready = Cue.DEAL_AGAIN if state.results else lines.Ready(state.rules, state.options.camera)
    return waiting.add(Say(ready, aside=bool(state.results)))


def between_rounds(state: State) -> Transition:
    return end_game(state) if state.last_round_played else invite(state)


def end_game(state: State, goodnight: bool = True) -> Transition:
    winners, standings = leaders(state.standings), state.standings
    said = Say(lines.GameWon(winners, standings) if standings else total_of(state, over=True))
    last_words = [Say(Cue.GOODNIGHT)] if goodnight and state.options.camera else []
    return Transition(state.enter(Asleep()), GameEnded(winners, standings), said, *last_words)


def total_of(state: State, over: bool = False) -> lines.Total:
    return lines.Total(state.total, sum(result.possible for result in state.results), over)
