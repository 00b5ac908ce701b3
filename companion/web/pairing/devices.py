"""What each device is called, and which of them may decide things for the table."""

import time
from collections.abc import Callable, Collection
from typing import TypedDict

from starlette.requests import HTTPConnection

from companion.english import capital
from companion.referee.actions import Sender
from companion.referee.events import Announced
from companion.storage.phones import Kind, Phone, Phones
from companion.web.clients import Clients
from companion.web.pairing.seats import Loss, Seats
from companion.web.running_game import RunningGame

TABLES_SCREEN = "the table's screen"
AWAY_AFTER = 120  # seconds; a phone whose screen has locked for a moment is still at the table


class Seat(TypedDict):
    name: str | None
    why: Loss | None
    label: str
    table: bool
    players: tuple[str, ...]


def kind_of(connection: HTTPConnection) -> Kind:
    """An iPad says that it is a Mac, and so counts as a screen."""
    agent, peer = connection.headers.get("user-agent", ""), connection.scope["client"][0]
    if "Android" in agent or "Mobile" in agent:
        return "phone" if "Mobile" in agent and "iPad" not in agent else "screen"
    own = peer == connection.scope["server"][0] and connection.url.hostname in ("localhost", peer)
    return "computer" if own else "screen"


class Devices:
    """A device is known by its pairing's id. None is a caller that needs none, which speaks for the table.

    Only the server's thread may call it.
    """

    def __init__(
        self, phones: Phones, clients: Clients, game: RunningGame, now: Callable[[], float] = time.monotonic
    ) -> None:
        self._phones, self._clients, self._game, self._now = phones, clients, game, now
        self.seats = Seats(phones, game)
        self.camera: str | None = None  # the one that sends frames, at which nobody can agree to anything
        self._seen: dict[str, float] = {}
        self._told: dict[str, Seat] = {}

    def arrive(self, id: str | None) -> None:
        """It has opened the page."""
        if phone := self._phones.find(id):
            self._seen[phone.id] = self._now()
            self.seats.arrive(phone)
            self.refresh()

    def expect(self, players: Collection[str]) -> None:
        """The phones of these players were in the game when it was saved, so the first one back is not alone."""
        for phone in self._phones.all() if players else ():
            if (player := self.seats.player_of(phone)) and player.id in players:
                self._seen.setdefault(phone.id, self._now())

    def refresh(self) -> None:
        """Tells each device of any change to its seat. Others come and go, so it is also called every second."""
        self._seen |= {id: self._now() for id in self._seen if self._clients.has(id)}
        arrived = [phone for phone in self._phones.all() if phone.id in self._seen] if self._seen else []
        self.seats.publish(arrived)
        for phone in arrived:
            sender = self._sender(phone)
            why, label = self.seats.why.get(phone.id), capital(sender.device)
            seat = Seat(name=phone.name, why=why, label=label, table=sender.table, players=sender.players)
            if seat != self._told.get(phone.id):
                self._told[phone.id] = seat
                self._clients.tell({"event": "seat", **seat}, phone.id)

    def sender(self, id: str | None) -> Sender:
        if phone := self._phones.find(id):
            self._seen[phone.id] = self._now()
            return self._sender(phone)
        return Sender(TABLES_SCREEN, table=True) if id is None else Sender("a forgotten phone")

    def announce(self, id: str | None, deed: str) -> None:
        self._game.post(Announced(f"{capital(self.sender(id).device)} {deed}."))

    def label(self, phone: Phone) -> str:
        """A phone that gives up its player's name is still known by it, unless that player has another."""
        if phone == self._tables_screen():
            return TABLES_SCREEN
        name = phone.name or self.seats.former_name(phone)
        return f"{name}'s {phone.kind}" if name else f"{phone.kind} {phone.number}"

    def runs_the_table(self, id: str | None) -> bool:
        screen = self._tables_screen()
        return id is None or (screen is not None and screen.id == id)

    def may_forget(self, id: str | None, phone: Phone) -> bool:
        if id == phone.id or self.runs_the_table(id):
            return True
        return self.sender(id).table and not self._is_shared(phone) and not self.runs_the_table(phone.id)

    def _sender(self, phone: Phone) -> Sender:
        player, players = self.seats.player_of(phone), self.seats.players_this_game(phone)
        others = (one for one in self._phones.all() if one.id not in (phone.id, self.camera))
        alone = not self._clients.has(None) and not any(map(self._is_here, others))
        table = alone or (self._is_shared(phone) and not players)
        return Sender(
            self.label(phone), player.id if player else None, players, table, phone.id in self.seats.changed_hands
        )

    def _is_here(self, phone: Phone) -> bool:
        return phone.id in self._seen and self._now() - self._seen[phone.id] < AWAY_AFTER

    def _is_shared(self, phone: Phone) -> bool:
        """A phone is never the table's screen, and nor is a player's tablet that has dropped their name."""
        played = self.seats.players_this_game(phone)
        return phone.name is None and (phone.kind == "computer" or (phone.kind == "screen" and not played))

    def _tables_screen(self) -> Phone | None:
        def rank(phone: Phone) -> tuple[bool, ...]:
            return phone.kind != "computer", bool(self.seats.players_this_game(phone)), not self._is_here(phone)

        return min(filter(self._is_shared, self._phones.all()), key=rank, default=None)
