"""Decides whether an utterance was meant for the companion, and what it asks for."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from companion.listening.commands import maths
from companion.listening.commands import phrases as p
from companion.listening.commands.patterns import Words, match, spans
from companion.listening.commands.topics import woken_phrases
from companion.listening.messages import Expectation, Heard, Topic, Transcript
from companion.listening.requests.slots import NOT_A_CALL
from companion.listening.whisper.words import likeness, words_of

# The confidence that a phrase needs. The more reason there is to expect it, the less.
_UNASKED, _FAIRLY, _SURELY, _ASKED, _FAINTLY, _WOKEN = -0.8, -1.5, -2.2, -3.5, -4.5, -8.0
_OTHER_NAME, _NO_NAME = 4.5, 3.0  # by how much a name must lead each, to be taken without asking
_WAKE_SECONDS = 1.2
_SCRAP = 0.5  # seconds
_SLOWEST = 2.0, 1.0  # seconds for an utterance, and for each word; a longer one holds more than was made out
_STRAY = 3  # words of other people's talk, at the edges of an answer
_WAKE_WORD = re.compile(
    r"^\W*(?:(?:okay|ok|hey|hi|right|oh|um|so)\W+)?companion(?:'?s)?\b\W*|, companion(?=\W*$)", re.IGNORECASE
)


class Match(NamedTuple):
    meant: Sequence[p.Meaning]
    text: str
    confidence: float = 0.0


def addressed(heard: Heard) -> bool:
    """Whether it starts with the wake word. Talk seldom fits a whole command, so one that does may be faint."""
    return named_outright(heard) or any(_after_waking(words_of(text)) for text in heard.texts(_FAINTLY)[:3])


def only_wakes(heard: Heard, near: bool) -> bool:
    """The wake word by itself does nothing but make the next words count, so it may be fainter still."""
    seconds, texts = heard.end - heard.start, heard.texts(_WOKEN if near else _SURELY)[:2]
    rests = [_after_waking(words_of(text)) for text in texts]
    if () not in rests or not _SCRAP / 2 < seconds < _WAKE_SECONDS:
        return False
    return not any(rests) or (rests[0] == () and seconds < 0.75 * _WAKE_SECONDS)


def named_outright(heard: Heard) -> bool:
    return bool(_WAKE_WORD.search(heard.text) and heard.texts(_FAINTLY))


def without_wake_word(text: str) -> str:
    return _WAKE_WORD.sub("", text.strip())


def _after_waking(words: Words) -> Words | None:
    start, end = next(iter(spans(f"{p.WAKE}|companions|companion's", words)), (1, 1))
    return None if start else words[end:]


def is_plain(heard: Heard) -> bool:
    """Whether its likeliest words can be taken for what was said."""
    return bool(heard.texts(_FAIRLY)) and heard.end - heard.start > _SCRAP / 2 and _fills(words_of(heard.text), heard)


def command_in(heard: Heard, expected: Expectation, is_player: bool) -> Match | None:
    """For an utterance that is meant for the companion. A mere likeness counts only in a player's voice."""
    phrases = woken_phrases(expected)

    def first(least: float, if_alike: float = 0, alike: float = 0.5) -> Match | None:
        for one in heard.transcripts:
            words = words_of(without_wake_word(one.text))
            if _likely(one, heard, least, if_alike, alike) and (meant := _read(phrases, words, p.ASKING, p.THANKS)):
                return Match(meant, one.text, one.confidence)
        return None

    return first(_SURELY) or first(_ASKED, _WOKEN, 0.85) or first(_FAINTLY, _WOKEN if is_player else _FAINTLY)


def is_faint(reading: Match, heard: Heard) -> bool:
    """Other words were far likelier."""
    return reading.text != heard.text and reading.confidence < _FAIRLY


def other_players(readings: Sequence[Match]) -> list[str | None]:
    """Who else than the first, by the sound. None is for a sound that may have been no name at all."""

    def player(reading: Match) -> str | None:
        return getattr(reading.meant[-1], "player", None)

    chosen = readings[0]
    near = (one for one in readings if one.confidence > chosen.confidence - (_OTHER_NAME if player(one) else _NO_NAME))
    return [name for name in dict.fromkeys(map(player, near)) if player(chosen) and name != player(chosen)]


