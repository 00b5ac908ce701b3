"""Commands that come a line at a time, from a pipe or a replay. `@30 hint` waits for that second of game time."""

import contextlib
import io
import math
import re
import threading
import time
from collections import deque
from collections.abc import Callable
from typing import Any

from companion.app.terminal.commands import action_from_text
from companion.game.errors import BadInputError
from companion.referee.actions import Action
from companion.text import lines_of

_LONGEST_LINE = 65_536
_READ_AHEAD = 10_000  # lines
_LONGEST_START = 30.0  # seconds, for a pipe that pours out nothing but comments
_BLANKS = " \t\r\n\xa0\ufeff\u200b"
# A # begins no comment between quotes, in "Player #2", or at the end of a name such as "C#".
_COMMENT = re.compile(r'("(?:[^"\\]|\\.)*+"?)|(?:^#|#\s|(?<=\s)#(?!\d)).*')


class _Pipe(io.FileIO):
    """Not `sys.stdin`, since a thread that waits inside that would hold up the interpreter's exit."""

    waiting_since = math.inf  # for whoever writes to it

    def readinto(self, buffer: Any, /) -> int:
        self.waiting_since = time.monotonic()
        count = super().readinto(buffer)
        self.waiting_since = math.inf
        return count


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
        if len(line) > _LONGEST_LINE:
            self._lines.append((0.0, line))  # to be refused in its turn
            return
        line = _COMMENT.sub(r"\1", line.strip(_BLANKS)).strip().strip(_BLANKS)
        if timed := re.fullmatch(r"@\s*(\d{1,6}(?:\.\d*)?)\s+(.+)", line):
            self._lines.append((float(timed[1]), timed[2]))
        elif line:
            self._lines.append((0.0, line))

    def follow(self, descriptor: int, head_start: float) -> None:
        """It returns when the script has been read, however slowly, or has been silent for `head_start` seconds."""
        pipe, deadline = _Pipe(descriptor, closefd=False), time.monotonic() + _LONGEST_START

        def read() -> None:
            with contextlib.suppress(OSError), pipe:
                for line in lines_of(io.BufferedReader(pipe), _LONGEST_LINE):
                    while len(self._lines) > _READ_AHEAD:
                        time.sleep(0.1)
                    self.add(line)

        self._reader = threading.Thread(target=read, name="script", daemon=True)
        self._reader.start()
        while self.open and len(self._lines) <= _READ_AHEAD:
            if time.monotonic() > min(pipe.waiting_since + head_start, deadline):
                return
            self._reader.join(0.01)

    def take(self, t: float, warn: Callable[[str, str], None]) -> Action | None:
        while self.next_at <= t + 1e-9:
            line = self._lines.popleft()[1]
            try:
                if len(line) > _LONGEST_LINE:
                    raise BadInputError(f"That line is over {_LONGEST_LINE:,} characters long.")
                return action_from_text(line)
            except BadInputError as error:
                warn("bad_command", str(error))
        return None
