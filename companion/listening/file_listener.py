"""Listens to a recording in place of the microphone. The recording's seconds are the game's."""

import itertools
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor

import numpy as np
from msgspec.structs import replace

from companion.listening.audio.files import RATE, Audio
from companion.listening.audio.utterances import Cutter, Utterance
from companion.listening.messages import Began, Expectation, Heard, Microphone, News
from companion.listening.recogniser import Recogniser


class FileListener:
    """With `wait` the game stands still for the recogniser, so the result does not depend on the machine."""

    def __init__(self, recogniser: Recogniser, blocks: Iterator[Audio], wait: bool) -> None:
        self._recogniser, self._wait, self._expected = recogniser, wait, Expectation()
        self._blocks = itertools.chain(blocks, np.zeros((10, RATE // 10), np.float32))  # ends the last utterance
        self._block: Audio | None = next(self._blocks)
        self._cutter, self._samples = Cutter(), 0
        self._news: deque[News | Future[Heard]] = deque([Microphone(working=True)])
        self._thread = ThreadPoolExecutor(1, "listener")

    @property
    def pending(self) -> bool:
        return self._block is not None or bool(self._news)

    def expect(self, expected: Expectation) -> None:
        self._expected = expected

    def next(self, now: float) -> News | None:
        self._play_until(now)
        if not self._news or (isinstance(self._news[0], Future) and not (self._wait or self._news[0].done())):
            return None
        news = self._news.popleft()
        return news.result() if isinstance(news, Future) else news

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)

    def _play_until(self, now: float) -> None:
        while self._block is not None and self._samples + len(self._block) <= round(now * RATE):
            was_speaking = self._cutter.speaking
            for utterance in self._cutter.feed(self._block):
                if utterance.over:
                    self._news.append(self._thread.submit(self._hear, utterance, self._expected))
            if self._cutter.speaking and not was_speaking:
                self._news.append(Began())
            self._samples, self._block = self._samples + len(self._block), next(self._blocks, None)

    def _hear(self, utterance: Utterance, expected: Expectation) -> Heard:
        return replace(self._recogniser.hear(utterance.audio, expected), start=utterance.start, end=utterance.end)
