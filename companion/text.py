"""Bytes as text, however an editor or a shell saved them."""

import io
import logging
from collections.abc import Iterator

logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # it warns of an empty file


def decoded(data: bytes) -> str:
    from bs4 import UnicodeDammit  # slow to import, and most commands read no file

    return UnicodeDammit(data, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""


def lines_of(stream: io.BufferedReader, longest: int) -> Iterator[str]:
    """Each line as soon as it has arrived. One that is too long is cut to `longest` + 1, for the caller to refuse."""
    from bs4.dammit import EncodingDetector

    _, marked = EncodingDetector.strip_byte_order_mark(stream.peek()[:4])
    # With no byte order mark each line is decoded apart, since the first byte that is not ASCII may come much later.
    text = io.TextIOWrapper(stream, marked or "latin-1", errors="replace")
    while line := text.readline(longest + 1):
        if len(line) > longest:
            yield line
        else:
            yield line.removeprefix("\ufeff") if marked else decoded(line.encode("latin-1"))
        while line and not line.endswith("\n"):
            line = text.readline(longest)
