"""The Raspberry Pi's ribbon camera, which opens in OpenCV but gives it no frames."""

import os
import re
import select
import shutil
import subprocess
import time

from companion.camera.frames import Pixels
from companion.camera.pictures import decode_frame

PATIENCE = 6.0
_OPTIONS = ("-t", "0", "-n", "--codec", "mjpeg", "--quality", "85", "--flush", "-o", "-")
# Left to choose for 720p, it takes a sensor mode that sees only the middle of the table. Each Pi camera's nearest
# mode to this one sees its whole width.
_MODE = ("--mode", "2304:1296", "--width", "1280", "--height", "720", "--framerate", "15")
_START, _END = b"\xff\xd8\xff", b"\xff\xd9"
_LARGEST_FRAME = 8 << 20


def ribbon_program() -> str | None:
    return shutil.which("rpicam-vid") or shutil.which("libcamera-vid")  # its name before Pi OS 12


def ribbon_names() -> list[str]:
    """Each sensor's model, such as imx708."""
    if not (program := ribbon_program()):
        return []
    try:
        listed = subprocess.run(
            [program, "--list-cameras"], capture_output=True, errors="replace", timeout=2 * PATIENCE
        )
    except (OSError, subprocess.TimeoutExpired):
        return []
    return re.findall(r"^\d+ : (\S+)", listed.stdout + listed.stderr, re.MULTILINE)


class RibbonFeed:
    """The program writes one JPEG after another, and ends by itself if this process dies and the pipe breaks."""

    def __init__(self, program: str) -> None:
        self._process = subprocess.Popen(
            [program, *_MODE, *_OPTIONS], stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )
        assert self._process.stdout
        self._pipe = self._process.stdout
        self._unread = bytearray()

    def read(self) -> Pixels | None:
        deadline = time.monotonic() + PATIENCE
        while (left := deadline - time.monotonic()) > 0 and select.select([self._pipe], [], [], left)[0]:
            chunk = os.read(self._pipe.fileno(), 1 << 20)
            if not chunk:
                break
            self._unread += chunk
            if (image := self._newest_whole_frame()) is not None:
                return image
        return None

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        self._pipe.close()

    def _newest_whole_frame(self) -> Pixels | None:
        end = self._unread.rfind(_END)
        if end < 0:
            del self._unread[:-_LARGEST_FRAME]
            return None
        start = max(0, self._unread.rfind(_START, 0, end))
        jpeg = bytes(self._unread[start : end + len(_END)])
        del self._unread[: end + len(_END)]
        return decode_frame(jpeg)
