"""Which player each phone belongs to. The stored name follows the player's id through every change to the roster."""

from companion.game.players import Player, Roster, tidy_name
from companion.referee import actions
from companion.storage.phones import Phone, Phones
from companion.web.clients import Clients
from companion.web.limits import RefusalError
from companion.web.running_game import RunningGame


class Seats:
    """Only the server's thread may call it."""

    def __init__(self, phones: Phones, clients: Clients, game: RunningGame) -> None:
        self._phones, self._clients, self._game = phones, clients, game
        self._roster = Roster()
        self._players: dict[str, str] = {}  # the player's id by the phone's. It outlasts a removal, which may be undone
        self._told: set[str] = set()

    def arrive(self, id: str | None) -> None:
        """A phone that was named in an earlier game brings its player into this one."""
        if id in self._told or (phone := self._phones.find(id)) is None:
            return
        if phone.name and phone.id not in self._players:
            self._game.act(actions.Join(phone.name))
        self._seat(phone, phone.name)

    def follow(self, roster: Roster) -> None:
        before, self._roster = self._roster, roster
        if roster == before:
            return
        for phone in self._phones.all():
            for player in roster.players:
                if _same(phone.name, player.name):
                    self._players.setdefault(phone.id, player.id)
            if phone.id in self._players and (name := self._name_for(phone)) != phone.name:
                self._seat(phone, name, None if name else "removed")

    def choose(self, phone: Phone, name: str | None, *, new_player: bool, take_over: bool) -> None:
        """A name that nobody has corrects the name of this phone's player, unless it is meant as a `new_player`."""
        if name is None:
            return self._unseat(phone)
        name = tidy_name(name)
        known, own, rivals = self._roster.named(name), self._player_of(phone), self._rivals(phone, name)
        if rivals and not take_over and not _same(phone.name, name):
            raise RefusalError(409, "name_taken", f"{rivals[0].name} is already playing on another device.")
        if own and not new_player and known in (None, own):
            if name != own.name:
                self._game.act(actions.Rename(player=own.name, name=name))
        else:
            player = self._roster.joined(name).named(name)  # a full table is refused here, to the one who asked
            assert player
            self._players.pop(phone.id, None)
            if known and not known.left:
                self._players[phone.id] = known.id
            else:
                self._game.act(actions.Join(name))
            self._seat(phone, player.name)
        for rival in rivals:
            self._unseat(rival, "taken")
        return None

    def _player_of(self, phone: Phone) -> Player | None:
        return next((player for player in self._roster.playing if player.id == self._players.get(phone.id)), None)

    def _name_for(self, phone: Phone) -> str | None:
        """A player who comes back on another phone does not come back on this one too."""
        player = self._player_of(phone)
        return player.name if player and (phone.name or not self._rivals(phone, player.name)) else None

    def _rivals(self, phone: Phone, name: str) -> list[Phone]:
        return [other for other in self._phones.all() if other.id != phone.id and _same(other.name, name)]

    def _unseat(self, phone: Phone, why: str | None = None) -> None:
        self._players.pop(phone.id, None)
        self._seat(phone, None, why)

    def _seat(self, phone: Phone, name: str | None, why: str | None = None) -> None:
        if name != phone.name:
            self._phones.name(phone.id, name)
        self._told.add(phone.id)
        self._clients.tell({"event": "seat", "name": name, "why": why}, phone.id)


def _same(name: str | None, other: str) -> bool:
    return name is not None and name.casefold() == other.casefold()
