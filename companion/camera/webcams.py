"""Chooses a camera on this machine, says why there is none, and finds the same one again."""

import contextlib
import os
import sys
import time
from collections import deque
from collections.abc import Callable

import cv2

from companion.camera import capture, listing
from companion.camera.capture import CaptureFeed, open_webcam
from companion.camera.frames import Camera, Device, NoCameraError
from companion.camera.library_logs import hushed_stderr
from companion.camera.listing import list_cameras, unlisted
from companion.camera.live import Live
from companion.camera.pi_camera import RibbonCamera
from companion.game.notice import CameraFault, Notice

PERMISSION_WAIT = 60.0

_NONE = "I cannot find a camera; plug one in, or run `companion demo` to see a game without one."
_NOT_THAT = "There is no camera {}; leave out --source to use the first one, or run `companion demo`."
_UNPLUGGED = "The chosen camera, {}, is not plugged in; plug it in, or choose another on the page or with --source."
_ERRORS: dict[CameraFault, str] = {
    "in_use": "Camera {} is in use by another program; close that program and try again.",
    "not_allowed": "You may not use camera {}; run `sudo usermod -aG video $USER` and log in again.",
    "no_picture": "Camera {} gives no picture; close any program that is using it, check its privacy switch, "
    "and try again.",
    "asking": "macOS is asking whether I may use the camera. Please allow it.",
    "refused": "macOS does not let me use the camera; allow your terminal in System Settings, Privacy & Security, "
    "Camera.",
}


class LocalCamera(Live):
    """`wanted` is an index, an identity, or None for the best camera that works.

    With `tell`, the camera is opened at once or NoCameraError is raised. Without, it is waited for.
    """

    def __init__(self, wanted: Callable[[], int | str | None], tell: Callable[[str], None] | None = None) -> None:
        self._wanted = wanted
        self._twins: set[str] = set()  # the sockets of other cameras of the same model
        self._news: deque[Notice] = deque()
        super().__init__(self._choose_with_permission(tell) if tell else None, self._connect)

    def notices(self) -> list[Notice]:
        notices = super().notices()
        return [*notices, *(self._news.popleft() for _ in range(len(self._news)))]

    def _connect(self) -> Device:
        return self._find_again(self.camera) if self.camera else self._choose()

    def _choose_with_permission(self, tell: Callable[[str], None]) -> Device:
        """OpenCV does not wait for the answer to macOS's question."""
        deadline = None
        while deadline is None or time.monotonic() < deadline:
            try:
                return self._choose()
            except NoCameraError as error:
                if error.fault != "asking":
                    raise
                if deadline is None:
                    deadline = time.monotonic() + PERMISSION_WAIT
                    tell(str(error))
            time.sleep(0.5)
        raise NoCameraError(_ERRORS["refused"], "refused")

    def _choose(self) -> Device:
        wanted, present = self._wanted(), list_cameras()
        failed: list[tuple[Camera, NoCameraError]] = []
        for camera in _candidates(wanted, present):
            try:
                device = _open(camera)
            except NoCameraError as error:
                if error.fault in ("asking", "refused"):
                    raise
                failed += [(camera, error)] if error.fault else []
                continue
            self.camera, self._twins = camera, {one.socket for one in _alike(camera, present)} - {camera.socket}
            self._news += [Notice("passed_over", other.name, error.fault) for other, error in failed[:1]]
            self._news.append(Notice("chosen", camera.name))
            return device
        if failed:
            raise failed[0][1]
        if isinstance(wanted, str):
            raise NoCameraError(_UNPLUGGED.format(wanted.split(":")[1]))
        raise NoCameraError(_NOT_THAT.format(wanted) if wanted else _NONE)

    def _find_again(self, camera: Camera) -> Device:
        """It may have another index or socket by now. No other camera is opened, since that would light it up."""
        if not camera.socket:
            return _open(camera)
        for found in sorted(_alike(camera, list_cameras()), key=lambda one: one.socket != camera.socket):
            if found.socket not in self._twins:
                return _open(found)
        raise NoCameraError(_NONE)


def _alike(camera: Camera, present: list[Camera]) -> list[Camera]:
    return [one for one in present if one.identity.partition("#")[0] == camera.identity.partition("#")[0]]


def _candidates(wanted: int | str | None, present: list[Camera]) -> list[Camera]:
    if isinstance(wanted, str):
        return [camera for camera in present if camera.identity == wanted]
    if wanted is None:
        return present or ([] if sys.platform == "linux" else [unlisted(0)])
    ribbons = [camera for camera in present if camera.kind == "ribbon"]
    webcam = [camera for camera in present if camera.index == wanted and camera not in ribbons]
    # The ribbon camera has a /dev/video device too, which gives OpenCV no frames.
    return webcam + ribbons * (wanted == 0) or [unlisted(wanted)]


def _open(camera: Camera) -> Device:
    device: RibbonCamera | CaptureFeed
    if camera.kind == "ribbon":
        device = RibbonCamera(camera.index)
        works = device.read() is not None
    else:
        device = CaptureFeed(_opened_webcam(camera), capture.PATIENCE)
        works = device.last is not None
    if not works:
        device.close()
        raise _error("no_picture", camera)
    return device


def _opened_webcam(camera: Camera) -> cv2.VideoCapture:
    """OpenCV reports macOS's refusal only by printing. Windows does not say why it will not open a camera."""
    with hushed_stderr() if sys.platform == "darwin" else contextlib.nullcontext() as caught:
        device = open_webcam(camera.index)
    if device.isOpened():
        return device
    printed = caught.getvalue() if caught else ""
    if "not authorized" in printed or "access has been denied" in printed:
        raise _error("asking" if "status 0" in printed else "refused", camera)
    if not camera.socket:
        raise NoCameraError(_NONE)
    if sys.platform != "linux":
        raise _error("no_picture", camera)
    allowed = os.access(listing.DEVICES / f"video{camera.index}", os.R_OK | os.W_OK)
    raise _error("in_use" if allowed else "not_allowed", camera)


def _error(fault: CameraFault, camera: Camera) -> NoCameraError:
    return NoCameraError(_ERRORS[fault].format(camera.index), fault)
