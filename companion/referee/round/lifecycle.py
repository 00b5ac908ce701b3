"""How a round begins and how it ends."""

import math
from collections import Counter
from dataclasses import replace

from companion.game.round import Round
from companion.referee import effects, lines
from companion.referee.effects import Effect, Hush, Say, Transition
from companion.referee.lines import Cue, Line
from companion.referee.round.answers import explain
from companion.referee.round.scoring import result_of, settle_kept
from companion.referee.round_state import Clock, Declaring, RoundState, Thinking
from companion.referee.session.between_rounds import between_rounds
from companion.referee.session.scores import Result, is_comeback, streak
from companion.referee.state import State
from companion.referee.table.layout import Layout, faces_of
from companion.working.round_text import pack_warning


def start_round(state: State, round: Round, layout: Layout) -> Transition:
    """The next round starts at once. One that is still open ends as it stands, and its answer stays available."""
    ended = cut_short(state)
    if state.open_play and ended.state.last_round_played:
        return Transition(state, Hush()).then(conclude)
    return ended.then(_begin, round, layout)


def _begin(state: State, round: Round, layout: Layout) -> Transition:
    player = state.lone_player
    play = RoundState(
        state.last_round_id + 1,
        len(state.results) + 1,
        round,
        layout,
        Clock(state.options.length),
        state.game_id,
        practiser=player if state.options.practice else None,
        from_photo=state.table.photo is not None,
        contested=len(state.roster.ids) > 1,
    )
    # A game that has only just begun can still be undone after the companion has dealt unasked.
    moves = state.moves if state.unattended and not state.results else ()
    state = replace(state, play=play, earlier=state.play, last_round_id=play.id, offered=None, moves=moves)
    state = replace(state, before_ruling=None, bests=None, held_until=0.0, changes=state.fresh_changes)
    recall = [] if player is None else [effects.Recall(play.id, state.name(player))]
    return Transition(state, effects.RoundStarted(play), *recall).then(_announce, lines.Dealt(round), *_oddities(play))


def correct_round(state: State, round: Round, layout: Layout) -> Transition:
    """The same round starts afresh with the right cards, even if it was over."""
    old, clock = state.present, Clock(state.options.length)
    play = RoundState(old.id, old.number, round, layout, clock, old.game_id, old.practiser)
    play = replace(play, from_photo=old.from_photo, contested=old.contested)
    reopened = [effects.RoundReopened(play)] if old.over else []
    state = replace(state, play=play, results=state.results[: play.number - 1], before_ruling=None)
    return Transition(state, *reopened, effects.RoundCorrected(play)).then(_announce, Cue.CORRECTED, lines.Dealt(round))


def _announce(state: State, *said: Line) -> Transition:
    play, table = state.present, state.table
    known = faces_of(table.sight.cards) if table.sight else table.known
    photo = table.photo and "dealt"
    state = state.with_table(known=known, cleared=False, remarks=(), backs_at_offer=None, photo=photo).enter(Thinking())
    starts = Say(lines.ClockStarts(play.clock.length), aside=True)
    return Transition(state, Hush(), effects.Solve(play.id, play.round), *map(Say, said), starts)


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


def cut_short(state: State) -> Transition:
    """Ends any open round without a word. What has already been proved still scores."""
    if not state.open_play:
        return Transition(state)
    return settle_kept(state.clock_stopped()).unspoken().then(lambda state: _close(state, result_of(state)))


def on_skip(state: State, _: object) -> Transition:
    return Transition(state, Hush(), Say(Cue.SKIPPED)).then(cut_short).then(_name_any_winner).then(between_rounds)


def _name_any_winner(state: State) -> Transition:
    return Transition(state, *_congratulations(state) if state.results[-1].winners else ())


def _close(state: State, result: Result, played: bool = False) -> Transition:
    play, played = replace(state.present, over=True), played or bool(result.winners)
    if state.options.practice and played and play.answer and not state.unattended:  # an empty room misses nothing
        result = replace(result, possible=state.rules.points(play.answer.distance))
    state = replace(state, play=play, results=(*state.results, result), changes=state.fresh_changes)
    for player in state.roster.playing if played else ():
        state = replace(state, roster=state.roster.changed(player, played=True))
    answer = [effects.AnswerKnown(play, play.answer)] if play.answer else []
    return Transition(state, *answer, effects.RoundEnded(play, result.rekeyed(state.name), state.standings))


def conclude(state: State, result: Result | None = None) -> Transition:
    """Ends the round, names its winners, and explains the answer unless a player has found it."""
    given_up = isinstance(state.phase, Declaring) and state.phase.ending == "given_up"
    settled = Transition(state.clock_stopped()) if result else settle_kept(state.clock_stopped())
    result = result or result_of(settled.state)
    closed = settled.then(_close, result, True).then(lambda state: Transition(state, *_congratulations(state)))
    ruling = closed.state.present.ruling
    if result.exact and not (ruling and ruling.helped_by == "allowance"):
        return closed.then(between_rounds)
    if state.options.house.hold_answer and not given_up:
        return closed.add(Say(Cue.ANSWER_HELD, aside=True)).then(between_rounds)
    return closed.then(explain)


def _praise(state: State) -> lines.Praise:
    result = state.results[-1]
    for player in result.winners if len(state.roster.ids) > 1 and not state.options.practice else ():
        if is_comeback(state.results, player, state.rules.points(0)):
            return lines.Praise("comeback", state.name(player), state.variant)
        if not any(player in earlier.winners for earlier in state.results[:-1]):
            return lines.Praise("first_win", state.name(player), state.variant)
    return lines.Praise("exact" if result.exact else "close", "", state.variant)


def _congratulations(state: State) -> list[Effect]:
    result = state.results[-1]
    if not result.winners:
        return [Say(Cue.NOBODY_SCORES)] if state.present.declarations else []
    said: list[Line] = [lines.Won(result.rekeyed(state.name), state.rules), _praise(state)]
    if len(state.roster.ids) > 1 and not state.options.practice and not state.last_round_played:
        said.append(lines.Standings(state.scores))
    if (bests := state.bests) is not None:
        if (run := streak(state.results)) > 1:
            said.append(lines.Streak(run, best=run > bests.streak))
        if result.seconds and result.seconds < bests.seconds:
            said.append(lines.Fastest(math.ceil(result.seconds)))
    return [Say(line) for line in said]
