import contextlib
import os
import signal
import subprocess
import sys

import pytest

from companion.speaking.tts_client import Synthesiser
from companion.speaking.voices import Voice
from tests.camera.fakes import eventually
from tests.speaking import recording as recorded
from tests.speaking.heard_round import CALLS, hear_a_round

pytestmark = pytest.mark.skipif(not recorded.INSTALLED, reason="PulseAudio is not installed")


def test_the_target_each_time_call_and_the_answer_are_sounded_in_order():
    """It takes three minutes, nearly all of them waiting."""
    round = hear_a_round()
    target = round.said(after="round_started")[0]["text"]
    (steps,) = [event["steps"] for event in round.events if event["event"] == "answer"]
    answer = [said["text"] for said in round.said(after="answer")][: len(steps) + 1]
    assert target == "Target 967. Jack, jack, six, eight, queen, ten, ten."
    assert all(f" {step['result']}." in line for step, line in zip(steps, answer[1:], strict=True))
    assert steps[-1]["result"] == 967

    with contextlib.closing(Synthesiser(Voice())) as voice:
        heard = recorded.find_in_order([target, *CALLS.values(), *answer], round.recording.sound, voice)
    assert heard == sorted(set(heard))


def _heed_ctrl_c():
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # a test run that was started in the background ignores it


@pytest.mark.parametrize("ending", ["SIGINT", "SIGKILL"])
def test_a_game_stopped_in_mid_sentence_leaves_no_process_and_no_stream(ending):
    command = [sys.executable, "-m", "companion", "play", "--no-web", "--source", "none", "--json"]
    with recorded.PulseServer() as server, server.recording() as recording:
        # With COMPANION_DEBUG the speech engine shares standard error, which therefore ends only when both have gone.
        environment = os.environ | server.environment | {"COMPANION_DEBUG": "1"}
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        with subprocess.Popen(command, env=environment, preexec_fn=_heed_ctrl_c, **pipes) as game:
            try:
                eventually(lambda: recording.sound.any(), 60)
                game.send_signal(getattr(signal, ending))
                game.wait(20)
                _, errors = game.communicate(timeout=20)
            finally:
                game.kill()
        streams = ["pactl", "list", "short", "sink-inputs"]
        eventually(lambda: not subprocess.check_output(streams, env=environment))
    assert ending == "SIGKILL" or (game.returncode == 0 and b"Traceback" not in errors)
