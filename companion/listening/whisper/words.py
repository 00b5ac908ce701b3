"""Whisper's writing, turned back into the words that were said."""

import difflib
import re

from companion.english import ORDINALS, TENS, UNITS
from companion.listening.commands.patterns import Words

_SCALES = {10**9: "billion", 10**6: "million", 1000: "thousand", 100: "hundred"}
_SIGNS = {"+": "plus", "-": "minus", "x": "times", "×": "times", "*": "times", "/": "over", "÷": "over", "=": "is"}
_SIGNS |= {"^": "to the power of", "ok": "okay", "&": "and"}
_PIECE = re.compile(r"\d{1,12}(?:st|nd|rd|th)\b|\d{1,3}(?:,\d{3})+\b|\d{1,12}|[^\W\d_]+(?:'[^\W\d_]+)?|[-+×*/÷=^&,.!?]")
# "I have end got it" would be a call.
_SPLIT_NOT = re.compile(r"\b(have|has|did) (?:an|and|end|in)(?: to| it)?(?= (?:got|get|done|found)\b)")
PAUSES = (",", ".")


def words_of(text: str) -> Words:
    return tuple(word for word in words_and_pauses(text) if word not in PAUSES)


def words_and_pauses(text: str) -> Words:
    text = re.sub(r"(?<=[^\W\d])-|-(?=[^\W\d])|(?<=\d)[.:](?=\d)", " ", text.casefold().replace("’", "'"))
    return tuple(word for piece in _PIECE.findall(_SPLIT_NOT.sub(r"\1n't", text)) for word in _said(piece).split())


def _said(piece: str) -> str:
    if piece in "!?":
        return "."
    if (digits := piece.replace(",", "")).isdecimal():
        return spelled_out(int(digits))
    if piece[0].isdecimal():
        return ORDINALS.get(int(piece[:-2]), piece)
    return _SIGNS.get(piece, piece)


def spelled_out(number: int) -> str:
    if number < 20:
        return UNITS[number]
    if number < 100:
        return TENS.get(number) or f"{TENS[number - number % 10]} {UNITS[number % 10]}"
    scale = next(scale for scale in _SCALES if scale <= number)
    many, rest = divmod(number, scale)
    tail = f"{' and' if rest < 100 else ''} {spelled_out(rest)}" if rest else ""
    return f"{spelled_out(many)} {_SCALES[scale]}{tail}"


def likeness(one: Words, other: Words) -> float:
    """In spelling, from 0 to 1."""
    return difflib.SequenceMatcher(None, " ".join(one), " ".join(other), autojunk=False).ratio()


def written(words: Words) -> str:
    return re.sub(r" ([,.])", r"\1", " ".join(words)).strip(" ,.")
