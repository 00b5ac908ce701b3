"""Keeps the chatter of OpenCV, FFmpeg and the picture libraries off the terminal."""

import contextlib
import io
import os
import sys
import tempfile
import threading
from collections.abc import Iterator
from typing import IO

import cv2

_redirecting = threading.RLock()


def hush_opencv() -> None:
    """Call before the first capture is opened, since that is when OpenCV reads FFmpeg's level."""
    if not os.environ.get("COMPANION_DEBUG"):
        os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
        getattr(cv2.utils, "logging", cv2).setLogLevel(0)  # older builds keep it at the top level


@contextlib.contextmanager
def hushed_stderr() -> Iterator[io.StringIO]:
    """Catches what C code prints, to be read after the block. It catches every thread, so keep the block short."""
    caught = io.StringIO()
    with _redirecting, contextlib.ExitStack() as undo:
        with contextlib.suppress(OSError):  # no standard error, or nowhere to write: noise is the lesser evil
            spool = undo.enter_context(tempfile.TemporaryFile())
            undo.callback(_collect, spool, caught)
            terminal = os.dup(2)
            undo.callback(os.close, terminal)
            undo.callback(os.dup2, terminal, 2)
            os.dup2(spool.fileno(), 2)
        yield caught


def _collect(spool: IO[bytes], caught: io.StringIO) -> None:
    spool.seek(0)
    caught.write(spool.read().decode(errors="replace"))
    if os.environ.get("COMPANION_DEBUG"):
        sys.stderr.write(caught.getvalue())
