"""The one view of the game, for the terminal and the page. While a round is open it holds nothing of the answer."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any, Literal, NotRequired, TypedDict, cast

import msgspec

from companion.game.cards import values_of
from companion.game.house_rules import HouseRules
from companion.game.players import SOMEONE, Handicap, Player
from companion.game.rules import RuleSet
from companion.game.sight import Corners, SeenCard
from companion.game.steps import StepJson, json_number
from companion.referee import actions, lines
from companion.referee.action_table import ACTIONS, why_not
from companion.referee.lines import Cue, DeadlineKind, Line, Refusal
from companion.referee.record import Record
from companion.referee.round import deadlines
from companion.referee.round.calls import agreeing, why_not_call
from companion.referee.round.declarations import yet_to_declare
from companion.referee.round.lifecycle import seconds_left
from companion.referee.round.scoring import best_possible, head_start_left, leeway, points
from companion.referee.round_state import (
    Basis,
    Claim,
    Correcting,
    Declaring,
    Explaining,
    Hearing,
    Help,
    RoundState,
    Ruling,
    Waiting,
)
from companion.referee.session.between_rounds import asks_who_practises, offer_of
from companion.referee.session.scores import Result, streak, totals
from companion.referee.state import State, moment_of
from companion.referee.table.corrections import about_latest_round, layout_in_hand
from companion.referee.table.layout import Slot
from companion.solver import AnswerJson, Drill, Finish, drills_for, hints
from companion.working import VerdictJson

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
    kind: DeadlineKind
    left: int
    warned: bool
    held: bool


class Listening(Record):
    state: Literal["off", "listening", "deaf"]
    heard: str | None = None


class RulingJson(VerdictJson):
    player: str | None
    claimed: int
    accepted: bool
    basis: Basis
    working: str | None
    helped_by: NotRequired[Help]
    span: NotRequired[tuple[int, int] | None]


class DemonstrationJson(AnswerJson):
    idea: str
    step: int
    places: list[int]
    card_ids: list[int]
    player: str | None


class WorkingJson(TypedDict):
    steps: tuple[str, ...]
    value: int | str
    values: list[int | str]


class UndoJson(TypedDict):
    move: str
    label: str


class PlayerJson(TypedDict):
    id: str
    name: str
    left: bool
    points: int
    handicap: Handicap
    calls_in: NotRequired[int]


class WonJson(TypedDict):
    winners: list[str]
    points: int
    won: dict[str, int]


class ResultJson(WonJson):
    number: int
    round_id: int
    target: int | None


class PracticeJson(TypedDict):
    player: str | None
    asks_who: bool
    total: int
    total_possible: int
    possible: NotRequired[int]
    value: NotRequired[int]
    distance: NotRequired[int]
    points: NotRequired[int]


class FinishJson(TypedDict):
    player: str | None
    message: str
    kept: int
    steps: list[StepJson]


class OptionsView(Record, HouseRules):
    drill: Drill | None = None
    drills: tuple[Drill, ...] = ()


class ProposalView(Record):
    message: str
    player: str | None  # who asked; None for the offer of an unfinished game


class ChangeView(Record):
    message: str
    by: str | None  # a device; None for the keys or a voice at the table


class View(Record):
    phase: str
    waiting_for: str
    paused: bool
    allowed: tuple[str, ...]
    rules: str
    rule_set: RuleSet
    lesson: tuple[str, ...]
    round_id: int | None
    round_number: int | None
    rounds: int | None
    over: bool
    target: int | None
    target_cards: tuple[Card, ...]
    hand: tuple[Card, ...]
    drawn: bool
    seen: tuple[SeenCard, ...]
    picture_size: tuple[int, int] | None
    clock: ClockView
    players: tuple[str, ...]
    scores: dict[str, int]
    streak: int
    called: tuple[str, ...]
    hearing: Claim | None
    declarations: tuple[Claim, ...]
    verdict: RulingJson | None
    verdicts: tuple[RulingJson, ...]
    winners: tuple[str, ...]
    hints: int
    hint: str | None
    may: dict[str, tuple[str, ...]]
    reach: dict[str, tuple[int, int]]
    demonstration: DemonstrationJson | None
    moment: str
    deadline: DeadlineView | None
    next_callers: tuple[str, ...]
    yet_to_declare: tuple[str, ...]
    passed: tuple[str, ...]
    agreeing: tuple[Claim, ...]
    working: WorkingJson | None
    kept: tuple[str, ...]
    check: RulingJson | None
    undo: UndoJson | None
    overrule: str | None
    roster: tuple[PlayerJson, ...]
    total: int
    results: tuple[ResultJson, ...]
    closest_possible: int
    practice: PracticeJson | None
    options: OptionsView
    finish: FinishJson | None
    proposal: ProposalView | None
    changes: tuple[ChangeView, ...]
    captions: tuple[str, ...]
    game_id: int | None  # in the history, once it has a round
    listening: Listening | None = None  # None unless the game was asked to listen
    question: str | None = None  # that a yes or a no would answer, about a request

    def to_json(self) -> dict[str, Any]:
        return dict(msgspec.to_builtins(self, order="deterministic"))


def view_of(state: State, word: Wording, captions: tuple[str, ...] = ()) -> View:
    phase, sight, layout = state.phase, state.table.sight, layout_in_hand(state)
    play = state.play if about_latest_round(state) else None
    seen = {card.id: card for card in sight.cards} if sight else {}
    hearing = phase if isinstance(phase, Hearing) else None
    round = play.round if play and not isinstance(phase, Correcting) else layout.round(state.rules)
    verdicts = tuple(ruling_json(state.named(one), play.over, word) for one in play.rulings) if play else ()
    allowed, everyone = [kind for kind in ACTIONS.values() if not why_not(state, kind)], state.roster.ids or (SOMEONE,)
    return View(
        phase=phase.wire_name,
        waiting_for=word(_waiting_for(state)),
        paused=state.paused_at is not None,
        allowed=tuple(kind.wire_name for kind in allowed),
        rules=state.rules.name,
        rule_set=state.rules,
        lesson=tuple(word(lines.Lesson(state.rules, part)) for part in range(lines.LESSON_PARTS)),
        round_id=play.id if play else None,
        round_number=play.number if play else None,
        rounds=state.rounds,
        over=bool(play and play.over),
        target=round.target if round else None,
        target_cards=tuple(_card(slot, seen) for slot in layout.target),
        hand=tuple(_card(slot, seen) for slot in layout.hand),
        drawn=layout.drawn,
        seen=tuple(seen.values()),
        picture_size=sight.size if sight else None,
        clock=_clock(state, play),
        players=state.roster.names,
        scores=dict(state.scores),
        streak=streak(state.results) if state.lone_player is not None else 0,
        called=tuple(filter(None, state.names(play.called))) if play else (),
        hearing=Claim(state.name(hearing.player), hearing.number) if hearing else None,
        declarations=tuple(map(state.named, play.declarations)) if play else (),
        verdict=verdicts[-1] if verdicts else None,
        verdicts=verdicts,
        winners=tuple(filter(None, state.names(state.results[-1].winners))) if play and play.over else (),
        hints=play.hints if play else 0,
        hint=_hint(state.open_play, word),
        may={
            state.name(one): tuple(kind.wire_name for kind in _may(state, one) if kind in allowed) for one in everyone
        },
        reach={state.name(one): reach for one in everyone if (reach := _reach(state, one))},
        demonstration=_demonstration(play, word) if play and play.over else None,
        moment=moment_of(state),
        deadline=_deadline(state),
        next_callers=state.names(hearing.next_callers) if hearing else (),
        yet_to_declare=state.names(yet_to_declare(state)) if isinstance(phase, Declaring) else (),
        passed=state.names(play.passed) if play else (),
        agreeing=tuple(map(state.named, agreeing(state))),
        working=_working(hearing) if hearing else None,
        kept=tuple(state.name(ruling.player) for ruling in play.kept) if play else (),
        check=ruling_json(state.named(play.checked), True, word) if play and play.checked else None,
        undo={"move": state.moves[-1].name.move, "label": word(state.moves[-1].name)} if state.moves else None,
        overrule=_overrule(state, word),
        roster=_roster(state),
        total=state.total,
        results=_results(state),
        closest_possible=best_possible(state) if play else 0,
        practice=_practice(state, play) if state.options.practice else None,
        options=_options(state),
        finish=_finish(state, *play.near_miss, word) if play and play.over and play.near_miss else None,
        proposal=_proposal(state, word),
        changes=tuple(ChangeView(word(change.line), change.device) for change in state.changes),
        captions=captions,
        game_id=state.game_id if state.begun else None,
    )


def _options(state: State) -> OptionsView:
    options = state.options
    view = OptionsView(**options.house.given, drill=options.drill, drills=drills_for(state.rules))
    view = replace(view, seconds=options.length, clock=options.length is not None, first_to=view.first_to or None)
    view = replace(view, working_seconds=options.working_seconds, hold_answer=bool(view.hold_answer))
    return view if options.difficulty else replace(view, difficulty=None)


def _overrule(state: State, word: Wording) -> str | None:
    if not (state.before_ruling and (ruling := state.present.ruling)):
        return None
    return word(lines.Overruling(state.named(ruling)))


def _proposal(state: State, word: Wording) -> ProposalView | None:
    if state.proposal and (sender := state.proposal.action.sender):
        return ProposalView(word(state.proposal.line), state.name(sender.player))
    return ProposalView(word(offer_of(state.offered)), None) if state.offered else None


def _finish(state: State, player: str, finish: Finish, word: Wording) -> FinishJson:
    name, steps = state.name(player), [step.to_json() for step in finish.answer.steps]
    return {"player": name or None, "message": word(lines.NearMiss(name, finish)), "kept": finish.kept, "steps": steps}


def _deadline(state: State) -> DeadlineView | None:
    if (deadline := deadlines.deadline_of(state)) is None:
        return None
    return DeadlineView(
        deadline.kind, deadlines.seconds_left(state, deadline), state.warned, state.now < state.held_until
    )


def _roster(state: State) -> tuple[PlayerJson, ...]:
    points = totals(state.results)

    def shown(one: Player) -> PlayerJson:
        player = PlayerJson(id=one.id, name=one.name, left=one.left, points=points[one.id], handicap=one.handicap)
        if state.open_play and state.rules.calls_stop_the_clock:
            player["calls_in"] = max(0, math.ceil(head_start_left(state, one.id)))
        return player

    return tuple(map(shown, state.roster.players))


def _may(state: State, player: str) -> list[type[actions.Action]]:
    """What this player can do in their own name, if the game allows it to anyone."""
    phase, play = state.phase, state.open_play
    show: list[type[actions.Action]] = [actions.Working, actions.WorkingStep]
    if play is None:
        return show
    if isinstance(phase, Declaring):
        if player and player in [claim.player for claim in play.declarations]:
            return []
        return [actions.Declare, *show] if player in play.passed else [actions.Declare, actions.Pass, *show]
    call: list[type[actions.Action]] = [] if player and why_not_call(state, player) else [actions.Call]
    if not isinstance(phase, Hearing):
        return show if not state.rules.calls_stop_the_clock else call and [*call, *show]
    if phase.player == player:
        return [*show, actions.Concede] if len(state.roster.ids) > 1 else [*show, actions.Concede, actions.Agree]
    own_claim = len(state.roster.ids) > 1 and player in [claim.player for claim in agreeing(state)]
    return ([] if player in phase.next_callers else call) + ([] if own_claim else [actions.Agree])


def _reach(state: State, player: str) -> tuple[int, int] | None:
    """The least and the most that a working from this player must come to, unless any result is kept."""
    phase, play = state.phase, state.open_play
    if isinstance(phase, Hearing) and phase.declared:
        return (phase.number, phase.number) if phase.player == player else None
    if play is None or isinstance(phase, Declaring) or not state.rules.calls_stop_the_clock:
        return None
    return play.round.target - leeway(state, player), play.round.target + leeway(state, player)


def _hint(play: RoundState | None, word: Wording) -> str | None:
    given = hints(play.answer)[: play.hints] if play and play.hints and play.answer else ()
    return word(lines.Hinted(given[-1])) if given else None


def _results(state: State) -> tuple[ResultJson, ...]:
    latest = state.results[-_RESULTS_SHOWN:]
    return tuple(
        {"number": number, "round_id": one.round_id, "target": one.target, **result_json(one.rekeyed(state.name))}
        for number, one in enumerate(latest, len(state.results) - len(latest) + 1)
    )


def result_json(result: Result) -> WonJson:
    won = {name: points for name, points in result.won.items() if name}
    return {"winners": list(filter(None, result.winners)), "points": result.points, "won": won}


def _practice(state: State, play: RoundState | None) -> PracticeJson:
    fields = PracticeJson(
        player=state.name(state.lone_player) or None,
        asks_who=asks_who_practises(state),
        total=state.total,
        total_possible=sum(result.possible for result in state.results),
    )
    if play and play.answer:
        fields["possible"] = state.rules.points(play.answer.distance)
    if play and play.kept:
        best = Claim(play.kept[-1].player, play.kept[-1].number)
        fields.update({"value": best.number, "distance": play.distance(best), "points": points(state, best)})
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


def ruling_json(ruling: Ruling, over: bool, word: Wording) -> RulingJson:
    """A suggested fix is kept back while others may still use it."""
    fields: dict[str, object] = {"player": ruling.player or None, "claimed": ruling.number, "accepted": ruling.accepted}
    fields |= {"basis": ruling.basis, "working": ruling.working}
    if ruling.helped_by:
        fields["helped_by"] = ruling.helped_by
    if verdict := ruling.verdict:
        fields |= {**verdict.to_json(), "message": word(lines.Reason(verdict, over)), "span": verdict.span}
    return cast(RulingJson, fields)


def _working(hearing: Hearing) -> WorkingJson | None:
    if not hearing.value:
        return None
    values = list(map(json_number, hearing.values or (hearing.value,)))
    return {"steps": hearing.steps, "value": json_number(hearing.value), "values": values}


def _demonstration(play: RoundState, word: Wording) -> DemonstrationJson | None:
    if (shown := play.demonstration) is None:
        return None
    answer = shown.answer
    places = () if shown.step < 0 else answer.steps[shown.step].cards if answer.steps else answer.cards
    ids = [id for place in places if (id := play.layout.hand[place].id) is not None]
    idea = shown.opening or word(lines.IdeaOf(answer))
    return {
        **answer.to_json(),
        "idea": idea,
        "step": shown.step,
        "places": list(places),
        "card_ids": ids,
        "player": shown.player,
    }


def _waiting_for(state: State) -> Line:
    sight = state.table.sight
    if state.paused_at is not None:
        return Cue.RESUME_WHEN_READY
    if isinstance(state.phase, Explaining) and (shown := state.present.demonstration) and shown.opening:
        return lines.Verbatim(shown.opening)
    if isinstance(state.phase, Waiting):
        if state.offered:
            return offer_of(state.offered)
        if asks_who_practises(state):
            return Cue.WHO_PRACTISES
        if state.last_round_played:
            return Refusal("last_round")
        if state.deals_itself:
            return Cue.HOW_MANY_LARGE if state.asks_for_large else Cue.NEXT_ROUND_COMING
        if sight and sight.cards and sight.problem and not about_latest_round(state):
            return lines.Advice(sight.problem)
        if not state.options.camera:
            return Cue.GIVE_ME_THE_ROUND
    missing = state.names(yet_to_declare(state)) if state.play else ()
    coming = state.warned and bool(state.play) and not state.present.declarations
    phase, ids = state.phase, state.roster.ids
    phase = replace(phase, player=phase.player and state.name(phase.player)) if isinstance(phase, Hearing) else phase
    calls_left = not (state.play and ids and set(ids) <= set(state.present.called))
    return lines.WaitingFor(phase, state.rules, missing, coming, len(ids) < 2, calls_left)
