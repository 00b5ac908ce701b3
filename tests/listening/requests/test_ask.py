"""The action `ask`, through `play`."""

import json
import tomllib
from concurrent.futures import CancelledError

import pytest

from companion.listening.requests.matching import Matcher

DEAL = "deal 967 J J 6 8 Q 10 10"


@pytest.fixture
def played(companion, home_with_meanings):
    def play(*script):
        flags = ("--source", "none", "--json", "--no-web", "--quiet", "--fast", "--players", "Mum,Dad")
        done = companion("play", *flags, input="\n".join((DEAL, *script)))
        assert (done.returncode, done.stderr) == (0, "")
        return [json.loads(line) for line in done.stdout.splitlines()]

    return play


def test_each_request_gives_one_event_and_is_acted_on_in_turn(played, home):
    asks = {
        "Are we nearly out of time?": "time_left",
        "What's for pudding?": None,
        "You're too loud": "volume",
        "No countdown": "countdown",
        "The target is nine six one": "change_target",
        "yes": "yes",
    }
    events = played(*(f"ask {text}" for text in asks), "time", "time", "@60 ask Is there a way without factorials?")
    understood = [(event["text"], event["meaning"]) for event in events if event["event"] == "understood"]
    assert understood == [*asks.items(), ("Is there a way without factorials?", "without")]
    assert [event["target"] for event in events if event["event"] == "round_corrected"] == [961]
    opening, *steps = [event["text"] for event in events if event["event"] == "said" and event["t"] >= 60]
    assert "factorials" in opening and "961" in " ".join(steps) and "factorial" not in " ".join(steps)
    stored = tomllib.loads((home / "settings.toml").read_text(encoding="utf-8"))
    assert stored["volume"] < 1 and stored["countdown"] == "off"


def test_replies_are_said_in_turn_and_before_other_waiting_lines(played):
    events = played("@20 rules", "@21 ask What's a queen worth?", "@21 ask What's a factorial?")
    said = [event["text"] for event in events if event["event"] == "said" and event["t"] >= 20]
    assert "eight" in said[1] and "24" in said[2] and len(said) > 4


def test_a_set_phrase_is_replied_to_at_once_and_fetches_no_model(companion, home):
    flags = ("--source", "none", "--json", "--no-web", "--quiet", "--fast", "--players", "Mum,Dad")
    done = companion("play", *flags, input=f"{DEAL}\nask What are the scores?")
    events = [json.loads(line) for line in done.stdout.splitlines()]
    (reply,) = [event for event in events if event["event"] == "replied"]
    (said,) = [event for event in events if event["event"] == "said" and event["text"] == reply["text"]]
    assert reply["request"] == "What are the scores?" and "Mum" in reply["text"] and reply["t"] < said["t"]
    assert (done.stderr, (home / "listening").exists()) == ("", False)


def test_a_fit_that_is_stopped_leaves_nothing_behind(home_with_meanings):
    (folder,) = (home_with_meanings / "listening").iterdir()
    for fitted in folder.glob("*.npy"):
        fitted.write_bytes(fitted.read_bytes()[:500])  # so it must be made again

    def stop():
        raise CancelledError

    before = sorted(folder.iterdir())
    with pytest.raises(CancelledError):
        Matcher(folder, stop)
    assert sorted(folder.iterdir()) == before
