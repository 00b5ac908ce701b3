"""Every way to hear a number: "two fifty", "one double five", "6:30", "for"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from companion.game.cards import values_of
from companion.working.text.numbers import said_together, well_formed
from companion.working.text.tokens import Token
from companion.working.text.vocabulary import NUMBERS, OPERATORS, SOUND_ALIKES, Kind

_REPEATS = {"double": 2, "treble": 3, "triple": 3}
_LONGEST = 12  # words
_WITH_A_POINT = r"\d\.\d\d|[1-9]\d{0,2}\.\d{3}"  # a phone took it for a price, or it has thousands as in Europe


class Said(NamedTuple):
    value: int
    end: int  # the token after it
    card: str | None = None
    is_cut: bool = False  # from words that are one number, as "thirty" is from "thirty five"
    is_odd: bool = False  # it is usually something else


def numbers_at(tokens: list[Token], at: int) -> Iterator[Said]:
    """The shortest first."""
    token = tokens[at]
    if token.kind is Kind.CARD and token.card:
        yield from (Said(value, at + 1, token.card) for value in values_of(token.card) if token.number in (None, value))
    elif token.kind is Kind.NOT_WHOLE and re.fullmatch(_WITH_A_POINT, token.text):
        yield Said(int(token.text.replace(".", "")), at + 1)
    elif token.kind is Kind.DIGITS and tokens[at + 1].text not in ("hundred", "thousand"):
        yield from _in_digits(tokens, at)
    else:
        yield from _in_words(tokens, at)


def _in_digits(tokens: list[Token], at: int) -> Iterator[Said]:
    """A phone writes "six thirty" as 6:30, 6-30 or 6 30."""
    digits = str(tokens[at].number)
    yield Said(int(digits), at + 1)
    for end in range(at + 1, min(at + 6, len(tokens))):
        token = tokens[end]
        if token.kind is Kind.DIGITS and token.text.isdigit() and len(digits := digits + token.text) < 8:
            if len(digits) == 3 or len(token.text) == 3 or tokens[end - 1].text == ":":
                yield Said(int(digits), end + 1, is_odd=tokens[end - 1].text not in (":", ","))
        elif token.text not in (":", ",", "-") or token.gap or tokens[end + 1].gap:
            return


def _in_words(tokens: list[Token], at: int) -> Iterator[Said]:
    words: list[int] = []
    stops: list[tuple[int, int, bool]] = []  # how many words, the token after them, and whether any was odd
    end, is_odd = at, False
    while len(words) < _LONGEST:
        last, ahead = words[-1] if words else 0, [token.text for token in tokens[end : end + 3]]
        joins = (last >= 100 and ahead[0] == "and") or (last >= 1000 and ahead[::2] == [",", "hundred"])
        repeats = _REPEATS.get(tokens[end].text, 1)
        place = end + joins + (repeats > 1)
        number = _word(tokens, place, is_first=place == at)
        if number is None or (repeats > 1 and number > 9) or (joins and not well_formed([*words, number])):
            break
        is_odd |= tokens[place].kind not in NUMBERS or (repeats > 1 and not words)
        words += [number] * repeats
        stops.append((len(words), end := place + 1, is_odd))
    for (size, end, is_odd), onward in zip(stops, [*stops[1:], None], strict=False):
        last, following = words[size - 1], words[size] if onward and onward[2] == is_odd else None
        is_cut = following is not None and (
            following >= 100 or (last >= 100 and 100 not in words[size:]) or 0 < following < 10 < 20 <= last < 100
        )
        is_cut &= not (last < 100 and words[size + 1 : size + 2] == [100])  # "plus fifty a hundred and thirty"
        adds = tokens[end].text == "and"  # "nine hundred and five is nine hundred and five"
        may_end = not is_cut or (tokens[stops[-1][1]].kind is Kind.EQUALS if adds else (following or 0) < 100)
        if may_end and (value := said_together(words[:size])):
            is_usual = max(words[:size]) < 10 or well_formed(words[:size])
            yield Said(value, end, is_cut=is_cut, is_odd=is_odd or not is_usual)


def _word(tokens: list[Token], at: int, is_first: bool) -> int | None:
    """A word such as "to" is a number only where one is needed."""
    token = tokens[at]
    if token.kind is Kind.NUMBER_WORD or (
        token.kind is Kind.DIGITS and (is_first or tokens[at - 1].text in ("and", "for", "to", *_REPEATS))
    ):
        return token.number
    if token.text not in SOUND_ALIKES:
        return None
    before, after = tokens[at - 1], tokens[at + 1]
    is_needed = before.kind in (Kind.INFIX, Kind.EQUALS, Kind.BY, Kind.FROM, Kind.INTO, Kind.TO, Kind.PREFIX)
    is_needed |= (
        after.kind in (*OPERATORS, Kind.EQUALS, Kind.HINT, Kind.AWAY) or after.text == "hundred" or token.has_article
    )
    return SOUND_ALIKES[token.text] if is_needed or not is_first or token.kind is Kind.UNKNOWN else None
