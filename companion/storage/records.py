"""What the history keeps of a game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Any

from companion.game.players import SOMEONE


@dataclass(frozen=True, slots=True)
class RoundRecord:
    number: int
    target: int
    hand: Sequence[str]
    answer: str | None = None  # the companion's, as written
    winners: Sequence[str] = ()  # those who have names
    seconds: float | None = None  # how long the winner took
    won: bool = False
    points: Mapping[str, int] = field(default_factory=dict)
    distance: int | None = None  # of the companion's answer from the target
    declarations: Sequence[tuple[str, int]] = ()
    practice: bool = False
    thinking: float | None = None  # the seconds that the round's clock ran
    solved: bool | None = None  # in practice, whether the player did as well as can be done; None until it is over
    player: str = SOMEONE  # who practised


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
class SavedGame:
    game: int
    state: Any
    age_seconds: float  # infinite if the machine's clock cannot tell
    results: list[Any] | None = None  # None if they were not saved apart from the state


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
    players: Sequence[str]
    scores: Mapping[str, int]
    winners: Sequence[str]
    rounds: Sequence[PastRound]
    id: int = 0
    rule_set: Mapping[str, Any] | None = None
    roster: Sequence[Mapping[str, Any]] = ()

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
