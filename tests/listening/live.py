"""The real command on a private PulseAudio server, whose speaker is looped into its microphone."""

import contextlib
import json
import os
import queue
import subprocess
import sys
import threading
import time

import numpy as np

from companion.speaking.pcm import RATE
from tests.listening import voices
from tests.speaking.recording import PulseServer

PLAYER = "flite:kal16"


class LiveGame:
    def __init__(self, process, server):
        self.process, self.server, self.events = process, server, []
        self._arrivals = queue.SimpleQueue()
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        for line in self.process.stdout:
            self._arrivals.put(json.loads(line) | {"at": time.monotonic()})
        self._arrivals.put(None)

    def until(self, name, text="", seconds=90):
        event = self.next_named(name, text, seconds)
        assert event, f"no {name} {text!r} after:\n" + "\n".join(map(str, self.events))
        return event

    def next_named(self, name, text="", seconds=90):
        """The next event of that name whose text starts so, or None after so long without any event."""
        with contextlib.suppress(queue.Empty):
            while event := self._arrivals.get(timeout=seconds):
                self.events.append(event)
                if event["event"] == name and event.get("text", "").startswith(text):
                    return event
        return None

    def type(self, commands):
        print(commands, file=self.process.stdin, flush=True)

    def speak(self, words, voice=PLAYER):
        """Returns when it has been said."""
        sound = 2 * np.trim_zeros(voices.spoken(words, voice))
        command = ["pacat", "--format=float32le", "--rate=16000", "--channels=1", "--latency-msec=100"]
        subprocess.run(command, input=sound.tobytes(), env=os.environ | self.server.environment, check=True)


def wait_for_quiet(recording):
    """As a player waits to hear the total. On a busy machine the loop slips, and a step over the reply can be lost."""
    time.sleep(1)
    while np.abs(recording.sound[-RATE:].astype(int)).max() > 100:
        time.sleep(0.1)


@contextlib.contextmanager
def live_game(*options, server=None):
    command = [sys.executable, "-m", "companion", "play", "--listen", "--json", "--no-web", *map(str, options)]
    with contextlib.nullcontext(server) if server else PulseServer() as server:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        process = subprocess.Popen(command, env=os.environ | server.environment, **pipes)
        try:
            yield LiveGame(process, server)
        finally:
            process.terminate()
            process.wait(30)
