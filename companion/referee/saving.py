"""A game as JSON, so that it can go on after the program was stopped. It holds no answer."""

from dataclasses import fields, replace
from typing import TYPE_CHECKING, Any, Literal, TypeVar

import msgspec

from companion.game.house_rules import HouseRules
from companion.game.players import SOMEONE, Roster, roster_of
from companion.game.round import Round
from companion.game.rules import RuleSet, rules_named
from companion.game.steps import Op
from companion.referee import lines
from companion.referee.effects import Solve, Transition
from companion.referee.lines import Cue
from companion.referee.record import Record
from companion.referee.round.deadlines import HOLDING_TIME
from companion.referee.round.undo import prompt
from companion.referee.round_state import (
    Basis,
    Claim,
    Clock,
    Correcting,
    Declaring,
    Hearing,
    Help,
    Phase,
    RoundState,
    Ruling,
    Thinking,
    Waiting,
)
from companion.referee.session.scores import Result
from companion.referee.state import Options, State, TableState
from companion.referee.table.layout import Face, Layout
from companion.solver import Drill
from companion.working import judge

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

Json = dict[str, Any]
Kind = TypeVar("Kind", bound="DataclassInstance")


# Each field below is copied from, and back to, the field of the same name in the state.
class SavedRuling(Record):
    player: str
    number: int
    accepted: bool = True
    basis: Basis = "judged"
    working: str | None = None
    early: bool = False
    points: int = 0
    helped_by: Help | None = None


class SavedRound(Record):
    id: int
    number: int
    rules: RuleSet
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
    game_id: int = 0
    practiser: str | None = None
    passed: tuple[str, ...] = ()
    winning_call: bool = False
    rulings: tuple[SavedRuling, ...] = ()
    kept: tuple[SavedRuling, ...] = ()
    from_photo: bool = False
    contested: bool = False


class Saved(Record):
    version: Literal[3]
    game: RuleSet
    house: HouseRules
    rounds: int | None
    last_round_id: int
    spelled_out: frozenset[Op]
    known: tuple[Face, ...]
    round: SavedRound | None
    game_id: int = 0
    prepared: int = 0
    paused: bool = False
    held: bool = False  # every deadline, by `wait`
    practice: bool = False
    practiser: str = SOMEONE
    drill: Drill | None = None
    phones_on: bool = False
    on_phones: tuple[str, ...] = ()
    roster: Roster = Roster()
    results: tuple[Result, ...] = ()


def _copied(kind: type[Kind], *sources: object, **given: Any) -> Kind:
    found = {
        one.name: getattr(source, one.name) for source in sources for one in fields(kind) if hasattr(source, one.name)
    }
    return kind(**found | given)


def saved(state: State) -> Saved:
    phase, round = state.phase.before if isinstance(state.phase, Correcting) else state.phase, None
    if state.play:
        play = state.clock_stopped().present
        round = _copied(
            SavedRound,
            play,
            play.round,
            time_up=isinstance(phase, Declaring),
            hearing=phase if isinstance(phase, Hearing) else None,
            rulings=tuple(_copied(SavedRuling, ruling) for ruling in play.rulings),
            kept=tuple(_copied(SavedRuling, ruling) for ruling in play.kept),
        )
    paused, held = state.paused_at is not None, state.now < state.held_until
    return _copied(Saved, state, state.options, state.table, version=3, round=round, paused=paused, held=held)


def to_json(state: State) -> Json:
    return dict(msgspec.to_builtins(saved(state), order="deterministic"))


def from_json(given: object, options: Options) -> State | None:
    """None if it is damaged, or of a later version. `options` has what only the command can say, such as the seed."""
    try:
        stored = msgspec.convert(given, Json)
        stored = _from_version_1(stored, options) if stored.get("version") == 1 else stored
        game = msgspec.convert(_from_version_2(stored) if stored.get("version") == 2 else stored, Saved)
        play, phase = _restored(game.round) if game.round else (None, Waiting())
    except (msgspec.ValidationError, ValueError, LookupError, TypeError, AttributeError):
        return None
    options, table = _copied(Options, options, game), TableState(known=game.known)
    state = _copied(State, game, options=options, phase=phase, play=play, table=table)
    return replace(state, paused_at=0.0 if game.paused else None, held_until=HOLDING_TIME if game.held else 0.0)


