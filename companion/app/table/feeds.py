"""How each kind of source is paced. Frames never enter the queue: only what was seen in them does."""

import math
import threading
from collections.abc import Iterator

from companion.app.clocks import GameClock
from companion.app.inbox import Inbox
from companion.app.table.table_reader import Pace, TableReader
from companion.camera.footage import Footage
from companion.camera.frames import Frame
from companion.camera.listing import turn_run_loop
from companion.camera.live import LiveSource
from companion.camera.phone import PhoneCamera
from companion.game.notice import Notice
from companion.referee.events import CameraChanged

Source = Footage | LiveSource | None
_STALE = 0.25  # seconds by which a video's frame may be late and still be read
_HELD = 10  # times that a video's last frame is shown again, a tenth of a second apart, so that it can settle


class Feed:
    """By itself, no source at all."""

    spent = False  # a file that has nothing more to show in this round
    ended = True
    next_frame_at = math.inf

    def __init__(self, source: Source, table_reader: TableReader, inbox: Inbox, clock: GameClock) -> None:
        self.source, self._table_reader, self._inbox, self._clock = source, table_reader, inbox, clock
        self._pace = Pace(table_reader)
        self._stop = threading.Event()
        self._thread: threading.Thread | None = None

    def pump(self, at_rest: bool) -> list[Notice]:
        """Called on every turn of the game, which runs on the main thread."""
        turn_run_loop()  # whatever the source, since the page lists the cameras
        return self._pump(at_rest)

    def _pump(self, at_rest: bool) -> list[Notice]:
        return []

    def close(self) -> None:
        self._stop.set()
        if self._thread:
            self._thread.join(5)


class CameraFeed(Feed):
    source: LiveSource
    ended = _lost = False

    def close(self) -> None:
        super().close()
        self.source.close()

    def _pump(self, at_rest: bool) -> list[Notice]:
        awaited = not self._thread and isinstance(self.source, PhoneCamera) and not self.source.sender
        self._thread = self._thread or self._inbox.spawn("camera", self._watch)
        was_lost, self._lost = self._lost, self.source.lost
        if self._lost and not was_lost:
            self._table_reader.lose_sight()
        return [Notice("phone_awaited")] if awaited else self.source.notices()

    def _watch(self) -> None:
        """Nothing that was learnt of one camera, or of one placement of a phone, is applied to another."""
        camera, placement = None, 0
        while not self._stop.wait(self._pace.rest):
            if frame := self.source.take(0.25):
                if (frame.camera, frame.placement) != (camera, placement):
                    self._table_reader.use_camera(frame.camera)
                if frame.placement != placement:
                    self._inbox.post(CameraChanged(present=True))
                camera, placement = frame.camera, frame.placement
                self._pace.look(frame, self._clock.t)


class VideoFeed(Feed):
    source: Footage
    ended = False

    def __init__(self, video: Footage, reader: TableReader, inbox: Inbox, clock: GameClock, start: float = 0.0) -> None:
        super().__init__(video, reader, inbox, clock)
        self._frames = (frame for frame in _held(video.frames()) if frame.t >= start)
        self._next = next(self._frames, None)

    def _pump(self, at_rest: bool) -> list[Notice]:
        if self._clock.fast:
            self._catch_up()
        else:
            self._thread = self._thread or self._inbox.spawn("camera", self._watch)
        return self.source.notices() if self.ended else []

    def _watch(self) -> None:
        while not self.ended and not self._stop.wait(0.01):
            self._catch_up()

    def _catch_up(self) -> None:
        while (frame := self._next) and frame.t <= self._clock.t + 1e-9 and not self._stop.is_set():
            self._next = next(self._frames, None)
            if self._clock.fast or self._next is None or self._is_due(frame):
                self._pace.look(frame, frame.t)
        self.next_frame_at = self._next.t if self._next else math.inf
        self.ended = self.spent = self._next is None

    def _is_due(self, frame: Frame) -> bool:
        """Like a camera, it passes over frames that are late; but if decoding lags, one is read each second."""
        late = self._clock.t - frame.t >= _STALE
        return frame.t >= self._pace.next_at + late


def _held(frames: Iterator[Frame]) -> Iterator[Frame]:
    frame = None
    for frame in frames:
        yield frame
    if frame:
        yield from (Frame(frame.image, frame.t + tenths / 10) for tenths in range(1, _HELD + 1))


class PictureFeed(Feed):
    """Each picture is one deal, and the next is shown when its round is over."""

    source: Footage
    spent, ended = True, False

    def _pump(self, at_rest: bool) -> list[Notice]:
        if at_rest and not self.ended:
            if frame := next(self.source.frames(), None):
                self._table_reader.look(frame, self._clock.t)
            self.ended = frame is None
        return self.source.notices()
