"""A game as JSON, so that it can go on after the program was stopped. It holds no answer."""

from dataclasses import replace
from typing import Any, Literal

import msgspec

from companion.game.round import Round
from companion.game.rules import RuleSet, rules_named
from companion.game.steps import Op
from companion.referee import lines
from companion.referee.effects import Say, Solve, Transition
from companion.referee.events import Resumed
from companion.referee.lines import Cue
from companion.referee.phases import Declaring, Hearing, Phase, Thinking, Waiting
from companion.referee.record import Record
from companion.referee.round.undo import prompt
from companion.referee.round_state import Claim, Clock, RoundState
from companion.referee.session.scores import Result, Roster
from companion.referee.state import Options, State, TableState
from companion.referee.table.layout import Face, Layout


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


class Saved(Record):
    version: Literal[1]
    rules: str
    seconds: int | None
    clock: bool
    rounds: int | None
    roster: Roster
    results: tuple[Result, ...]
    spelled_out: tuple[Op, ...]
    known: tuple[Face, ...]
    round: SavedRound | None
    rule_set: RuleSet | None = None  # the first release saved only its name


_KEPT_AS_IT_IS = ("id", "number", "clock", "over", "last_time_call", "called", "declarations", "hints")


def to_json(state: State) -> dict[str, Any]:
    options, phase, round = state.options, state.phase, None
    if state.play and state.play.round.rules.name == options.rules.name:
        play = state.clock_stopped().present
        round = SavedRound(
            target=play.round.target,
            hand=play.round.hand,
            layout=play.layout,
            time_up=isinstance(phase, Declaring),
            hearing=replace(phase, working=None) if isinstance(phase, Hearing) else None,
            **{name: getattr(play, name) for name in _KEPT_AS_IT_IS},
        )
    game = (options.rules.name, options.seconds, options.clock, options.rounds, state.roster, state.results)
    return dict(
        msgspec.to_builtins(
            Saved(1, *game, tuple(sorted(state.spelled_out)), state.table.known, round, options.rules),
            order="deterministic",
        )
    )


def from_json(given: object, options: Options) -> State | None:
    """None if it is damaged, or of another version."""
    try:
        saved = msgspec.convert(given, Saved)
        rules = saved.rule_set or rules_named(saved.rules, strict_powers=options.rules.strict_powers)
        options = replace(options, rules=rules, seconds=saved.seconds, clock=saved.clock, rounds=saved.rounds)
        play, phase = _restored(saved.round, options) if saved.round else (None, Waiting())
    except (msgspec.ValidationError, ValueError):
        return None
    spelled_out, table = frozenset(saved.spelled_out), TableState(known=saved.known)
    return State(options, saved.roster, saved.results, spelled_out=spelled_out, phase=phase, play=play, table=table)


def _restored(saved: SavedRound, options: Options) -> tuple[RoundState, Phase]:
    # The cards' ids belonged to the reader that was stopped.
    layout = Layout(
        *(tuple(replace(slot, id=None) for slot in part) for part in (saved.layout.target, saved.layout.hand))
    )
    round = Round(options.rules, saved.target, saved.hand)
    play = RoundState(round=round, layout=layout, **{name: getattr(saved, name) for name in _KEPT_AS_IT_IS})
    return play, Waiting() if play.over else saved.hearing or (Declaring("called") if saved.time_up else Thinking())


def on_resumed(state: State, _: Resumed) -> Transition:
    said: list[lines.Line] = [Cue.WELCOME_BACK]
    if state.roster.names and state.results:
        said.append(lines.Standings(state.scores))
    if state.open_play:
        said.append(lines.Dealt(state.present.round))
    solve = [Solve(state.play.id, state.play.round)] if state.play else []
    return Transition(state, *solve, *map(Say, said)).then(prompt)
