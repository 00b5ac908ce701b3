import json
import os
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from companion import assets
from companion.camera import capture, live
from companion.camera.frames import as_jpeg
from companion.camera.pictures import load_picture
from companion.doctor import audio, computer, runner, vision
from companion.speaking import outputs, tts_client
from companion.speaking.tts_client import Synthesiser
from companion.speaking.voices import Voice
from companion.storage.settings import load_settings, remember
from companion.vision.cards import networks
from tests.camera.fakes import Webcam, eventually, scene, shows
from tests.speaking.recording import energy

DEAL = Path(__file__).parents[2] / "sample_images" / "deal.jpg"


def stored(source=None, **flags):
    return load_settings(lambda _: None).overridden(source=source, **flags)


def test_the_command_gives_a_line_for_each_check_and_fails_only_with_a_fix(companion):
    remember(pytest.fail, quiet=True, listen=False)  # so that this machine's own devices are left alone
    well = companion("doctor", "--json", "--source", DEAL)
    lines = {line["check"]: line for line in map(json.loads, well.stdout.splitlines())}
    assert list(lines) == [check.name for check in runner.CHECKS] and well.stderr == ""
    assert [lines[name]["ok"] for name in ("frame", "voice", "models", "speaker")] == [True, True, True, None]
    assert (lines["frame"]["width"], lines["frame"]["height"]) == (1280, 720) and lines["speed"]["ms"] > 0
    assert well.returncode == (not lines["speed"]["ok"])

    ill = companion("doctor", "--source", "nothing.mp4")
    assert ill.returncode == 1 and "To fix: frame" in ill.stdout
    assert "FAIL  frame       There is no file called nothing.mp4.\n                  Check the name.\n" in ill.stdout


@pytest.mark.parametrize(
    ("fate", "problem"), [("import time; time.sleep(99)", "no_answer"), ("import os; os._exit(9)", "crashed")]
)
def test_a_check_that_hangs_or_crashes_fails_and_the_rest_go_on(monkeypatch, fate, problem):
    checks = [check._replace(seconds=0.3 if problem == "no_answer" else 60) for check in runner.CHECKS[3:6]]
    monkeypatch.setattr(runner, "CHECKS", checks)
    monkeypatch.setattr(runner, "CHILD", [sys.executable, "-c", fate])
    found = dict(runner.findings())
    assert [finding.problem for finding in found.values()] == [problem, None, problem]
    assert found["frame"].ok is None and found["cameras"].fix


