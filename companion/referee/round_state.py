"""One round as it is being played, and what the referee is waiting for."""

from dataclasses import replace
from typing import Literal

from companion.game.round import Round
from companion.referee.record import Named, Record
from companion.referee.table.layout import Layout
from companion.solver import Answer, Finish
from companion.working import Verdict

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


Basis = Literal["judged", "agreed", "conceded", "timed_out", "overruled", "checked"]
Help = Literal["allowance", "head_start", "extra_time"]
_LONGEST_ROUND = 3600  # even with no clock, a round that was walked away from ends


class Clock(Record):
    """It keeps no time itself: every question comes with the present moment."""

    length: int | None
    used: float = 0.0
    since: float | None = None

    @property
    def running(self) -> bool:
        return self.since is not None

    def elapsed(self, now: float) -> float:
        return self.used if self.since is None else self.used + max(0.0, now - self.since)

    def left(self, now: float) -> float:
        return max(0.0, (self.length or _LONGEST_ROUND) - self.elapsed(now))

    def started(self, now: float) -> "Clock":
        return replace(self, since=now)

    def stopped(self, now: float) -> "Clock":
        return replace(self, used=self.elapsed(now), since=None)


class Claim(Record):
    """A call, which claims the target, or a declaration."""

    player: str
    number: int
    accepted: bool | None = None  # None until it has been ruled on


class Ruling(Record):
    player: str
    number: int  # what was claimed
    accepted: bool
    basis: Basis
    working: str | None = None
    verdict: Verdict | None = None
    early: bool = False  # the working was sent while the clock ran
    points: int = 0
    helped_by: Help | None = None  # the handicap without which it would not have stood


class Demonstration(Record):
    answer: Answer
    step: int = -1  # before the first
    opening: str | None = None  # in place of the answer's idea
    slowly: bool = False
    player: str | None = None

    @property
    def last_step(self) -> int:
        """An answer that is a single card still takes one step to show."""
        return max(len(self.answer.steps) - 1, 0)


class RoundState(Record):
    id: int
    number: int  # within its game
    round: Round
    layout: Layout
    clock: Clock
    game_id: int = 0
    practiser: str | None = None  # None unless it is practice
    over: bool = False
    on_table: bool = False  # the camera has seen these cards, so their going means something
    last_time_call: int | None = None
    called: tuple[str, ...] = ()
    declarations: tuple[Claim, ...] = ()
    passed: tuple[str, ...] = ()
    winning_call: bool = False  # the last of those calls was accepted
    rulings: tuple[Ruling, ...] = ()
    kept: tuple[Ruling, ...] = ()  # each player's early working, which is ruled on when time is up
    checked: Ruling | None = None  # the latest working that was checked after the round
    from_photo: bool = False
    contested: bool = False  # it began with several players
    head_start_over: bool = False  # and the table has been told
    hints: int = 0
    answer: Answer | None = None  # the easiest; a secret until the round is over
    near_miss: tuple[str, Finish] | None = None  # whose working could have been finished, and how
    shown: tuple[Answer, ...] = ()  # those that have been explained
    demonstration: Demonstration | None = None

    @property
    def ruling(self) -> Ruling | None:
        return self.rulings[-1] if self.rulings else None

    def distance(self, claim: Claim) -> int:
        return abs(claim.number - self.round.target)
