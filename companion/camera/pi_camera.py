"""The Raspberry Pi's ribbon camera, which opens in OpenCV but gives it no frames."""

import contextlib
import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from typing import IO

from companion.camera.frames import Pixels
from companion.camera.pictures import decode_frame
from companion.supervisor import Child

PATIENCE = 6.0
_OPTIONS = ("-t", "0", "-n", "--codec", "mjpeg", "--quality", "85", "--flush", "-o", "-")
# Left to choose for 720p, it takes a sensor mode that sees only the middle of the table. On the Pi cameras 1, 2, 3
# and HQ, the mode that it scores nearest to this one sees the whole width.
_MODE = ("--mode", "1640:1232", "--width", "1280", "--height", "720", "--framerate", "10")
_START, _END = b"\xff\xd8\xff", b"\xff\xd9"
_LARGEST_FRAME = 8 << 20
_sensors: dict[str, list[str]] = {}  # by program


def _program() -> str | None:
    return shutil.which("rpicam-vid") or shutil.which("libcamera-vid")  # its name before Pi OS 12


def ribbon_names() -> list[str]:
    """Each sensor's model, such as imx708. Once found they are not asked for again, since one may be in use."""
    if not (program := _program()):
        return []
    _sensors[program] = _sensors.get(program) or _listed_by(program)
    return _sensors[program]


def _listed_by(program: str) -> list[str]:
    try:
        listed = subprocess.run(
            [program, "--list-cameras"], capture_output=True, errors="replace", timeout=2 * PATIENCE
        )
    except (OSError, subprocess.TimeoutExpired):
        return []
    return re.findall(r"^\d+ : (\S+)", listed.stdout + listed.stderr, re.MULTILINE)


class RibbonCamera:
    """The program writes one JPEG after another, and ends by itself if this process dies and the pipe breaks."""

    def __init__(self, index: int) -> None:
        self._child = Child([_program() or "rpicam-vid", "--camera", str(index), *_MODE, *_OPTIONS], _jpegs)

    def read(self) -> Pixels | None:
        with contextlib.suppress(OSError):
            while (image := decode_frame(self._child.receive(PATIENCE, newest=True))) is None:
                pass
            return image
        return None

    def close(self) -> None:
        self._child.close()


def _jpegs(pipe: IO[bytes]) -> Iterator[bytes]:
    unread = b""
    while chunk := os.read(pipe.fileno(), 1 << 20):
        *whole, unread = (unread[-_LARGEST_FRAME:] + chunk).split(_END)
        yield from (jpeg[max(0, jpeg.rfind(_START)) :] + _END for jpeg in whole)
