"""The game's speaker follows the settings, and the natural voice is one yes away."""

import io
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from companion.app.startup import voice
from companion.app.startup.new_or_resume import Request
from companion.cli import service
from companion.game.errors import BadInputError
from companion.speaking import speaker as speaking
from companion.speaking.voices import Voice
from companion.storage.settings import load_settings, remember
from tests.camera.fakes import eventually
from tests.speaking.piper import PITCH, hub  # noqa: F401
from tests.speaking.recording import read_wav

pytestmark = pytest.mark.usefixtures("hub")


class Loudspeaker:
    fault = None
    close = lambda *_: None  # noqa: E731

    def __init__(self):
        self.played, self.cuts = [], 0

    def play(self, sound, t):
        self.played.append(sound)

    def cut(self, t):
        self.cuts += 1


@pytest.fixture
def opened(monkeypatch):
    monkeypatch.setattr(speaking, "Loudspeaker", Loudspeaker)
    with ExitStack() as held:

        def open_(warn=pytest.fail, **flags):
            settings = load_settings(pytest.fail).overridden(**flags)
            return held.enter_context(voice.game_speaker(Request(flags), settings, SimpleNamespace(t=0), warn))

        yield open_


def sound_of(speaker):
    return read_wav(io.BytesIO(speaker.wav("Thirty seconds left.")))


def test_rate_and_volume_change_at_once_and_other_flags_hold(opened):
    speaker = opened(rate=120)
    slow = sound_of(speaker)
    remember(pytest.fail, volume=0.25, seconds=30)
    assert speaker.voice == Voice(None, 120, 0.25)
    assert sound_of(speaker).std() / slow.std() == pytest.approx(0.25, rel=0.1)
    remember(pytest.fail, rate=None)
    assert speaker.voice == Voice(None, 165, 0.25) and len(sound_of(speaker)) < 0.9 * len(slow)


def test_a_game_that_began_quiet_can_be_given_its_voice_and_lose_it_again(opened):
    speaker = opened(quiet=True)
    speaker.overhear(print)
    remember(pytest.fail, quiet=False)
    output = speaker._output
    speaker.say("Ten.", 0)
    eventually(lambda: speaker.poll(0) and output.played)
    remember(pytest.fail, quiet=True)
    speaker.say("Nine.", 5)
    assert [report.text for report in speaker.poll(9)] == ["Ten.", "Nine.", "Nine."]
    assert (len(output.played), output.cuts, output.overhear, speaker.audible) == (1, 1, print, False)


def test_the_natural_voice_takes_over_when_it_is_chosen(opened):
    speaker = opened()
    assert service._prepare_voice(True, may_ask=False) and sound_of(speaker)[0] == PITCH


def test_a_yes_with_no_network_costs_only_the_natural_voice(opened, hub, capsys):  # noqa: F811
    hub.breaks_off, speaker = True, opened()
    assert not service._prepare_voice(True, may_ask=False) and "check the network" in capsys.readouterr().err
    assert sound_of(speaker).any() and load_settings(pytest.fail).voice is None


def test_a_stored_natural_voice_that_has_gone_falls_back_but_one_asked_for_is_refused(opened):
    remember(pytest.fail, voice="piper")
    warnings = []
    assert opened(warnings.append).voice.name is None and "needs Piper" in warnings[0]
    with pytest.raises(BadInputError, match="needs Piper"):
        opened(voice="piper")


def test_service_install_offers_it_only_at_a_keyboard_and_only_until_it_is_there(monkeypatch):
    answers = [True]
    monkeypatch.setattr("companion.cli.service.has_keyboard", lambda: True)
    monkeypatch.setattr("typer.confirm", lambda *_, **__: answers.pop())
    assert [service._prepare_voice(None, may_ask=asks) for asks in (False, True, True)] == [False, True, True]
    assert load_settings(pytest.fail).voice == "piper"
    assert not service._prepare_voice(False, may_ask=True) and load_settings(pytest.fail).voice is None
