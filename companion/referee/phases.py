"""What the referee is waiting for."""

from typing import Literal

from companion.referee.record import Named
from companion.referee.table.layout import Layout

Ending = Literal["clock", "called", "turned", "gathered", "given_up"]


class Phase(Named):
    pass


class Waiting(Phase, name="waiting"):
    """For a deal."""


class Correcting(Phase, name="mending"):
    """The players are correcting cards that do not yet make a round."""

    layout: Layout
    of_round: bool  # the latest round's cards, rather than a deal that has not started
    before: Phase  # to go back to, if the correction is left unfinished


class Thinking(Phase, name="thinking"):
    """The clock runs whenever nothing that stopped it is still being said."""


class Hearing(Phase, name="hearing"):
    """A player is to show working."""

    player: str | None  # None until the caller is named
    number: int
    declared: bool = False  # rather than called
    next_callers: tuple[str, ...] = ()
    steps: tuple[str, ...] = ()  # of a working that is given a step at a time
    value: int | None = None  # that they come to
    values: tuple[int, ...] = ()  # all that they may come to, while an ace or a phrase is open
    slipped: bool = False  # any second try has been used
    slip: str | None = None  # on this working, so that to send it twice costs no more
    overtime: bool = False  # only extra time has kept the claim alive


class Declaring(Phase, name="declaring"):
    ending: Ending
    since: float = 0.0


class Explaining(Phase, name="explaining"):
    """The answer goes on from step to step by itself."""


class Asleep(Phase, name="asleep"):
    """The game is over."""
