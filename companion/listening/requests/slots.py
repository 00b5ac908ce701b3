"""A request's words, and the names, numbers, cards, times and operations among them."""

import difflib
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from companion.english import ORDINALS, UNITS, plural_of
from companion.game.cards import RANK_NAMES, values_of
from companion.game.steps import Op
from companion.listening.commands import maths
from companion.listening.commands.patterns import Words, match, spans
from companion.listening.whisper.words import words_of
from companion.working.text.numbers import number_from

NAME = "sam"  # stands for any name, as it does in the examples
_RELATIVES = (  # each is one person
    ("mum", "mummy", "mom", "mommy", "mam", "mama", "mother"),
    ("dad", "daddy", "papa", "father"),
    ("grandma", "gran", "granny", "nan", "nana", "nanna"),
    ("grandad", "granddad", "grandpa", "gramps"),
)
_TITLES = ("auntie", "aunty", "aunt", "uncle")
_RANKS = {said: rank for rank, name in RANK_NAMES.items() for said in (name, plural_of(name), rank.lower())}
_PLACES = {word: place for place, word in ORDINALS.items()}
_OPERATIONS: dict[Op, str] = {
    "!": "factorial|factorials|exclamation|explanation mark",
    "sqrt": "square (root|roots)",
    "root": "cube (root|roots)|roots",
    "square": "square|squares|squared|squaring",
    "^": "to the power of?|power|powers|cube|cubing|exponent|exponents|indices",
    "*": "times|multiplied|multiply|multiplying|multiplication",
    "/": "over|divided|divide|dividing|division",
    "+": "plus|add|adding|addition",
    "-": "minus|take away?|taking away|subtract|subtracting|subtraction",
}
_IMPLIED = {  # the comma keeps the next number apart
    **{plural_of(name): f"times {name} ," for name in UNITS[2:13]},
    **{RANK_NAMES[rank]: f"{UNITS[values_of(rank)[0]]} ," for rank in "JQK"},
    "cubed": "power three ,",
    "double": "two times",
}
_NEW_NAMES = re.compile(r"^(?:the )?players are\b([^?]+)$|^(\w+),? joins\W*$|^add (?:the )?player,? (\w+)\W*$", re.I)
_NEVER_NAMES = {"and", "please", "me", "ready"}
_MOST_WORDS = 80
_LEAD_IN = "(oh|so|and|but|well|um|er|hey|okay|right|sorry|please|wait|hang on|now)*"
_POLITE = "(can|could|may|will|would) (you|we|i)"
_ASKS = (
    "(what|who|how|where|why|when|which|whose|what's|who's|how's|where's|is|isn't|are|aren't|am|was|wasn't|were|does"
    "|doesn't|did|didn't|has|hasn't|shall|should|must|can|can't|could|may|will|would|(do|don't|have) (i|we|you|they))"
)
NOT_A_CALL = (
    "you|you've|he|she|he's|she's|we|we've|they|who|who's|anyone|anybody"
    "|not|don't|haven't|never|nearly|almost|had|wrong|lost"
)
_DENIAL = "not|no|never|don't|doesn't|didn't|haven't|hasn't|can't|cannot|isn't|without|nearly|almost"
_NEGATED = (
    r"\b(not|never|(do|does|did|is|are|has|have|wo)n'?t) ((want|need|going|to|a|an|any|the|us|me|give|tell|turn) )*"
)


