"""Which player each phone belongs to. The stored name follows the player's id through every change to the roster."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Literal

from companion.game.players import Player, Roster, tidy_name
from companion.referee import actions
from companion.storage.phones import Phone, Phones
from companion.web.limits import RefusalError
from companion.web.running_game import RunningGame

Loss = Literal["removed", "taken"]  # why a phone no longer has its player


class Seats:
    """Only the server's thread may call it. Any may read `on_phones`."""

    def __init__(self, phones: Phones, game: RunningGame) -> None:
        self._phones, self._game = phones, game
        self._roster = Roster()
        self._players: dict[str, str] = {}  # the player's id by the phone's. It outlasts a removal, which may be undone
        self._earlier = defaultdict[str, list[str]](list)  # the players that each phone has given up in this game
        self._arrived: set[str] = set()
        self.changed_hands: set[str] = set()  # the phones that have given up a player since the latest deal
        self.why: dict[str, Loss | None] = {}
        self.on_phones: frozenset[str] = frozenset()  # the names, in lower case, of those who have one at the table

    def arrive(self, phone: Phone) -> None:
        """A phone that was named in an earlier game brings its player into this one."""
        if phone.name and phone.id not in self._players and phone.id not in self._arrived:
            self._join(phone.name)
        self._arrived.add(phone.id)

    def publish(self, phones: Iterable[Phone]) -> None:
        self.on_phones = frozenset(phone.name.casefold() for phone in phones if phone.name)

    def follow(self, roster: Roster) -> None:
        before, self._roster = self._roster, roster
        for phone in self._phones.all() if roster != before else ():
            namesake = roster.named(phone.name) if phone.name else None
            if namesake and all(one.id != self._players.get(phone.id) for one in roster.players):
                self._players[phone.id] = namesake.id  # also when a resumed game knows them by another id
            if phone.id in self._players and (name := self._name_for(phone)) != phone.name:
                self._seat(phone, name, None if name else "removed")

    def new_game(self) -> None:
        self._earlier.clear()

    def choose(self, phone: Phone, name: str, sender: actions.Sender, *, new_player: bool, take_over: bool) -> bool:
        """Whether it has changed hands, or has taken its player from another phone.

        A name that nobody has corrects the name of this phone's player, unless it is meant as a `new_player`.
        """
        name = tidy_name(name)
        known, own, rivals = self._roster.named(name), self.player_of(phone), self._rivals(phone, name)
        if rivals and not take_over and not _same(phone.name, name):
            raise RefusalError(409, "name_taken", f"{rivals[0].name} is already playing on another device.")
        keeps_its_player = own is not None and (known == own or (known is None and not new_player))
        if own and keeps_its_player:
            if name != own.name and not new_player:
                self._game.post(actions.Rename(player=own.name, name=name, sender=sender))
        else:
            player = self._roster.joined(name).named(name)  # a full table is refused here, to the one who asked
            assert player
            self.unseat(phone)
            self._seat(phone, player.name)
            if known and not known.left:
                self._players[phone.id] = known.id
            else:
                self._join(name)
        for rival in rivals:
            self.unseat(rival, "taken")
        return bool(rivals) or (bool(sender.players) and not keeps_its_player)

    def unseat(self, phone: Phone, why: Loss | None = None) -> None:
        if player := self._players.pop(phone.id, None):
            self._earlier[phone.id].append(player)
            self.changed_hands.add(phone.id)
        self._seat(phone, None, why)

    def player_of(self, phone: Phone) -> Player | None:
        return next((player for player in self._roster.playing if player.id == self._players.get(phone.id)), None)

    def players_this_game(self, phone: Phone) -> tuple[str, ...]:
        """By id, the latest last."""
        return tuple(filter(None, dict.fromkeys([*self._earlier[phone.id], self._players.get(phone.id)])))

    def former_name(self, phone: Phone) -> str | None:
        """Of its last player, unless they now have another phone."""
        last = (one.name for one in self._roster.playing if one.id in self._earlier[phone.id][-1:])
        return next((name for name in last if not self._rivals(phone, name)), None)

    def _join(self, name: str) -> None:
        self.on_phones |= {name.casefold()}  # first, so that the game knows a guest as soon as it sees one
        self._game.post(actions.Join(name))

    def _name_for(self, phone: Phone) -> str | None:
        """A player who comes back on another phone does not come back on this one too."""
        player = self.player_of(phone)
        return player.name if player and (phone.name or not self._rivals(phone, player.name)) else None

    def _rivals(self, phone: Phone, name: str) -> list[Phone]:
        return [other for other in self._phones.all() if other.id != phone.id and _same(other.name, name)]

    def _seat(self, phone: Phone, name: str | None, why: Loss | None = None) -> None:
        self._phones.change(phone.id, name=name)
        self.why[phone.id] = why


def _same(name: str | None, other: str) -> bool:
    return name is not None and name.casefold() == other.casefold()
