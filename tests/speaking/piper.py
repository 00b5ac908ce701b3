"""A stand-in for pip, for Piper and for the hub that has its voices."""

import os
import sys

import pytest

from companion.speaking import natural_voice, voices
from tests.hub import serving

PITCH = 1234  # every sample of the stand-in's sound
MODEL = b"a voice" * 100_000
_PIPER = f"""
import pathlib, time
SynthesisConfig = dict
class PiperVoice:
    @classmethod
    def load(cls, model, espeak_data_dir):
        assert model.read_bytes().startswith(b"a voice") and model.with_suffix(".onnx.json").exists()
        assert espeak_data_dir.isascii() and pathlib.Path(espeak_data_dir).is_dir()
        return cls()
    def synthesize_wav(self, text, sound, config):
        assert "crash" not in text
        time.sleep(99 * ("slow" in text))
        sound.setparams((1, 2, 22050, 0, "NONE", ""))
        sound.writeframes(({PITCH}).to_bytes(2, "little") * int(2000 * config["length_scale"]))
"""


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """Piper is not installed until `natural_voice.PIP` has been run."""
    site = tmp_path / "Zoë's site"
    (site / "espeak-ng-data").mkdir(parents=True)
    monkeypatch.setenv("PYTHONPATH", str(site), prepend=os.pathsep)
    monkeypatch.setattr(voices, "piper_installed", (site / "piper.py").exists)
    pip = [sys.executable, "-c", f"open({str(site / 'piper.py')!r}, 'w').write({_PIPER!r})"]
    monkeypatch.setattr(natural_voice, "PIP", pip)
    with serving(monkeypatch) as hub:
        monkeypatch.setattr(voices, "NATURAL_VOICE", hub.publish(voices.NATURAL_VOICE, b"{}", MODEL))
        yield hub
