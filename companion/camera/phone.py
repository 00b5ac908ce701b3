"""A phone as the camera: its browser sends one JPEG at a time."""

import io
import math
import time
from collections.abc import Callable
from typing import NamedTuple

from PIL import Image

from companion.camera.frames import Frame, Pixels, shrunk
from companion.camera.live import LOST_AFTER, LiveSource
from companion.camera.orientation import Orientation
from companion.camera.pictures import decode_frame
from companion.game.errors import BadInputError
from companion.game.notice import Kind, Notice

PHONE = "phone"  # as `--source`
MOST_PIXELS = 9_000_000
SHORTEST_SIDE = 120
FROZEN_AFTER = 6.0  # seconds of the very same JPEG, which no real sensor gives
BETWEEN_REMARKS = 20.0  # seconds, so that a phone that is being propped up is not nagged
_LONGEST_SIDE = 1920
_REPLACED_KEPT = 64


class Sender(NamedTuple):
    phone: str | None
    stream: str  # new each time that someone chooses to be the camera; a script may give none


class ReplacedError(Exception):
    """This sender was the camera, and another has taken over."""


class PhoneCamera(LiveSource):
    """The newest sender wins."""

    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        super().__init__(now)
        self.sender: Sender | None = None
        self._replaced: dict[Sender, float] = {}  # with the time of its last try
        self._placement = 0
        self._orientation, self._moves, self._jpeg = Orientation(), "", b""
        self._changed_at = -math.inf
        self._remarked_at: dict[Kind, float] = {}
        self._remarks: list[Kind] = []

    def receive(self, jpeg: bytes, sender: Sender, moves: str = "") -> int:
        """Returns the quarter turns that were undone. `moves` changes when the phone feels that it has been moved."""
        image = _decoded(jpeg)
        with self._arrival:
            now = self._now()
            if sender != self.sender:
                self._take_over(sender, moves, now)
            turns, interrupted = self._orientation.turns, self._silence > LOST_AFTER and jpeg != self._jpeg
            if jpeg != self._jpeg:
                self._jpeg, self._changed_at = jpeg, now
            if not self._orientation.follow(image, interrupted=interrupted) or moves != self._moves:
                self._placement += 1
                self._remark("phone_moved", now)
            elif turns != self._orientation.turns:
                self._remark("phone_turned", now)
            self._moves = moves
            self._put(Frame(self._orientation.upright(image), now, placement=self._placement))
            return self._orientation.turns

    def release(self) -> None:
        """The present sender is the camera no longer."""
        with self._arrival:
            if self.sender:
                self._replaced = dict([*self._replaced.items(), (self.sender, self._now())][-_REPLACED_KEPT:])
            self.sender, self._newest, self._told_lost, self._losses = None, None, False, 0
            self._remarks.clear()

    def notices(self) -> list[Notice]:
        with self._arrival:
            remarks, self._remarks = self._remarks, []
            trouble = Notice("phone_stopped" if self.lost else "phone_frozen")
            change = self._change(self._silence, trouble, Notice("phone_back")) if self.sender else []
            return [*change, *map(Notice, remarks)]

    @property
    def _silence(self) -> float:
        """Frames that repeat are given longer than frames that stop."""
        return self._now() - min(self._frame_at, self._changed_at + FROZEN_AFTER - LOST_AFTER)

    def _take_over(self, sender: Sender, moves: str, now: float) -> None:
        """A sender that names no stream may come back after a silence."""
        if sender in self._replaced and (sender.stream or now - self._replaced[sender] < LOST_AFTER):
            self._replaced[sender] = now
            raise ReplacedError
        self.release()
        self.sender, self._moves, self._jpeg, self._orientation = sender, moves, b"", Orientation()
        self._placement += 1
        self._remarks.append("phone_started")
        self._remarked_at.clear()

    def _remark(self, kind: Kind, now: float) -> None:
        if now - self._remarked_at.get(kind, -math.inf) >= BETWEEN_REMARKS:
            self._remarks.append(kind)
            self._remarked_at[kind] = now


def _decoded(jpeg: bytes) -> Pixels:
    try:
        with Image.open(io.BytesIO(jpeg), formats=["JPEG"]) as header:
            width, height = header.size
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        raise BadInputError("A frame must be one JPEG picture.") from None
    if width * height > MOST_PIXELS or min(width, height) < SHORTEST_SIDE:
        raise BadInputError(
            f"A frame has at most {MOST_PIXELS // 10**6} megapixels, and at least {SHORTEST_SIDE} pixels a side."
        )
    if (image := decode_frame(jpeg)) is None:
        raise BadInputError("That frame is cut short or damaged.")
    return shrunk(image, _LONGEST_SIDE)
