"""Keeps the last seconds of a game, to be saved for a bug report."""

import json
from collections import deque
from collections.abc import Callable
from pathlib import Path

import cv2

from companion.camera.frames import Pixels, as_jpeg, shrunk, thumbnail
from companion.camera.replay import Shot, write_replay

_INTERVAL = 0.095  # ten frames a second
_CHANGE = 10  # grey levels, at any point of the thumbnail
_LONGEST_SIDE = 1920
_MOST_EVENTS = 5000


class Recorder:
    """While the table lies still its frames share one JPEG, so they cost almost no time or memory."""

    def __init__(self, seconds: float = 20, megabytes: float = 32) -> None:
        self._seconds = seconds
        self._room = megabytes * 2**20
        self._shots: deque[Shot] = deque()
        self._events: deque[tuple[float, str | Callable[[], object]]] = deque(maxlen=_MOST_EVENTS)
        self._view: Pixels | None = None
        self.bytes_held = 0

    def add_frame(self, image: Pixels, t: float, *, still: bool = False) -> None:
        if self._shots and not still and t - self._shots[-1].t < _INTERVAL:
            return
        view = thumbnail(image)
        if still or self._view is None or cv2.norm(view, self._view, cv2.NORM_INF) > _CHANGE:
            self._view = view
            jpeg = as_jpeg(shrunk(image, _LONGEST_SIDE), 88)
            self.bytes_held += len(jpeg)
        else:
            jpeg = self._shots[-1].jpeg
        self._shots.append(Shot(t, jpeg, still))
        self._forget_before(t - self._seconds)

    def add_event(self, t: float, event: object) -> None:
        """An event that is costly to write can be given as a function, which is called only if the replay is saved."""
        self._events.append((t, event if callable(event) else json.dumps(event)))
        while self._events[0][0] < t - self._seconds:
            self._events.popleft()

    def save(self, folder: Path) -> Path:
        since = self._shots[-1].t - self._seconds if self._shots else float("-inf")
        events = [(t, event() if callable(event) else json.loads(event)) for t, event in self._events if t >= since]
        return write_replay(folder, list(self._shots), events)

    def _forget_before(self, t: float) -> None:
        while len(self._shots) > 1 and (self._shots[0].t < t or self.bytes_held > self._room):
            oldest = self._shots.popleft()
            if oldest.jpeg is not self._shots[0].jpeg:
                self.bytes_held -= len(oldest.jpeg)