@dataclass(frozen=True)
class Request:
    text: str
    words: Words  # with `NAME` for each name
    names: tuple[str, ...] = ()  # in the order said; a player's is spelled as the game has it
    speaker: str | None = None  # if a phone tells

    def has(self, pattern: str) -> bool:
        return bool(spans(pattern, self.words))

    def is_just(self, pattern: str) -> bool:
        return match(pattern, self.words) is not None

    def meaning_among(self, phrases: Mapping[str, str]) -> str | None:
        words = tuple(NAME if word == f"{NAME}'s" else word for word in self.words)
        return next((meaning for meaning, phrase in phrases.items() if match(phrase, words)), None)

    def after(self, pattern: str) -> "Request":
        """The words that follow the pattern; none if it is not there."""
        found = spans(pattern, self.words)
        return Request("", self.words[found[0][1] :] if found else ())

    def next_to(self, pattern: str) -> "Request":
        """The few words that follow the pattern directly, as "a six" does in "not a six"."""
        found = spans(f"{pattern} (a|an|the|it's|it was|it as)* ({maths.SMALL}|{maths.CARD})", self.words)
        return Request("", self.words[slice(*found[0])] if found else ())

    def _opens_with(self, pattern: str) -> bool:
        return any(start == 0 for start, _ in spans(f"{_LEAD_IN} {pattern}", self.words))

    @property
    def is_question(self) -> bool:
        return "?" in self.text or self._opens_with(_ASKS)

    @property
    def is_polite(self) -> bool:
        """It has the form of a question, and is an order."""
        return self._opens_with(_POLITE)

    @property
    def is_denial(self) -> bool:
        return self.has(_DENIAL)

    def denies(self, word: str) -> bool:
        """As "I'm not passing" denies "pass". The sentence vectors take little notice of a "not"."""
        return not self.is_question and bool(re.search(_NEGATED + word[:4], self.text.casefold()))

    @property
    def denies_a_call(self) -> bool:
        return self.is_denial or self.has(NOT_A_CALL)

    @property
    def player(self) -> str | None:
        """Who it is about: the first who is named and not ruled out, or else whoever typed it."""
        before = [word for word, name in pairwise(("", *self.words)) if name.removesuffix("'s") == NAME]
        return next((name for name, word in zip(self.names, before, strict=False) if word != "not"), self.speaker)

    def names_without(self, sequel: str) -> list[str]:
        """Those that the pattern does not follow."""
        places = [at for at, word in enumerate(self.words, 1) if word.removesuffix("'s") == NAME]
        starts = [start for start, _ in spans(sequel, self.words)]
        return [name for name, at in zip(self.names, places, strict=False) if at not in starts]

    @property
    def numbers(self) -> list[int]:
        """The "one" of "this one" is no number."""
        words = self.words
        found = [span for span in spans(maths.NUMBER, words) if not _is_pronoun(words, *span)]
        return [number_from(" ".join(words[start:end])) or 0 for start, end in found]

    @property
    def ranks(self) -> list[str]:
        """The "A" of "A nine" is no ace, and the "two" of "two tens" is a count."""
        plurals = {*map(plural_of, RANK_NAMES.values()), "times", "cards", "of"}
        words = [word.removesuffix("'s") for word in self.words if word != "a"]
        named = [word for word, after in pairwise((*words, "")) if after not in plurals or word in plurals]
        lone_a = ["A"] if re.search(r"\b(the|an) A\b", self.text) else []
        return lone_a + [_RANKS[word] for word in named if word in _RANKS]

    @property
    def place(self) -> int | None:
        """Of a card, from 1; the last is -1, and the middle is 0."""
        places = _PLACES | {"last": -1, "middle": 0}
        numbered = self.after("card number?")
        if numbered.words[:1] and (number := number_from(numbered.words[0])):
            return number
        return next((places[word] for word in self.words if word in places), None)

    @property
    def seconds(self) -> int | None:
        text = " ".join(self.words).replace("couple of", "two").replace("couple", "two").replace("few", "three")
        words = tuple(re.sub(r"\b(more|extra) ", "", text).split())
        for start, end in spans(f"({maths.THREE_FIGURES} (and a half)?)? (minute|minutes|min|mins)", words)[:1]:
            minutes, rest = Request("", words[start:end]).numbers or [1], Request("", words[end : end + 3])
            if "half" in words:
                return 30 if "half a minute" in text else 60 * minutes[0] + 30
            return 60 * minutes[0] + sum(rest.numbers[:1])
        least = 2 if self.has("second|seconds|secs") else 15  # a small number with no unit may be an age
        return next((number for number in reversed(self.numbers) if number >= least), None)

    @property
    def operations(self) -> list[Op]:
        return [term for term in self.terms if isinstance(term, str)]

    @property
    def terms(self) -> list[int | Op]:
        """The numbers and the operations of a sum, in the order said."""
        words = tuple(part for word in self.words for part in _IMPLIED.get(word, word).split())
        found: dict[int, int | Op] = {}
        taken: set[int] = set()
        for op, pattern in _OPERATIONS.items():
            for start, end in spans(pattern, words):
                if taken.isdisjoint(range(start, end)):
                    found[start] = op
                    taken.update(range(start, end))
        found |= {start: number_from(" ".join(words[start:end])) or 0 for start, end in spans(maths.NUMBER, words)}
        return [found[at] for at in sorted(found)]


