"""How late each time call is sounded: `python -m tests.benchmarks.sound.time_calls [VIDEO]`, from the checkout's root.

It plays a real round in real time, so it takes three minutes. With a video of one deal, the cards are being read too.
"""

import contextlib
import json
import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from dataclasses import dataclass

from companion.speaking.tts_client import Synthesiser
from companion.speaking.voices import Voice
from tests.speaking.recording import CALLS, DEAL, SECONDS, PulseServer, Recording, find_in_order

LIMIT = 0.25


@dataclass
class HeardRound:
    recording: Recording
    events: list
    began: float  # time.monotonic() at game time 0

    def said(self):
        return [event for event in self.events if event["event"] == "said"]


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


def lateness(round):
    """For each call, the seconds from its moment to its first sound in the recording."""
    said = {event["text"]: event["t"] for event in round.said()}
    # No caption comes before its moment, so the promptest of them tells when the clock runs out.
    runs_out = round.began + min(said[text] + left for left, text in CALLS.items())
    with contextlib.closing(Synthesiser(Voice())) as voice:
        heard = find_in_order(CALLS.values(), round.recording.sound, voice)
    return {left: round.recording.clock_at(at) - (runs_out - left) for left, at in zip(CALLS, heard, strict=True)}


if __name__ == "__main__":
    late = lateness(hear_a_round(*sys.argv[1:2]))
    for left, seconds in late.items():
        print(f"{CALLS[left]:22} {seconds:+.3f} s")
    median, worst = statistics.median(late.values()), max(map(abs, late.values()))
    print(f"median {median:.3f} s, worst {worst:.3f} s: {worst / LIMIT:.2f} of the {LIMIT} s allowed")
    sys.exit(worst > LIMIT)
