"""Who plays. A player is a record, whose id lasts when the name is corrected or the player leaves."""

import hashlib
import itertools
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from companion.game.errors import BadInputError

SOMEONE = ""  # the id and the name of a player who has not been named
MOST_PLAYERS = 24
MOST_HEAD_START, MOST_ALLOWANCE, MOST_EXTRA_TIME = 600, 100, 600
_LONGEST_NAME = 40
_JOINERS = "\u200c\u200d"  # Persian, other scripts and emoji need them within a name


@dataclass(frozen=True, slots=True)
class Handicap:
    head_start: int = 0  # seconds in which the others cannot call
    allowance: int = 0  # a result this near counts as on target
    extra_time: int = 0  # more seconds in which to show working


@dataclass(frozen=True, slots=True)
class Player:
    id: str
    name: str
    left: bool = False
    played: bool = False  # a round of this game, to its end
    handicap: Handicap = Handicap()


@dataclass(frozen=True, slots=True)
class Roster:
    """The one owner of the players' names. All else that the game keeps refers to a player by id."""

    players: tuple[Player, ...] = ()
    fixed: bool = False  # otherwise whoever gives a name joins
    handicaps: tuple[tuple[str, Handicap], ...] = ()  # by name, for players who may join later

    @property
    def playing(self) -> tuple[Player, ...]:
        return tuple(player for player in self.players if not player.left)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.playing)

    @property
    def ids(self) -> tuple[str, ...]:
        return tuple(player.id for player in self.playing)

    @property
    def solo(self) -> bool:
        return self.fixed and len(self.ids) == 1

    @property
    def lone_player(self) -> str | None:
        """Who an action with no name must be from, if that can be told."""
        return self.ids[0] if self.solo else None if self.ids else SOMEONE

    def named(self, name: str) -> Player | None:
        """Among those who have left, too. One who left without playing may have given up the name to another."""
        key = tidy_name(name).casefold()
        alike = [player for player in self.players if player.name.casefold() == key]
        return min(alike, key=lambda player: (player.left, not player.played), default=None)

    def find(self, name: str | None) -> str | None:
        """The id of the player of that name, unless they have left."""
        player = self.named(name) if name and name.strip() else None
        return player.id if player and not player.left else None

    def name_of(self, id: str) -> str:
        """A game of the first release may refer to a player whom it forgot, by name."""
        return next((player.name for player in self.players if player.id == id), id)

    def id_of(self, name: str) -> str:
        """The inverse of `name_of`."""
        return player.id if name and (player := self.named(name)) else name

    def handicap(self, id: str | None) -> Handicap:
        return next((player.handicap for player in self.players if player.id == id), Handicap())

    def changed(self, player: Player, **changes: Any) -> "Roster":
        """It adds the player if need be. A table that everyone has left is open to anyone."""
        players = {one.id: one for one in self.players} | {player.id: replace(player, **changes)}
        fixed = self.fixed and not all(one.left for one in players.values())
        return replace(self, players=tuple(players.values()), fixed=fixed)

    def joined(self, name: str) -> "Roster":
        if self.find(name):
            return self
        if len(self.names) >= MOST_PLAYERS:
            raise BadInputError(f"A game has room for {MOST_PLAYERS} players.")
        handicap = dict(self.handicaps).get(tidy_name(name).casefold(), Handicap())
        return self.changed(
            self.named(name) or Player(self._id_for(name), tidy_name(name), handicap=handicap), left=False
        )

    def handicapped(self, handicaps: Iterable[tuple[str, Handicap]]) -> "Roster":
        given = {name.casefold(): handicap for name, handicap in handicaps}
        players = tuple(replace(one, handicap=given.get(one.name.casefold(), one.handicap)) for one in self.players)
        return replace(self, players=players, handicaps=tuple((dict(self.handicaps) | given).items()))

    def with_only(self, names: Sequence[str]) -> "Roster":
        """A player who stays keeps the spelling under which the points were won."""
        roster = replace(self, players=tuple(replace(player, left=True) for player in self.players))
        for name in names:
            if roster.find(name):
                raise BadInputError(f"Two players are called {tidy_name(name)}; give each a different name.")
            roster = roster.joined(name)
        places = {roster.find(name): place for place, name in enumerate(names)}
        players = sorted(roster.players, key=lambda player: places.get(player.id, len(names)))
        return replace(roster, players=tuple(players), fixed=bool(names))

    def _id_for(self, name: str) -> str:
        """It is made from the first name given, so that a phone finds its player in tomorrow's game too."""
        texts = (f"{tidy_name(name).casefold()} {count}" for count in itertools.count())
        ids = (hashlib.sha256(text.encode()).hexdigest()[:8] for text in texts)
        return next(id for id in ids if all(player.id != id for player in self.players))


def roster_of(names: Sequence[str]) -> Roster:
    return Roster().with_only(names)


def tidy_name(name: str) -> str:
    kept = "".join(letter for letter in name if letter.isprintable() or letter.isspace() or letter in _JOINERS)
    tidy = unicodedata.normalize("NFC", " ".join(filter(None, (word.strip(_JOINERS) for word in kept.split()))))
    if len(tidy) > _LONGEST_NAME or all(unicodedata.category(letter).startswith("M") for letter in tidy):
        raise BadInputError(f"A player's name has from 1 to {_LONGEST_NAME} letters.")
    return tidy


def names_from(text: str) -> list[str]:
    """Such as "Ann, Ben and Cat"."""
    return [name.strip() for name in re.split(r"[,;，、\n]|\s+(?:and|&)\s+", text) if name.strip()]


_HANDICAPS = {
    "head_start": (r"head[\s_-]*start", MOST_HEAD_START),
    "allowance": (r"allowance|within", MOST_ALLOWANCE),
    "extra_time": (r"(?:extra|more)[\s_-]*time|working", MOST_EXTRA_TIME),
}


def handicap_from(text: str) -> tuple[str, Handicap]:
    """Reads "Ann: head start 20, allowance 5, extra time 30", or "Ann: none"."""
    kinds = "|".join(f"(?P<{field}>{words})" for field, (words, _) in _HANDICAPS.items())
    part = re.compile(rf"\b(?:{kinds})[\s:=]*(?P<number>\d{{1,6}})(?:\s*s(?:ec(?:ond)?s?)?\b)?|\bnone\s*$", re.I)
    first = part.search(text[:300])
    name = text[: first.start()].strip(" :,") if first else ""
    if not (first and name) or re.sub(r"[\s,;.]|\band\b", "", part.sub("", text[first.start() :])):
        raise BadInputError('Write a handicap like this: "Ann: head start 20, allowance 5, extra time 30".')
    given = {field: int(one["number"]) for one in part.finditer(text) for field in _HANDICAPS if one[field]}
    for field, number in given.items():
        if number > (most := _HANDICAPS[field][1]):
            raise BadInputError(f"A handicap's {field.replace('_', ' ')} is at most {most}, and {number} is more.")
    return tidy_name(name), Handicap(**given)
