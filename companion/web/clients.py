"""Every open page, and what each has yet to be sent. A slow one misses old views, and never delays another."""

import asyncio
import json
from collections import deque

from companion.web import limits
from companion.web.running_game import Json

_BACKLOG = 20  # pieces of news kept for a screen that is behind
_ONLY_THE_NEWEST = ("view", "picture")
_HEARTBEAT = 5.0
_BEAT = json.dumps({"event": "beat"})


class Client:
    def __init__(self, phone: str | None, newest: dict[str, str]) -> None:
        self.phone = phone
        self._news: deque[str] = deque(maxlen=_BACKLOG)
        self._newest = dict(newest)
        self._arrival = asyncio.Event()
        self.dismissed = asyncio.Event()

    def offer(self, event: str, text: str) -> None:
        if event in _ONLY_THE_NEWEST:
            self._newest[event] = text
        else:
            self._news.append(text)
        self._arrival.set()

    async def next(self) -> str:
        """In a silence it gives a beat, by which a page knows that it is still connected."""
        while not (self._news or self._newest):
            self._arrival.clear()
            try:
                async with asyncio.timeout(_HEARTBEAT):
                    await self._arrival.wait()
            except TimeoutError:
                return _BEAT
        return self._newest.pop(next(iter(self._newest))) if self._newest else self._news.popleft()


class Clients:
    """Only the server's thread may change it."""

    def __init__(self) -> None:
        self._open: set[Client] = set()
        self.newest: dict[str, str] = {}

    def __len__(self) -> int:
        return len(self._open)

    def open(self, phone: str | None) -> Client:
        if len(self._open) >= limits.SCREENS:
            message = f"The table has room for {limits.SCREENS} screens. Close one, and this one will join."
            raise limits.RefusalError(503, "full", message)
        self._open.add(client := Client(phone, self.newest))
        return client

    def close(self, client: Client) -> None:
        self._open.discard(client)

    def dismiss(self, phone: str) -> None:
        """Those that came by the token and have no pairing go too, since the token changes."""
        for client in self._open:
            if client.phone in (phone, None):
                client.dismissed.set()

    def has(self, phone: str) -> bool:
        return any(client.phone == phone for client in self._open)

    def tell(self, news: Json) -> None:
        event, text = news["event"], json.dumps(news)
        if event in _ONLY_THE_NEWEST:
            self.newest[event] = text
        for client in self._open:
            client.offer(event, text)
