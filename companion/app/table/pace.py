"""A slow computer reads the table less often, and never less carefully."""

import math
import time
from collections.abc import Callable

from companion.app.table.table_reader import TableReader
from companion.camera.frames import Frame

_REST = 0.5  # of the time that a look took, so that speech, listening and the clock get a third of the time at least
_LONGEST_REST = 1.0  # seconds; a look that met a sleep or a stall says nothing about the next


class Pace:
    def __init__(self, table_reader: TableReader, now: Callable[[], float] = time.monotonic) -> None:
        self._table_reader, self._now = table_reader, now
        self.rest = 0.0  # seconds, after the last look
        self.next_at = -math.inf  # on the time of the looks

    def look(self, frame: Frame, t: float) -> None:
        began = self._now()
        self._table_reader.look(frame, t)
        took = self._now() - began
        self.rest = 0 if self._table_reader.target_to_come else min(took * _REST, _LONGEST_REST)
        self.next_at = t + min(took, _LONGEST_REST / _REST) + self.rest
