"""Weighs the texts that an utterance may have been: whether it has the wake word, and which set phrase it is."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from companion.listening.commands import maths
from companion.listening.commands import phrases as p
from companion.listening.commands.patterns import Words, match, spans
from companion.listening.messages import Heard, Topic
from companion.listening.requests.slots import NOT_A_CALL, Request
from companion.listening.whisper.words import likeness, words_of

QUESTIONS = ("names", "numbers", "large")  # the topics in which an answer has been asked for
# The confidence that a phrase needs. The more reason there is to expect it, the less.
_UNASKED, _FAIRLY, _SURELY, _FAINTLY, _WOKEN = -0.8, -1.5, -2.2, -4.5, -8.0
_OTHER_NAME, _NO_NAME = 4.5, 3.0  # by how much a name must lead each, to be taken without asking
_ALIKE = 0.6  # in spelling, to the likeliest text
_WAKE_SECONDS = 1.2
_SCRAP = 0.5  # seconds
_SLOWEST = 2.0, 1.0  # seconds for an utterance, and for each word; a longer one holds more than was made out
_STRAY = 3  # words of other people's talk, at the edges of an answer
# A word of other people's talk may run into it. "The companion" is talk about it.
_BEFORE_WAKE_WORD = r"(?:okay|ok|hey|hi|right|oh|um|so)\W+|(?!(?:the|a|my|our|your|this|that) )\w+\.? "
_WAKE_WORD = re.compile(rf"^\W*(?:{_BEFORE_WAKE_WORD})?companion(?:'?s)?\b\W*|, companion(?=\W*$)", re.IGNORECASE)


class Match(NamedTuple):
    """One of the texts, which is a set phrase."""

    meaning: str
    request: Request  # without the wake word
    text: str
    confidence: float


def matches(heard: Heard, phrases: p.Phrases, parse: Callable[[str], Request]) -> Iterator[Match]:
    """The likeliest first."""
    for one in heard.transcripts:
        request = parse(without_wake_word(one.text))
        if meaning := request.meaning_among(phrases):
            yield Match(meaning, request, one.text, one.confidence)


def addressed(heard: Heard) -> bool:
    """Talk seldom fits a whole command, so one that does may be faint."""
    return any(map(_WAKE_WORD.search, heard.texts(_FAINTLY)[:3]))


def named_outright(heard: Heard) -> bool:
    return bool(_WAKE_WORD.search(heard.text) and heard.texts(_FAINTLY))


def only_wakes(heard: Heard, near: bool) -> bool:
    """The wake word by itself does nothing but make the next words count, so it may be fainter still."""
    seconds, texts = heard.end - heard.start, heard.texts(_WOKEN if near else _SURELY)[:2]
    rests = [without_wake_word(text) for text in texts if _WAKE_WORD.search(text)]
    return rests[:1] == [""] and _SCRAP / 2 < seconds < _WAKE_SECONDS * (0.75 if any(rests) else 1)


def without_wake_word(text: str) -> str:
    return _WAKE_WORD.sub("", text.strip())


def is_plain(heard: Heard) -> bool:
    """Whether its likeliest words can be taken for what was said."""
    return bool(heard.texts(_FAIRLY)) and heard.end - heard.start > _SCRAP / 2 and _fills(words_of(heard.text), heard)


def is_faint(phrase: Match, heard: Heard) -> bool:
    """Other words were far likelier."""
    return phrase.text != heard.text and phrase.confidence < _FAIRLY


def is_scrap(heard: Heard) -> bool:
    return heard.end - heard.start < (_SCRAP if len(words_of(heard.text)) < 2 else _SCRAP / 2)


def command_in(heard: Heard, found: Iterator[Match], is_player: bool) -> Match | None:
    """For an utterance that is meant for the companion. A mere likeness counts only in a player's voice."""
    return next((one for one in found if _likely(one, heard, _FAINTLY, _WOKEN if is_player else _FAINTLY)), None)


