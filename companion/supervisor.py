"""Child processes. Drivers and engines hang and crash, and in a child that harms nothing else."""

import contextlib
import os
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from typing import IO, TypeVar

PYTHON = (sys.executable, "-P")
REST_SECONDS = 20.0  # after failing twice running
_STEADY_SECONDS = 30.0  # a child that lasted this long was not failing

T = TypeVar("T")


class Child:
    """A process, and the messages that it writes: its lines, unless `split` cuts its output some other way."""

    def __init__(
        self, command: Sequence[str], split: Callable[[IO[bytes]], Iterable[bytes]] = iter, **environment: str
    ) -> None:
        self.started_at = time.monotonic()
        self._process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=None if os.environ.get("COMPANION_DEBUG") else subprocess.DEVNULL,
            env=os.environ | environment,
        )
        self._messages: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._reader = threading.Thread(target=self._read, args=(split,), name="child's output", daemon=True)
        self._reader.start()

    @property
    def running(self) -> bool:
        return self._reader.is_alive()

    def send(self, line: bytes) -> None:
        """It waits while the child's input is full. OSError or ValueError if the child has ended."""
        assert self._process.stdin
        self._process.stdin.write(line + b"\n")
        self._process.stdin.flush()

    def receive(self, seconds: float, *, newest: bool = False) -> bytes:
        """TimeoutError if the child says nothing for so long, and BrokenPipeError if it has ended."""
        while newest and self._messages.qsize() > 1:
            self._messages.get()
        try:
            message = self._messages.get(timeout=seconds)
        except queue.Empty:
            raise TimeoutError from None
        if message is None:
            self._messages.put(None)
            raise BrokenPipeError
        return message

    def close(self) -> None:
        self._process.kill()
        self._reader.join(1)  # a process that is stuck in a driver may outlast its killing

    def _read(self, split: Callable[[IO[bytes]], Iterable[bytes]]) -> None:
        assert self._process.stdout
        with contextlib.suppress(OSError), self._process:  # closes the pipes, and waits
            for message in split(self._process.stdout):
                self._messages.put(message)
            self._messages.put(None)


class Supervisor:
    """Keeps one child, which is started when there is work for it, and replaced when it fails."""

    def __init__(self, command: Sequence[str], **environment: str) -> None:
        self._command, self._environment = command, environment
        self._child: Child | None = None
        self._lock, self._closed = threading.Lock(), threading.Event()
        self._failures, self._rest_until = 0, 0.0

    @property
    def resting(self) -> bool:
        return self._closed.is_set() or time.monotonic() < self._rest_until

    def wait_until_rested(self) -> bool:
        """False once it is closed."""
        return not self._closed.wait(max(0, self._rest_until - time.monotonic()))

    def attempt(self, work: Callable[[Child], T]) -> T | None:
        """None if the child failed, which `work` shows by raising OSError or ValueError."""
        try:
            result = work(self._started())
        except (OSError, ValueError):
            steady = self._child and time.monotonic() - self._child.started_at > _STEADY_SECONDS
            self._failures = 1 if steady else self._failures + 1
            self._rest_until = time.monotonic() + REST_SECONDS * (self._failures > 1)
            self._end_child()
            return None
        self._failures = 0
        return result

    def close(self) -> None:
        self._closed.set()
        self._end_child()

    def _started(self) -> Child:
        with self._lock:
            if self._closed.is_set():
                raise BrokenPipeError
            self._child = self._child or Child(self._command, iter, **self._environment)
            return self._child

    def _end_child(self) -> None:
        with self._lock:
            child, self._child = self._child, None
        if child:
            child.close()


def line_to_parent() -> Callable[[bytes], None]:
    """For the child: how any thread sends a line. From now on, what libraries print goes to standard error."""
    pipe, lock = os.fdopen(os.dup(1), "wb"), threading.Lock()
    os.dup2(2, 1)

    def send(line: bytes) -> None:
        with lock:
            pipe.write(line + b"\n")
            pipe.flush()

    return send
