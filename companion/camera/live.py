"""A live camera: always its newest frame, and found again when it goes away."""

import contextlib
import threading
import time
from collections.abc import Callable

import cv2
import numpy as np

from companion.camera.frames import Camera, Device, Frame, NoCameraError, Pixels
from companion.camera.listing import heed_replugging
from companion.game.notice import CameraFault, Notice

LOST_AFTER = 3.0  # seconds with no frame before the players are told
FROZEN_AFTER = 2.0  # a real sensor never gives the very same pixels for this long
HUNG_AFTER = 20.0  # a driver that has not returned by now is left to itself
RETRY_EVERY = 1.0


class Live:
    """A thread empties the driver's buffer into one slot, so a frame is never older than the last one sent."""

    camera: Camera | None = None  # which one it is, once that is known

    def __init__(self, feed: Device | None, reconnect: Callable[[], Device], *, may_freeze: bool = True) -> None:
        """With no feed, the camera is one that has yet to come."""
        self._awaited = feed is None
        self._reconnect = reconnect
        self._may_freeze = may_freeze
        self._frozen_on: Pixels | None = None
        self._arrival = threading.Condition()
        self._newest: Frame | None = None
        self._opened_at = self._last_frame_at = self._last_return_at = time.monotonic()
        self._lost = False
        self._fault: CameraFault | None = None
        self._start(feed)

    def take(self, timeout: float = 0.0) -> Frame | None:
        """The newest frame, unless it has been taken already."""
        with self._arrival:
            self._arrival.wait_for(lambda: self._newest, timeout)
            frame, self._newest = self._newest, None
        return frame

    def notices(self) -> list[Notice]:
        """Call this often, on the main thread. It is the watchdog, since the reading thread may be stuck."""
        now = time.monotonic()
        if now - self._last_return_at > HUNG_AFTER and not self._stop.is_set():
            self._stop.set()
            self._last_return_at = now
            self._start(None)
        was_lost, self._lost = self._lost, now - self._last_frame_at > LOST_AFTER
        if self._lost:
            heed_replugging()
        gone = Notice("awaited", fault=self._fault) if self._awaited else Notice("lost")
        here = Notice("found" if self._awaited else "back")
        self._awaited &= self._lost or self._last_frame_at == self._opened_at
        return [] if self._lost == was_lost else [gone if self._lost else here]

    def close(self) -> None:
        self._stop.set()
        self._thread.join(0.5)

    def _start(self, feed: Device | None) -> None:
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, args=(feed, self._stop), name="camera", daemon=True)
        self._thread.start()

    def _run(self, feed: Device | None, stop: threading.Event) -> None:
        while True:
            try:
                with contextlib.closing(feed or self._reconnect()) as connection:
                    self._drain(connection, stop)
            except (NoCameraError, OSError, cv2.error) as error:
                self._fault = getattr(error, "fault", None)
            feed = None
            self._last_return_at = time.monotonic()
            if stop.wait(RETRY_EVERY):
                return

    def _drain(self, feed: Device, stop: threading.Event) -> None:
        previous: Pixels | None = None
        changed_at = 0.0
        while not stop.is_set() and (image := feed.read()) is not None:
            now = time.monotonic()
            if not (self._may_freeze and _identical(image, previous)):
                previous, changed_at = image, now
            # The same picture after reconnecting too is a true one: a covered lens, or a virtual camera.
            elif now - changed_at > FROZEN_AFTER and not _identical(image, self._frozen_on):
                self._frozen_on = image
                return
            else:
                stop.wait(0.02)  # an unplugged camera repeats its frame as fast as it is asked
            with self._arrival:
                self._newest = Frame(image, now)
                self._last_frame_at = self._last_return_at = now
                self._arrival.notify_all()


def _identical(image: Pixels, other: Pixels | None) -> bool:
    return other is not None and np.array_equal(image[::64], other[::64]) and np.array_equal(image, other)
