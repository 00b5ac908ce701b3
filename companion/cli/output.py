"""How every command writes: results on standard output, and one plain sentence on standard error."""

import codecs
import io
import json
import os
import sys
import unicodedata
from collections.abc import Mapping
from enum import IntEnum

_PLAINLY = "companion-plainly"
_PLAIN_SIGNS = {"−": "-", "–": "-", "—": "-", "×": "x", "÷": "/", "²": "^2", "³": "^3", "√": "sqrt "}
_PLAIN_SIGNS |= {"∛": "cube root of ", "‘": "'", "’": "'", "“": '"', "”": '"', "…": "..."}


class Status(IntEnum):
    DONE = 0
    NO = 1
    BAD_INPUT = 2
    OUR_FAULT = 3


def write_json(line: Mapping[str, object]) -> None:
    print(json.dumps(line), flush=True)


def complain(sentence: str) -> None:
    print(sentence, file=sys.stderr, flush=True)


def prepare_streams() -> None:
    """Makes standard output and error safe to write to, whatever they are joined to."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # closed by whoever started us
            setattr(sys, name, io.TextIOWrapper(io.FileIO(os.devnull, "w"), errors=_PLAINLY))
        elif isinstance(stream, io.TextIOWrapper):
            # Windows would give a pipe or a file its own code page, which lacks most of the world's names.
            as_it_is = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding=None if as_it_is else "utf-8", errors=_PLAINLY)


def _plainly(error: UnicodeError) -> tuple[str, int]:
    """A console that lacks a sign gets a plain one, never a question mark in place of a minus."""
    if not isinstance(error, UnicodeEncodeError):
        raise error
    return "".join(map(_plain, error.object[error.start : error.end])), error.end


def _plain(letter: str) -> str:
    return _PLAIN_SIGNS.get(letter) or unicodedata.normalize("NFKD", letter).encode("ascii", "ignore").decode() or "?"


codecs.register_error(_PLAINLY, _plainly)
