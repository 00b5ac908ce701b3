"""From an utterance to what was heard, with any recogniser."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from companion.listening.audio.files import Audio
from companion.listening.audio.utterances import Utterance
from companion.listening.commands import maths
from companion.listening.commands.patterns import spans
from companion.listening.messages import Expectation, Heard, Transcript
from companion.listening.nearness import OTHER_VOICE
from companion.listening.whisper.words import words_of

_NEXT_DIGIT = 2.0  # seconds
_LIKELY = -3.0


class SpeechToText(Protocol):
    def hear(self, audio: Audio, expected: Expectation) -> Sequence[Transcript]:
        """What may have been said, the likeliest first. It may lean toward the words that the game expects."""


class Transcriber:
    """Children pause between the digits of a number, and a digit is hard to hear by itself, so they are heard again."""

    def __init__(self, recogniser: SpeechToText) -> None:
        self._recogniser = recogniser
        self._digits: Utterance | None = None  # the start of a number
        self._last: tuple[object, Utterance, Heard] | None = None

    def hear(self, utterance: Utterance, expected: Expectation) -> Heard:
        """An utterance that is heard at a breath is not worked on again if it then ends."""
        key = (utterance.start, utterance.end, expected)
        if not self._last or self._last[0] != key:
            self._last = key, *self._joined_or_alone(utterance, expected)
        _, whole, heard = self._last
        talk = self._digits and whole.level < self._digits.level - OTHER_VOICE and self._follows(whole)
        if utterance.over and not talk:
            self._digits = whole if _number_words(heard, f"{maths.DIGIT}+") in (1, 2) else None
        return heard

    def _follows(self, utterance: Utterance) -> bool:
        return self._digits is not None and utterance.start - self._digits.end < _NEXT_DIGIT

    def _joined_or_alone(self, now: Utterance, expected: Expectation) -> tuple[Utterance, Heard]:
        before = self._digits if expected.topic == "numbers" and self._follows(now) else None
        if before and abs(now.level - before.level) < OTHER_VOICE:
            audio, level = np.concatenate([before.audio, now.audio]), max(before.level, now.level)
            heard = self._heard(both := Utterance(before.start, now.end, audio, now.over, level), expected)
            if _number_words(heard, f"{maths.DIGIT} ({maths.DIGIT} {maths.DIGIT}?|{maths.SMALL})"):
                return both, heard
        return now, self._heard(now, expected)

    def _heard(self, utterance: Utterance, expected: Expectation) -> Heard:
        transcripts = tuple(self._recogniser.hear(utterance.audio, expected))
        return Heard(transcripts, utterance.start, utterance.end, utterance.level)


def _number_words(heard: Heard, pattern: str) -> int:
    """How many words of the first likely transcript that ends so are the number. A name may come before it."""
    for words in map(words_of, heard.texts(_LIKELY)):
        for start, end in spans(pattern, words)[:1]:
            if start <= 1 and end == len(words):
                return end - start
    return 0
