"""Webcams and network streams, through OpenCV."""

import contextlib
import os
import time
from typing import cast

import cv2

from companion.camera.frames import Connection, Pixels
from companion.camera.listing import backend
from companion.camera.pictures import decode_frame

SIZES = ((1280, 720), (960, 540), (800, 600))
FEWEST_FPS = 7  # below this, telling that the cards lie still takes too long
PATIENCE = 3.0  # seconds of failed reads before a camera is given up
OPEN_STREAM_MS = 8000
READ_STREAM_MS = 4000
BETWEEN_FRAMES = 0.09  # seconds; nothing needs over ten a second, and decoding thirty costs more than reading cards

_MJPG = cv2.VideoWriter.fourcc(*"MJPG")


def frames_from(capture: cv2.VideoCapture, patience: float = 0.0) -> Connection:
    """A webcam that is warming up, or a torn frame, fails a read or two."""
    due, deadline = 0.0, time.monotonic() + patience
    try:
        while True:
            shot, now = _next_shot(capture, due), time.monotonic()
            if shot is not None and shot.size and (image := _as_pixels(shot)) is not None:
                yield image
                due, deadline = now + BETWEEN_FRAMES, time.monotonic() + patience
            elif now >= deadline:
                return
            else:
                time.sleep(0.03)
    finally:
        capture.release()


def _next_shot(capture: cv2.VideoCapture, due: float) -> cv2.typing.MatLike | None:
    with contextlib.suppress(cv2.error):
        while (grabbed := capture.grab()) and time.monotonic() < due:
            time.sleep(0.005)  # DirectShow's grab does not wait for a frame
        if grabbed and (shot := capture.retrieve())[0]:
            return shot[1]
    return None


def _as_pixels(image: cv2.typing.MatLike) -> Pixels | None:
    """Video4Linux gives a JPEG as one row of bytes, and DirectShow gives a grey camera's frame with one channel."""
    if image.ndim == 3:
        return cast(Pixels, image)
    if image.ndim == 2 and len(image) > 1:
        return cast(Pixels, cv2.cvtColor(image, cv2.COLOR_GRAY2BGR))
    return decode_frame(image.tobytes())


def open_webcam(index: int) -> cv2.VideoCapture:
    os.environ.setdefault("OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT", "3")  # it would wait ten seconds for each frame
    capture = cv2.VideoCapture(index, backend())
    if capture.isOpened():
        _choose_mode(capture)
        if backend() == cv2.CAP_V4L2 and _gives_mjpg(capture):
            capture.set(cv2.CAP_PROP_CONVERT_RGB, 0)  # hands over the JPEG itself, for a decoder that is quiet
    return capture


def open_stream(url: str) -> cv2.VideoCapture:
    options = {
        cv2.CAP_PROP_OPEN_TIMEOUT_MSEC: OPEN_STREAM_MS,
        cv2.CAP_PROP_READ_TIMEOUT_MSEC: READ_STREAM_MS,
        cv2.CAP_PROP_N_THREADS: 1,  # each further thread holds a frame back
    }
    return cv2.VideoCapture(url, cv2.CAP_FFMPEG, [number for option in options.items() for number in option])


def _choose_mode(capture: cv2.VideoCapture) -> None:
    """USB 2 carries a large uncompressed picture only slowly: ask for MJPG, and failing that for a smaller one."""
    for size in SIZES:
        _ask_for(capture, size)
        too_slow = 0 < capture.get(cv2.CAP_PROP_FPS) < FEWEST_FPS
        if _gives_mjpg(capture) or not too_slow:
            return
    _ask_for(capture, SIZES[0])


def _ask_for(capture: cv2.VideoCapture, size: tuple[int, int]) -> None:
    capture.set(cv2.CAP_PROP_FOURCC, _MJPG)
    capture.set(cv2.CAP_PROP_FRAME_WIDTH, size[0])
    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, size[1])
    capture.set(cv2.CAP_PROP_FPS, 30)
    if not _gives_mjpg(capture):
        capture.set(cv2.CAP_PROP_FOURCC, _MJPG)  # DirectShow forgets the format when the size or rate is set


def _gives_mjpg(capture: cv2.VideoCapture) -> bool:
    return capture.get(cv2.CAP_PROP_FOURCC) == _MJPG
