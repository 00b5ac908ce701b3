"""`companion play --audio-in`: whole rounds with no key, from a recording of synthetic players."""

import json

import numpy as np
import pytest

from companion import assets

RATE = 16_000
DEAL = "deal 967 J J 6 8 Q 10 10\n"


@pytest.fixture
def recorded(voices, tmp_path):
    """Each of the lines starts at its second."""
    soundfile, soxr = pytest.importorskip("soundfile"), pytest.importorskip("soxr")

    def record(lines, name="table.wav", rate=RATE):
        track = np.zeros(0, np.float32)
        for second, words in lines.items():
            track = np.append(
                np.pad(track, (0, second * RATE - len(track))), voices.spoken(words, "flite:kal16")[RATE:-RATE]
            )
        soundfile.write(tmp_path / name, soxr.resample(track, RATE, rate), rate)
        return tmp_path / name

    return record


@pytest.fixture
def played(companion, home_with_model):
    def play(file, *options, script=DEAL, source="none"):
        flags = ("--source", source, "--audio-in", file, "--json", "--no-web", "--quiet")
        done = companion("play", *flags, *options, input=script)
        assert (done.returncode, done.stderr) == (0, "")
        return [json.loads(line) for line in done.stdout.splitlines()]

    return play


def named(events, name):
    return [event for event in events if event["event"] == name]


def test_from_a_deal_on_video_to_a_spoken_verdict(recorded, played):
    lines = {
        30: "Have you got it?|Six times eight is forty eight.",
        40: "I've got it!",
        46: "It was Ben.",
        52: "Six to the power of five.",
        59: "Divided by the queen is nine hundred and seventy three.",
        72: "No, sorry, nine hundred and seventy two.",
        79: "Take away the jack.",
    }
    events = played(recorded(lines), "--fast", "--players", "Ann,Ben", script="", source=assets.demo_video())
    heard = named(events, "heard")
    assert len(heard) == 6 and all(0 < one["t"] - at < 5 for one, at in zip(heard, [*lines][1:], strict=True))
    said = [event["text"] for event in named(events, "said")]
    assert any(line.endswith("seventy three. Is that what you said?") for line in said) and "972." in said
    ((verdict,), (end,)) = named(events, "verdict"), named(events, "round_ended")
    assert (verdict["player"], verdict["accepted"], verdict["value"], end["winners"]) == ("Ben", True, 967, ["Ben"])
    assert not named(events, "refused")


def test_its_seconds_are_the_games_and_the_game_lasts_as_long(recorded, played, home):
    file = recorded({300: "Companion, what are the scores?"}, "long.flac", 44_100)
    (heard,) = named(played(file, "--fast", "--seconds", 5), "heard")
    assert 302 < heard["t"] < 303.5
    assert "\nlisten = true" not in "".join(one.read_text() for one in home.glob("settings.toml"))


def test_it_asks_who_is_playing_and_stops_listening_when_told(recorded, played):
    lines = {50: "Companion, stop listening.", 60: "Companion, pause.", 65: "Got it!", 80: "Companion, scores."}
    events = played(recorded(lines), "--fast", script=f"{DEAL}@70 ask start listening")
    assert any(event["text"].startswith("Who is playing?") for event in named(events, "said"))
    assert [event["meaning"] for event in named(events, "understood")] == ["stop_listening", "listen", "scores"]
    assert len(named(events, "heard")) == 2


def test_without_fast_it_plays_in_real_time_and_ends(recorded, played):
    (heard,) = named(played(recorded({1: "Companion, scores."}), "--rate", 400, script=""), "heard")
    assert heard["t"] > 2 and "scores" in heard["text"].lower()


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("missing.wav", (), "Cannot open"),
        ("words.wav", (), "not a recording"),
        ("table.wav", ("--no-listen",), "cannot both hold"),
        ("table.wav", ("--audio-out", "table.wav"), "would overwrite"),
    ],
)
def test_a_recording_that_cannot_be_played_is_named(companion, recorded, home, tmp_path, name, options, cause):
    before = (file := recorded({0: "Got it!"})).read_bytes()
    (tmp_path / "words.wav").write_text("Got it!")
    done = companion("play", "--source", "none", "--no-web", "--audio-in", name, *options, cwd=tmp_path, input="")
    assert done.returncode == 2 and cause in done.stderr
    assert file.read_bytes() == before and not (home / "listening").exists()
