"""Plays one round with the real command, in real time, and records it from a private PulseAudio server."""

import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from dataclasses import dataclass

from tests.speaking.recording import PulseServer, Recording

DEAL = "deal 967 J J 6 8 Q 10 10"
SECONDS = 122  # just long enough for every call
COUNT = ["One.", "Two.", "Three.", "Four.", "Five.", "Six.", "Seven.", "Eight.", "Nine.", "Ten."]
CALLS = {120: "Two minutes left.", 60: "One minute left.", 30: "Thirty seconds left."}
CALLS |= {left: COUNT[left - 1] for left in range(10, 0, -1)}


@dataclass
class HeardRound:
    recording: Recording
    events: list
    began: float  # time.monotonic() at game time 0

    def said(self, after=None):
        """The captions, from the first event of that name on."""
        start = [event["event"] for event in self.events].index(after) if after else 0
        return [event for event in self.events[start:] if event["event"] == "said"]


def hear_a_round(source=None):
    """With no source, the deal is typed."""
    command = [sys.executable, "-m", "companion", "play", "--json", "--no-web", "--seconds", str(SECONDS)]
    with tempfile.TemporaryDirectory() as home, PulseServer() as server, server.recording() as recording:
        environment = os.environ | server.environment | {"COMPANION_HOME": home}
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen([*command, "--source", source or "none"], env=environment, **pipes) as game:
            watchdog = threading.Timer(SECONDS + 300, game.kill)
            watchdog.daemon = True
            watchdog.start()
            game.stdin.write("" if source else f"{DEAL}\n")
            game.stdin.close()
            arrivals = [(time.monotonic(), json.loads(line)) for line in game.stdout]
            watchdog.cancel()
    assert game.returncode == 0
    assert any(event["event"] == "round_started" for _, event in arrivals), "no round was started"
    return HeardRound(recording, [event for _, event in arrivals], min(at - event["t"] for at, event in arrivals))
