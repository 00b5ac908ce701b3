"""Listens to a recording in place of the microphone. The recording's seconds are the game's."""

import itertools
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor

import numpy as np

from companion.listening.audio.files import RATE, Audio
from companion.listening.audio.utterances import Cutter
from companion.listening.messages import Expectation, Heard, Microphone, News, Speaking
from companion.listening.transcriber import SpeechToText, Transcriber


class FileListener:
    """With `wait` the game stands still for the recogniser, so the result does not depend on the machine."""

    def __init__(self, recogniser: SpeechToText, blocks: Iterator[Audio], wait: bool) -> None:
        self._transcriber, self._wait, self._expected = Transcriber(recogniser), wait, Expectation()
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
            for cut in self._cutter.feed(self._block):
                if isinstance(cut, Speaking):
                    self._news.append(cut)
                elif cut.over:
                    self._news.append(self._thread.submit(self._transcriber.hear, cut, self._expected))
            self._samples, self._block = self._samples + len(self._block), next(self._blocks, None)
