"""What a player says around the working, which is no part of it."""

import re
from collections.abc import Iterator

from companion.working.text.numbers import well_formed
from companion.working.text.tokens import Token
from companion.working.text.vocabulary import NUMBERS, PAUSES, Kind

# One letter a token, so that a pattern can describe a phrase.
_SHAPES = {Kind.CARD: "c", Kind.DIGITS: "n", Kind.NUMBER_WORD: "n", Kind.EQUALS: "=", Kind.AS: "="}
_SHAPES |= {Kind.OPEN: "(", Kind.CLOSE: ")", Kind.COMMA: ",", Kind.BREAK: ".", Kind.FILLER: "f", Kind.AND: "&"}


def without_asides(tokens: list[Token]) -> Iterator[Token]:
    """Drops a note on which card was meant: "the fifth root of 32, using the jack, is 2", or "11 × 9 = 99 (A = 11)"."""
    tokens = [token for token in tokens if token.text != "the"]
    at = 0
    while at < len(tokens):
        size = _aside(tokens[at : at + 8]) if at and tokens[at - 1].kind in (*NUMBERS, Kind.CLOSE) else 0
        if not size:
            yield tokens[at]
        at += size or 1


def _aside(tokens: list[Token]) -> int:
    """How many of these tokens, which follow a number, are an aside."""
    if tokens[0].kind not in (Kind.COMMA, Kind.OPEN):
        return 0
    shape = "".join(map(_shape, tokens))
    found = re.match(r",u[cn](&[cn])?(?=[,.=]|$)|\(u[cn](=n)?\)|\(f+\)", shape)
    if not found and tokens[0].gap:
        found = re.match(r"\((c=n|v)\)(?=[,.]|$)", shape)
    return found.end() if found else 0


def _shape(token: Token) -> str:
    if token.card and token.number:
        return "v"
    return "u" if token.text == "using" else _SHAPES.get(token.kind, "?")


def without_heading(tokens: list[Token], aim: int) -> list[Token]:
    """A player may first say the number that the working is for: "I've got 952. A hundred plus six..."."""
    end = next((at for at, token in enumerate(tokens) if token.kind not in (*NUMBERS, Kind.AND)), 0)
    words = [token.number or 0 for token in tokens[:end] if token.kind is not Kind.AND]
    in_digits = sum(token.kind is Kind.DIGITS for token in tokens[:end]) > 1  # "200 and 14" is a sum
    if not words or in_digits or aim <= 100 or len(words) > 5 or well_formed(words) != aim:
        return tokens
    if tokens[end].kind not in PAUSES and tokens[end].text != ":":
        return tokens
    rest = tokens[end + 1 :]
    first = next((at for at, token in enumerate(rest) if token.kind not in PAUSES), None)
    return tokens if first is None else rest[first:]
