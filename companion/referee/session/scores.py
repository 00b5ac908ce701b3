"""What the players have won. Totals are always added up from the rounds' results."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import takewhile

from companion.referee.record import Record

Scores = tuple[tuple[str, int], ...]


class Result(Record):
    round_id: int
    winners: tuple[str, ...] = ()
    points: int = 0  # for each winner
    exact: bool = False
    seconds: float | None = None  # how long a winning call took, when no hint was given
    others: Scores = ()  # who else scored, and how much
    target: int | None = None  # the first release did not save it
    possible: int = 0  # in practice, the most points that the hand could have scored

    @property
    def won(self) -> dict[str, int]:
        return dict.fromkeys(self.winners, self.points) | dict(self.others)

    def rekeyed(self, key: Callable[[str], str]) -> "Result":
        """With names in place of ids, or the reverse."""
        others = tuple((key(player), points) for player, points in self.others)
        return replace(self, winners=tuple(map(key, self.winners)), others=others)

    def scored(self, won: Mapping[str, int]) -> "Result":
        """The same round with other points. It sets no record, and in practice it is solved if it scores."""
        most = max(won.values(), default=0)
        winners = tuple(player for player in won if won[player] == most)
        others = tuple(one for one in won.items() if one[1] < most)
        exact = bool(won) and (self.exact or bool(self.possible))
        return replace(self, winners=winners, points=most, others=others, exact=exact, seconds=None)


class Bests(Record):
    """A lone player's records, with 0 for none yet."""

    streak: int = 0
    seconds: float = 0.0

    def after(self, results: Sequence[Result]) -> "Bests":
        times = [seconds for seconds in (self.seconds, *(result.seconds for result in results[-1:])) if seconds]
        return Bests(max(self.streak, streak(results)), min(times, default=0.0))


def totals(results: Sequence[Result]) -> Counter[str]:
    points = Counter[str]()
    for result in results:
        for name in result.winners:  # not through `won`, which is several times slower in a game of a thousand rounds
            points[name] += result.points
        for name, scored in result.others:
            points[name] += scored
    return points


def leaders(scores: Scores) -> tuple[str, ...]:
    return tuple(name for name, points in scores if points == max(dict(scores).values()) > 0)


def is_comeback(results: Sequence[Result], player: str, a_round: int) -> bool:
    """The last result puts them level or ahead, for the first time since they trailed by more than a round's points."""
    points, deficit = totals(results), 0
    if points[player] < max(points.values()):
        return False
    for result in reversed(results):
        points.subtract(result.won)
        if points[player] == max(points.values()):
            break
        deficit = max(deficit, max(points.values()) - points[player])
    return deficit > a_round


def streak(results: Sequence[Result]) -> int:
    return sum(1 for _ in takewhile(lambda result: result.exact, reversed(results)))
