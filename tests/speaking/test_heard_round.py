import contextlib
import json
import os
import re
import signal
import subprocess
import sys

import pytest

from companion.english import in_words
from companion.speaking import sounds
from companion.speaking.tts_client import Synthesiser
from companion.speaking.voices import Voice
from companion.storage.settings import remember
from tests.camera.fakes import eventually
from tests.speaking import recording as recorded


@pytest.mark.skipif(sys.platform != "linux", reason="lines are matched as eSpeak says them")
def test_the_target_each_time_call_and_the_answer_are_sounded_in_order_and_on_time(companion, tmp_path):
    """On the game's own clock. The benchmark `time_calls` does it in real time, through a sound server."""
    flags = ("--json", "--fast", "--source", "none", "--seconds", recorded.SECONDS, "--audio-out", tmp_path / "a.wav")
    events = [json.loads(line) for line in companion("play", *flags, input=recorded.DEAL).stdout.splitlines()]

    def said_after(name):
        start = [event["event"] for event in events].index(name)
        return [event["text"] for event in events[start:] if event["event"] == "said"]

    (steps,) = [event["steps"] for event in events if event["event"] == "answer"]
    target, answer = said_after("round_started")[0], said_after("answer")[: len(steps) + 1]
    assert target == "Target 967. Your cards are jack, jack, six, eight, queen, ten, ten."
    assert all(re.search(rf" is {step['result']}\b", line) for step, line in zip(steps, answer[1:], strict=True))
    assert steps[-1]["result"] == 967

    with contextlib.closing(Synthesiser(Voice())) as voice:
        lines = [target, *recorded.CALLS.values(), *answer]
        heard = recorded.find_in_order(lines, recorded.read_wav(tmp_path / "a.wav"), voice)
    ends = [at + left for at, left in zip(heard[1:], recorded.CALLS, strict=False)]
    assert max(ends) - min(ends) < 0.25


def _heed_ctrl_c():
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # a test run that was started in the background ignores it


@pytest.mark.skipif(not recorded.INSTALLED, reason="PulseAudio is not installed")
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
                game.wait(60)
                _, errors = game.communicate(timeout=60)
            finally:
                game.kill()
        streams = ["pactl", "list", "short", "sink-inputs"]
        eventually(lambda: not subprocess.check_output(streams, env=environment))
    assert ending == "SIGKILL" or (game.returncode == 0 and b"Traceback" not in errors)


@pytest.mark.parametrize(("countdown", "numbers", "ticks"), [("spoken", 10, 0), ("ticks", 0, 10), ("off", 0, 0)])
def test_the_countdown_is_as_chosen_and_a_buzzer_and_a_tune_follow(companion, tmp_path, countdown, numbers, ticks):
    remember(pytest.fail, countdown=countdown)
    flags = ("--json", "--fast", "--source", "none", "--seconds", 25, "--audio-out", tmp_path / "a.wav")
    typed = "deal 967 J J 6 8 Q 10 10\n@40 declare 967\nworking 6^5 / 8 - 5\n"
    events = [json.loads(line) for line in companion("play", *flags, input=typed).stdout.splitlines()]
    counted = {f"{in_words(number)}." for number in range(1, 11)}
    assert sum(event.get("text", "").lower() in counted for event in events) == numbers
    tape = recorded.read_wav(tmp_path / "a.wav").tobytes()
    assert [tape.count(sound.tobytes()) for sound in (sounds.TICK, sounds.BUZZER, sounds.WIN)] == [ticks, 1, 1]
