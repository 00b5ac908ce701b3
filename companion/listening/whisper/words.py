"""Whisper's writing, turned back into the words that were said."""

import difflib
import re

from companion.listening.commands.patterns import Words
from companion.working.text.numbers import NUMBER_WORDS

_NAMES = {value: word for word, value in reversed(NUMBER_WORDS.items())}
_SIGNS = {"+": "plus", "-": "minus", "x": "times", "×": "times", "*": "times", "/": "over", "÷": "over", "=": "is"}
_SIGNS |= {"^": "to the power of", "ok": "okay", "&": "and"}
_ORDINALS = {"1st": "first", "2nd": "second", "3rd": "third", "4th": "fourth", "5th": "fifth", "6th": "sixth"}
_ORDINALS |= {"7th": "seventh", "8th": "eighth", "9th": "ninth", "10th": "tenth"}
_PIECE = re.compile(r"\d+(?:st|nd|rd|th)\b|\d{1,3}(?:,\d{3})+\b|\d{1,12}|[^\W\d_]+(?:'[^\W\d_]+)?|[-+×*/÷=^&,.!?]")
PAUSES = (",", ".")


def words_of(text: str) -> Words:
    return tuple(word for word in words_and_pauses(text) if word not in PAUSES)


def words_and_pauses(text: str) -> Words:
    text = re.sub(r"(?<=[^\W\d])-|-(?=[^\W\d])|(?<=\d)[.:](?=\d)", " ", text.casefold().replace("’", "'"))
    return tuple(word for piece in _PIECE.findall(text) for word in _said(piece).split())


def _said(piece: str) -> str:
    if piece in "!?":
        return "."
    if (digits := piece.replace(",", "")).isdecimal():
        return in_words(int(digits))
    return _SIGNS.get(piece) or _ORDINALS.get(piece, piece)


def in_words(number: int) -> str:
    if number < 20 or (number < 100 and not number % 10):
        return _NAMES[number]
    if number < 100:
        return f"{_NAMES[number - number % 10]} {_NAMES[number % 10]}"
    scale = max(scale for scale in _NAMES if 100 <= scale <= number)
    many, rest = divmod(number, scale)
    tail = f"{' and' if rest < 100 else ''} {in_words(rest)}" if rest else ""
    return f"{in_words(many)} {_NAMES[scale]}{tail}"


def likeness(one: Words, other: Words) -> float:
    """In spelling, from 0 to 1."""
    return difflib.SequenceMatcher(None, " ".join(one), " ".join(other), autojunk=False).ratio()


def written(words: Words) -> str:
    return re.sub(r" ([,.])", r"\1", " ".join(words)).strip(" ,.")