def calls_in(heard: Heard, phrases: p.Phrases, topic: Topic, near: bool) -> Iterator[Match]:
    """The readings that need no wake word, the likeliest first. Those of a voice that is not `near` must be surer."""
    asked, scrap = topic in ("names", "numbers", "large"), is_scrap(heard)
    if scrap and not (near and (asked or len(words_of(heard.text)) < 2)):
        return
    if asked and near and not scrap:
        least, if_alike = _FAINTLY, _WOKEN
    elif asked:  # a short name is like many scraps of talk
        least, if_alike = (_UNASKED, _SURELY) if topic == "names" else (_SURELY, _ASKED)
    else:
        risky = topic in ("calls", "deal", "offer")
        least, if_alike = _UNASKED, _UNASKED if not near else _SURELY if risky else _ASKED
    rivals = map(words_of, heard.texts(_SURELY) if topic == "calls" else ())
    denied = any(spans(NOT_A_CALL, words) or not (near or _read(phrases, words)) for words in rivals)
    for one in heard.transcripts:
        words = words_of(one.text)
        unasked = asked and spans(p.CALL, words) and not _likely(one, heard, _UNASKED, _SURELY if near else 0, 0.6)
        likely = _likely(one, heard, least, if_alike, 0.6) and _fills(words, heard)
        if likely and not (denied or unasked) and (meant := _read(phrases, words)):
            yield Match(meant, one.text, one.confidence)


def in_doubt(number: Match, heard: Heard, among_talk: bool) -> bool:
    """Other words were far likelier, or it is so short that its last word may have been lost in the talk."""
    return is_faint(number, heard) or (among_talk and is_scrap(heard))


def may_begin_working(heard: Heard) -> bool:
    """A scrap of talk is like many a word of arithmetic, so it must at least name a number or a card."""
    words = words_of(heard.text)
    return _fills(words, heard) and (not is_scrap(heard) or bool(spans(f"{maths.SMALL}|{maths.CARD}|{p.WAIT}", words)))


def is_scrap(heard: Heard) -> bool:
    return heard.end - heard.start < (_SCRAP if len(words_of(heard.text)) < 2 else _SCRAP / 2)


def _fills(words: Words, heard: Heard) -> bool:
    return heard.end - heard.start < _SLOWEST[0] + _SLOWEST[1] * len(words)


def number_among_talk(heard: Heard, phrases: p.Phrases) -> list[Match]:
    """For where others are talking, and a few of their words may have joined a declaration."""
    words = words_of(heard.text)
    numbers = [words[start:end] for start, end in spans(maths.NUMBER, words)]
    if len(numbers) != 1 or not 1 < len(numbers[0]) < len(words) <= len(numbers[0]) + _STRAY:
        return []
    doubtful = spans(f"{NOT_A_CALL}|{maths.OPERATION}|target", words) or "?" in heard.text or not heard.texts(_ASKED)
    return [Match(meant, heard.text, _ASKED)] if not doubtful and (meant := _read(phrases, numbers[0])) else []


def yes_or_no(heard: Heard) -> bool | None:
    """A wrong yes costs the call, and a wrong no only a moment. Others may be talking just before and after."""
    best, no = words_of(heard.text), f"({p.NO}|now|know|never)+"
    if spans(f"{maths.SMALL}|{maths.CARD}|{maths.AFRESH}|{maths.DONE}", best) and heard.texts(_UNASKED):
        return None
    for one in heard.transcripts[:3]:
        words = words_of(one.text)
        if one.confidence > _SURELY and match(f"{p.YES}+", words) is not None:
            return True
        if one.confidence > (_WOKEN if len(best) == 1 else _SURELY) and match(no, words) is not None:
            return False
    clauses = [words_of(clause) for clause in re.split(r"[,.!?]", heard.text)]
    answers = [word for word in best if word in ("yes", "no") and (word,) in clauses]
    corrects = spans(f"{maths.CORRECTION}|{p.WAIT}|not", tuple(word for word in best if word not in answers))
    among_talk = len(answers) == 1 and len(best) <= _STRAY and not corrects and heard.texts(_SURELY)
    return answers == ["yes"] if among_talk else None


def _likely(one: Transcript, heard: Heard, least: float, if_alike: float, alike: float) -> bool:
    """Whether it has the least confidence, or the lower one and a spelling much like the likeliest."""
    words, best = (_after_waking(words) or words for words in (words_of(one.text), words_of(heard.text)))
    return one.confidence > least or (one.confidence > if_alike and likeness(words, best) >= alike)


def call_beside_talk(heard: Heard, expected: Expectation) -> tuple[Match, float] | None:
    """A call that is the first or last sentence of something longer, and the moment at which it was spoken."""
    sentences = re.findall(r"[^.!?]+[.!?]*", heard.text)
    if len(sentences) < 2 or not heard.texts(_SURELY):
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
