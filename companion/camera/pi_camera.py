"""The Raspberry Pi's ribbon camera, which opens in OpenCV but gives it no frames."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import closing, suppress
from typing import IO

from companion.camera.frames import Connection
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
    if not _sensors.get(program):
        with suppress(OSError, subprocess.TimeoutExpired):
            command = [program, "--list-cameras"]
            listed = subprocess.run(command, capture_output=True, errors="replace", timeout=2 * PATIENCE)
            _sensors[program] = re.findall(r"^\d+ : (\S+)", listed.stdout + listed.stderr, re.MULTILINE)
    return _sensors.get(program, [])


def ribbon_frames(index: int) -> Connection:
    """The program writes one JPEG after another, and ends by itself if this process dies and the pipe breaks."""
    command = [_program() or "rpicam-vid", "--camera", str(index), *_MODE, *_OPTIONS]
    with suppress(OSError), closing(Child(command, _jpegs)) as child:
        while True:
            if (image := decode_frame(child.receive(PATIENCE, newest=True))) is not None:
                yield image


def _jpegs(pipe: IO[bytes]) -> Iterator[bytes]:
    unread = b""
    while chunk := os.read(pipe.fileno(), 1 << 20):
        *whole, unread = (unread[-_LARGEST_FRAME:] + chunk).split(_END)
        yield from (jpeg[max(0, jpeg.rfind(_START)) :] + _END for jpeg in whole)
