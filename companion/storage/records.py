"""What the history keeps of a game, with players as ids, and what is read back from it, with their names."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from companion.game.players import SOMEONE, Player, Roster
from companion.game.rules import RULE_SETS
from companion.referee.session.scores import Result, leaders

BAD_CELL = (ValueError, TypeError, AttributeError, LookupError, RecursionError, msgspec.MsgspecError)


def to_cell(value: object) -> str:
    return json.dumps(msgspec.to_builtins(value, order="deterministic"))


@cache
def published(name: str) -> dict[str, Any]:
    return json.loads(to_cell(RULE_SETS[name])) if name in RULE_SETS else {}


def changes_in(rule_set: Mapping[str, Any]) -> dict[str, Any]:
    """The fields in which a rule set differs from the published one."""
    usual, own = published(rule_set["name"]), json.loads(to_cell(rule_set))
    return {name: value for name, value in own.items() if value != usual.get(name)}


@dataclass(frozen=True, slots=True)
class StoredRound:
    target: int
    hand: tuple[str, ...]
    house_rules: dict[str, Any] | None = None  # that it was played by; the first release did not keep them
    result: Result | None = None  # None while it is open
    answer: str | None = None  # the companion's, as written
    distance: int | None = None  # of that answer from the target
    declarations: tuple[tuple[str, int], ...] = ()
    practiser: str | None = None
    thinking: float | None = None  # the seconds that its clock ran

    @property
    def solved(self) -> bool | None:
        """In practice, whether the player did as well as can be done. None if it was not played to its end."""
        return self.result.exact if self.result and self.result.possible else None


@dataclass(frozen=True, slots=True)
class RoundRecord:
    number: int
    target: int
    hand: Sequence[str]
    answer: str | None = None
    winners: Sequence[str] = ()  # those who have names
    seconds: float | None = None  # how long the winner took
    won: bool = False
    points: Mapping[str, int] = field(default_factory=dict)
    distance: int | None = None
    declarations: Sequence[tuple[str, int]] = ()
    practice: bool = False
    thinking: float | None = None
    solved: bool | None = None
    player: str = SOMEONE  # who practised
    house_rules: Mapping[str, Any] | None = None


@dataclass(frozen=True, slots=True)
class VerdictRecord:
    """Verdicts are only ever added: an overrule, an undo, or a round given or taken is one more."""

    round: int
    player: str | None
    working: str | None
    valid: bool
    message: str
    value: int | None = None
    points: int = 0
    kind: str = "judged"


@dataclass(frozen=True, slots=True)
class StoredGame:
    id: int
    rules: str
    roster: Roster
    rounds: Sequence[StoredRound]
    state: Any = None  # the rest of what is needed to resume it
    age_seconds: float = 0.0  # infinite if the machine's clock cannot tell

    @property
    def results(self) -> tuple[Result, ...]:
        return tuple(round.result for round in self.rounds if round.result)


@dataclass(frozen=True, slots=True)
class PastRound:
    record: RoundRecord
    verdicts: Sequence[VerdictRecord]
    picture: Path | None


@dataclass(frozen=True, slots=True)
class PastGame:
    number: int  # counting from the first game played
    started: float | None  # seconds since 1970
    finished: bool
    rules: str
    roster: Sequence[Player]  # those who played in it
    scores: Mapping[str, int]
    rounds: Sequence[PastRound]
    id: int = 0

    @property
    def players(self) -> list[str]:
        return list(self.scores)

    @property
    def winners(self) -> list[str]:
        return list(leaders(tuple(self.scores.items()))) if self.finished else []

    @property
    def practice(self) -> bool:
        return any(round.record.practice for round in self.rounds)

    @property
    def house_rules(self) -> Mapping[str, Any] | None:
        """Those of its last round."""
        return self.rounds[-1].record.house_rules if self.rounds else None

    @property
    def total(self) -> int | None:
        """The points won with no name. None if everyone had a name throughout."""
        total = sum(round.record.points.get(SOMEONE, 0) for round in self.rounds)
        return None if self.players and not total else total


@dataclass(frozen=True, slots=True)
class Week:
    monday: date
    played: int
    solved: int
    seconds: float | None  # the mean over the rounds that were solved


@dataclass(frozen=True, slots=True)
class Progress:
    """One player's practice at one game."""

    player: str
    rules: str
    weeks: Sequence[Week]
