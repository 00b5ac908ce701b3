"""Plugs the table page into the running game."""

import socket
import sys
from collections import deque
from contextlib import closing

from companion.app.addons import AddOn, Plug, Services
from companion.app.json_events import Json
from companion.app.page_game import PageGame
from companion.app.startup.new_or_resume import Request
from companion.app.startup.running_page import note_page
from companion.camera.phone import PHONE
from companion.game.errors import BadInputError
from companion.referee.events import Noticed, PhonesChanged
from companion.referee.state import State
from companion.referee.view import View
from companion.speaking.speaker import Ended, Started
from companion.storage.phones import Phones
from companion.web import address
from companion.web.broadcast import House
from companion.web.pairing.codes import Pairing
from companion.web.server import Server
from companion.wording import phones

_LINGER = 30  # seconds for which an open page holds a file's game, after the last thing said


def page_plugs(request: Request) -> list[Plug]:
    """The port is taken at once, so that a busy one is refused before any device is opened."""
    if request.fast and not request.page_asked_for:  # the game would be over before a page had opened
        return []
    try:
        listener = address.listen(request.port)
    except BadInputError as error:
        if request.page_asked_for:
            raise
        print(error, file=sys.stderr, flush=True)
        return []
    return [lambda services: closing(Page(request, services, listener))]


class Page(AddOn):
    def __init__(self, request: Request, services: Services, listener: socket.socket) -> None:
        self._request, self._services, self._port = request, services, listener.getsockname()[1]
        self._warnings: deque[str] = deque()  # from any thread, for the game's
        self._game = PageGame(services, practice=request.demo)
        self._pairing = Pairing(Phones(self._warnings.append), self._port)
        self._server = Server(listener, self._game, services.cameras, self._pairing, self._warnings.append)
        if request.lan:
            self._server.switch_phones(True)
        self._told_on, self._first_game = False, services.first_game
        self._view: View | None = None
        self._news: list[Json] = []  # of this turn, sent behind its view
        self._invited_to: str | None = None
        self._said_for: str | None = None  # the address that was last said aloud
        self._audible = services.speaker.audible
        self._at_a_screen = sys.stdout.isatty() and not request.as_json

    def tell(self, news: Json) -> None:
        self._news.append(news)

    def show(self, view: View) -> None:
        self._view = view

    def spoke(self, line: Started | Ended) -> None:
        if isinstance(line, Ended) and line.cut:
            self._news.append({"event": "hushed"})

    def turn(self, state: State) -> None:
        self._game.state = state
        self._follow_phones(state)
        self.attending = self._request.page_asked_for or self._pairing.on or self._server.watched
        self.lingers = _LINGER if self._server.watched else 0
        if self._view:
            self._first_game &= state.play is None
            house = House(
                camera=state.options.camera,
                source=self._services.cameras.chosen,
                lan=self._pairing.on,
                first_game=self._first_game,
            )
            news, self._news = self._news, []
            self._server.show(self._view, house, state, self._services.table_reader.last_read, news)
        was_audible, self._audible = self._audible, self._services.speaker.audible
        if self._audible and not was_audible:  # whatever was said before, nobody heard it
            self._said_for = None
        self._invite()
        while self._warnings:
            self._services.tell({"event": "warning", "problem": "page", "message": self._warnings.popleft()})

    def close(self) -> None:
        self._note_page(None)
        self._server.close()

    def _follow_phones(self, state: State) -> None:
        if state.phones_on and not self._told_on:  # the game has been resumed, and had them on
            self._server.switch_phones(True)
        self._told_on, names = self._pairing.on, self._server.on_phones
        players = tuple(one.id for one in state.roster.playing if self._told_on and one.name.casefold() in names)
        if (self._told_on, players) != (state.phones_on, state.on_phones):
            self._services.inbox.post(PhonesChanged(self._told_on, players))

    def _say(self, sentence: str) -> None:
        self._services.inbox.post(Noticed(sentence, asked_for=True))

    def _note_page(self, url: str | None) -> None:
        if not (self._request.demo or self._request.fast):  # these may run beside the real game
            note_page(url)

    def _invite(self) -> None:
        """At the start, and again if the address or the token changes, as when a Pi joins the Wi-Fi late."""
        pairing, here = self._pairing, f"http://{address.LOOPBACK}:{self._port}/"
        link, first = pairing.link if pairing.on else here, self._invited_to is None
        own_link = f"{here}?token={pairing.token}" if pairing.on else here
        if link != self._invited_to:
            self._invited_to = link
            self._note_page(own_link)
            more = {"code": pairing.code, "secure_address": pairing.secure_address} if pairing.on else {}
            self._services.tell({"event": "page", "url": link, **more})
        if first and self._at_a_screen and not self._request.fast and address.has_desktop():
            address.open_in_browser(own_link)
        if first and not pairing.on and self._services.cameras.chosen == PHONE:
            self._say(phones.TURN_THEM_ON)
        if pairing.on and pairing.address != self._said_for:
            self._said_for = pairing.address
            if not pairing.addresses:
                self._say(phones.NO_NETWORK)
            elif self._request.lan and not self._at_a_screen:  # otherwise a screen shows the QR code
                self._say(phones.how_to_join(pairing.address, pairing.code))
