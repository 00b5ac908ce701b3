"""Reads single keys from a terminal, and leaves it as it was found."""

import codecs
import contextlib
import os
import re
import struct
import sys
import threading
from collections.abc import Callable, Iterator

_NAMES = {" ": "space", "\r": "enter", "\n": "enter", "\x7f": "backspace", "\b": "backspace", "\x1b": "escape"}
_NAMES |= {"\x03": "interrupt", "\x1b[D": "left", "\x1bOD": "left", "\x1b[C": "right", "\x1bOC": "right"}
_KEY = re.compile(r"\x1b\[[0-9;]*[@-~]|\x1bO.|\r\n|.", re.DOTALL)
_KEY_EVENT, _WAIT_TIMEOUT, _ARROWS = 1, 0x102, {0x25: "\x1b[D", 0x27: "\x1b[C"}  # from Windows's headers


def keys_in(text: str) -> list[str]:
    named = (_NAMES.get(key[:1] if key == "\r\n" else key, key) for key in _KEY.findall(text))
    return [key for key in named if key.isprintable()]


def has_keyboard() -> bool:
    try:
        return os.isatty(0) and _is_ours()
    except OSError:
        return False


@contextlib.contextmanager
def listening(press: Callable[[str], None], spawn: Callable[[str, Callable[[], None]], object]) -> Iterator[None]:
    stop = threading.Event()

    def listen() -> None:
        while not stop.is_set():
            for key in keys_in(read()):
                press(key)

    with _single_keys() as read:
        spawn("keyboard", listen)
        try:
            yield
        finally:
            stop.set()


def console_text(record: bytes) -> str:
    """What one INPUT_RECORD of a Windows console typed. `getwch` cannot tell the first half of an arrow from an à."""
    kind, down, _, key, _, letter = struct.unpack_from("<H2xiHHHH", record)
    if kind != _KEY_EVENT or not down:
        return ""
    return chr(letter) if letter else _ARROWS.get(key, "")


if sys.platform == "win32":
    import ctypes
    import msvcrt

    def _console() -> ctypes.c_void_p:
        return ctypes.c_void_p(msvcrt.get_osfhandle(0))

    def _is_ours() -> bool:
        """Windows calls NUL a terminal too, but only a console has a mode."""
        return bool(ctypes.windll.kernel32.GetConsoleMode(_console(), ctypes.byref(ctypes.c_ulong())))

    @contextlib.contextmanager
    def _single_keys() -> Iterator[Callable[[], str]]:
        kernel, record = ctypes.windll.kernel32, ctypes.create_string_buffer(20)

        def read() -> str:
            if kernel.WaitForSingleObject(_console(), 100) == _WAIT_TIMEOUT:
                return ""
            if not kernel.ReadConsoleInputW(_console(), record, 1, ctypes.byref(ctypes.c_ulong())):
                return "\x03"  # the console has gone
            return console_text(record.raw)

        yield read

else:
    import select
    import signal
    import termios
    import tty

    def _is_ours() -> bool:
        """A job in the background must leave the terminal alone."""
        return os.tcgetpgrp(0) == os.getpgrp()

    @contextlib.contextmanager
    def _single_keys() -> Iterator[Callable[[], str]]:
        decoder = codecs.getincrementaldecoder("utf-8")(errors="ignore")

        def read() -> str:
            try:
                ready = select.select([0], [], [], 0.1)[0]
                return decoder.decode(os.read(0, 4096) or b"\x03") if ready else ""
            except OSError:  # the terminal has gone
                return "\x03"

        def take_keys(*_: object) -> None:
            if has_keyboard():
                tty.setcbreak(0)

        as_found = termios.tcgetattr(0)
        take_keys()
        on_continue = signal.signal(signal.SIGCONT, take_keys)  # the shell resets the modes of a suspended game
        try:
            yield read
        finally:
            signal.signal(signal.SIGCONT, on_continue)
            with contextlib.suppress(termios.error):
                termios.tcsetattr(0, termios.TCSAFLUSH, as_found)
