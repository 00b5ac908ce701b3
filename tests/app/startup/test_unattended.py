"""The game as the service plays it, with devices that come late or not at all."""

import json
from contextlib import nullcontext
from types import SimpleNamespace

import pytest

from companion.app import page
from companion.app.addons import AddOn
from companion.app.startup import start
from companion.app.startup.new_or_resume import Request
from companion.app.table import table_reader
from companion.camera import live
from companion.game.notice import Notice
from companion.speaking import speaker
from companion.storage.settings import remember
from companion.web import address, server
from tests.app.fake_camera import SIGHTS, of
from tests.camera.fakes import Webcam
from tests.camera.machine import machine  # noqa: F401

JOIN = "To join on a phone, go to 1 9 2, dot, 0, dot, 2, dot, 7, colon"


class Sound:
    """A loudspeaker that the test plugs in."""

    fault = Notice("no_speaker")
    play = cut = close = lambda *_: None


@pytest.fixture
def pi(machine, monkeypatch, capsys):  # noqa: F811
    """Plays until each cue has been said in turn, and does what goes with that cue."""
    pi = SimpleNamespace(machine=machine, sound=Sound(), addresses=[])
    monkeypatch.setattr(speaker, "Loudspeaker", type("Loudspeaker", (), {"__new__": lambda _: pi.sound}))
    monkeypatch.setattr(speaker.Speaker, "_length", lambda *_: 0.01)
    monkeypatch.setattr(address, "lan_addresses", lambda: pi.addresses)
    monkeypatch.setattr(address, "EVERYWHERE", address.LOOPBACK)
    monkeypatch.setattr(table_reader, "open_reader", lambda *_: SimpleNamespace(look=lambda *_: SIGHTS[2]))
    monkeypatch.setattr(start, "has_keyboard", lambda: False)
    monkeypatch.setattr("sys.stdin", None)
    for module, name in ((live, "RETRY_EVERY"), (server, "_NETWORK_CHECK")):
        monkeypatch.setattr(module, name, 0.05)
    monkeypatch.setattr(live, "LOST_AFTER", 1.0)

    def boot(*cues):
        cues = list(cues)

        def plug(services):
            def tell(news):
                if cues and cues[0][0] in news.get("text", ""):
                    cues.pop(0)[1]()

            addon = AddOn()
            addon.tell, addon.turn = tell, lambda state: (not cues or state.t > 60) and services.stop()
            return nullcontext(addon)

        request = Request({"listen": False}, as_json=True, lan=True, port=0, unattended=True)
        start.play(request, [*page.page_plugs(request), plug])
        out, pi.errors = capsys.readouterr()
        said = of(map(json.loads, out.splitlines()), "said", "text")
        assert not cues, said
        return said

    pi.boot = boot
    return pi


def nothing():
    pass


def test_with_everything_there_it_says_once_that_it_is_ready_and_how_to_join(pi):
    pi.sound.fault, pi.addresses = None, ["192.0.2.7"]
    remember(pytest.fail, source="none")
    said = pi.boot(("I'm ready", nothing), (JOIN, nothing))
    assert [sum(words in line for line in said) for words in ("I'm ready", JOIN)] == [1, 1]


def test_a_network_a_speaker_and_a_camera_that_come_late_are_each_taken_up(pi):
    said = pi.boot(
        ("no camera yet", lambda: pi.addresses.append("192.0.2.7")),
        (JOIN, lambda: setattr(pi.sound, "fault", None)),
        ("I'm ready.", nothing),
        (JOIN, lambda: pi.machine.plug(0, Webcam())),
        ("Target 967", nothing),
    )
    assert any("no network yet" in line for line in said)


def test_a_game_that_is_taken_up_after_a_crash_says_ready_too(pi):
    pi.sound.fault = None
    pi.machine.plug(0, Webcam())
    pi.boot(("Target 967", nothing))
    pi.boot(("Welcome back", nothing), ("I'm ready.", nothing))


def test_the_offer_of_an_unfinished_game_is_made_again_for_a_speaker_that_comes_late(pi, monkeypatch):
    pi.machine.plug(0, Webcam())
    pi.boot(("Target 967", nothing))
    monkeypatch.setattr("companion.app.startup.new_or_resume.RESUME_WITHIN", -1)
    monkeypatch.setattr(table_reader, "open_reader", lambda *_: SimpleNamespace(look=lambda *_: SIGHTS[0]))
    pi.boot(("carry on", lambda: setattr(pi.sound, "fault", None)), ("I'm ready.", nothing), ("carry on", nothing))


def test_settings_that_would_stop_a_game_do_not_stop_the_service(pi):
    remember(pytest.fail, voice="Bob the bold", profile="attic", source="gone.mp4")
    pi.machine.plug(0, Webcam())
    pi.boot(("Target 967", nothing))
    assert all(words in pi.errors for words in ("usual voice", "usual table", "first camera"))
