"""A game as JSON, so that it can go on after the program was stopped. It holds no answer."""

from dataclasses import replace
from typing import Any, Literal

import msgspec

from companion.game.players import Roster, roster_of
from companion.game.round import Round
from companion.game.rules import RuleSet, rules_named
from companion.game.steps import Op
from companion.referee import lines
from companion.referee.effects import Say, Solve, Transition
from companion.referee.events import Resumed
from companion.referee.lines import Cue
from companion.referee.phases import Correcting, Declaring, Hearing, Phase, Thinking, Waiting
from companion.referee.record import Record
from companion.referee.round.undo import prompt
from companion.referee.round_state import Claim, Clock, RoundState, Ruling
from companion.referee.session.scores import Result
from companion.referee.state import WORKING_SECONDS, Options, State, TableState
from companion.referee.table.layout import Face, Layout
from companion.solver import Difficulty, Drill
from companion.working import judge


class SavedRound(Record):
    id: int
    number: int
    target: int
    hand: tuple[str, ...]
    layout: Layout
    clock: Clock
    over: bool
    last_time_call: int | None
    called: tuple[str, ...]
    declarations: tuple[Claim, ...]
    hints: int
    time_up: bool
    hearing: Hearing | None
    kept: tuple[tuple[str, str], ...] = ()  # each player's early working
    from_photo: bool = False
    contested: bool = False


class Saved(Record):
    version: Literal[2]
    rule_set: RuleSet
    seconds: int | None
    clock: bool
    rounds: int | None
    roster: Roster
    results: tuple[Result, ...]
    spelled_out: tuple[Op, ...]
    known: tuple[Face, ...]
    round: SavedRound | None
    paused: bool = False
    working_seconds: int = WORKING_SECONDS
    hold_answer: bool = False
    practice: bool = False
    difficulty: Difficulty | None = None
    drill: Drill | None = None


_OPTIONS = ("seconds", "clock", "rounds", "working_seconds", "hold_answer", "practice", "difficulty", "drill")
_OF_A_ROUND: tuple[str, ...] = ("id", "number", "clock", "over", "last_time_call", "called", "declarations", "hints")
_OF_A_ROUND += ("from_photo", "contested")


def to_json(state: State, with_results: bool = True) -> dict[str, Any]:
    """The results grow with the game, so the history keeps them apart."""
    phase, round = state.phase.before if isinstance(state.phase, Correcting) else state.phase, None
    if state.play and state.play.round.rules.shape == state.rules.shape:
        play = state.clock_stopped().present
        round = SavedRound(
            target=play.round.target,
            hand=play.round.hand,
            layout=play.layout,
            time_up=isinstance(phase, Declaring),
            hearing=phase if isinstance(phase, Hearing) else None,
            kept=tuple((ruling.player, ruling.working or "") for ruling in play.kept),
            **{name: getattr(play, name) for name in _OF_A_ROUND},
        )
    saved = Saved(
        version=2,
        rule_set=state.rules,
        roster=state.roster,
        results=state.results if with_results else (),
        spelled_out=tuple(sorted(state.spelled_out)),
        known=state.table.known,
        round=round,
        paused=state.paused_at is not None,
        **{name: getattr(state.options, name) for name in _OPTIONS},
    )
    return dict(msgspec.to_builtins(saved, order="deterministic"))


def from_json(given: object, options: Options, results: object = None) -> State | None:
    """None if it is damaged, or of a later version."""
    try:
        fields = msgspec.convert(given, dict[str, Any]) | ({} if results is None else {"results": results})
        saved = msgspec.convert(_from_version_1(fields, options) if fields.get("version") == 1 else fields, Saved)
        options = replace(options, rules=saved.rule_set, **{name: getattr(saved, name) for name in _OPTIONS})
        play, phase = _restored(saved.round, options) if saved.round else (None, Waiting())
    except (msgspec.ValidationError, ValueError, LookupError, TypeError, AttributeError):
        return None
    state = State(options, saved.roster, saved.results, phase=phase, play=play, table=TableState(known=saved.known))
    return replace(state, spelled_out=frozenset(saved.spelled_out), paused_at=0.0 if saved.paused else None)


def _from_version_1(given: dict[str, Any], options: Options) -> dict[str, Any]:
    """It named the rules and the players, and forgot any player who had been removed."""
    rules = rules_named(given["rules"], strict_powers=options.rules.strict_powers)
    roster = replace(roster_of(given["roster"]["names"]), fixed=given["roster"]["fixed"])
    for player in roster.players:
        roster = roster.changed(player, played=bool(given["results"]))
    return {**given, "version": 2, "rule_set": rules.to_json(), "roster": msgspec.to_builtins(roster)}


def _restored(saved: SavedRound, options: Options) -> tuple[RoundState, Phase]:
    # The cards' ids belonged to the reader that was stopped.
    parts = (saved.layout.target, saved.layout.hand)
    layout = Layout(*(tuple(replace(slot, id=None) for slot in part) for part in parts))
    round = Round(options.rules, saved.target, saved.hand)
    verdicts = ((player, text, judge(round, text)) for player, text in saved.kept)
    kept = tuple(
        Ruling(who, one.value, True, "judged", text, one, early=True) for who, text, one in verdicts if one.value
    )
    play = RoundState(round=round, layout=layout, kept=kept, **{name: getattr(saved, name) for name in _OF_A_ROUND})
    return play, Waiting() if play.over else saved.hearing or (Declaring("called") if saved.time_up else Thinking())


def on_resumed(state: State, _: Resumed) -> Transition:
    said: list[lines.Line] = [Cue.WELCOME_BACK]
    if state.roster.names and state.results:
        said.append(lines.Standings(state.scores))
    if state.open_play:
        said.append(lines.Dealt(state.present.round))
    solve = [Solve(state.play.id, state.play.round)] if state.play else []
    resumed = Transition(state, *solve, *map(Say, said))
    return resumed.then(prompt) if state.paused_at is None else resumed.add(Say(Cue.RESUME_WHEN_READY))
