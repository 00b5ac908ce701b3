"""The one view of the game, for the terminal and the page. While a round is open it holds nothing of the answer."""

from collections.abc import Callable
from typing import Any, Literal

import msgspec

from companion.game.cards import values_of
from companion.game.sight import Corners, SeenCard
from companion.referee import lines
from companion.referee.action_json import ACTIONS
from companion.referee.action_table import why_not
from companion.referee.lines import Cue, Line
from companion.referee.phases import Correcting, Hearing, Waiting
from companion.referee.record import Record
from companion.referee.refusals import Refusal
from companion.referee.round.declarations import yet_to_declare
from companion.referee.round.lifecycle import seconds_left
from companion.referee.round_state import Claim, RoundState, Ruling
from companion.referee.session.scores import streak
from companion.referee.state import State
from companion.referee.table.corrections import about_latest_round, layout_in_hand
from companion.referee.table.layout import Slot

Json = dict[str, Any]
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
    captions: tuple[str, ...]
    listening: Listening | None = None  # None unless the game was asked to listen

    def to_json(self) -> Json:
        return dict(msgspec.to_builtins(self))


def view_of(state: State, word: Wording, captions: tuple[str, ...] = ()) -> View:
    phase, sight, layout = state.phase, state.table.sight, layout_in_hand(state)
    play = state.play if about_latest_round(state) else None
    seen = {card.id: card for card in sight.cards} if sight else {}
    corrected = layout.round(state.rules)
    return View(
        phase=phase.wire_name,
        waiting_for=word(_waiting_for(state)),
        paused=state.paused_at is not None,
        allowed=tuple(name for name, kind in ACTIONS.items() if why_not(state, kind) is None),
        rules=state.options.rules.name,
        rule_set=state.rules.to_json(),
        lesson=tuple(word(lines.Lesson(state.rules, part)) for part in range(lines.LESSON_PARTS)),
        round_id=play.id if play else None,
        round_number=play.number if play else None,
        rounds=state.options.rounds,
        over=bool(play and play.over),
        target=play.round.target
        if play and not isinstance(phase, Correcting)
        else corrected.target
        if corrected
        else None,
        target_cards=tuple(_card(slot, seen) for slot in layout.target),
        hand=tuple(_card(slot, seen) for slot in layout.hand),
        seen=tuple(seen.values()),
        picture_size=sight.size if sight else None,
        clock=_clock(state, play),
        players=state.roster.names,
        scores=dict(state.scores),
        streak=streak(state.results) if state.roster.lone_player is not None else 0,
        called=tuple(filter(None, play.called)) if play else (),
        hearing=Claim(phase.player or "", phase.number) if isinstance(phase, Hearing) else None,
        declarations=play.declarations if play else (),
        verdict=ruling_json(play.ruling, play.over, word) if play and play.ruling else None,
        winners=tuple(filter(None, state.results[-1].winners)) if play and play.over else (),
        hints=play.hints if play else 0,
        demonstration=_demonstration(play) if play and play.over else None,
        captions=captions,
    )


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
    fields |= {"basis": ruling.basis, "working": ruling.working}
    if verdict := ruling.verdict:
        fields |= verdict.to_json() | {"message": word(lines.Reason(verdict, over)), "span": verdict.span}
    return fields


def _demonstration(play: RoundState) -> Json | None:
    if (shown := play.demonstration) is None:
        return None
    answer = shown.answer
    places = () if shown.step < 0 else answer.steps[shown.step].cards if answer.steps else answer.cards
    ids = [id for place in places if (id := play.layout.hand[place].id) is not None]
    return answer.to_json() | {"step": shown.step, "places": list(places), "card_ids": ids}


def _waiting_for(state: State) -> Line:
    sight = state.table.sight
    if state.paused_at is not None:
        return Cue.RESUME_WHEN_READY
    if isinstance(state.phase, Waiting):
        if state.last_round_played:
            return Refusal("last_round")
        if not state.rules.dealt_on_table:
            return Cue.HOW_MANY_LARGE if state.options.large is None else Cue.NEXT_ROUND_COMING
        if sight and sight.cards and sight.problem and not about_latest_round(state):
            return lines.Advice(sight.problem)
        if not state.options.camera:
            return Cue.GIVE_ME_THE_ROUND
    return lines.WaitingFor(state.phase, state.rules, tuple(yet_to_declare(state)) if state.play else ())
