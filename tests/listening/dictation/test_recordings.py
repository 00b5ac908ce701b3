"""`companion judge --audio`, on a synthetic voice."""

import json

import numpy as np
import pytest

ROUND = ("--target", 967, "--hand", "J J 6 8 Q 10 10")
GOOD = "Six to the power of five.|Divided by the queen is nine seventy two.|Plus five.|No, sorry, take away five."


@pytest.fixture
def judged(companion, home_with_model, voices, tmp_path):
    soundfile, soxr = pytest.importorskip("soundfile"), pytest.importorskip("soxr")

    def judge(words, name="working.wav", rate=16_000, channels=1, gain=1):
        audio = gain * voices.spoken(words, "flite:kal16") if words else np.zeros(16_000)
        soundfile.write(tmp_path / name, np.tile(soxr.resample(audio, 16_000, rate)[:, None], channels), rate)
        done = companion("judge", *ROUND, "--audio", tmp_path / name, "--json")
        assert not done.stderr
        return done.returncode, json.loads(done.stdout)

    return judge


@pytest.mark.parametrize("form", [("a.wav", 11_025, 1), ("faint.flac", 48_000, 2, 0.005), ("a.mp3", 44_100, 2)])
def test_a_good_working_in_any_format(judged, form):
    status, verdict = judged(GOOD, *form)
    assert (status, verdict["value"], verdict["confirm"]) == (0, 967, False)
    assert verdict["heard"].endswith("away five.")


def test_a_slip_is_refused_and_would_have_been_read_back(judged):
    status, verdict = judged("Six to the power of five.|Divided by the queen is nine seventy three.|Take away five.")
    assert (status, verdict["problem"], verdict["failing_step"], verdict["confirm"]) == (1, "wrong_arithmetic", 2, True)


@pytest.mark.parametrize("words", ["", "Would anyone like another biscuit?"])
def test_a_recording_with_no_working_is_unreadable(judged, words):
    status, verdict = judged(words)
    assert (status, verdict["problem"], bool(verdict["heard"])) == (1, "unreadable", bool(words))


@pytest.mark.parametrize(
    ("content", "cause"), [(None, "Cannot open"), (b"", "not a recording"), (b"RIFF" * 99, "not a")]
)
def test_a_bad_file_is_named_before_anything_is_fetched(companion, voices, home, tmp_path, content, cause):
    if content is not None:
        (tmp_path / "a.wav").write_bytes(content)
    done = companion("judge", *ROUND, "--audio", tmp_path / "a.wav")
    assert done.returncode == 2 and cause in done.stderr and not (home / "listening").exists()


@pytest.mark.parametrize(("files", "cause"), [(1, "has no tokenizer.json"), (3, "are not a Whisper model")])
def test_a_folder_that_is_no_model_is_named(companion, voices, tmp_path, files, cause):
    from companion.speaking.pcm import as_wav

    (tmp_path / "a.wav").write_bytes(as_wav(np.zeros(9000, np.int16)))
    for name in ("config.json", "tokenizer.json", "model.safetensors")[:files]:
        (tmp_path / name).write_text("{}")
    done = companion("judge", *ROUND, "--audio", tmp_path / "a.wav", "--listen-model", tmp_path)
    assert done.returncode == 2 and cause in done.stderr and "Traceback" not in done.stderr


@pytest.mark.parametrize(
    ("name", "target", "hand"),
    [
        ("two-to-the-four.wav", 160, "10 9 10 5 2 4 7"),
        ("one-double-five.wav", 155, "10 10 A 5 2 4 3"),
        ("hundred-and-five.wav", 905, "10 10 9 5 2 4 3"),
    ],
)
def test_numbers_that_can_be_heard_in_two_ways(companion, home_with_model, shared, name, target, hand):
    done = companion("judge", "--target", target, "--hand", hand, "--audio", shared / "faults" / name, "--json")
    verdict = json.loads(done.stdout)
    assert (verdict["valid"], verdict.get("value")) == (True, target), verdict["heard"]
