"""One utterance, as Whisper and the speller have taken it in. Any words can then be tried against it."""

import copy
import math
from typing import NamedTuple

from companion.listening.audio.files import RATE, Audio
from companion.listening.whisper.network import Clip, Whisper
from companion.listening.whisper.speller import letters_of

WHISPER, SPELLER = 0.6, 0.6  # the weight of each opinion


class Scored(NamedTuple):
    """Each score is a log."""

    text: str
    fit: float  # by Whisper and the speller together
    spelled: float  # by the speller alone, against the likeliest letters


class Sound:
    def __init__(self, whisper: Whisper, audio: Audio, prompt: str) -> None:
        frames, *heard = whisper.encode(audio)
        self._whisper, self._clip = whisper, Clip(whisper, heard, prompt)
        self.spelling, self.seconds = whisper.spelling(frames, audio), len(audio) / RATE

    def clip(self) -> Clip:
        """With nothing written yet."""
        return copy.copy(self._clip)

    def spelled(self, text: str, least: float = -math.inf) -> float:
        """By the speller alone, which is quick. Below `least` it need only be some low number."""
        letters, best = letters_of(text), self.spelling.best
        if (begun := self.spelling.starts(letters, least + best) - best) < least:
            return begun
        return self.spelling.is_all(letters) - best

    def hearing(self, text: str) -> Scored:
        score = self.clip().score([*self._whisper.tokens.of(f" {text}"), self._whisper.end])
        spelled = self.spelled(text)
        return Scored(text, WHISPER * score + SPELLER * spelled, spelled)
