"""Keeps the listening process running, without ever making the game wait."""

import contextlib
import os
import subprocess
import sys
import threading
import time
from collections import deque
from pathlib import Path

import msgspec

from companion.listening.messages import Broken, Expectation, Message, News, Sounded

CHILD = [sys.executable, "-P", "-m", "companion.listening.worker"]
HUNG_AFTER = 60.0  # seconds without a word from it
REST_SECONDS = 20.0  # after failing twice running
_STEADY = 30.0  # a process that lasted this long was not failing


class Listener:
    def __init__(self, model: Path) -> None:
        self._model, self._expected = model, Expectation()
        self._news: deque[News] = deque()
        self._unsent: deque[Message] = deque(maxlen=200)
        self._resend = True
        self._to_send, self._closed, self._lock = threading.Event(), threading.Event(), threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None
        self._word_at = time.monotonic()
        self._thread = threading.Thread(target=self._keep_running, name="listener", daemon=True)
        self._thread.start()

    def expect(self, expected: Expectation) -> None:
        if expected != self._expected:
            self._expected, self._resend = expected, True
            self._to_send.set()

    def sounded(self, pcm: bytes) -> None:
        """The loudspeaker's thread calls this with everything that it plays."""
        self._unsent.append(Sounded(pcm, time.monotonic()))
        self._to_send.set()

    def next(self) -> News | None:
        if self._process and time.monotonic() - self._word_at > HUNG_AFTER:
            self._process.kill()
        return self._news.popleft() if self._news else None

    def close(self) -> None:
        with self._lock:
            self._closed.set()
            if self._process:
                self._process.kill()
        self._thread.join(2)

    def _keep_running(self) -> None:
        failures = 0
        while not self._closed.wait(REST_SECONDS if failures > 1 else 0):
            began = time.monotonic()
            with contextlib.suppress(OSError, msgspec.DecodeError):
                self._run_once()
            failures = failures + 1 if time.monotonic() - began < _STEADY else 1
            if failures > 1:
                self._news.append(Broken())

    def _run_once(self) -> None:
        with self._lock:
            if self._closed.is_set():
                return
            self._word_at, self._resend = time.monotonic(), True
            self._process = process = subprocess.Popen(
                [*CHILD, str(self._model)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=None if os.environ.get("COMPANION_DEBUG") else subprocess.DEVNULL,
                env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
            )
        writer = threading.Thread(target=self._write, args=(process,), name="listener's input", daemon=True)
        writer.start()
        with process:
            assert process.stdout
            try:
                for line in process.stdout:
                    self._word_at = time.monotonic()
                    self._news.append(msgspec.json.decode(line, type=News))
            finally:
                process.kill()
                process.wait()
                writer.join()

    def _write(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdin
        with contextlib.suppress(OSError):
            while process.returncode is None:
                self._to_send.clear()
                resend, self._resend = self._resend, False
                messages = [*[self._expected] * resend, *(self._unsent.popleft() for _ in range(len(self._unsent)))]
                process.stdin.write(b"".join(msgspec.json.encode(message) + b"\n" for message in messages))
                process.stdin.flush()
                self._to_send.wait(0.2)
