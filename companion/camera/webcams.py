"""Chooses a camera on this machine, says why there is none, and finds the same one again."""

import contextlib
import os
import re
import sys
import time
from collections import deque
from dataclasses import replace
from pathlib import Path

import cv2

from companion.camera import capture, listing
from companion.camera.frames import Camera, Connection, NoCameraError
from companion.camera.library_logs import hushed_stderr
from companion.camera.listing import IDENTITY, list_cameras
from companion.camera.live import Live
from companion.camera.pi_camera import ribbon_frames
from companion.game.notice import CameraFault, Notice

PERMISSION_WAIT = 60.0
STAND_IN_AFTER = 12.0  # seconds from telling of a loss
LOOK_EVERY = 5.0  # seconds, for the chosen camera while another stands in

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
    """With no `spec`, the best camera that works. The first one used is kept to.

    Unless it is to be `awaited`, the camera is opened at once, or NoCameraError is raised.
    """

    def __init__(self, spec: str | None, *, awaited: bool = False) -> None:
        self._spec = spec
        self._chosen: Camera | None = None
        self._twins: dict[str, str] = {}  # by socket, the identities of the other cameras of its model
        self._rivals: list[Camera] = []  # of which several were found to work, so that none can stand in
        self._news: deque[Notice] = deque()
        super().__init__(None if awaited else self._choose_with_permission(), self._choose)

    def notices(self) -> list[Notice]:
        notices = super().notices()
        return notices if self.lost else [*notices, *(self._news.popleft() for _ in range(len(self._news)))]

    def _choose_with_permission(self) -> Connection:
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
                    print(error, file=sys.stderr, flush=True)
            time.sleep(0.5)
        raise NoCameraError(_ERRORS["refused"], "refused")

    def _choose(self) -> Connection:
        wanted, present = self._chosen.identity if self._chosen else _wanted(self._spec), list_cameras()
        candidates = self._candidates(present)
        if not candidates and isinstance(wanted, str):
            return self._stand_in(self._chosen.name if self._chosen else wanted.split(":")[1], present)
        failed: list[tuple[Camera, NoCameraError]] = []
        for camera in candidates:
            try:
                device = _open(camera)
            except NoCameraError as error:
                if error.fault in ("asking", "refused"):
                    raise
                failed += [(camera, error)] if error.fault else []
                continue
            if not self._chosen:
                self._chosen = camera
                self._twins = {one.socket: one.identity for one in _alike(camera, present) if one != camera}
            self._use(self._chosen, *(Notice("passed_over", other.name, error.fault) for other, error in failed[:1]))
            return device
        raise failed[0][1] if failed else NoCameraError(_NOT_THAT.format(wanted) if wanted else _NONE)

    def _candidates(self, present: list[Camera]) -> list[Camera]:
        """Once there is a chosen camera, only that. It may have another index or socket by now."""
        if not (chosen := self._chosen):
            return _matching(_wanted(self._spec), present)
        found = [one for one in _alike(chosen, present) if one.socket not in self._twins] if chosen.socket else [chosen]
        return sorted(found, key=lambda one: one.socket != chosen.socket)[:1]

    def _stand_in(self, name: str, present: list[Camera]) -> Connection:
        """The one other camera that works. A camera that was in use has time to be plugged in again first."""
        others = [one for one in present if one.kind != "unlikely"]
        just_lost = self.camera and self.camera == self._chosen
        too_soon = just_lost and self._now() - self._frame_at < self._patience + STAND_IN_AFTER
        working: list[Camera] = []
        for camera in () if too_soon or others == self._rivals else others:
            try:
                _open(camera).close()  # one at a time, since a USB bus may not carry two
                working.append(camera)
            except NoCameraError as error:
                if error.fault in ("asking", "refused"):
                    raise
        if len(working) > 1:
            self._rivals = others
        if len(working) != 1:
            raise NoCameraError(_UNPLUGGED.format(name))
        (camera,) = working
        device = self._until_chosen_is_back(_open(camera))
        camera = replace(camera, identity=self._twins.get(camera.socket, camera.identity))
        self._use(camera, Notice("passed_over", name, "unplugged"))
        return device

    def _until_chosen_is_back(self, stand_in: Connection) -> Connection:
        looked_at = time.monotonic()
        with contextlib.closing(stand_in):
            for image in stand_in:
                if time.monotonic() - looked_at > LOOK_EVERY:
                    looked_at = time.monotonic()
                    if self._candidates(list_cameras()):
                        return
                yield image

    def _use(self, camera: Camera, *why: Notice) -> None:
        if self.camera and self.camera.identity == camera.identity:
            return
        if self.camera:
            self._placement, self._awaited = self._placement + 1, True
        self.camera = camera
        self._news += [*why, Notice("chosen", camera.name)]


def _wanted(spec: str | None) -> int | str | None:
    """An index or an identity. A link under /dev/v4l is followed each time, since it comes with its camera."""
    if not spec or spec.startswith(IDENTITY):
        return spec or None
    if number := re.fullmatch(r"(?:/dev/video)?([0-9]+)", str(Path(spec).resolve()) if "v4l" in spec else spec):
        return int(number[1])
    raise NoCameraError(f"There is no camera at {spec}; plug it in, or leave out --source to use the first one.")


def _alike(camera: Camera, present: list[Camera]) -> list[Camera]:
    return [one for one in present if one.identity.partition("#")[0] == camera.identity.partition("#")[0]]


def _matching(wanted: int | str | None, present: list[Camera]) -> list[Camera]:
    if isinstance(wanted, str):
        return [camera for camera in present if camera.identity == wanted]
    unlisted = Camera(str(wanted or 0), f"number {wanted or 0}", wanted or 0)  # for one that the system will not name
    if wanted is None:
        return present or ([] if sys.platform == "linux" else [unlisted])
    ribbons = [camera for camera in present if camera.kind == "ribbon"]
    webcam = [camera for camera in present if camera.index == wanted and camera not in ribbons]
    # The ribbon camera has a /dev/video device too, which gives OpenCV no frames.
    return webcam + ribbons * (wanted == 0) or [unlisted]


def _open(camera: Camera) -> Connection:
    ribbon = camera.kind == "ribbon"
    frames = ribbon_frames(camera.index) if ribbon else capture.frames_from(_opened_webcam(camera), capture.PATIENCE)
    if next(frames, None) is None:
        raise _error("no_picture", camera)
    return frames


def _opened_webcam(camera: Camera) -> cv2.VideoCapture:
    """OpenCV reports macOS's refusal only by printing. Windows does not say why it will not open a camera."""
    with hushed_stderr() if sys.platform == "darwin" else contextlib.nullcontext() as caught:
        device = capture.open_webcam(camera.index)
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
