"""Makes the sound of lines ahead of time, in a child process that is restarted when it hangs or crashes."""

import contextlib
import json
import os
import subprocess
import sys
import threading
import time
from collections import OrderedDict
from collections.abc import Iterable
from pathlib import Path

from companion.game.errors import BadInputError
from companion.speaking.pcm import NOTHING, Sound, sound_from
from companion.speaking.voices import Voice

ENGINE = [sys.executable, "-P", str(Path(__file__).with_name("tts_worker.py"))]
START_SECONDS = 30.0
LINE_SECONDS = 3.0  # an engine is hung when it takes this long, and as long again for each 60 letters
REST_SECONDS = 20.0  # after failing twice running
CACHE_BYTES = 16 << 20  # six minutes of speech


class _Child:
    def __init__(self, voice: Voice, model: Path | None) -> None:
        options = json.dumps({"name": voice.name, "rate": voice.rate, "model": model and str(model)})
        self.process = subprocess.Popen(
            [*ENGINE, options],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=None if os.environ.get("COMPANION_DEBUG") else subprocess.DEVNULL,
        )
        self.spent = False
        self._ready = False

    def wait_until_ready(self) -> None:
        if not self._ready:
            self._answer(START_SECONDS)
            self._ready = True

    def speak(self, text: str) -> bytes:
        self.wait_until_ready()
        assert self.process.stdin
        self.process.stdin.write(json.dumps(text).encode() + b"\n")
        self.process.stdin.flush()
        return self._answer(LINE_SECONDS * (1 + len(text) / 60))

    def end(self) -> None:
        self.process.kill()
        with contextlib.suppress(OSError), self.process:  # closes the pipes, and waits
            pass

    def _answer(self, seconds: float) -> bytes:
        assert self.process.stdout
        watchdog = threading.Timer(seconds, self.process.kill)
        watchdog.daemon = True
        watchdog.start()
        try:
            head = json.loads(self.process.stdout.readline())
            body: bytes = self.process.stdout.read(head["bytes"])
        finally:
            watchdog.cancel()
        if "refusal" in head:
            raise BadInputError(head["refusal"])
        if len(body) < head["bytes"]:
            raise BrokenPipeError
        self.spent = head.get("spent", False)
        return body


class Synthesiser:
    def __init__(self, voice: Voice, model: Path | None = None) -> None:
        self._voice, self._model = voice, model
        self._changed = threading.Condition()
        self._wanted: OrderedDict[str, None] = OrderedDict()
        self._made: OrderedDict[str, Sound] = OrderedDict()  # the least recently used first
        self._rest_until = 0.0
        self._closed = False
        self._child: _Child | None = None
        if voice.name:
            self._check_voice()
        self._thread = threading.Thread(target=self._work, name="synthesis", daemon=True)
        self._thread.start()

    @property
    def broken(self) -> bool:
        return self._closed or time.monotonic() < self._rest_until

    def prepare(self, texts: Iterable[str]) -> None:
        with self._changed:
            for text in texts:
                if self.made(text) is None:
                    self._wanted[text] = None
            self._changed.notify_all()

    def made(self, text: str) -> Sound | None:
        with self._changed:
            if text in self._made:
                self._made.move_to_end(text)
            return self._made.get(text)

    def sound(self, text: str, *, wait: bool = False) -> Sound | None:
        """The line's sound if it is ready, or else None, and it will be the next to be made."""
        with self._changed:
            if text not in self._made and not self.broken:
                self._wanted[text] = None
                self._wanted.move_to_end(text, last=False)
                self._changed.notify_all()
                self._changed.wait_for(lambda: not wait or text not in self._wanted or self.broken)
            return self.made(text)

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()
            if self._child:
                self._child.process.kill()
        self._thread.join(1)

    def _check_voice(self) -> None:
        try:
            self._running_child().wait_until_ready()
        except (OSError, ValueError) as error:
            self._end_child()
            if isinstance(error, BadInputError):
                raise

    def _work(self) -> None:
        while (text := self._next_wanted()) is not None:
            sound = self._attempt(text)
            self._keep(text, self._attempt(text) if sound is None else sound)
        self._end_child()

    def _next_wanted(self) -> str | None:
        with self._changed:
            while not self._closed and (self.broken or not self._wanted):
                self._changed.wait(1 if self._wanted else None)
            return None if self._closed else next(iter(self._wanted))

    def _attempt(self, text: str) -> Sound | None:
        if not any(map(str.isalnum, text)):
            return NOTHING  # for any other line, silence means that the engine has failed
        try:
            child = self._running_child()
            sound = sound_from(child.speak(text), self._voice.volume)
            if child.spent:
                self._end_child()
                self._running_child()  # it warms up while this line is played
        except (OSError, ValueError):
            self._end_child()
            return None
        return sound

    def _keep(self, text: str, sound: Sound | None) -> None:
        with self._changed:
            del self._wanted[text]
            if sound is None:
                self._rest_until = time.monotonic() + REST_SECONDS
            else:
                self._made[text] = sound
            while len(self._made) > 1 and sum(kept.nbytes for kept in self._made.values()) > CACHE_BYTES:
                self._made.popitem(last=False)
            self._changed.notify_all()

    def _running_child(self) -> _Child:
        with self._changed:
            if self._closed:
                raise BrokenPipeError
            self._child = self._child or _Child(self._voice, self._model)
            return self._child

    def _end_child(self) -> None:
        if self._child:
            self._child.end()
        self._child = None
