"""How a round begins and how it ends."""

import math
from collections import Counter
from dataclasses import replace

from companion.game.round import Round
from companion.referee import lines
from companion.referee.effects import (
    AnswerKnown,
    Effect,
    Hush,
    Recall,
    RoundCorrected,
    RoundEnded,
    RoundReopened,
    RoundStarted,
    Say,
    Solve,
    Transition,
)
from companion.referee.lines import Cue, Line
from companion.referee.phases import Thinking
from companion.referee.round.answers import explain
from companion.referee.round_state import Clock, RoundState
from companion.referee.session.players import between_rounds
from companion.referee.session.scores import Result, streak
from companion.referee.state import State
from companion.referee.table.layout import Layout, faces_of
from companion.working.round_text import pack_warning


def start_round(state: State, round: Round, layout: Layout, naming: Line | None = None) -> Transition:
    """The next round starts at once. One that is still open ends unscored, and its answer stays available."""
    if state.open_play and len(state.results) + 1 == state.options.rounds:
        return Transition(state, Hush()).then(conclude)
    closed = close(state) if state.open_play else Transition(state)
    return closed.then(lambda state: _begin(state, round, layout, naming))


def _begin(state: State, round: Round, layout: Layout, naming: Line | None) -> Transition:
    play = RoundState(
        state.play.id + 1 if state.play else 1, len(state.results) + 1, round, layout, Clock(state.options.length)
    )
    state = replace(state, play=play, earlier=state.play, moments=(), before_ruling=None, bests=None)
    player = state.roster.lone_player
    recall = [] if player is None else [Recall(play.id, player)]
    said = [naming or lines.Dealt(round), *_oddities(play)]
    return Transition(state, RoundStarted(play), *recall).then(lambda state: _announce(state, *said))


def correct_round(state: State, round: Round, layout: Layout) -> Transition:
    """The same round starts afresh with the right cards, even if it was over."""
    old = state.present
    play = RoundState(old.id, old.number, round, layout, Clock(state.options.length))
    results = tuple(result for result in state.results if result.round_id != play.id)
    reports = [RoundReopened(play)] * old.over + [RoundCorrected(play)]
    corrected = Transition(replace(state, play=play, results=results, before_ruling=None), *reports)
    return corrected.then(lambda state: _announce(state, Cue.CORRECTED, lines.Dealt(round)))


def _announce(state: State, *said: Line) -> Transition:
    play, sight = state.present, state.table.sight
    known = faces_of(sight.cards) if sight else state.table.known
    state = state.with_table(known=known, cleared=False, remarks=(), backs_at_offer=None).enter(Thinking())
    starts = Say(lines.ClockStarts(play.clock.length), aside=True)
    return Transition(state, Hush(), Solve(play.id, play.round), *map(Say, said), starts)


def _oddities(play: RoundState) -> list[Line]:
    faces = Counter(slot.seen_as for slot in play.layout.slots if slot.seen_as[1])
    if doubled := [face for face, count in faces.items() if count > 1]:
        return [lines.Doubled(doubled[0])]
    return [lines.Verbatim(warning)] if (warning := pack_warning(play.round)) else []


def seconds_left(state: State) -> int | None:
    clock = state.present.clock
    return None if clock.length is None else math.ceil(clock.left(state.now) - 1e-6)


def think_on(state: State) -> Transition:
    return Transition(state.enter(Thinking()), Say(lines.ClockGoesOn(seconds_left(state))))


def close(state: State, result: Result | None = None) -> Transition:
    """Ends the round without a word."""
    state = state.clock_stopped().with_play(over=True)
    play, result = state.present, result or Result(state.present.id)
    answer = [AnswerKnown(play, play.answer)] if play.answer else []
    state = replace(state, results=(*state.results, result))
    return Transition(state, *answer, RoundEnded(play, result, state.scores))


def conclude(state: State, result: Result | None = None) -> Transition:
    """Ends the round, names its winners, and explains the answer unless a player has reached the target."""
    closed = close(state, result).then(lambda state: Transition(state, *_congratulations(state)))
    return closed.then(between_rounds if result and result.exact else explain)


def _congratulations(state: State) -> list[Effect]:
    result = state.results[-1]
    if not result.winners:
        return [Say(Cue.NOBODY_SCORES)] if state.present.declarations else []
    said: list[Line] = [lines.Won(result, state.present.round.rules)]
    if len(state.roster.names) > 1 and not state.last_round_played:
        said.append(lines.Standings(state.scores))
    if (bests := state.bests) is not None:
        if (run := streak(state.results)) > 1:
            said.append(lines.Streak(run, best=run > bests.streak))
        if result.seconds and result.seconds < bests.seconds:
            said.append(lines.Fastest(math.ceil(result.seconds)))
    return [Say(line) for line in said]
