"""What the pages are shown: the view, the news, the pictures and the lines that have been said."""

import asyncio
import itertools
import secrets

from companion.camera.frames import Pixels
from companion.referee.view import View
from companion.storage.phones import Phones
from companion.web.clients import Clients
from companion.web.pairing.seats import Seats
from companion.web.pictures import Picture
from companion.web.running_game import Json, RunningGame

_LINES_KEPT = 20
_PICTURES_A_SECOND = 8
_PRIVATE = ("page", "replay_saved", "warning")  # they hold a token, or this computer's paths


class Broadcast:
    """Only the server's thread may call it."""

    def __init__(self, game: RunningGame, phones: Phones) -> None:
        self.game, self.clients = game, Clients()
        self.seats = Seats(phones, self.clients, game)
        self.run = secrets.token_hex(4)  # by which a page knows that the companion has been started again
        self.view: View | None = None
        self.begun = asyncio.Event()
        self.deal: Picture | None = None
        self.lines: dict[int, str] = {}
        self._live: Picture | None = None
        self._stale: Pixels | None = None  # a photo that the game has left behind
        self._dealt: Json | None = None
        self._numbers = itertools.count(1)
        self.clients.tell({"event": "picture", "number": None})

    def show(self, view: View, house: Json, image: Pixels | None) -> None:
        before, self.view = self.view, view
        fields = view.to_json()
        if before is None or _cards_of(before) != _cards_of(view):
            self._keep_the_deal(view, fields, image, same_round=bool(before and before.round_id == view.round_id))
        if before and house["source"] in ("none", "file") and _leaves_the_picture(before, view):
            self._stale = image
        self.clients.tell({"event": "view", "run": self.run, **fields, "house": house, "deal": self._dealt})
        self.begun.set()

    def tell(self, news: Json) -> None:
        if news["event"] == "said":
            news = {**news, "line": next(self._numbers)}
            self.lines = dict([*self.lines.items(), (news["line"], news["text"])][-_LINES_KEPT:])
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
        while True:
            if self.clients.watched:
                self.live()
            await asyncio.sleep(1 / _PICTURES_A_SECOND)

    def _keep_the_deal(self, view: View, fields: Json, image: Pixels | None, *, same_round: bool) -> None:
        """The cards may have been gathered by the time that they are argued over or explained."""
        if view.round_id and image is not None and any(card.corners for card in view.hand):
            self.deal = Picture(image, next(self._numbers))
            self._dealt = {name: fields[name] for name in ("target_cards", "hand", "picture_size")}
            self._dealt["number"] = self.deal.number
        elif not same_round or self._dealt is None or len(self._dealt["hand"]) != len(view.hand):
            self.deal = self._dealt = None


def _leaves_the_picture(before: View, view: View) -> bool:
    """A new game forgets what was seen, and a typed round may have nothing to do with it."""
    typed = view.round_id not in (None, before.round_id) and not any(card.corners for card in view.hand)
    return typed or (view.picture_size is None and before.picture_size is not None)


def _cards_of(view: View) -> object:
    return view.round_id, [card.rank for card in (*view.target_cards, *view.hand)]