def request_from(text: str, players: Sequence[str], is_name: Callable[[str, bool], bool]) -> Request:
    """`is_name` is asked about each other word, and is told whether that word had a capital."""
    text = re.sub(r"(?<=\b\d)-(?=\d\b)", " ", text.replace("’", "'"))
    given = {word for found in _NEW_NAMES.findall(text) for word in words_of(" ".join(found))} - _NEVER_NAMES
    words, capitals = words_of(text)[:_MOST_WORDS], set(words_of(" ".join(re.findall(r"\b[^\W\da-z][\w']*", text))))
    masked: list[str] = []
    names: list[str] = []
    for said, name in _with_names(words, players, lambda word: word in given or is_name(word, word in capitals)):
        if name and masked[-1:] == [NAME] and _is_one_name(names[-1], name, text, players):
            names[-1] = name if name in players else f"{names[-1]} {name}"
            continue
        masked += [NAME + said] if name else [said]
        names += [name] if name else []
    return Request(text, tuple(masked), tuple(names))


def _with_names(words: Words, players: Sequence[str], is_name: Callable[[str], bool]) -> Iterator[tuple[str, str]]:
    """Each word, with no name; or a name, with any "'s" that it had."""
    known, at = {said: name for name in players if (said := words_of(name))}, 0
    bare = tuple(word.removesuffix("'s") for word in words)
    while at < len(words):
        said = max((said for said in known if bare[at : at + len(said)] == said), key=len, default=bare[at : at + 1])
        is_card = said[0] in _RANKS and (said not in known or words[at - 1 : at] in (("a",), ("an",), ("the",)))
        name = "" if is_card else known.get(said) or _other_name(said[0], players, is_name)
        at += len(said)
        yield (words[at - 1].removeprefix(bare[at - 1]), name) if name else (words[at - 1], "")


def _other_name(word: str, players: Sequence[str], is_name: Callable[[str], bool]) -> str:
    """A player by another name or spelling, or someone new."""
    same = next((names for names in _RELATIVES if word in names), ())
    if not (same or word in _TITLES or is_name(word)):
        return ""
    known = {name.casefold(): name for name in players}
    close = [name for name in same if name in known] if same else difflib.get_close_matches(word, known, 1, 0.8)
    return known[close[0]] if close else word.title()


def _is_one_name(first: str, second: str, text: str, players: Sequence[str]) -> bool:
    """As in "Auntie Sue" and "Mary Lou", but not in "Mum Dad and Lily"."""
    apart = first in players or second in players or any(first.casefold() in names for names in _RELATIVES)
    return first.casefold() in _TITLES or (not apart and f"{first} {second}".casefold() in text.casefold())


def _is_pronoun(words: Words, start: int, end: int) -> bool:
    before = ("this", "that", "first", "last", "another", "little", "which", "no", "easy", "hard", "top")
    return words[start:end] == ("one",) and ((start > 0 and words[start - 1] in before) or words[end:][:1] == ("of",))
