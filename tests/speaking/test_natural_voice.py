import io
import sys
import tomllib
from contextlib import closing
from pathlib import Path

import pytest

from companion.game.errors import BadInputError
from companion.game.notice import Notice
from companion.speaking import natural_voice, voices
from companion.speaking.natural_voice import PIP, is_ready, prepare
from companion.speaking.speaker import open_speaker
from companion.speaking.tts_client import Synthesiser
from companion.speaking.voices import NATURAL, Voice
from tests.camera.fakes import eventually
from tests.speaking.piper import MODEL, PITCH, hub  # noqa: F401
from tests.speaking.recording import read_wav

pytestmark = pytest.mark.usefixtures("hub")


def unseen(*_):
    pass


def test_one_call_installs_fetches_and_shows_progress_and_a_second_needs_no_network(hub, tmp_path):  # noqa: F811
    steps = []
    prepare(tmp_path / "voices", lambda *step: steps.append(step))
    assert steps[:2] == [("installing", None), ("fetching", 0)] and steps[-1] == ("fetching", 1)
    assert len(steps) > 3 and steps[1:] == sorted(steps[1:]) and is_ready(NATURAL, tmp_path / "voices")
    hub.status = 503
    prepare(tmp_path / "voices", pytest.fail)
    with closing(Synthesiser(Voice(NATURAL), voices.model_file(NATURAL, tmp_path / "voices"))) as synthesiser:
        assert synthesiser.sound("Ten.", wait=True)[0] == PITCH


def test_a_good_voice_is_kept_and_the_network_is_not_blamed_when_piper_will_not_run(tmp_path):
    natural_voice.install_piper()
    next(tmp_path.glob("*/espeak-ng-data")).rmdir()
    with pytest.raises(BadInputError, match="Piper does not run"):
        prepare(tmp_path, unseen)
    assert voices.NATURAL_VOICE.is_in(tmp_path)


def test_the_version_of_piper_is_the_one_in_the_extra():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))["project"]
    assert project["optional-dependencies"]["piper"] == PIP[-1:]


@pytest.mark.parametrize(
    ("printed", "cause"),
    [
        ("WARNING: Retrying (Retry(total=4...\nERROR: No matching distribution found", "check the network"),
        ("Could not fetch URL x: ResponseError('too many 503 error responses')\nNo matching distribution", "busy"),
        ("Could not fetch URL x: 404 Client Error\nNo matching distribution", "no build for this computer"),
        ("ERROR: No matching distribution found for piper-tts", "no build for this computer"),
        ("ERROR: Could not install packages due to an OSError: [Errno 28] No space left on device", "too full"),
        ("error: externally-managed-environment", "as you installed me"),
        ("No module named pip", "as you installed me"),
    ],
)
def test_a_failed_installation_names_its_cause(monkeypatch, tmp_path, printed, cause):
    monkeypatch.setattr(natural_voice, "PIP", [sys.executable, "-IS", "-c", f"raise SystemExit({printed!r})"])
    with pytest.raises(BadInputError, match=cause):
        prepare(tmp_path, unseen)


def test_another_voice_is_fetched_by_the_hubs_own_listing_or_is_named_as_unknown(hub, tmp_path):  # noqa: F811
    natural_voice.install_piper()
    hub.files |= {"en_GB-cori-high.onnx": MODEL, "en_GB-cori-high.onnx.json": b"{}"}
    assert voices.piper_model("en_GB-cori-high", tmp_path).read_bytes() == MODEL
    with pytest.raises(BadInputError, match=r"en_GB-nobody-low could not be fetched.*check its name"):
        voices.piper_model("en_GB-nobody-low", tmp_path)


def test_a_sign_in_page_in_place_of_the_listing_is_the_networks_fault(tmp_path, monkeypatch):
    natural_voice.install_piper()
    monkeypatch.setattr("urllib.request.urlopen", lambda *_, **__: io.BytesIO(b"<html>Sign in"))
    with pytest.raises(BadInputError, match="check the network"):
        voices.piper_model("en_GB-cori-high", tmp_path)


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
    eventually(lambda: speaker._speaking or speaker.poll(9))
    speaker.close(12)
    assert read_wav(tmp_path / "game.wav").any()
