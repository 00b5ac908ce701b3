"""Live sources: always the newest frame, and a camera that is found again when it goes away."""

import contextlib
import threading
import time
from collections.abc import Callable

import cv2
import numpy as np

from companion.camera.frames import Camera, Connection, Frame, NoCameraError, Pixels
from companion.game.notice import CameraFault, Notice

LOST_AFTER = 3.0  # seconds with no frame before the players are told
FROZEN_AFTER = 2.0  # a real sensor never gives the very same pixels for this long
HUNG_AFTER = 20.0  # a driver that has not returned by now is left to itself
RETRY_EVERY = 1.0
STEADY_AFTER = 600.0  # seconds without a break, after which earlier ones are forgotten
_BACKOFF = 4


class LiveSource:
    """Holds only the newest frame, and tells when frames stop and when they are back. Any thread may call it."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now, self._arrival = now, threading.Condition()
        self._newest: Frame | None = None
        self._frame_at = self._break_at = now()
        self._told_lost, self._losses = False, 0

    def take(self, timeout: float = 0.0) -> Frame | None:
        """The newest frame, unless it has been taken already."""
        with self._arrival:
            self._arrival.wait_for(lambda: self._newest, timeout)
            frame, self._newest = self._newest, None
        return frame

    @property
    def lost(self) -> bool:
        return self._now() - self._frame_at > LOST_AFTER

    def notices(self) -> list[Notice]:
        """Call this often, since a source that has stopped cannot say so."""
        raise NotImplementedError

    def close(self) -> None:
        """Frees whatever it has opened."""

    def _put(self, frame: Frame) -> None:
        with self._arrival:
            self._newest, self._frame_at = frame, frame.t
            self._arrival.notify_all()

    @property
    def _patience(self) -> float:
        """After the second loss each must last longer to be told, so a loose cable is not announced for ever."""
        return LOST_AFTER * float(_BACKOFF ** max(self._losses - 1, 0))

    def _change(self, silence: float, lost: Notice, back: Notice) -> list[Notice]:
        """What there is to tell, after so many seconds with no frame."""
        if silence > LOST_AFTER:
            self._break_at = self._now()
        elif self._now() - self._break_at > STEADY_AFTER:
            self._losses = 0
        if self._told_lost == (silence > (LOST_AFTER if self._told_lost else self._patience)):
            return []
        self._told_lost = not self._told_lost
        self._losses += self._told_lost and lost.kind != "awaited"
        return [lost if self._told_lost else back]


class Live(LiveSource):
    """A thread empties the driver's buffer, so a frame is never older than the last one sent."""

    camera: Camera | None = None  # which one it is, once that is known

    def __init__(
        self, feed: Connection | None, reconnect: Callable[[], Connection], stream: Camera | None = None
    ) -> None:
        """With no feed, the camera is one that has yet to come."""
        super().__init__(time.monotonic)
        self.camera = stream or self.camera
        self._awaited = feed is None
        self._reconnect = reconnect
        self._may_freeze = not stream  # frames that keep arriving show that a stream is alive, however alike they are
        self._frozen_on: Pixels | None = None
        self._opened_at = self._returned_at = self._frame_at
        self._fault: CameraFault | None = None
        self._placement = 0
        self._start(feed)

    def notices(self) -> list[Notice]:
        now = self._now()
        if now - max(self._returned_at, self._frame_at) > HUNG_AFTER and not self._stop.is_set():
            self._stop.set()
            self._returned_at = now
            self._start(None)
        lost = Notice("lost_again" if self._losses else "lost")
        gone = Notice("awaited", fault=self._fault) if self._frame_at == self._opened_at and self._awaited else lost
        notices = self._change(now - self._frame_at, gone, Notice("found" if self._awaited else "back"))
        self._awaited &= self._told_lost or self._frame_at == self._opened_at
        return notices

    def close(self) -> None:
        self._stop.set()
        self._thread.join(0.5)

    def _start(self, feed: Connection | None) -> None:
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, args=(feed, self._stop), name="camera", daemon=True)
        self._thread.start()

    def _run(self, feed: Connection | None, stop: threading.Event) -> None:
        while True:
            try:
                with contextlib.closing(feed or self._reconnect()) as connection:
                    self._drain(connection, stop)
            except (NoCameraError, OSError, cv2.error) as error:
                self._fault = getattr(error, "fault", None)
            feed = None
            self._returned_at = self._now()
            if stop.wait(RETRY_EVERY):
                return

    def _drain(self, feed: Connection, stop: threading.Event) -> None:
        previous: Pixels | None = None
        changed_at = 0.0
        identity = self.camera.identity if self.camera else None
        for image in feed:
            if stop.is_set():
                return
            now = self._now()
            if not (self._may_freeze and _identical(image, previous)):
                previous, changed_at = image, now
            # The same picture after reconnecting too is a true one: a covered lens, or a virtual camera.
            elif now - changed_at > FROZEN_AFTER and not _identical(image, self._frozen_on):
                self._frozen_on = image
                return
            else:
                stop.wait(0.02)  # an unplugged camera repeats its frame as fast as it is asked
            self._put(Frame(image, now, camera=identity, placement=self._placement))


def _identical(image: Pixels, other: Pixels | None) -> bool:
    return other is not None and np.array_equal(image[::64], other[::64]) and np.array_equal(image, other)
