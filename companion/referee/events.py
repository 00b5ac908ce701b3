"""What happens to the referee, apart from the players' actions."""

from companion.game.round import Round
from companion.game.sight import Sight
from companion.referee.actions import Action
from companion.referee.lines import Way
from companion.referee.record import Record
from companion.referee.session.scores import Bests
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


class Quiet(Happening):
    """Every line has been said or dropped."""


class Noticed(Happening):
    """Something about the camera that the players should hear."""

    sentence: str
    asked_for: bool = False  # it is said even when the game is over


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
