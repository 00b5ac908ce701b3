"""The one queue. Any thread may post to it, and only the game's own thread takes from it."""

import threading
from collections import deque
from collections.abc import Callable, Iterator
from typing import NamedTuple

from companion.referee.events import Event


class Requested(NamedTuple):
    """An event that a request has led to, so that what is said of it is that request's reply."""

    text: str
    event: Event


class Inbox:
    def __init__(self) -> None:
        self._events: deque[Event | Requested | Exception] = deque()
        self._arrival = threading.Event()

    def __bool__(self) -> bool:
        return bool(self._events)

    def post(self, event: Event | Requested | Exception) -> None:
        self._events.append(event)
        self._arrival.set()

    def wait(self, seconds: float) -> None:
        self._arrival.wait(seconds)
        self._arrival.clear()

    def drain(self) -> Iterator[Event | Requested]:
        while self._events:
            event = self._events.popleft()
            if isinstance(event, Exception):
                raise event
            yield event

    def spawn(self, name: str, work: Callable[[], None]) -> threading.Thread:
        """A helper's fault is raised in the game's thread, so that the game never goes on blind or deaf in silence."""

        def guarded() -> None:
            try:
                work()
            except Exception as fault:
                self.post(fault)

        thread = threading.Thread(target=guarded, name=name, daemon=True)
        thread.start()
        return thread
