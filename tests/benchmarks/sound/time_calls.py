"""How late each time call is sounded: `python -m tests.benchmarks.sound.time_calls [VIDEO]`, from the checkout's root.

It plays a real round in real time, so it takes three minutes. With a video of one deal, the cards are being read too.
"""

import contextlib
import statistics
import sys

from companion.speaking.tts_client import Synthesiser
from companion.speaking.voices import Voice
from tests.speaking.heard_round import CALLS, hear_a_round
from tests.speaking.recording import find_in_order

LIMIT = 0.25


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
