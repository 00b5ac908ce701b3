"""What a request can come to, besides a sentence or one of the referee's events."""

from collections.abc import Callable
from typing import Literal

from companion.game.round import Round
from companion.game.steps import Op
from companion.listening.requests.slots import Request
from companion.referee.actions import Action
from companion.referee.events import Event
from companion.referee.record import Record
from companion.referee.state import State


class Unfit(Record):
    """The meaning does not fit the moment or the words, so another is preferred to it."""

    sentence: str


class Missing(Record):
    """The request lacks a name or a number."""

    question: str


class Offer(Record):
    """A reply, and a move that is made only if the table then says yes."""

    sentence: str
    move: Action


class Understood(Record):
    text: str
    meaning: str | None


class ChangeVoice(Record):
    setting: Literal["volume", "rate"]
    up: bool


class ChangeCountdown(Record):
    countdown: Literal["spoken", "ticks", "off"]


class Listen(Record):
    on: bool


class SolveWithout(Record):
    round: Round
    operations: frozenset[Op]


class CheckWorking(Record):
    """The listener is to take down a working, after the round."""


Task = Understood | ChangeVoice | ChangeCountdown | Listen | SolveWithout | CheckWorking  # for the running game
Output = Event | Task
Outcome = str | Unfit | Missing | Offer | Output
Handler = Callable[[Request, State], Outcome]
