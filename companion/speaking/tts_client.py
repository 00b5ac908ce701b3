"""Makes the sound of lines ahead of time, in a child process that is restarted when it hangs or crashes."""

import base64
import json
import threading
from collections import OrderedDict
from collections.abc import Iterable
from pathlib import Path

from companion.game.errors import BadInputError
from companion.speaking.pcm import NOTHING, Sound, sound_from
from companion.speaking.voices import Voice
from companion.supervisor import PYTHON, Child, Supervisor

ENGINE = [*PYTHON, "-m", "companion.speaking.tts_worker"]
START_SECONDS = 30.0
LINE_SECONDS = 3.0  # an engine is hung when it takes this long, and as long again for each 60 letters
CACHE_BYTES = 16 << 20  # six minutes of speech


class Synthesiser:
    def __init__(self, voice: Voice, model: Path | None = None) -> None:
        options = json.dumps({"name": voice.name, "rate": voice.rate, "model": model and str(model)})
        self.model, self._engine = model, Supervisor([*ENGINE, options])
        self._changed = threading.Condition()
        self._wanted: OrderedDict[str, None] = OrderedDict()
        self._made: OrderedDict[str, Sound] = OrderedDict()  # the least recently used first
        self._closed = False
        self._ready: Child | None = None
        if voice.name and (refusal := self._engine.attempt(self._wait_until_ready)):
            self._engine.close()
            raise BadInputError(refusal)
        self._thread = threading.Thread(target=self._work, name="synthesis", daemon=True)
        self._thread.start()

    @property
    def broken(self) -> bool:
        return self._engine.resting

    @property
    def starting(self) -> bool:
        """The engine has never yet been ready. From a cold SD card that can take far longer than any line."""
        return self._ready is None and not self.broken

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
        self._engine.close()
        with self._changed:
            self._closed = True
            self._changed.notify_all()
        self._thread.join(1)

    def _work(self) -> None:
        while (text := self._next_wanted()) is not None:
            sound = self._attempt(text)
            self._keep(text, self._attempt(text) if sound is None else sound)

    def _next_wanted(self) -> str | None:
        with self._changed:
            while not self._closed and (self.broken or not self._wanted):
                self._changed.wait(1 if self._wanted else None)
            return None if self._closed else next(iter(self._wanted))

    def _attempt(self, text: str) -> Sound | None:
        if not any(map(str.isalnum, text)):
            return NOTHING  # for any other line, silence means that the engine has failed
        return self._engine.attempt(lambda child: self._speak(child, text))

    def _wait_until_ready(self, child: Child) -> str | None:
        """Why the voice cannot be used, if it cannot."""
        refusal: str | None = None if child is self._ready else json.loads(child.receive(START_SECONDS))
        self._ready = child
        return refusal

    def _speak(self, child: Child, text: str) -> Sound:
        self._wait_until_ready(child)
        child.send(json.dumps(text).encode())
        return sound_from(base64.b64decode(child.receive(LINE_SECONDS * (1 + len(text) / 60))))

    def _keep(self, text: str, sound: Sound | None) -> None:
        with self._changed:
            del self._wanted[text]
            if sound is not None:
                self._made[text] = sound
            while len(self._made) > 1 and sum(kept.nbytes for kept in self._made.values()) > CACHE_BYTES:
                self._made.popitem(last=False)
            self._changed.notify_all()
