"""Commands that come a line at a time, from a pipe or a replay. `@30 hint` waits for that second of game time."""

import contextlib
import math
import re
import threading
import time
from collections import deque
from collections.abc import Callable

from companion.app.terminal.commands import action_from_text
from companion.game.errors import BadInputError
from companion.referee.actions import Action
from companion.text import lines_of

_LONGEST_LINE = 65_536
_READ_AHEAD = 10_000  # lines
_BLANKS = " \t\r\n\xa0\ufeff\u200b"
# A # begins no comment between quotes, in "Player #2", or at the end of a name such as "C#".
_COMMENT = re.compile(r'("(?:[^"\\]|\\.)*+"?)|(?:^#|#\s|(?<=\s)#(?!\d)).*')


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
        """The head start lets a whole script arrive before a game that does not wait."""

        def read() -> None:
            # Not `sys.stdin`, since a thread that waits inside that would hold up the interpreter's exit.
            with contextlib.suppress(OSError), open(descriptor, "rb", closefd=False) as stream:
                for line in lines_of(stream, _LONGEST_LINE):
                    while len(self._lines) > _READ_AHEAD:
                        time.sleep(0.1)
                    self.add(line)

        self._reader = threading.Thread(target=read, name="script", daemon=True)
        self._reader.start()
        self._reader.join(head_start)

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
