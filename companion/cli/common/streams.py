"""Makes standard output and error safe to write to, whatever they are joined to."""

import codecs
import contextlib
import errno
import io
import os
import sys
import unicodedata

_PLAINLY = "companion-plainly"
_PLAIN_SIGNS = {"−": "-", "–": "-", "—": "-", "×": "x", "÷": "/", "²": "^2", "³": "^3", "√": "sqrt "}
_PLAIN_SIGNS |= {"∛": "cube root of ", "‘": "'", "’": "'", "“": '"', "”": '"', "…": "..."}


def prepare() -> None:
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # closed by whoever started us
            setattr(sys, name, io.StringIO() if name == "stderr" else io.TextIOWrapper(io.FileIO(os.devnull, "w")))
        elif isinstance(stream, io.TextIOWrapper):
            # Windows would give a pipe or a file its own code page, which lacks most of the world's names.
            as_it_is = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding=None if as_it_is else "utf-8", errors=_PLAINLY)


def reader_left(error: BaseException | None) -> bool:
    """As when the output goes to `head`. Windows reports it as an invalid argument."""
    invalid = isinstance(error, OSError) and error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or (sys.platform == "win32" and invalid and not sys.stdout.isatty())


def drop_output() -> None:
    """Or Python would try to write the rest as it exits, and complain."""
    with contextlib.suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _plainly(error: UnicodeError) -> tuple[str, int]:
    """A console that lacks a sign gets a plain one, never a question mark in place of a minus."""
    if not isinstance(error, UnicodeEncodeError):
        raise error
    return "".join(map(_plain, error.object[error.start : error.end])), error.end


def _plain(letter: str) -> str:
    return _PLAIN_SIGNS.get(letter) or unicodedata.normalize("NFKD", letter).encode("ascii", "ignore").decode() or "?"


codecs.register_error(_PLAINLY, _plainly)
