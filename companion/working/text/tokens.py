"""Cuts a working into numbers, signs and phrases, each of which knows its place in the text."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from companion.game.steps import Op
from companion.working import limits
from companion.working.limits import NoRulingError
from companion.working.text.normalise import plain_character, without_dressing
from companion.working.text.vocabulary import MEANINGS, NUMBERS, OPERATORS, OTHER_MATHS, Kind, Meaning, respelling_of
from companion.working.verdict import Unread


@dataclass(frozen=True, slots=True)
class Token:
    kind: Kind
    text: str
    start: int
    end: int
    gap: int = 0  # the spaces before it
    op: Op | None = None
    number: int | None = None
    card: str | None = None
    is_respelt: bool = False
    has_article: bool = False
    after_talk: bool = False  # words other than the plainest fillers were dropped before it

    @property
    def is_word(self) -> bool:
        return len(self.text) > 1 and self.text[0].isalpha()


_PIECE = re.compile(
    r"""(?P<grouped>   \d{1,3} (?: (?:['_\u2009\u202f]\d{3})+ | (?:,\d{3}){8,} ) (?!\d) )
      | (?P<decimal>   (?:\d+|(?<![\w!).\]]))\.\d+ )
      | (?P<ordinal>   \d{1,4}-?(?:st|nd|rd|th)\b )
      | (?P<plural>    \d{1,4}'?s\b(?<!\b\ds)(?<!\b10s) | \d{1,2}'s\b(?!\ \d)
                     | (?<=\d\ )\d{1,2}s(?=\ ?(?:=|are|is|make)) )  # otherwise 7s is a spade
      | (?P<digits>    \d+ ) (?:[cdhs]\b)?
      | (?P<raised>    ²(?=²) | [⁰¹²³⁴⁵⁶⁷⁸⁹]{1,4} )
      | (?P<word>      [\\']?[^\W\d_⁰¹²³⁴⁵⁶⁷⁸⁹]+ (?:(?<=n)'t)? )
      | (?P<sign>      ==?>|--?>|\*\*|//|==|\.\.\.|\n|\S )""",
    re.VERBOSE,
)
_WITHIN_A_PHRASE = re.compile(r"[ \t]*(?:\.[ \t]*)?|-")
_LONGEST_PHRASE = 5
_RUN_TOGETHER = re.compile(r"sqrt|[ajqktx]")  # as in 10xJxJ


def tokens_of(working: str) -> list[Token]:
    if len(working) > limits.CHARACTERS:
        raise NoRulingError("too_large", Unread("characters"))
    characters = [plain_character(character) for character in working]
    places = [place for place, character in enumerate(characters) for _ in character]
    text = without_dressing("".join(characters))
    tokens: list[Token] = []
    last_end = 0
    for phrase, meaning, start, end in _phrases(text):
        span = places[start], places[end - 1] + 1
        respelt = None if meaning else respelling_of(phrase)
        meaning = meaning or MEANINGS.get(respelt or "") or _skipped(phrase, text[end : end + 1])
        if meaning is None:
            raise unknown_word(working, *span)
        gap = len(text[last_end:start].replace("\t", "  "))
        op, number, card = meaning.op, meaning.number, meaning.card
        tokens.append(Token(meaning.kind, respelt or phrase, *span, gap, op, number, card, bool(respelt)))
        last_end = end
        if len(tokens) > limits.TOKENS:
            raise NoRulingError("too_large", Unread("tokens"))
    return tokens


def unknown_word(working: str, start: int, end: int, meant: str = "") -> NoRulingError:
    return NoRulingError("unreadable", Unread("word", working[start:end], meant=meant), (start, end))


def has_a_sum(text: str) -> bool:
    try:
        tokens = tokens_of(text)
    except NoRulingError:
        return False
    return has(tokens, *NUMBERS, *OPERATORS)


def _skipped(phrase: str, following: str) -> Meaning | None:
    """An emoji or a word can be passed over, unless it looks like mathematics."""
    if unicodedata.category(phrase[0]) in ("So", "Sk"):
        return Meaning(Kind.UNKNOWN)
    is_a_word = len(phrase) > 1 and phrase[-1].isalpha() and phrase[0] != "\\" and following != "("
    return Meaning(Kind.UNKNOWN) if is_a_word and phrase not in OTHER_MATHS else None


def _phrases(text: str) -> Iterator[tuple[str, Meaning | None, int, int]]:
    pieces = list(_PIECE.finditer(text))
    at = 0
    while at < len(pieces):
        piece = pieces[at]
        if piece.lastgroup != "word":
            yield piece[0], _meaning(piece), *piece.span()
            at += 1
        elif known := _longest_phrase(text, pieces, at):
            phrase, last = known
            yield phrase, MEANINGS[phrase], piece.start(), pieces[last].end()
            at = last + 1
        else:
            yield from _letters(piece)
            at += 1


def _longest_phrase(text: str, pieces: list[re.Match[str]], first: int) -> tuple[str, int] | None:
    """The phrase that begins here, and its last piece. Its words may be joined as in "sq.root" or "take-away"."""
    phrase, end = pieces[first][0], pieces[first].end()
    longest = (phrase, first) if phrase in MEANINGS else None
    for at, piece in enumerate(pieces[first + 1 : first + 2 * _LONGEST_PHRASE], start=first + 1):
        if piece.lastgroup != "word":
            continue
        between = text[end : piece.start()]
        if not _WITHIN_A_PHRASE.fullmatch(between) or ("." in between and phrase not in ("sq", "sqr")):
            break
        phrase, end = phrase + ("" if piece[0][0] == "'" else " ") + piece[0], piece.end()
        if phrase in MEANINGS:
            longest = phrase, at
    return longest


def _letters(piece: re.Match[str]) -> Iterator[tuple[str, Meaning | None, int, int]]:
    word = piece[0]
    if re.fullmatch("[ajqkt][cdhs]", word):
        yield word[0], MEANINGS[word[0]], *piece.span()
    elif word[0] == "'" and word[1:] in MEANINGS:
        yield word[1:], MEANINGS[word[1:]], *piece.span()
    elif not _RUN_TOGETHER.sub("", word) and re.search("x|sqrt", word) and word != "tax":
        for part in _RUN_TOGETHER.finditer(word):
            yield part[0], MEANINGS[part[0]], piece.start() + part.start(), piece.start() + part.end()
    else:
        yield word, None, *piece.span()


def _meaning(piece: re.Match[str]) -> Meaning | None:
    if piece.lastgroup == "sign":
        return MEANINGS.get(piece[0])
    text = unicodedata.normalize("NFKC", piece[0])
    whole, _, decimals = text.partition(".")
    digits = re.sub(r"\D", "", whole).lstrip("0") or "0"
    if len(digits) > limits.DIGITS:
        return Meaning(Kind.TOO_LONG)
    match piece.lastgroup:
        case "raised":
            return Meaning(Kind.POSTFIX, "^", int(digits))
        case "ordinal":
            return Meaning(Kind.ORDINAL, number=int(digits))
        case "plural":
            return Meaning(Kind.PLURAL, number=int(digits))
    return Meaning(Kind.NOT_WHOLE) if decimals.strip("0") else Meaning(Kind.DIGITS, number=int(digits))


def has(tokens: list[Token], *kinds: Kind) -> bool:
    return any(token.kind in kinds for token in tokens)
