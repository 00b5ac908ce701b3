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


class Thinking(Phase, name="thinking"):
    """The clock runs whenever nothing that stopped it is still being said."""


class Hearing(Phase, name="hearing"):
    """A player is to show working."""

    player: str | None  # None until the caller is named
    number: int
    declared: bool = False  # rather than called
    next_callers: tuple[str, ...] = ()
    working: str | None = None  # with the judge


class Declaring(Phase, name="declaring"):
    ending: Ending
    warned: bool = False
    held: bool = False


class Explaining(Phase, name="explaining"):
    """The answer goes on from step to step by itself."""


class Asleep(Phase, name="asleep"):
    """The game is over."""
