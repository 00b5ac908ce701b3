"""Cuts a stream of sound into utterances, at its pauses and where a nearer voice takes over from a farther one.

Other people's talk keeps the voice detector on, so only sound near an utterance's own peak level prolongs it. The
fainter speech before and after makes utterances of its own, since it may be a player who sits farther away.
"""

import math
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from companion.listening.audio.files import RATE, Audio
from companion.listening.audio.voice_detector import CHUNK, Chunk, VoiceDetector
from companion.listening.messages import Speaking

_SECONDS = CHUNK / RATE
_LEAD, _BREATH, _PAUSE = 10, 9, 21  # chunks
PAUSE = _PAUSE * _SECONDS  # it ends an utterance, and is counted from the last loud sound
_SHORTEST, _LONG, _LONGEST = 3, 250, 560  # chunks; after 8 s a breath ends it, and after 18 s anything does
_STARTS, _GOES_ON = 0.5, 0.3  # how likely speech must be
_RISE = 11.0  # dB below its peak at which an utterance is taken to start
_IN_TALK, _ALONE = 10.0, 15.0  # and to end, where there is other talk and where there is none
_FARTHER = 7.0  # dB; an utterance that much fainter is someone else's
_ABOVE = 3.0  # dB over the talk, which is enough to tell an utterance from it
_REMEMBERED = 10.0  # seconds
_SOFT_START, _REPORT = 8, 30  # chunks


@dataclass(frozen=True, slots=True)
class Utterance:
    """Times are seconds into the stream. One that is not `over` has reached a breath, and may yet go on."""

    start: float
    end: float
    audio: Audio
    over: bool
    level: float


class Cutter:
    def __init__(self) -> None:
        self._detector = VoiceDetector()
        self._chunks: list[Chunk] = []  # the utterance so far, after its lead
        self._levels: list[float] = []  # of each, or minus infinity if it is not this utterance's speech
        self._dropped = 0  # how many came before those
        self._earlier: deque[tuple[float, float]] = deque(maxlen=20)  # when each utterance ended, and its level
        self._speaking, self._spoken = False, 0

    def feed(self, audio: Audio) -> Iterator[Utterance | Speaking]:
        for chunk in self._detector.chunks(audio):
            yield from self._take(chunk)
            self._spoken = self._spoken + 1 if self._speaking else 0
            if self._spoken % _REPORT == _SOFT_START:
                yield Speaking(max(self._levels))

    def _take(self, chunk: Chunk) -> Iterator[Utterance]:
        self._speaking |= chunk.speech >= _STARTS
        self._chunks.append(chunk)
        self._levels.append(chunk.level if self._speaking and chunk.speech >= _GOES_ON else -math.inf)
        if not self._speaking:
            self._drop(len(self._chunks) - _LEAD)
            return
        first, last = self._extent(self._levels)
        if first > _LEAD + _SOFT_START:
            yield from self._utterance(first - _SOFT_START // 2, over=True)
            self._drop(first - _LEAD)
            self._levels[:_LEAD] = [-math.inf] * _LEAD
            last -= first - _LEAD
        length = len(self._chunks)
        if length - last >= (_BREATH if length > _LONG else _PAUSE) or length >= _LONGEST:
            yield from self._utterance(length, over=True)
            rest, self._speaking = self._chunks[last + _BREATH :], False
            self._drop(last)
            self._chunks = self._chunks[:_BREATH]
            self._levels = [-math.inf] * len(self._chunks)
            for one in rest:
                yield from self._take(one)
        elif length - last == _BREATH:
            yield from self._utterance(length, over=False)

    def _extent(self, levels: list[float]) -> tuple[int, int]:
        """The first chunk of the loudest speaker's words, and the one after the last."""
        first = joined = levels.index(peak := max(levels))
        since = self._dropped * _SECONDS - _REMEMBERED
        talk = max(
            (level for end, level in self._earlier if end > since and level < peak - _FARTHER), default=-math.inf
        )
        least = min(peak - _IN_TALK, max(peak - _ALONE, talk + _ABOVE))
        for at in range(first, -1, -1):
            if levels[at] >= min(least, peak - _RISE) and joined - at <= _PAUSE:
                first, joined = at if levels[at] >= peak - _RISE else first, at
        return first, next(at for at in range(len(levels), 0, -1) if levels[at - 1] >= least)

    def _utterance(self, length: int, over: bool) -> Iterator[Utterance]:
        levels = self._levels[:length]
        speech = [at for at, level in enumerate(levels) if level > -math.inf]
        first, last = self._extent(levels)
        if len(speech) >= _SHORTEST:
            audio = np.concatenate(
                [one.audio for one in self._chunks[max(0, first - _LEAD) : min(length, last + _BREATH)]]
            )
            start, end = ((self._dropped + at) * _SECONDS for at in (speech[0], last))
            if over:
                self._earlier.append((end, max(levels)))
            yield Utterance(start, end, audio, over, max(levels))

    def _drop(self, count: int) -> None:
        if count > 0:
            del self._chunks[:count], self._levels[:count]
            self._dropped += count


def utterances_in(audio: Audio) -> list[Utterance]:
    silence = np.zeros(RATE, np.float32)
    return [one for one in Cutter().feed(np.concatenate([audio, silence])) if isinstance(one, Utterance) and one.over]
