"""What the pages are shown: the view, the news, the pictures and the lines that have been said."""

import asyncio
import itertools
import secrets
import threading
import time
from typing import TypedDict

import cv2
import msgspec

from companion.camera.frames import Pixels, as_jpeg, shrunk, thumbnail
from companion.referee.action_table import action_from_json
from companion.referee.view import Card, View
from companion.storage.phones import Phones
from companion.web.clients import Clients
from companion.web.pairing.devices import Devices
from companion.web.running_game import Json, RunningGame

_LINES_KEPT = 20
_PICTURES_A_SECOND = 8
_PRIVATE = ("page", "replay_saved", "warning")  # they hold a token, or this computer's paths
_LONGEST_SIDE = 1280
_QUALITY = 78
_CHANGE = 10  # grey levels, in a thumbnail
_REFRESH = 2.0  # seconds between pictures of a table on which nothing moves


class House(TypedDict):
    camera: bool
    source: str
    lan: bool
    first_game: bool


class Deal(TypedDict):
    """The cards as they lay in the picture that has this `number`."""

    number: int
    target_cards: tuple[Card, ...]
    hand: tuple[Card, ...]
    picture_size: tuple[int, int] | None


class ViewAdditions(TypedDict):
    """What the server adds to the referee's view."""

    run: str
    house: House
    deal: Deal | None


class Picture:
    """It is encoded once, and only if a page asks for it."""

    def __init__(self, image: Pixels, number: int) -> None:
        self.image, self.number = image, number
        self.taken = time.monotonic()
        self._jpeg: bytes | None = None
        self._lock = threading.Lock()

    def jpeg(self) -> bytes:
        with self._lock:
            self._jpeg = self._jpeg or as_jpeg(shrunk(self.image, _LONGEST_SIDE), _QUALITY)
            return self._jpeg

    def still_shows(self, image: Pixels) -> bool:
        if image is self.image:
            return True
        if image.shape != self.image.shape or time.monotonic() - self.taken > _REFRESH:
            return False
        return bool(cv2.absdiff(thumbnail(image), thumbnail(self.image)).max() <= _CHANGE)


class Broadcast:
    """Only the server's thread may call it."""

    def __init__(self, game: RunningGame, phones: Phones) -> None:
        self.game, self.clients = game, Clients()
        self.devices = Devices(phones, self.clients, game)
        self.run = secrets.token_hex(4)  # by which a page knows that the companion has been started again
        self.view: View | None = None
        self.begun = asyncio.Event()
        self.deal: Picture | None = None
        self.lines: dict[int, str] = {}
        self._live: Picture | None = None
        self._stale: Pixels | None = None  # a photo that the game has left behind
        self._dealt: Deal | None = None
        self._numbers = itertools.count(1)
        self.clients.tell({"event": "picture", "number": None})

    def act(self, action: object, phone: str | None) -> None:
        self.game.post(action_from_json(action, self.devices.sender(phone)))

    def show(self, view: View, house: House, image: Pixels | None) -> None:
        before, self.view = self.view, view
        if before is None or _cards_of(before) != _cards_of(view):
            self._keep_the_deal(view, image, same_round=bool(before and before.round_id == view.round_id))
        if before and house["source"] in ("none", "file") and _leaves_the_picture(before, view):
            self._stale = image
        additions = ViewAdditions(run=self.run, house=house, deal=self._dealt)
        self.clients.tell({"event": "view", **view.to_json(), **msgspec.to_builtins(additions)})
        self.begun.set()

    def tell(self, news: Json) -> None:
        if news["event"] == "said":
            news = {**news, "line": next(self._numbers)}
            self.lines = dict([*self.lines.items(), (news["line"], news["text"])][-_LINES_KEPT:])
        if news["event"] == "game_started":
            self.devices.seats.new_game()
        if news["event"] == "round_started":
            self.devices.seats.changed_hands.clear()
        if news["event"] not in _PRIVATE:
            self.clients.tell(news)

    def live(self) -> Picture | None:
        before, image = self._live, self.game.picture()
        if image is None or image is self._stale:
            self._live = None
        elif before is None or not before.still_shows(image):
            self._live = Picture(image, next(self._numbers))
        if self._live is not before:
            self.clients.tell({"event": "picture", "number": self._live.number if self._live else None})
        return self._live

    async def watch(self) -> None:
        for count in itertools.count():
            if self.clients.watched:
                self.live()
            if count % _PICTURES_A_SECOND == 0:
                self.devices.refresh()
            await asyncio.sleep(1 / _PICTURES_A_SECOND)

    def _keep_the_deal(self, view: View, image: Pixels | None, *, same_round: bool) -> None:
        """The cards may have been gathered by the time that they are argued over or explained."""
        if view.round_id and image is not None and any(card.corners for card in view.hand):
            self.deal = Picture(image, next(self._numbers))
            self._dealt = Deal(
                number=self.deal.number, target_cards=view.target_cards, hand=view.hand, picture_size=view.picture_size
            )
        elif not same_round or self._dealt is None or len(self._dealt["hand"]) != len(view.hand):
            self.deal = self._dealt = None


def _leaves_the_picture(before: View, view: View) -> bool:
    """A new game forgets what was seen, and a typed round may have nothing to do with it."""
    typed = view.round_id not in (None, before.round_id) and not any(card.corners for card in view.hand)
    return typed or (view.picture_size is None and before.picture_size is not None)


def _cards_of(view: View) -> object:
    return view.round_id, [card.rank for card in (*view.target_cards, *view.hand)]
