"""The one view of the game, for the terminal and the page. While a round is open it holds nothing of the answer."""

import math
from collections.abc import Callable, Iterable
from dataclasses import asdict
from typing import Any, Literal

import msgspec

from companion.game.cards import values_of
from companion.game.players import Player
from companion.game.sight import Corners, SeenCard
from companion.game.steps import json_number
from companion.referee import lines
from companion.referee.action_json import ACTIONS
from companion.referee.action_table import why_not
from companion.referee.lines import Cue, Line
from companion.referee.moments import moment_of
from companion.referee.phases import Correcting, Declaring, Hearing, Waiting
from companion.referee.record import Record
from companion.referee.refusals import Refusal
from companion.referee.round import deadlines
from companion.referee.round.calls import agreeing
from companion.referee.round.declarations import yet_to_declare
from companion.referee.round.lifecycle import seconds_left
from companion.referee.round.scoring import best_possible, head_start_left, points
from companion.referee.round_state import Claim, RoundState, Ruling
from companion.referee.session.scores import Result, streak, totals
from companion.referee.state import State
from companion.referee.table.corrections import about_latest_round, layout_in_hand
from companion.referee.table.layout import Slot
from companion.solver import Finish, drills_for

Json = dict[str, Any]
_RESULTS_SHOWN = 100
Wording = Callable[[Line], str]


class Card(Record):
    """One place in the target or the hand."""

    rank: str | None  # None while it cannot be read
    values: tuple[int, ...]
    id: int | None
    suit: str | None
    corners: Corners | None  # None while it is out of sight


class ClockView(Record):
    length: int | None
    left: int | None  # whole seconds, rounded up
    running: bool


class DeadlineView(Record):
    kind: str
    left: int
    warned: bool
    held: bool


class Listening(Record):
    state: Literal["off", "listening", "deaf"]
    heard: str | None = None


class View(Record):
    phase: str
    waiting_for: str
    paused: bool
    allowed: tuple[str, ...]
    rules: str
    rule_set: Json
    lesson: tuple[str, ...]
    round_id: int | None
    round_number: int | None
    rounds: int | None
    over: bool
    target: int | None
    target_cards: tuple[Card, ...]
    hand: tuple[Card, ...]
    seen: tuple[SeenCard, ...]
    picture_size: tuple[int, int] | None
    clock: ClockView
    players: tuple[str, ...]
    scores: dict[str, int]
    streak: int
    called: tuple[str, ...]
    hearing: Claim | None
    declarations: tuple[Claim, ...]
    verdict: Json | None
    winners: tuple[str, ...]
    hints: int
    demonstration: Json | None
    moment: str
    deadline: DeadlineView | None
    next_callers: tuple[str, ...]
    yet_to_declare: tuple[str, ...]
    agreeing: tuple[Claim, ...]
    working: Json | None
    kept: tuple[str, ...]
    check: Json | None
    undo: Json | None
    roster: tuple[Json, ...]
    total: int
    results: tuple[Json, ...]
    closest_possible: int
    practice: Json | None
    options: Json
    finish: Json | None
    captions: tuple[str, ...]
    game_id: int | None = None  # in the history
    listening: Listening | None = None  # None unless the game was asked to listen

    def to_json(self) -> Json:
        return dict(msgspec.to_builtins(self))


def view_of(state: State, word: Wording, captions: tuple[str, ...] = ()) -> View:
    phase, sight, layout = state.phase, state.table.sight, layout_in_hand(state)
    play = state.play if about_latest_round(state) else None
    seen = {card.id: card for card in sight.cards} if sight else {}
    hearing = phase if isinstance(phase, Hearing) else None
    round = play.round if play and not isinstance(phase, Correcting) else layout.round(state.rules)
    return View(
        phase=phase.wire_name,
        waiting_for=word(_waiting_for(state)),
        paused=state.paused_at is not None,
        allowed=tuple(name for name, kind in ACTIONS.items() if not why_not(state, kind, on_screen=True)),
        rules=state.options.rules.name,
        rule_set=state.rules.to_json(),
        lesson=tuple(word(lines.Lesson(state.rules, part)) for part in range(lines.LESSON_PARTS)),
        round_id=play.id if play else None,
        round_number=play.number if play else None,
        rounds=state.options.rounds,
        over=bool(play and play.over),
        target=round.target if round else None,
        target_cards=tuple(_card(slot, seen) for slot in layout.target),
        hand=tuple(_card(slot, seen) for slot in layout.hand),
        seen=tuple(seen.values()),
        picture_size=sight.size if sight else None,
        clock=_clock(state, play),
        players=state.roster.names,
        scores=dict(state.scores),
        streak=streak(state.results) if state.roster.lone_player is not None else 0,
        called=tuple(filter(None, play.called)) if play else (),
        hearing=Claim(hearing.player or "", hearing.number) if hearing else None,
        declarations=play.declarations if play else (),
        verdict=ruling_json(play.ruling, play.over, word) if play and play.ruling else None,
        winners=tuple(filter(None, state.results[-1].winners)) if play and play.over else (),
        hints=play.hints if play else 0,
        demonstration=_demonstration(play, word) if play and play.over else None,
        moment=moment_of(state),
        deadline=_deadline(state),
        next_callers=hearing.next_callers if hearing else (),
        yet_to_declare=yet_to_declare(state) if isinstance(phase, Declaring) else (),
        agreeing=tuple(agreeing(state)),
        working={"steps": hearing.steps, "value": json_number(hearing.value)} if hearing and hearing.value else None,
        kept=tuple(ruling.player for ruling in play.kept) if play else (),
        check=ruling_json(play.checked, True, word) if play and play.checked else None,
        undo={"move": state.moves[-1].name.move, "label": word(state.moves[-1].name)} if state.moves else None,
        roster=roster_json(state, state.roster.players, play),
        total=state.total,
        results=_results(state),
        closest_possible=best_possible(state) if play else 0,
        practice=_practice(state, play) if state.options.practice else None,
        options={
            name: getattr(state.options, name) for name in ("working_seconds", "hold_answer", "difficulty", "drill")
        }
        | {"drills": drills_for(state.rules)},
        finish=_finish(*play.near_miss, word) if play and play.over and play.near_miss else None,
        captions=captions,
    )


