"""Chromium as a phone whose camera is a file, on loopback only."""

import contextlib

import cv2

from companion.camera.frames import as_jpeg
from tests.web import running

FPS = 30  # at which Chromium plays a file of JPEGs


def write_film(path, frames, fps):
    """A corner flickers, as a sensor's noise would."""
    with path.open("wb") as film:
        for number, frame in enumerate(frames):
            frame[:8, :8] = 40 * (number % 7)
            film.write(as_jpeg(frame, 90) * round(FPS / fps))
    return path


def frames_of(path):
    video = cv2.VideoCapture(str(path))
    while (frame := video.read()[1]) is not None:
        yield frame


@contextlib.contextmanager
def phone(game, film):
    """It has scanned the QR code. Like a real phone, it does not trust the certificate."""
    camera = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
    with running.chromium(*camera, f"--use-file-for-fake-video-capture={film}") as browser:
        yield running.visit(browser, game.link.replace("127.0.0.1", running.NAME), running.PHONE)


def go_through_the_warning(page):
    with page.expect_event("requestfailed"):
        page.get_by_role("link", name="Go on to the warning").click()
    page.get_by_role("button", name="Advanced").click()
    page.get_by_role("link", name="Proceed").click()