def _restored(stored: SavedRound) -> tuple[RoundState, Phase]:
    round = Round(stored.rules, stored.target, stored.hand)

    def judged(rulings: tuple[SavedRuling, ...]) -> tuple[Ruling, ...]:
        verdicts = (
            judge(round, one.working or "", aim=one.number) if one.basis == "judged" else None for one in rulings
        )
        return tuple(_copied(Ruling, one, verdict=verdict) for one, verdict in zip(rulings, verdicts, strict=True))

    # The cards' ids belonged to the reader that was stopped.
    layout = stored.layout.mapped(lambda slot: replace(slot, id=None))
    play = _copied(
        RoundState, stored, round=round, layout=layout, rulings=judged(stored.rulings), kept=judged(stored.kept)
    )
    return play, Waiting() if play.over else stored.hearing or (Declaring("called") if stored.time_up else Thinking())


def _from_version_1(given: Json, options: Options) -> Json:
    """It named the rules and the players, and forgot any player who had been removed."""
    rules = rules_named(given["rules"], strict_powers=options.rules.strict_powers)
    roster = replace(roster_of(given["roster"]["names"]), fixed=given["roster"]["fixed"])
    for player in roster.players:
        roster = roster.changed(player, played=bool(given["results"]))
    return {**given, "version": 2, "rule_set": rules.to_json(), "roster": msgspec.to_builtins(roster)}


def _from_version_2(given: Json) -> Json:
    """It referred to players by name, and kept the house rules only as a changed rule set."""
    rules, roster = msgspec.convert(given["rule_set"], RuleSet), msgspec.convert(given["roster"], Roster)
    game, id_of = rules_named(rules.name), roster.id_of
    house = HouseRules.that_make(rules, game).updated(HouseRules.checked(given))
    results = [result.rekeyed(id_of) for result in msgspec.convert(given["results"], list[Result])]
    ids = [result.round_id for result in results]
    if round := given["round"] and {**given["round"], "rules": rules}:
        ids.append(round["id"])
        hand = Round(rules, round["target"], tuple(round["hand"]))
        kept = ((id_of(name), judge(hand, text).value, text) for name, text in round.get("kept", ()))
        round["kept"] = [SavedRuling(player, value, working=text, early=True) for player, value, text in kept if value]
        round["called"] = list(map(id_of, round["called"]))
        round["declarations"] = [claim | {"player": id_of(claim["player"])} for claim in round["declarations"]]
        round["practiser"] = roster.lone_player or SOMEONE if given.get("practice") else None
        if hearing := round["hearing"]:
            queue = list(map(id_of, hearing.get("next_callers", ())))
            round["hearing"] = hearing | {
                "player": hearing["player"] and id_of(hearing["player"]),
                "next_callers": queue,
            }
    prepared = max(len(results), round["number"] if round else 0)
    changes = {"game": game, "house": house, "results": results, "round": round, "prepared": prepared}
    return {**given, **msgspec.to_builtins(changes), "version": 3, "last_round_id": max(ids, default=0)}


def on_resumed(state: State, _: object = None) -> Transition:
    resumed = Transition(state, *[Solve(state.play.id, state.play.round)] if state.play else []).say(Cue.WELCOME_BACK)
    if state.roster.ids and state.results:
        resumed = resumed.say(lines.Standings(state.scores))
    if state.open_play:
        resumed = resumed.say(lines.Dealt(state.present.round))
    return resumed.then(prompt) if state.paused_at is None else resumed.say(Cue.RESUME_WHEN_READY)
