import json
import os
import select
import signal
import subprocess
import sys

import pytest

import companion as api
from companion.game.steps import Step
from companion.wording.steps import written_step
from tests.benchmarks.vision import deals

NO_INPUT = {"stdin": subprocess.DEVNULL}
TYPED = [sys.executable, "-m", "companion", "--source", "none", "--quiet"]
not_on_macos = pytest.mark.skipif(sys.platform == "darwin", reason="macOS would ask for the use of the camera")
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="it needs signals and a pseudo-terminal")


def test_the_demo_reads_its_deal_and_answers_it_within_a_minute_of_game_time(companion, home):
    done = companion("demo", "--fast", "--json", "--no-web", "--quiet", **NO_INPUT)
    events = [json.loads(line) for line in done.stdout.splitlines()]
    assert (done.returncode, done.stderr) == (0, "")
    assert [event["value"] for event in events if event["event"] == "answer"] == [967]
    assert events[-1]["text"].endswith("is 967.") and events[-1]["t"] < 49
    assert not list(home.glob("*.sqlite*"))


@pytest.mark.parametrize("name", ["plain", "busy", "slow_dealer", "facing_the_dealer", "time_called"])
def test_a_video_starts_exactly_its_labelled_rounds_in_time_and_answers_each(shared, name):
    labelled = deals.videos(shared / "deals")[f"{name}.mp4"]
    events = deals.played(shared / "deals" / f"{name}.mp4")
    delays = deals.delays(events, labelled)
    assert delays is not None and max(delays) <= deals.LIMIT
    answers = [event for event in events if event["event"] == "answer"]
    for answer, label in zip(answers, labelled, strict=True):
        working = "; ".join(written_step(Step(s["op"], tuple(s["args"]), (), s["result"])) for s in answer["steps"])
        assert api.judge(label["target"], label["hand"], working).distance == 0
    called = [event["t"] for event in events if event.get("cause") == "turned"]
    assert called == [
        pytest.approx(label["time_called_at"], abs=1.5) for label in labelled if "time_called_at" in label
    ]


def test_with_no_command_it_plays_and_a_pipe_gets_plain_captions(companion):
    done = companion("--source", "none", "--fast", "--seconds", 1, input="deal 967 J J 6 8 Q 10 10\n")
    assert (done.returncode, done.stderr) == (0, "")
    assert (
        "Target 967. Your cards are jack, jack, six, eight, queen, ten, ten.\n" in done.stdout
        and "\x1b" not in done.stdout
    )


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        pytest.param("--source 99", "companion demo", marks=not_on_macos),
        ("--source nothing.mp4", "nothing.mp4"),
        ("--rules chess", "cards, junior or tv"),
        ("--seconds soon", "--seconds"),
        ("--seconds 9 --no-clock", "--no-clock"),
        ("--rounds 0", "at least 1"),
        ("--fats", "--fast"),
    ],
)
def test_bad_usage_gets_one_sentence_and_status_2(companion, flags, words):
    done = companion("play", "--json", *flags.split(), **NO_INPUT)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert words in done.stderr


@posix_only
def test_a_second_copy_is_refused_and_ctrl_c_leaves_the_game_to_be_resumed(companion):
    with subprocess.Popen(
        [*TYPED, "--no-listen"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as game:
        print("deal 967 J J 6 8 Q 10 10", file=game.stdin, flush=True)
        next(line for line in game.stdout if "Target 967" in line)
        second = companion("--source", "none", **NO_INPUT)
        game.send_signal(signal.SIGINT)
        assert (game.wait(30), game.stderr.read()) == (0, "")
    assert (second.returncode, second.stderr.count("\n")) == (2, 1) and "already playing" in second.stderr
    assert companion("--source", "none", "--fast", **NO_INPUT).stdout.startswith("Welcome back")


@posix_only
def test_a_reader_that_leaves_ends_the_game_without_a_word():
    with subprocess.Popen(
        [*TYPED, "--rules", "tv", "--fast"], stdout=subprocess.PIPE, stderr=subprocess.PIPE, **NO_INPUT
    ) as game:
        game.stdout.close()
        assert (game.stderr.read(), game.wait(60)) == (b"", 0)


@posix_only
def test_a_real_terminal_takes_keys_and_is_left_as_it_was_found():
    import fcntl
    import termios

    ours, theirs = os.openpty()
    as_found = termios.tcgetattr(theirs)
    options = dict.fromkeys(("stdin", "stdout", "stderr"), theirs) | {"env": os.environ | {"TERM": "xterm"}}
    take_terminal = lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0)  # noqa: E731
    with subprocess.Popen(TYPED, start_new_session=True, preexec_fn=take_terminal, **options) as game:
        try:
            for wanted, keys in ((b"all keys", b"e967 jj68qtt\r"), (b"3:00", b"q")):
                shown = b""
                while wanted not in shown:
                    assert select.select([ours], [], [], 60)[0]
                    shown += os.read(ours, 4096)
                os.write(ours, keys)
            assert game.wait(30) == 0
        finally:
            game.kill()
    assert termios.tcgetattr(theirs) == as_found
