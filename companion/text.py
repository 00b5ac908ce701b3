"""Bytes as text, however an editor or a shell saved them."""

import io
import math
from collections.abc import Iterator

from charset_normalizer import CharsetMatch, from_bytes


def decoded(data: bytes) -> str:
    return str(_best_match(data) or data.decode(errors="replace"))


def lines_of(stream: io.BufferedReader, longest: int) -> Iterator[str]:
    """Each line as soon as it has arrived. One that is too long is cut to `longest` + 1, for the caller to refuse."""
    match = _best_match(stream.peek()[:16])
    wide = match.encoding if match and match.encoding.startswith(("utf_16", "utf_32")) else None
    # Other text is decoded by the line, since the first byte that is not ASCII may come much later.
    text = io.TextIOWrapper(stream, wide or "latin-1", errors="replace")
    while line := text.readline(longest + 1):
        yield line if wide or len(line) > longest else decoded(line.encode("latin-1"))
        while line and not line.endswith("\n"):
            line = text.readline(longest)


def _best_match(data: bytes) -> CharsetMatch | None:
    # Almost any short line is also valid UTF-16 with no byte order mark, so that needs a zero byte to be considered.
    encodings = ["utf_32", "utf_16", *(["utf_16_le", "utf_16_be"] if 0 in data[:2] else ["utf_8", "cp1252"])]
    # The library takes sums for noise: it would refuse them, or rank "âˆš9" in Windows-1252 above "√9" in UTF-8.
    matches = from_bytes(data, cp_isolation=encodings, threshold=math.inf)
    return min(matches, key=lambda match: match.encoding == "cp1252", default=None)
