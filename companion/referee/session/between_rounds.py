"""The lesson, the invitation to deal, and the end of a game."""

from companion.game.players import SOMEONE, Handicap
from companion.referee import lines
from companion.referee.effects import GameEnded, Hush, RecallMissed, Say, Transition
from companion.referee.events import Opened
from companion.referee.lines import Cue
from companion.referee.phases import Asleep, Waiting
from companion.referee.session.scores import leaders
from companion.referee.state import State


def on_opened(state: State, opened: Opened) -> Transition:
    practice = [Say(lines.Practising(True, state.options.drill))] * state.options.practice
    return (teach(state) if opened.teach else Transition(state)).add(*practice).then(tell_handicaps).then(invite)


def teach(state: State, _: object = None) -> Transition:
    return Transition(state, Hush(), *(Say(lines.Lesson(state.rules, n)) for n in range(lines.SPOKEN_LESSON_PARTS)))


def tell_handicaps(state: State) -> Transition:
    helped = (player for player in state.roster.playing if player.handicap != Handicap())
    return Transition(state, *(Say(lines.Handicapped(player)) for player in helped))


def invite(state: State) -> Transition:
    recall = [RecallMissed(state.roster.lone_player or SOMEONE)] * state.options.practice
    waiting = Transition(state.enter(Waiting()), *recall)
    if state.deals_itself:
        return waiting.add(*[Say(Cue.HOW_MANY_LARGE)] * state.asks_for_large)
    ready = Cue.DEAL_AGAIN if state.results else lines.Ready(state.rules, state.options.camera)
    return waiting.add(Say(ready, aside=bool(state.results)))


def between_rounds(state: State) -> Transition:
    return end_game(state) if state.last_round_played else invite(state)


def end_game(state: State, goodnight: bool = True) -> Transition:
    winners, standings = leaders(state.standings), state.standings
    said = Say(lines.GameWon(winners, standings) if standings else total_of(state, over=True))
    last_words = [Say(Cue.GOODNIGHT)] * (goodnight and state.options.camera)
    return Transition(state.enter(Asleep()), GameEnded(winners, standings), said, *last_words)


def total_of(state: State, over: bool = False) -> lines.Total:
    return lines.Total(state.total, sum(result.possible for result in state.results), over)
