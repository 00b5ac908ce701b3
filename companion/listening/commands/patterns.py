"""Patterns over words, such as `(give|show) us? a hint`. One pattern both steers the recogniser and reads its result.

`?`, `*`, `+`, `|` and brackets are as in a regular expression.
"""

import functools
import random
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

Words = tuple[str, ...]
_SIGNS = {"(": "(?:"} | {sign: sign for sign in ")|?*+"}  # as a regular expression has them
_PIECE = re.compile(r"[\w']+|[()|?*+]")


@dataclass(frozen=True, slots=True, eq=False)
class _Choice:
    ways: list["_Rest"]


_Rest = tuple[str | _Choice, ...]  # what is still to be said
_State = frozenset[_Rest]


class Grammar:
    """Says which words may come next. The empty word is the end."""

    def __init__(self, pattern: str, without: Collection[str] = ()) -> None:
        pieces = _PIECE.findall(pattern)
        self.words = sorted({piece for piece in pieces if piece not in _SIGNS}.difference(without))
        self._start: _State = frozenset({(_choice(iter(pieces)),)})
        self._moves = functools.lru_cache(2000)(_moves)
        self.after = functools.lru_cache(2000)(self._after)

    def _after(self, words: Words) -> dict[str, _State]:
        return self._moves(self.after(words[:-1]).get(words[-1], frozenset()) if words else self._start)


def _choice(pieces: Iterator[str]) -> _Choice:
    ways: list[list[str | _Choice]] = [[]]
    while (piece := next(pieces, ")")) != ")":
        if piece == "|":
            ways.append([])
        elif piece in "?*+":
            last, optional = ways[-1].pop(), _Choice([()])
            optional.ways.append((last,) if piece == "?" else (last, optional))
            ways[-1] += [last, optional] if piece == "+" else [optional]
        else:
            ways[-1].append(_choice(pieces) if piece == "(" else piece)
    return _Choice([tuple(way) for way in ways])


def _moves(state: _State) -> dict[str, _State]:
    moves: dict[str, set[_Rest]] = {}
    waiting, seen = list(state), set(state)
    while waiting:
        first, *rest = waiting.pop() or ("",)
        if isinstance(first, str):
            moves.setdefault(first, set()).add(tuple(rest))
        else:
            new = {(*way, *rest) for way in first.ways} - seen
            seen |= new
            waiting += new
    return {word: frozenset(rests) for word, rests in moves.items()}


def example(pattern: str, rng: random.Random, seldom: float) -> Iterator[str]:
    """Random words that fit. `seldom` is the chance of each part that may be left out."""
    waiting: list[str | _Choice] = [_choice(iter(_PIECE.findall(pattern)))]
    while waiting:
        if isinstance(part := waiting.pop(), str):
            yield part
        else:
            waiting += reversed(rng.choice(part.ways) if part.ways[0] else part.ways[rng.random() < seldom])


@functools.lru_cache(500)
def _expression(pattern: str) -> re.Pattern[str]:
    pieces = _PIECE.findall(pattern)
    return re.compile("".join(_SIGNS.get(piece, f"(?:(?<![^ ]){piece} )") for piece in pieces))


def match(pattern: str, words: Words) -> re.Match[str] | None:
    """None unless the pattern covers all the words."""
    return _expression(pattern).fullmatch(_spaced(words))


def spans(pattern: str, words: Words) -> list[tuple[int, int]]:
    """Where the pattern is found among the words."""
    text = _spaced(words)
    found = _expression(pattern).finditer(text)
    return [(text.count(" ", 0, one.start()), text.count(" ", 0, one.end())) for one in found if one[0]]


def _spaced(words: Words) -> str:
    return "".join(f"{word} " for word in words)
