"""What happens to the referee, apart from the players' actions."""

from companion.game.players import Roster
from companion.game.round import Round
from companion.game.sight import Sight
from companion.referee.actions import Action, Sender
from companion.referee.lines import Line, Way
from companion.referee.record import Record
from companion.referee.session.scores import Bests, Result
from companion.solver import Answer


class Happening(Record):
    pass


Event = Action | Happening


class Opened(Happening):
    """The first event of a new game."""

    teach: bool = False


class Resumed(Happening):
    """The first event of a game that was saved."""


class RunOut(Happening):
    """The file has ended, and a round with no clock ends with it."""


class Finished(Happening):
    """There is no more to watch."""


class Tick(Happening):
    """The only event that carries time."""

    t: float


class Slept(Happening):
    """The computer has just woken."""


class Seen(Happening):
    sight: Sight | None  # None while the camera is lost


class CameraChanged(Happening):
    present: bool


class Photographed(Happening):
    """A still picture, which is always meant as a deal."""

    sight: Sight
    sender: Sender | None = None


class Quiet(Happening):
    """Every line has been said or dropped."""


class Replied(Happening):
    """The reply to a request. It is said next, and even when the game is over."""

    sentence: str


class Noticed(Happening):
    """Something about the camera that the players should hear."""

    sentence: str
    asked_for: bool = False  # it is said even when the game is over


class Announced(Happening):
    """A change to a setting or a device, in a sentence that names who made it."""

    sentence: str


class PhonesChanged(Happening):
    on: bool
    players: tuple[str, ...]  # the ids of those who have one


class Shown(Happening):
    """Steps to go through on the cards, as an answer is. It is passed over while a round is open."""

    answer: Answer
    opening: str
    slowly: bool = False
    player: str | None = None  # the name of the one whose working it is


class Amended(Happening):
    """A result of another game has been changed in the history."""

    game_id: int
    roster: Roster
    results: tuple[Result, ...]
    line: Line
    sender: Sender | None


class Solved(Happening):
    round_id: int
    round: Round
    way: Way
    answer: Answer | None  # None when there is no other way


class Recalled(Happening):
    round_id: int
    bests: Bests


class MissedRounds(Happening):
    """Those that are due to come back in practice."""

    rounds: tuple[Round, ...]
