"""Decides whether an utterance was meant for the companion, and what it asks for."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from companion.listening.commands import phrases as p
from companion.listening.commands.patterns import Words, match, spans
from companion.listening.commands.topics import woken_phrases
from companion.listening.messages import Expectation, Heard, Topic, Transcript
from companion.listening.whisper.weighing import behind, ranked, was_said
from companion.listening.whisper.words import likeness, words_of
from companion.referee import actions as a

# How much less likely than the free hearing a phrase may be, as a log, and still be taken for what was said.
_UNASKED, _ASKED, _WOKEN = 3.0, 5.0, 10.0
_AS_GOOD, _SURELY, _FAINTLY = 0.0, 3.0, 6.0
_UNCLEAR = -9.0  # a call must also be likely in itself, to Whisper or to the speller
_WELL_SPELLED = -3.0  # the speller leans to "got it", so it needs this to overrule Whisper on a call
_WAKE_SECONDS = 1.2
_NOT_A_CALL = (
    "you|you've|he|she|he's|she's|we|we've|they|who|who's|anyone|anybody"
    "|not|don't|haven't|never|nearly|almost|had|wrong"
)
_PLAYERS = re.compile(r"\bplayers?\b,? (?:are|is|or|our)\b[,:.]? (.+)", re.IGNORECASE)
_JOINS = re.compile(
    r"companion\W+(?:add (?:the )?player,? (\w+)|(\w+),? (?:joins|is joining|is playing))", re.IGNORECASE
)


class Match(NamedTuple):
    meant: Sequence[p.Meaning]
    text: str


def addressed(heard: Heard) -> bool:
    """Whether it starts with the wake word. Talk seldom fits a whole command, so one that does may be faint."""
    hearings = [one for one in heard.hearings if _after_waking(words_of(one.text)) != ()][:1]
    return named_outright(heard) or any(
        _after_waking(words_of(one.text)) and behind(one, heard) < _FAINTLY for one in hearings
    )


def only_wakes(heard: Heard) -> bool:
    """The wake word by itself does nothing but make the next words count, so it may be fainter still."""
    seconds, plainly = heard.end - heard.start, _after_waking(words_of(heard.free.text)) == ()
    best = heard.hearings[0] if heard.hearings and not (plainly and seconds < 0.75 * _WAKE_SECONDS) else heard.free
    brief = seconds < _WAKE_SECONDS
    return brief and _after_waking(words_of(best.text)) == () and was_said(best) and behind(best, heard) < _WOKEN


def named_outright(heard: Heard) -> bool:
    return _after_waking(words_of(heard.free.text)) is not None and was_said(heard.free)


def _after_waking(words: Words) -> Words | None:
    start, end = next(iter(spans(f"{p.WAKE}|companions|companion's", words)), (1, 1))
    return None if start else words[end:]


def command_in(heard: Heard, expected: Expectation) -> Match | None:
    """For an utterance that is known to be meant for the companion."""
    phrases, free = woken_phrases(expected), heard.free

    def rest(hearing: Transcript) -> Words:
        words = words_of(hearing.text)
        return words if (after := _after_waking(words)) is None else after

    def first(margin: float, wider: float = 0, alike: float = 0.5) -> Match | None:
        near = (one for one in ranked(heard) if _near(one, heard, margin, wider, alike))
        readings = (Match(_read(phrases, rest(one), p.ASKING, p.THANKS), one.text) for one in near)
        return next((reading for reading in readings if reading.meant), None)

    def freely(meant: Sequence[p.Meaning]) -> Match | None:
        return Match(meant, free.text) if meant and was_said(free) else None

    closely = first(_SURELY) or freely(_naming(free.text)) or first(_ASKED, _WOKEN, 0.85)
    return closely or freely(_by_key_words(phrases, rest(free))) or first(_FAINTLY, _WOKEN)


def _naming(text: str) -> Sequence[p.Meaning]:
    """New names can be anything, so only the free hearing has them."""
    if found := _PLAYERS.search(text):
        names = (name.strip(" .!?")[:40] for name in re.split(r"[,.]|\band\b|&", found[1]))
        return [a.Players(tuple(name.title() for name in names if name and name.lower() != "please")[:24])]
    return [a.Join((found[1] or found[2])[:40].title())] if (found := _JOINS.search(text)) else ()


def _by_key_words(phrases: p.Phrases, words: Words) -> Sequence[p.Meaning]:
    """As in "I think we could do with a hint": the one command among other words."""
    found = sorted((span for phrase in phrases for span in spans(phrase, words)), key=lambda span: span[0] - span[1])
    if not found or spans("don't|not|never", words):
        return ()
    start, end = found[0]
    alone = all(first < end and start < last for first, last in found)
    return _read(phrases, words[start:end]) if alone else ()


def calls_in(heard: Heard, phrases: p.Phrases, topic: Topic) -> Iterator[Match]:
    """The readings that need no wake word, the likeliest first. Until it has asked, most of what it hears is talk."""
    free = heard.free
    if topic in ("names", "numbers", "large"):  # the free hearing comes last, as it may spell a name as another word
        hearings = [*(one for one in heard.hearings if _near(one, heard, _ASKED, _WOKEN, 0.7)), free]
    elif topic == "calls" and spans(_NOT_A_CALL, words_of(free.text)):
        hearings = [free]
    else:
        margin = _UNASKED if topic in ("calls", "draw") else _ASKED
        best = [one for one in heard.hearings[:1] if free.score - one.score < margin or one.spelled > _WELL_SPELLED]
        hearings = [free, *(one for one in best if _near(one, heard, _AS_GOOD, margin, 0.6))]
        hearings = [one for one in hearings if max(one.score, 2 * one.spelled) > _UNCLEAR]
    return (
        Match(meant, one.text) for one in filter(was_said, hearings) if (meant := _read(phrases, words_of(one.text)))
    )


def _near(hearing: Transcript, heard: Heard, margin: float, wider: float, alike: float) -> bool:
    """Whether it is within the margin, or within the wider one and spelled much like the free hearing."""
    said = (words_of(hearing.text), words_of(heard.free.text))
    one, other = (_after_waking(words) or words for words in said)
    gap = behind(hearing, heard)
    return gap < margin or (gap < wider and likeness(one, other) >= alike)


def call_beside_talk(heard: Heard, expected: Expectation) -> tuple[Match, float] | None:
    """A call that is the first or last sentence of something longer, and the moment at which it was spoken."""
    sentences = re.findall(r"[^.!?]+[.!?]*", heard.free.text)
    if len(sentences) < 2 or not was_said(heard.free):
        return None
    calls = p.NamePhrases(expected.players).calls()
    for sentence, moment in zip(sentences[:1] + sentences[-1:], (heard.start, heard.end - 0.5), strict=False):
        if "?" not in sentence and (meant := _read(calls, words_of(sentence))):
            return Match(meant, sentence.strip()), max(moment, heard.start)
    return None


def _read(phrases: p.Phrases, words: Words, before: str = "", after: str = "") -> Sequence[p.Meaning]:
    for phrase, meaning in phrases.items():
        if (parts := match(f"{before} ({phrase}) {after}", words)) is not None:
            return meaning(parts)
    return ()
