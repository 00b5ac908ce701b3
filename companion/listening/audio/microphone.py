"""The microphone, and beside it what the loudspeaker was given at the same moment."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterator

import numpy as np
import soxr

from companion.listening.audio.echo import BLOCK
from companion.listening.audio.files import RATE, Audio
from companion.listening.messages import Microphone
from companion.speaking import outputs, pcm

_SLIP = RATE // 8  # samples by which the two streams may seem to part before they are lined up again
_KEPT = 5 * RATE
_MUTED_AT_FIRST, _MUTED_LATER = 3, 240  # seconds; a headset that gates its noise gives zeros for a whole quiet round


class Timeline:
    """When a stream's samples happened. Deliveries are often late and never early, so the promptest one tells."""

    def __init__(self) -> None:
        self.length = 0.0
        self._starts: deque[float] = deque(maxlen=60)

    @property
    def start(self) -> float:
        return min(self._starts)

    def extend(self, samples: float, end: float) -> None:
        self.length += samples
        self._starts.append(end - self.length / RATE)


class Played:
    """One thread adds to it, and another reads."""

    def __init__(self) -> None:
        self._resampler = soxr.ResampleStream(pcm.RATE, RATE, 1, quality="LQ")
        self._timeline, self._changed = Timeline(), threading.Condition()
        self._samples: Audio = np.zeros(_KEPT, np.float32)
        self._made = self._next = 0
        self._given_at = -1.0

    def add(self, played: bytes, given_at: float) -> None:
        samples = np.frombuffer(played, np.int16).astype(np.float32) / 32768
        more = self._resampler.resample_chunk(samples)
        with self._changed:
            self._timeline.extend(len(samples) * RATE / pcm.RATE, given_at + len(samples) / pcm.RATE)
            self._samples = np.append(self._samples, more)[-_KEPT:]
            self._made, self._given_at = self._made + len(more), given_at
            self._changed.notify()

    def block_until(self, moment: float) -> Audio:
        """Block follows block without a gap, as the echo canceller needs, unless the streams have come apart."""
        with self._changed:
            if moment - self._given_at > 1:
                return np.zeros(BLOCK, np.float32)
            due = round((moment - self._timeline.start) * RATE)
            self._next = due if abs(self._next + BLOCK - due) > _SLIP else self._next + BLOCK
            self._changed.wait_for(lambda: self._made >= self._next, 0.15)
            end = _KEPT - (self._made - self._next)
            block = self._samples[max(0, end - BLOCK) : max(0, end)]
        return np.pad(block, (0, BLOCK - len(block)))


def microphone(report: Callable[[Microphone], None]) -> Iterator[tuple[Audio, float]]:
    """Blocks of sound, each with the moment of its end. A microphone that is lost is looked for again."""
    while True:
        yield from _watched(_until_lost(), report)
        report(Microphone(working=False))
        time.sleep(outputs.RETRY_EVERY)


def _watched(
    blocks: Iterator[tuple[Audio, float]], report: Callable[[Microphone], None]
) -> Iterator[tuple[Audio, float]]:
    """A live microphone always hisses, so exact zeros mean that it is muted or forbidden."""
    state, silence = None, 0.0
    for block, moment in blocks:
        silence = 0 if block.any() else silence + BLOCK / RATE
        if not silence or silence > (_MUTED_LATER if state else _MUTED_AT_FIRST):
            before, state = state, Microphone(working=not silence, silent=bool(silence))
            if state != before:
                report(state)
        yield block, moment


def _until_lost() -> Iterator[tuple[Audio, float]]:
    timeline, rest = Timeline(), np.zeros(0, np.float32)
    for samples, arrived in outputs.recording(RATE):
        rest = np.append(rest, samples)
        timeline.extend(len(samples), arrived)
        while len(rest) >= BLOCK:
            block, rest = rest[:BLOCK], rest[BLOCK:]
            yield block, timeline.start + (timeline.length - len(rest)) / RATE
