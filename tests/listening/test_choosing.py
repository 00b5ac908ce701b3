"""Whether a game listens, and what it says when it cannot."""

import contextlib
import json
import os
import subprocess
import sys

import pytest

from companion.app.listening import plug_listening
from companion.app.startup import listening_choice
from companion.app.startup.new_or_resume import Request
from companion.listening.whisper import download
from companion.storage.settings import load_settings


@pytest.fixture
def listens(monkeypatch):
    """Whether a game would; nothing is fetched."""
    monkeypatch.setattr(download, "installed", lambda: True)
    monkeypatch.setattr(download, "prepared_model", lambda *_: "the model")

    def choose(flag=None, *, from_file=False, typing=False, **request):
        settings = load_settings(pytest.fail).overridden(listen=flag)
        request = Request({"listen": flag}, **request)
        plugs = listening_choice.listening_plugs(request, settings, from_file=from_file, typing=typing, first=True)
        return any(getattr(plug, "func", None) is plug_listening for plug in plugs)

    return choose


def test_the_choice_is_remembered(listens):
    assert [listens(), listens(True), listens(), listens(False), listens()] == [False, True, True, False, False]


def test_a_file_or_the_demo_is_listened_to_only_when_the_flag_asks(listens):
    assert listens(True, from_file=True)
    assert not (listens(from_file=True) or listens(demo=True) or listens(fast=True) or listens(True, fast=True))


@pytest.mark.parametrize(("key", "chosen"), [("y", True), ("N", False), ("space", None)])
def test_the_first_game_offers_it(listens, monkeypatch, capsys, key, chosen):
    @contextlib.contextmanager
    def keyboard(press, spawn):
        spawn("keyboard", lambda: press(key))
        yield

    monkeypatch.setattr("companion.app.terminal.question.listening", keyboard)
    assert listens(typing=True) is bool(chosen)
    assert "Shall I listen" in capsys.readouterr().err and load_settings(pytest.fail).listen is chosen


def played(*options, before="", **environment):
    """A typed round, to which Ann's claim is agreed. It returns what was said, and the sentences on standard error."""
    code = f"import sys; {before}\nfrom companion.cli.main import main; main()"
    command = [sys.executable, "-c", code, "play", "--source", "none", "--json", "--no-web", "--quiet", "--rate", "400"]
    typed = "@4 deal 967 J J 6 8 Q 10 10\ncall\nagree\ngame over\n"
    done = subprocess.run(
        [*command, *options], input=typed, env=os.environ | environment, capture_output=True, text=True, timeout=120
    )
    events = [json.loads(line) for line in done.stdout.splitlines()]
    assert done.returncode == 0 and any(event["event"] == "verdict" for event in events)
    return events, done.stderr.splitlines()


def test_without_the_extra_one_sentence_says_what_to_do():
    _, (sentence,) = played("--listen", before="sys.modules['soxr'] = None")
    assert "pip install '.[listen]'" in sentence


@pytest.mark.skipif(not download.installed(), reason="the listen extra is not installed")
def test_without_the_network_the_game_goes_on(home):
    _, (_, sentence) = played("--listen", HF_HUB_OFFLINE="1")
    assert "could not be fetched" in sentence and not list(home.glob("listening/whisper*"))


@pytest.mark.skipif(sys.platform != "linux", reason="only here can the microphone be hidden")
def test_without_a_microphone_the_game_goes_on(home_with_model, tmp_path):
    nowhere = {"PULSE_SERVER": f"unix:{tmp_path}/none", "ALSA_CONFIG_PATH": os.devnull}
    events, (sentence,) = played("--listen", **nowhere)
    assert "microphone" in sentence and not any(event["event"] == "listening" for event in events)