def test_a_library_that_will_not_load_is_named(monkeypatch, tmp_path):
    (tmp_path / "onnxruntime.py").write_text("raise ImportError('DLL load failed')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setattr(runner, "CHECKS", runner.CHECKS[-2:])
    finding = dict(runner.findings())["models"]
    assert finding.problem == "not_installed" and "DLL load failed" in finding.message and finding.fix


@pytest.mark.parametrize("machine", ["linux", "win32", "darwin"], indirect=True)
def test_cameras_are_listed_by_name(machine):
    assert vision.list_cameras(stored()).problem == "no_camera"
    assert vision.list_cameras(stored("none")).ok is None
    machine.plug(0, Webcam("Laptop's own", usb=()))
    machine.plug(2, Webcam("C920"))
    assert vision.list_cameras(stored()).message == "2: C920; 0: Laptop's own."


def test_the_ribbon_camera_is_listed_and_the_pis_other_video_devices_are_not(machine, rpicam):
    machine.add_device(0, "rp1-cfe-csi2_ch0", 0)
    rpicam(frames=0)
    assert vision.list_cameras(stored()).ok is False
    rpicam()
    assert vision.list_cameras(stored()).message == "imx708, on the ribbon."


def test_the_test_frame_is_saved_and_a_busy_camera_gets_its_fix(machine, monkeypatch):
    monkeypatch.setattr(vision, "WARM_UP", 2)
    monkeypatch.setattr(capture, "PATIENCE", 0.3)
    machine.plug(0, Webcam(seed=4))
    machine.plug(2, Webcam(busy=True))
    assert shows(load_picture(vision.take_frame(stored()).facts["file"]), 4)
    busy = vision.take_frame(stored("2"))
    assert (busy.message, busy.fix) == ("Camera 2 is in use by another program.", "Close that program and try again.")


def test_a_camera_that_stands_in_for_the_chosen_one_is_not_taken_for_it(machine, monkeypatch):
    monkeypatch.setattr(live, "LOST_AFTER", 60)
    machine.plug(0, Webcam("Spare"))
    finding = vision.take_frame(stored("camera:Table cam:046d"))
    assert (finding.problem, finding.facts["camera"]) == ("camera_passed_over", "Spare")
    assert "Table cam" in finding.message


@pytest.mark.parametrize(
    ("image", "problem"), [(scene(1, size=(1280, 720)) // 10, "too_dark"), (scene(1, size=(320, 240)), "too_small")]
)
def test_a_poor_picture_fails(tmp_path, image, problem):
    (tmp_path / "frame.jpg").write_bytes(as_jpeg(image, 90))
    assert vision.take_frame(stored(str(tmp_path / "frame.jpg"))).problem == problem


def test_mistakes_in_the_settings_and_a_folder_that_cannot_be_written_fail(home, monkeypatch):
    home.mkdir()
    (home / "settings.toml").write_text('sconds = 30\nprofile = "attic"')
    message = computer.check_settings(stored()).message
    assert "did you mean seconds?" in message and "No table is called 'attic'" in message
    monkeypatch.setenv("COMPANION_HOME", str(home / "settings.toml" / "below"))
    assert computer.check_settings(stored()).problem == "no_storage"


def test_a_damaged_model_fails(monkeypatch, tmp_path):
    (tmp_path / "half").write_bytes(assets.model(networks.DETECTOR).read_bytes()[:9999])
    monkeypatch.setattr(assets, "model", lambda _: tmp_path / "half")
    monkeypatch.setattr(networks, "session", networks.session.__wrapped__)
    assert vision.check_models(stored()).problem == "bad_model"


def test_a_misreading_and_a_slow_reading_fail(monkeypatch):
    monkeypatch.setattr(vision, "_dealt_table", lambda: load_picture(DEAL.with_name("white-table.jpg")))
    monkeypatch.setattr(vision, "SLOWEST", 0)
    assert [check(stored()).problem for check in (vision.check_models, vision.check_speed)] == [
        "bad_model",
        "too_slow",
    ]


def test_a_voice_that_is_unknown_or_broken_fails(monkeypatch):
    remember(pytest.fail, voice="Bob the bold")
    assert audio.check_voice(stored()).fix.startswith("Choose from")
    monkeypatch.setattr(tts_client, "ENGINE", [sys.executable, "-c", ""])
    assert audio.check_voice(stored()).message == "The speech engine makes no sound."


def test_a_missing_speech_model_is_not_fetched_and_fails_only_if_listening_is_on(home):
    assert audio.check_listening(stored()).ok is None
    remember(pytest.fail, listen=True)
    assert audio.check_listening(stored()).problem == "no_listener"
    assert not (home / "listening").exists()


def test_the_speaker_says_its_line_and_is_missed_when_it_is_gone(pulse, monkeypatch):
    monkeypatch.setattr(outputs, "DEAD_AFTER", 60)
    with pulse.recording() as heard, closing(Synthesiser(Voice())) as reference:
        whole = energy(reference.sound(audio.TEST_LINE, wait=True))
        assert audio.check_speaker(stored()).ok
        eventually(lambda: energy(heard.sound) > 0.8 * whole)
    pulse.control("unload-module", "module-null-sink")
    pulse.control("load-module", "module-always-sink")  # the server's dummy output and its monitor are no devices
    for afterwards in (pulse.stop, lambda: None):
        problems = [check(stored(volume=0)).problem for check in (audio.check_speaker, audio.check_microphone)]
        assert problems == ["no_speaker", "no_microphone"]
        afterwards()


def test_a_microphone_is_told_from_one_that_is_muted(pulse, tmp_path, monkeypatch):
    monkeypatch.setattr(outputs, "DEAD_AFTER", 60)
    assert audio.check_microphone(stored()).problem == "silent_microphone"
    (tmp_path / "hiss").write_bytes(np.random.default_rng(0).normal(0, 328, 22_050 * 60).astype(np.int16).tobytes())
    command = ["pacat", "--raw", "--format=s16le", "--rate=22050", "--channels=1", tmp_path / "hiss"]
    with pulse.recording() as heard, subprocess.Popen(command) as room:
        try:
            eventually(lambda: heard.sound.any())
            level = audio.check_microphone(stored()).facts["level"]
        finally:
            room.kill()
    assert -50 < level <= -39
