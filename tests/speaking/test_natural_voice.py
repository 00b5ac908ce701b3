import io
import sys
from contextlib import closing

import pytest

from companion.game.errors import BadInputError
from companion.game.notice import Notice
from companion.speaking import voices
from companion.speaking.natural_voice import is_ready, prepare
from companion.speaking.speaker import open_speaker
from companion.speaking.tts_client import Synthesiser
from companion.speaking.voices import NATURAL, Voice
from tests.camera.fakes import eventually
from tests.speaking.piper import PITCH, hub  # noqa: F401
from tests.speaking.recording import read_wav

pytestmark = pytest.mark.usefixtures("hub")


def unseen(*_):
    pass


def test_one_call_installs_fetches_and_shows_progress_and_a_second_needs_no_network(hub, tmp_path):  # noqa: F811
    steps = []
    prepare(tmp_path / "voices", lambda *step: steps.append(step))
    assert steps[:2] == [("installing", None), ("fetching", 0)] and steps[-1] == ("fetching", 1)
    assert len(steps) > 3 and steps[1:] == sorted(steps[1:]) and is_ready(NATURAL, tmp_path / "voices")
    prepare(tmp_path / "voices", pytest.fail)
    assert len(hub.asked) == 2
    with closing(Synthesiser(Voice(NATURAL), voices.model_file(NATURAL, tmp_path / "voices"))) as synthesiser:
        assert synthesiser.sound("Ten.", wait=True)[0] == PITCH


@pytest.mark.parametrize(("trouble", "value"), [("breaks_off", True), ("model", b"<html>Sign in to our Wi-Fi")])
def test_a_bad_download_is_never_taken_for_a_voice_and_can_be_tried_again(hub, tmp_path, trouble, value):  # noqa: F811
    usual = getattr(hub, trouble)
    setattr(hub, trouble, value)
    with pytest.raises(BadInputError, match="check the network"):
        prepare(tmp_path / "voices", unseen)
    assert [file.suffix for file in (tmp_path / "voices").iterdir()] == [".json"]
    setattr(hub, trouble, usual)
    prepare(tmp_path / "voices", unseen)
    assert is_ready(NATURAL, tmp_path / "voices")


@pytest.mark.parametrize(
    ("printed", "cause"),
    [
        ("WARNING: Retrying (Retry(total=4...\nERROR: No matching distribution found", "check the network"),
        ("ERROR: No matching distribution found for piper-tts", "no build for this computer"),
        ("ERROR: Could not install packages due to an OSError: [Errno 28] No space left on device", "too full"),
        ("error: externally-managed-environment", "as you installed me"),
        ("No module named pip", "as you installed me"),
    ],
)
def test_a_failed_installation_names_its_cause(monkeypatch, tmp_path, printed, cause):
    monkeypatch.setattr(voices, "PIP", [sys.executable, "-IS", "-c", f"raise SystemExit({printed!r})"])
    with pytest.raises(BadInputError, match=cause):
        prepare(tmp_path, unseen)


def test_a_voice_that_the_hub_does_not_have_is_named(tmp_path):
    voices.install_piper()
    with pytest.raises(BadInputError, match="en_GB-nobody-low could not be fetched; check its name"):
        voices.piper_model("en_GB-nobody-low", tmp_path, unseen)


def test_the_usual_voice_takes_over_in_mid_line_from_a_natural_one_that_keeps_failing(tmp_path):
    prepare(tmp_path, unseen)
    speaker = open_speaker(Voice(NATURAL), voices_folder=tmp_path, fast=True, audio_out=tmp_path / "game.wav")
    speaker.say("This will crash it.", 0)
    assert [report for report in speaker.poll(9) if isinstance(report, Notice)] == [Notice("plain_voice")]
    assert read_wav(io.BytesIO(speaker.wav("Ten.")))[0] != PITCH
    speaker.close(9)
    assert read_wav(tmp_path / "game.wav").any()


def test_the_usual_voice_takes_over_from_a_natural_one_that_is_too_slow(tmp_path):
    prepare(tmp_path, unseen)
    speaker = open_speaker(Voice(NATURAL), voices_folder=tmp_path, audio_out=tmp_path / "game.wav")
    speaker.say("This is slow.", 0)
    assert speaker.poll(9)[0] == Notice("plain_voice")
    eventually(lambda: speaker.next_change or speaker.poll(9))
    speaker.close(12)
    assert read_wav(tmp_path / "game.wav").any()
