"""Whether a game listens, and what it says when it cannot."""

import contextlib
import json
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

from companion.app.addons import AddOn
from companion.app.startup import listening_choice
from companion.app.startup.new_or_resume import Request
from companion.listening.whisper import download
from companion.referee.state import State
from companion.storage.settings import load_settings, remember
from tests.camera.fakes import eventually
from tests.hub import serving


class Table:
    """A game's side of the switch. The listener is a stand-in, and so is the converting of its model."""

    def __init__(self, held, flag, from_file, request):
        self.posted, self.told, self.clock = [], [], SimpleNamespace(t=0, fast=False)
        self.inbox, self.tell, self.listening = SimpleNamespace(post=self.posted.append), self.told.append, False
        settings = load_settings(pytest.fail).overridden(listen=flag)
        self.switch = listening_choice.ListeningSwitch(
            Request({"listen": flag}, **request), settings, from_file=from_file, typing=False, first=True
        )
        held.enter_context(self.switch.plug(self))

    def turn(self):
        self.switch.turn(State())
        return self.switch.to_json()["state"]


@pytest.fixture
def hub(monkeypatch):
    def convert(_, folder):
        folder.mkdir()
        (folder / "about.json").write_text('{"adapted": true}')

    @contextlib.contextmanager
    def listen(*arguments):
        arguments[-1].listening = True
        yield AddOn()
        arguments[-1].listening = False

    monkeypatch.setattr(download, "installed", lambda: True)
    monkeypatch.setattr(download, "_convert_apart", convert)
    monkeypatch.setattr("companion.app.listening.plug_listening", listen)
    with serving(monkeypatch) as hub:
        monkeypatch.setattr(download, "SPEECH", hub.publish(download.SPEECH, b"{}", b"{}", bytes(600_000)))
        monkeypatch.setattr(download, "MEANING", hub.publish(download.MEANING, b"words", b"network"))
        yield hub


@pytest.fixture
def table(hub):
    with contextlib.ExitStack() as held:
        yield lambda flag=None, *, from_file=False, **request: Table(held, flag, from_file, request)


@pytest.fixture
def listens(table, home):
    download.prepared_model(None, home / "listening", print)
    return lambda *flag, **request: table(*flag, **request).listening


def test_the_choice_is_remembered(listens):
    assert [listens(), listens(True), listens(), listens(False), listens()] == [False, True, True, False, False]


def test_a_file_or_the_demo_is_listened_to_only_when_the_flag_asks(listens):
    assert listens(True, from_file=True)
    assert not (listens(from_file=True) or listens(demo=True) or listens(fast=True) or listens(True, fast=True))


def test_the_game_plays_while_the_model_is_fetched_and_follows_the_setting_after(table, hub):
    hub.flowing.clear()
    game = table(True)
    eventually(lambda: game.switch.to_json()["done"] == 0.5)
    assert (game.turn(), game.listening) == ("fetching", False) and "fetching" in str(game.posted)
    hub.flowing.set()
    eventually(lambda: game.turn() == "on" and game.listening)
    for wanted, state in ((False, "off"), (True, "on")):
        remember(pytest.fail, listen=wanted)
        assert (game.turn(), game.listening) == (state, wanted)


def test_a_download_that_is_cancelled_never_starts_the_microphone(table, hub, home):
    hub.flowing.clear()
    game = table(True)
    eventually(lambda: game.switch.to_json()["done"] == 0.5)
    remember(pytest.fail, listen=False)
    assert game.turn() == "off"
    hub.flowing.set()
    eventually(lambda: not game.switch._download._running)
    assert (game.turn(), game.listening, download.speech_folder(None, home / "listening")) == ("off", False, None)


def test_a_network_that_comes_late_is_tried_again_and_missed_only_once(table, hub):
    hub.status = 503
    game = table(True)
    for _ in range(2):
        eventually(lambda: game.turn() == "failed")
        game.clock.t += listening_choice.RETRY_SECONDS + 1
    hub.status = None
    eventually(lambda: game.turn() and game.listening)
    assert [event["problem"] for event in game.told] == ["no_listener"]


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
