"""The child process that listens. Sound goes no further than this process, and only words come out of it.

Each way, a message is one line of JSON. The process ends when its input does.
"""

import os
import queue
import sys
import threading
import time
import traceback
from collections.abc import Callable
from pathlib import Path

import msgspec
from msgspec.structs import replace

from companion.listening.audio.echo import BLOCK, LATENCY, EchoCanceller
from companion.listening.audio.files import RATE
from companion.listening.audio.microphone import Played, microphone
from companion.listening.audio.utterances import Cutter, Utterance
from companion.listening.dictation.dictation import warm_up
from companion.listening.messages import Expectation, News, Pulse, Sounded, Speaking
from companion.listening.recogniser import Recogniser
from companion.listening.transcriber import Transcriber
from companion.supervisor import line_to_parent

_STALE = 20.0  # seconds after which an utterance is passed over, so that a slow machine catches up


class Ear:
    def __init__(self, recogniser: Recogniser, send: Callable[[News], None]) -> None:
        self._recogniser, self._send = recogniser, send
        self._played, self._expected = Played(), Expectation()
        self._waiting: queue.SimpleQueue[tuple[Utterance, float] | None] = queue.SimpleQueue()
        self._transcriber = Transcriber(recogniser)

    def obey(self) -> None:
        for line in sys.stdin.buffer:
            match msgspec.json.decode(line, type=Expectation | Sounded):
                case Sounded(pcm=pcm, at=at):
                    self._played.add(pcm, at)
                case expected:
                    self._expected = expected
                    self._waiting.put(None)

    def listen(self) -> None:
        canceller, cutter, seconds = EchoCanceller(), Cutter(), 0.0
        for block, moment in microphone(self._send):
            seconds += BLOCK / RATE
            for cut in cutter.feed(canceller.clean(block, self._played.block_until(moment))):
                self._send(cut) if isinstance(cut, Speaking) else self._waiting.put((cut, moment - seconds - LATENCY))

    def recognise(self) -> None:
        warm_up()
        while True:
            self._send(Pulse())
            self._recogniser.search_for(self._expected)  # made ready while the table is quiet
            try:
                job = self._waiting.get(timeout=2)
            except queue.Empty:
                continue
            if job and time.monotonic() - job[1] - job[0].end < _STALE:
                self._hear(*job)

    def _hear(self, utterance: Utterance, origin: float) -> None:
        """Work starts at the first breath, so that it is mostly done by the time that the pause is long enough."""
        if not utterance.over and not self._waiting.empty():
            return
        heard = self._transcriber.hear(utterance, self._expected)
        if utterance.over:
            self._send(replace(heard, start=origin + heard.start, end=origin + heard.end))


def main() -> None:
    send = line_to_parent()

    def run(work: Callable[[], None]) -> None:
        try:
            work()
        except Exception:
            traceback.print_exc()
        os._exit(0)  # one part is no use without the others

    ear = Ear(Recogniser(Path(sys.argv[1])), lambda news: send(msgspec.json.encode(news)))
    for work in (ear.obey, ear.listen):
        threading.Thread(target=run, args=(work,), daemon=True).start()
    run(ear.recognise)


if __name__ == "__main__":
    main()
