"""Finds a camera on this machine, says why there is none, and finds the same one again."""

import contextlib
import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator

import cv2

from companion.camera import capture, names
from companion.camera.capture import CaptureFeed, open_webcam
from companion.camera.frames import Connection, Device, NoCameraError, Pixels, thumbnail
from companion.camera.library_logs import hushed_stderr
from companion.camera.pi_camera import RibbonCamera, ribbon_program

PERMISSION_WAIT = 60.0
_UNNAMED_INDEXES = range(4)

_NONE = "I cannot find a camera; plug one in, or run `companion demo` to see a game without one."
_NOT_THAT = "There is no camera {}; leave out --source to use the first one, or run `companion demo`."
_IN_USE = "Camera {} is in use by another program; close that program and try again."
_NOT_IN_GROUP = "You may not use camera {}; run `sudo usermod -aG video $USER` and log in again."
_NO_FRAMES = "Camera {} gives no picture; close any program that is using it, check its privacy switch, and try again."
_ASKING = "macOS is asking whether I may use the camera. Please allow it."
_REFUSED = "macOS does not let me use the camera; allow your terminal in System Settings, Privacy & Security, Camera."


def find_camera(index: int | None, tell: Callable[[str], None]) -> Connection:
    """Call this on the main thread, which alone can make macOS ask for permission."""
    reasons: list[str] = []
    for candidate in _webcam_indexes() if index is None else [index]:
        device = _open_with_permission(candidate, tell)
        if not device.isOpened():
            if reason := _why_shut(candidate):
                raise NoCameraError(reason)  # another camera would be looking at something else
        elif feed := _working(device):
            return Connection(feed, _SameCamera(candidate, feed).reconnect)
        else:
            reasons.append(_NO_FRAMES.format(candidate))
    program = ribbon_program()
    if program and (not index or reasons):
        with contextlib.suppress(OSError), contextlib.ExitStack() as unless_it_works:
            ribbon = unless_it_works.enter_context(contextlib.closing(RibbonCamera(program)))
            if ribbon.read() is not None:
                unless_it_works.pop_all()
                return Connection(ribbon, lambda: RibbonCamera(program))
    raise NoCameraError(reasons[0] if reasons else _NOT_THAT.format(index) if index else _NONE)


class _SameCamera:
    """A camera that is plugged in again may get another index, and a laptop's own camera must not take its place."""

    def __init__(self, index: int, feed: CaptureFeed) -> None:
        self._index = index
        self._name = names.name_on_linux(index)
        self._feed = feed
        self._others: int | None = None  # how many cameras there are without this one

    def reconnect(self) -> Device:
        self._index, self._feed = self._by_name() if self._name else self._by_view()
        self._others = None
        return self._feed

    def _by_name(self) -> tuple[int, CaptureFeed]:
        for found in self._working_among(
            index for index in _webcam_indexes() if names.name_on_linux(index) == self._name
        ):
            return found
        raise NoCameraError(_NONE)

    def _by_view(self) -> tuple[int, CaptureFeed]:
        others = []
        for index, feed in self._working_among({self._index, *_UNNAMED_INDEXES}):
            if _alike(feed.last, self._feed.last):
                return index, feed
            feed.close()
            others.append(index)
        if self._others is not None and len(others) > self._others:  # plugged in again, and aimed afresh
            for found in self._working_among([self._index if self._index in others else max(others)]):
                return found
        self._others = len(others)
        raise NoCameraError(_NONE)

    def _working_among(self, indexes: Iterable[int]) -> Iterator[tuple[int, CaptureFeed]]:
        for index in sorted(indexes, key=lambda index: index != self._index):
            device = open_webcam(index)
            if device.isOpened() and (feed := _working(device)):
                yield index, feed


def _alike(image: Pixels | None, before: Pixels | None) -> bool:
    assert image is not None and before is not None
    view = thumbnail(before)
    featureless = view.std(axis=(0, 1)).max() < 4  # a covered lens tells nothing about which camera it was
    return bool(featureless or cv2.matchTemplate(thumbnail(image), view, cv2.TM_CCOEFF_NORMED).max() > 0.4)


def _working(device: cv2.VideoCapture) -> CaptureFeed | None:
    feed = CaptureFeed(device, capture.PATIENCE)
    if feed.last is None:
        feed.close()
        return None
    return feed


def _open_with_permission(index: int, tell: Callable[[str], None]) -> cv2.VideoCapture:
    """OpenCV does not wait for the answer to macOS's question, and reports it only by printing."""
    if sys.platform != "darwin":
        return open_webcam(index)
    deadline = None
    while True:
        with hushed_stderr() as caught:
            device = open_webcam(index)
        printed = caught.getvalue()
        if device.isOpened() or not ("not authorized" in printed or "access has been denied" in printed):
            return device
        if "status 0" not in printed or (deadline and time.monotonic() > deadline):
            raise NoCameraError(_REFUSED)
        if deadline is None:
            deadline = time.monotonic() + PERMISSION_WAIT
            tell(_ASKING)
        time.sleep(0.5)


def _why_shut(index: int) -> str | None:
    """None if there is no such camera. Windows will not open one that is busy or barred, and does not say which."""
    if index not in names.webcam_names():
        return None
    if sys.platform != "linux":
        return _NO_FRAMES.format(index)
    return (_IN_USE if os.access(names.DEVICES / f"video{index}", os.R_OK | os.W_OK) else _NOT_IN_GROUP).format(index)


def _webcam_indexes() -> list[int]:
    return list(names.webcam_names()) if sys.platform == "linux" else [0]
