"""What the referee wants done. The running game does it, and any result comes back as an event."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Concatenate, ParamSpec

from companion.game.round import Round
from companion.referee.actions import Action, GiveRound, TakeRound
from companion.referee.lines import Line, MoveName, Rescoring, Way
from companion.referee.record import Named, Record
from companion.referee.round_state import RoundState, Ruling
from companion.referee.session.scores import Result, Scores
from companion.referee.state import State
from companion.solver import Answer


class Effect(Record):
    pass


class Say(Effect):
    line: Line
    urgent: bool = False  # it cuts in, and what it cut is said again afterwards
    aside: bool = False  # "repeat" passes over it
    keep: bool = False  # nothing drops it
    reply: bool = False  # it goes ahead of the lines that are waiting


class Hush(Effect): ...


class Solve(Effect):
    round_id: int
    round: Round
    way: Way = "easiest"
    shown: tuple[Answer, ...] = ()  # whose ideas another way must not repeat


class Recall(Effect):
    round_id: int
    player: str


class RecallMissed(Effect):
    player: str


class FlipTarget(Effect):
    """The table's targets read the other way."""


class CardNamed(Effect):
    """A player has said what a card on the table is, and the reader may learn its letter."""

    id: int
    rank: str


class LettersForgotten(Effect): ...


class SaveBugReport(Effect): ...


class Amend(Effect):
    """A change to a result of the game that the action names."""

    action: GiveRound | TakeRound


class Report(Effect, Named):
    """News for the JSON, with players by name. The game is saved before any of it is told."""


class RoundReport(Report):
    play: RoundState


class RoundStarted(RoundReport, name="round_started"): ...


class RoundCorrected(RoundReport, name="round_corrected"): ...


class RoundReopened(RoundReport, name="round_reopened"): ...


class Called(RoundReport, name="called"):
    player: str | None


class DeclarationTaken(RoundReport, name="declared"):
    player: str
    number: int


class VerdictGiven(RoundReport, name="verdict"):
    ruling: Ruling


class VerdictUndone(RoundReport, name="verdict_undone"):
    ruling: Ruling


class TimeUp(RoundReport, name="time_up"):
    ending: str


class AnswerKnown(RoundReport, name="answer"):
    answer: Answer


class RoundEnded(RoundReport, name="round_ended"):
    result: Result
    scores: Scores


class WorkingKept(RoundReport, name="kept"):
    player: str


class RoundRescored(Report, name="round_rescored"):
    number: int
    result: Result
    scores: Scores
    how: Rescoring
    player: str


class MoveUndone(Report, name="undone"):
    move: MoveName


class GameEnded(Report, name="game_over"):
    winners: tuple[str, ...]
    scores: Scores


class GameStarted(Report, name="game_started"):
    ended: State  # the game before, as it was left


class GameReopened(Report, name="game_reopened"):
    scores: Scores


class Refused(Report, name="refused"):
    action: str
    why: Line


Given = ParamSpec("Given")


class Transition:
    __slots__ = ("effects", "state")

    def __init__(self, state: State, *effects: Effect) -> None:
        self.state, self.effects = state, effects

    def then(
        self, follow: Callable[Concatenate[State, Given], "Transition"], *given: Given.args, **named: Given.kwargs
    ) -> "Transition":
        after = follow(self.state, *given, **named)
        return Transition(after.state, *self.effects, *after.effects)

    def add(self, *effects: Effect) -> "Transition":
        return Transition(self.state, *self.effects, *effects)

    def changed(self, **changes: Any) -> "Transition":
        return Transition(replace(self.state, **changes), *self.effects)

    def say(self, *lines: Line) -> "Transition":
        return self.add(*map(Say, lines))

    def unspoken(self) -> "Transition":
        return Transition(self.state, *(effect for effect in self.effects if not isinstance(effect, Say)))

    def refusing(self, action: Action, why: Line) -> "Transition":
        """For an action that is turned down, although it has changed something."""
        return self.add(Refused(action.wire_name, why), Say(why))
