"""Who plays, and what they have won. Totals are always added up from the rounds' results."""

from collections.abc import Sequence
from itertools import takewhile

from companion.game.errors import BadInputError
from companion.referee.record import Record

Scores = tuple[tuple[str, int], ...]

SOMEONE = ""  # a player at a table where nobody has been named
MOST_PLAYERS = 24
_LONGEST_NAME = 40


class Roster(Record):
    names: tuple[str, ...] = ()
    fixed: bool = False  # otherwise whoever gives a name joins

    @property
    def solo(self) -> bool:
        return self.fixed and len(self.names) == 1

    @property
    def lone_player(self) -> str | None:
        """Who an action with no name must be from, if that can be told."""
        return self.names[0] if self.solo else None if self.names else SOMEONE

    def find(self, name: str) -> str | None:
        return next((known for known in self.names if known.casefold() == tidy_name(name).casefold()), None)

    def joined(self, name: str) -> "Roster":
        if self.find(name):
            return self
        if len(self.names) >= MOST_PLAYERS:
            raise BadInputError(f"A game has room for {MOST_PLAYERS} players.")
        return Roster((*self.names, tidy_name(name)), self.fixed)


def roster_of(names: Sequence[str]) -> Roster:
    roster = Roster(fixed=bool(names))
    for name in names:
        if roster.find(name):
            raise BadInputError(f"Two players are called {tidy_name(name)}; give each a different name.")
        roster = roster.joined(name)
    return roster


def tidy_name(name: str) -> str:
    # The joiner is kept, since some scripts and emoji need it.
    tidy = "".join(letter for letter in " ".join(name.split()) if letter.isprintable() or letter == "\u200d").strip()
    if not 0 < len(tidy) <= _LONGEST_NAME:
        raise BadInputError(f"A player's name has from 1 to {_LONGEST_NAME} letters.")
    return tidy


class Result(Record):
    round_id: int
    winners: tuple[str, ...] = ()
    points: int = 0  # for each winner
    exact: bool = False
    seconds: float | None = None  # how long a winning call took, when no hint was given


class Bests(Record):
    """A lone player's records, with 0 for none yet."""

    streak: int = 0
    seconds: float = 0.0

    def after(self, results: Sequence[Result]) -> "Bests":
        times = [seconds for seconds in (self.seconds, *(result.seconds for result in results[-1:])) if seconds]
        return Bests(max(self.streak, streak(results)), min(times, default=0.0))


def totals(roster: Roster, results: Sequence[Result]) -> Scores:
    return tuple((name, sum(won.points for won in results if name in won.winners)) for name in roster.names)


def leaders(scores: Scores) -> tuple[str, ...]:
    return tuple(name for name, points in scores if points == max(dict(scores).values()) > 0)


def streak(results: Sequence[Result]) -> int:
    return sum(1 for _ in takewhile(lambda result: result.exact, reversed(results)))