def unprompted(heard: Heard, found: Sequence[Match], topic: Topic, near: bool) -> list[Match]:
    """Those that are likely enough with no wake word. A voice that is not `near` must be surer."""
    asked, scrap = topic in QUESTIONS, is_scrap(heard)
    rivals = set(heard.texts(_SURELY) if topic == "calls" else ()) - {one.text for one in found}
    denied = any(not near or spans(NOT_A_CALL, words_of(text)) for text in rivals)
    if denied or (scrap and not (near and (asked or len(words_of(heard.text)) < 2))):
        return []
    likely: list[Match] = []
    for one in found:
        answers = asked and one.meaning != "call"
        reasons = near + (answers and not scrap)  # to expect it
        least, if_alike = ((_UNASKED, _UNASKED), (_UNASKED, _SURELY), (_FAINTLY, _WOKEN))[reasons]
        rival = likely and answers  # it may give the round to another player, so the faintest doubt counts
        if rival or (_likely(one, heard, least, if_alike) and _fills(words_of(one.text), heard)):
            likely.append(one)
    return likely


def other_players(found: Sequence[Match]) -> list[str | None]:
    """Who else than the first, by the sound. None is for a sound that may have been no name at all."""
    chosen, lead = found[0].request.player, found[0].confidence
    near = (one for one in found if one.confidence > lead - (_OTHER_NAME if one.request.player else _NO_NAME))
    return [name for name in dict.fromkeys(one.request.player for one in near) if chosen and name != chosen]


def may_begin_working(heard: Heard) -> bool:
    """A scrap of talk is like many a word of arithmetic, so it must at least name a number or a card."""
    words = words_of(heard.text)
    return _fills(words, heard) and (not is_scrap(heard) or bool(spans(f"{maths.SMALL}|{maths.CARD}|{p.WAIT}", words)))


def number_among_talk(heard: Heard) -> list[Match]:
    """For where others are talking, and a few of their words may have joined a declaration."""
    words = words_of(heard.text)
    numbers = [words[start:end] for start, end in spans(maths.DECLARED, words)]
    if len(numbers) != 1 or not 1 < len(numbers[0]) < len(words) <= len(numbers[0]) + _STRAY:
        return []
    doubtful = spans(f"{NOT_A_CALL}|{maths.OPERATION}|target", words) or "?" in heard.text or not heard.texts(_FAINTLY)
    return [] if doubtful else [Match("declare", Request(heard.text, numbers[0]), heard.text, _FAINTLY)]


def outer_sentences(heard: Heard) -> list[tuple[str, float]]:
    """The first and the last sentence of something longer, and the moment at which each was spoken."""
    sentences = re.findall(r"[^.!?]+[.!?]*", heard.text) if heard.texts(_SURELY) else []
    ends = ((sentences[0], heard.start), (sentences[-1], heard.end - _SCRAP)) if len(sentences) > 1 else ()
    return [(text.strip(), max(start, heard.start)) for text, start in ends if "?" not in text]


def yes_or_no(heard: Heard) -> bool | None:
    """A wrong yes costs the call, and a wrong no only a moment. Others may be talking just before and after."""
    best, no = words_of(heard.text), f"({p.NO}|now|know|never)+"
    if spans(f"{maths.SMALL}|{maths.CARD}|{maths.AFRESH}|{maths.DONE}", best) and heard.texts(_UNASKED):
        return None
    for one in heard.transcripts[:3]:
        words = words_of(one.text)
        if one.confidence > _SURELY and match(f"{p.YES}+", words):
            return True
        if one.confidence > (_WOKEN if len(best) == 1 else _SURELY) and match(no, words):
            return False
    clauses = [words_of(clause) for clause in re.split(r"[,.!?]", heard.text)]
    answers = [word for word in best if word in ("yes", "no") and (word,) in clauses]
    corrects = spans(f"{maths.CORRECTION}|{p.WAIT}|not", tuple(word for word in best if word not in answers))
    among_talk = len(answers) == 1 and len(best) <= _STRAY and not corrects and heard.texts(_SURELY)
    return answers == ["yes"] if among_talk else None


def _fills(words: Words, heard: Heard) -> bool:
    return heard.end - heard.start < _SLOWEST[0] + _SLOWEST[1] * len(words)


def _likely(one: Match, heard: Heard, least: float, if_alike: float) -> bool:
    """Whether it has the least confidence, or the lower one and a spelling much like the likeliest."""
    words, best = (words_of(without_wake_word(text)) for text in (one.text, heard.text))
    return one.confidence > least or (one.confidence > if_alike and likeness(words, best) >= _ALIKE)
