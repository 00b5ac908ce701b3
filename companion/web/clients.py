"""Every open page, and the numbered events that they follow. A slow page misses old views, and delays no other."""

import asyncio
import contextlib
import json
import secrets
import time
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from companion.web import limits
from companion.web.running_game import Json

_BACKLOG = 20  # events kept for a page that is behind
_ONLY_THE_NEWEST = ("view", "picture", "seat")
_HEARTBEAT = 5.0
_BETWEEN_POLLS = 3.0  # seconds for which a page that polls still counts as open
_BEAT = json.dumps({"event": "beat"})


class _Entry(NamedTuple):
    number: int
    text: str


@dataclass(eq=False)
class Client:
    phone: str | None
    dismissed: asyncio.Event = field(default_factory=asyncio.Event)


class Clients:
    """Only the server's thread may change it."""

    def __init__(self) -> None:
        self._open: set[Client] = set()
        self._polled: dict[str | None, float] = {}
        self._newest: dict[tuple[str, str | None], _Entry] = {}  # by event, and by the phone that it is for
        self._news: deque[_Entry] = deque(maxlen=_BACKLOG)
        self._arrival = asyncio.Event()
        self._last = secrets.randbelow(2**48)  # so that a number from an earlier run is not taken for one of these

    @property
    def watched(self) -> bool:
        return bool(self._open) or any(map(self.has, list(self._polled)))

    @property
    def view(self) -> str:
        return self._newest["view", None].text

    def has(self, phone: str | None) -> bool:
        polling = phone in self._polled and time.monotonic() - self._polled[phone] < _BETWEEN_POLLS
        return polling or any(client.phone == phone for client in list(self._open))

    @contextlib.contextmanager
    def connected(self, phone: str | None, *, polling: bool = False) -> Iterator[Client]:
        if len(self._open) >= limits.SCREENS:
            message = f"The table has room for {limits.SCREENS} screens. Close one, and this one will join."
            raise limits.RefusalError(503, "full", message)
        self._open.add(client := Client(phone))
        try:
            yield client
        finally:
            if polling:
                self._polled[phone] = time.monotonic()
            self._open.discard(client)

    def dismiss(self, *phones: str) -> None:
        """Those that came by the token and have no pairing go too, since the token changes."""
        for client in self._open:
            if client.phone in (*phones, None):
                client.dismissed.set()
        self._wake()

    def tell(self, news: Json, phone: str | None = None) -> None:
        """A `seat` is for one phone; all else is for everyone."""
        self._last += 1
        entry = _Entry(self._last, json.dumps(news))
        if news["event"] in _ONLY_THE_NEWEST:
            self._newest[news["event"], phone] = entry
        else:
            self._news.append(entry)
        self._wake()

    async def events(self, client: Client, after: int | None) -> tuple[list[str], int]:
        """Waits for events, and gives the number to ask after next. In a silence it gives a beat."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_HEARTBEAT):
                while not client.dismissed.is_set():
                    if texts := self._since(after, client.phone):
                        return texts, self._last
                    await self._arrival.wait()
        return [_BEAT], after or 0

    def _since(self, after: int | None, phone: str | None) -> list[str]:
        if after is None or after > self._last:
            after, news = 0, []
        else:
            news = list(self._news)
        newest = [self._newest.get((event, whose)) for event in _ONLY_THE_NEWEST for whose in {None, phone}]
        return [entry.text for entry in (*newest, *news) if entry and entry.number > after]

    def _wake(self) -> None:
        self._arrival.set()
        self._arrival = asyncio.Event()