def _finish(player: str, finish: Finish, word: Wording) -> Json:
    told = {"player": player or None, "message": word(lines.NearMiss(player, finish)), "kept": finish.kept}
    return told | {"steps": [step.to_json() for step in finish.answer.steps]}


def _deadline(state: State) -> DeadlineView | None:
    if (deadline := deadlines.deadline_of(state)) is None:
        return None
    return DeadlineView(
        deadline.kind, deadlines.seconds_left(state, deadline), state.warned, state.now < state.held_until
    )


def roster_json(state: State, players: Iterable[Player], play: RoundState | None = None) -> tuple[Json, ...]:
    points, racing = totals(state.results), play and not play.over and state.rules.calls_stop_the_clock
    return tuple(
        {"id": one.id, "name": one.name, "left": one.left, "points": points[one.name], "handicap": asdict(one.handicap)}
        | ({"calls_in": max(0, math.ceil(head_start_left(state, one.name)))} if racing else {})
        for one in players
    )


def _results(state: State) -> tuple[Json, ...]:
    latest = state.results[-_RESULTS_SHOWN:]
    return tuple(
        {"number": number, "round_id": result.round_id, "target": result.target, **result_json(result)}
        for number, result in enumerate(latest, len(state.results) - len(latest) + 1)
    )


def result_json(result: Result) -> Json:
    won = {name: points for name, points in result.won.items() if name}
    return {"winners": list(filter(None, result.winners)), "points": result.points, "won": won}


def _practice(state: State, play: RoundState | None) -> Json:
    fields: Json = {"total": state.total, "total_possible": sum(result.possible for result in state.results)}
    if play and play.answer:
        fields["possible"] = state.rules.points(play.answer.distance)
    if play and play.kept:
        best = Claim(play.kept[-1].player, play.kept[-1].number)
        fields |= {"value": best.number, "distance": play.distance(best), "points": points(state, best)}
    return fields


def _card(slot: Slot, seen: dict[int, SeenCard]) -> Card:
    card = None if slot.id is None else seen.get(slot.id)
    return Card(
        slot.rank, values_of(slot.rank) if slot.rank else (), slot.id, slot.seen_as[1], card.corners if card else None
    )


def _clock(state: State, play: RoundState | None) -> ClockView:
    if play is None:
        return ClockView(state.options.length, state.options.length, running=False)
    return ClockView(play.clock.length, seconds_left(state), play.clock.running and state.paused_at is None)


def ruling_json(ruling: Ruling, over: bool, word: Wording) -> Json:
    """A suggested fix is kept back while others may still use it."""
    fields: Json = {"player": ruling.player or None, "claimed": ruling.number, "accepted": ruling.accepted}
    fields |= {"basis": ruling.basis, "working": ruling.working} | (
        {"helped_by": ruling.helped_by} if ruling.helped_by else {}
    )
    if verdict := ruling.verdict:
        fields |= verdict.to_json() | {"message": word(lines.Reason(verdict, over)), "span": verdict.span}
    return fields


def _demonstration(play: RoundState, word: Wording) -> Json | None:
    if (shown := play.demonstration) is None:
        return None
    answer = shown.answer
    places = () if shown.step < 0 else answer.steps[shown.step].cards if answer.steps else answer.cards
    ids = [id for place in places if (id := play.layout.hand[place].id) is not None]
    return answer.to_json() | {
        "idea": word(lines.IdeaOf(answer)),
        "step": shown.step,
        "places": list(places),
        "card_ids": ids,
    }


def _waiting_for(state: State) -> Line:
    sight = state.table.sight
    if state.paused_at is not None:
        return Cue.RESUME_WHEN_READY
    if isinstance(state.phase, Waiting):
        if state.last_round_played:
            return Refusal("last_round")
        if state.deals_itself:
            return Cue.HOW_MANY_LARGE if state.asks_for_large else Cue.NEXT_ROUND_COMING
        if sight and sight.cards and sight.problem and not about_latest_round(state):
            return lines.Advice(sight.problem)
        if not state.options.camera:
            return Cue.GIVE_ME_THE_ROUND
    missing = yet_to_declare(state) if state.play else ()
    coming = state.warned and bool(state.play) and not state.present.declarations
    return lines.WaitingFor(state.phase, state.rules, missing, coming, alone=len(state.roster.names) < 2)
