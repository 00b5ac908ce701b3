"""Commands that come a line at a time, from a pipe or a replay. `@30 hint` waits for that second of game time."""

import codecs
import itertools
import math
import os
import re
import threading
from collections import deque
from collections.abc import Callable, Iterator

from companion.app.terminal.commands import action_from_text
from companion.game.errors import BadInputError
from companion.referee.actions import Action

_LONGEST_LINE = 10_000
_READ_AHEAD = 10_000  # lines


class Script:
    def __init__(self) -> None:
        self._lines: deque[tuple[float, str]] = deque()
        self._reader: threading.Thread | None = None

    @property
    def open(self) -> bool:
        """More lines may yet come."""
        return bool(self._reader and self._reader.is_alive())

    @property
    def pending(self) -> bool:
        return bool(self._lines)

    @property
    def next_at(self) -> float:
        return self._lines[0][0] if self._lines else math.inf

    def add(self, line: str) -> None:
        line = line.strip().strip("\ufeff\u200b").strip()
        if timed := re.fullmatch(r"@\s*(\d{1,6}(?:\.\d*)?)\s+(.+)", line):
            self._lines.append((float(timed[1]), timed[2]))
        elif line and not line.startswith("#"):
            self._lines.append((0.0, line))

    def follow(self, descriptor: int, head_start: float) -> None:
        """The head start lets a whole script arrive before a game that does not wait."""

        def read() -> None:
            for line in _lines_of(descriptor):
                while len(self._lines) > _READ_AHEAD:
                    threading.Event().wait(0.1)
                self.add(line)

        self._reader = threading.Thread(target=read, name="script", daemon=True)
        self._reader.start()
        self._reader.join(head_start)

    def take(self, t: float, warn: Callable[[str, str], None]) -> Action | None:
        while self.next_at <= t + 1e-9:
            try:
                return action_from_text(self._lines.popleft()[1])
            except BadInputError as error:
                warn("bad_command", str(error))
        return None


def _lines_of(descriptor: int) -> Iterator[str]:
    chunks = _chunks(descriptor)
    first = next(chunks, b"")
    encoding = "utf-16" if first[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE) else "utf-8"
    rest = ""
    for text in codecs.iterdecode(itertools.chain([first], chunks), encoding, errors="replace"):
        *lines, rest = re.split(r"[\r\n]", rest + text)
        rest = rest[:_LONGEST_LINE]
        yield from lines
    yield rest


def _chunks(descriptor: int) -> Iterator[bytes]:
    """Unbuffered, since a thread that waits inside `sys.stdin` would hold up the interpreter's exit."""
    try:
        yield from iter(lambda: os.read(descriptor, 65536), b"")
    except OSError:
        return
