"""Keeps the listening process running, without ever making the game wait."""

import contextlib
import threading
import time
from collections import deque
from pathlib import Path

import msgspec
from msgspec.structs import replace

from companion.listening.messages import Broken, Expectation, Heard, Message, News, Sounded
from companion.supervisor import PYTHON, Child, Supervisor

CHILD = [*PYTHON, "-m", "companion.listening.worker"]
HUNG_AFTER = 60.0  # seconds without a word from it


class Listener:
    pending = False

    def __init__(self, model: Path) -> None:
        self._supervisor = Supervisor([*CHILD, str(model)], OPENBLAS_NUM_THREADS="1")
        self._expected = Expectation()
        self._news: deque[News] = deque()
        self._unsent: deque[Message] = deque(maxlen=200)
        self._to_send = threading.Event()
        self._thread = threading.Thread(target=self._keep_running, name="listener", daemon=True)
        self._thread.start()

    def expect(self, expected: Expectation) -> None:
        if expected != self._expected:
            self._expected = expected
            self._to_send.set()

    def sounded(self, pcm: bytes) -> None:
        """The loudspeaker's thread calls this with everything that it plays."""
        self._unsent.append(Sounded(pcm, time.monotonic()))
        self._to_send.set()

    def next(self, now: float) -> News | None:
        """Its times are put on the caller's clock."""
        news, shift = self._news.popleft() if self._news else None, now - time.monotonic()
        return replace(news, start=news.start + shift, end=news.end + shift) if isinstance(news, Heard) else news

    def close(self) -> None:
        self._supervisor.close()
        self._thread.join(2)

    def _keep_running(self) -> None:
        while self._supervisor.wait_until_rested():
            self._supervisor.attempt(self._read)
            if self._supervisor.resting:
                self._news.append(Broken())

    def _read(self, child: Child) -> None:
        threading.Thread(target=self._write, args=(child,), name="listener's input", daemon=True).start()
        while True:
            self._news.append(msgspec.json.decode(child.receive(HUNG_AFTER), type=News))

    def _write(self, child: Child) -> None:
        told = None
        with contextlib.suppress(OSError, ValueError):
            while child.running:
                self._to_send.clear()
                if told != self._expected:
                    child.send(msgspec.json.encode(told := self._expected))
                with contextlib.suppress(IndexError):
                    while True:
                        child.send(msgspec.json.encode(self._unsent.popleft()))
                self._to_send.wait(0.2)
