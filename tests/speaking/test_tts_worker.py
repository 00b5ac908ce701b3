"""The engine on systems that cannot be run here. Windows is a fake of SAPI, below pyttsx3's real driver for it."""

import importlib
import os
import shutil
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from companion.speaking import tts_worker
from companion.speaking.tts_client import Synthesiser
from companion.speaking.voices import Voice

GERMAN, ENGLISH = ("Hedda", "407"), ("Hazel", "809")


class SpVoice:
    """With no sound card, SAPI raises when it is asked for its default stream."""

    def __init__(self, voices):
        self.tokens = [
            SimpleNamespace(Id=name, GetDescription=lambda name=name: name, GetAttribute={"Language": code}.get)
            for name, code in voices
        ]
        self.Voice = self.tokens[0]

    def __getattr__(self, name):
        raise OSError(f"COMError in {name}")

    def GetVoices(self):
        return self.tokens

    def Speak(self, text):
        self.AudioOutputStream.file.write_text(f"{self.Voice.Id} at {self.Rate}: {text}")


class Stream:
    def Open(self, name, mode):
        self.file = Path(name)
        self.file.touch()

    def close(self):
        pass


@pytest.fixture
def windows(monkeypatch):
    def with_voices(*voices):
        create = lambda name: SpVoice(voices) if name.lower() == "sapi.spvoice" else Stream()  # noqa: E731
        client = SimpleNamespace(CreateObject=create, GetEvents=lambda *_: None)
        fakes = {
            "comtypes": SimpleNamespace(client=client),
            "comtypes.client": client,
            "comtypes.gen": SimpleNamespace(SpeechLib=SimpleNamespace(SSFMCreateForWrite=3)),
            "pythoncom": SimpleNamespace(PumpWaitingMessages=lambda: None),
        }
        for name, fake in fakes.items():
            monkeypatch.setitem(sys.modules, name, fake)
        sys.modules.pop("pyttsx3.drivers.sapi5", None)
        for module in (tts_worker, importlib.import_module("pyttsx3.engine")):
            monkeypatch.setattr(module, "sys", SimpleNamespace(platform="win32"))

    yield with_voices
    sys.modules.pop("pyttsx3.drivers.sapi5", None)


@pytest.mark.parametrize(
    ("voices", "asked", "speaker"),
    [
        ([ENGLISH, GERMAN], None, "Hazel"),
        ([GERMAN, ENGLISH], None, "Hazel"),
        ([ENGLISH, GERMAN], "hedda", "Hedda"),
        ([GERMAN], None, "Hedda"),
        ([("Anna", "409;9")], None, "Anna"),  # pyttsx3 cannot list a voice of two languages
    ],
)
def test_windows_speaks_english_unless_told_otherwise_and_needs_no_sound_card(windows, voices, asked, speaker):
    windows(*voices)
    speak = tts_worker.system_engine(asked, 200)
    for line in ("Target 967.", "Ten.", "Nine."):  # a second line through one pyttsx3 engine would never return
        assert speak(line) == f"{speaker} at 2: {line}".encode()


@pytest.mark.skipif(sys.platform != "linux", reason="this voice is eSpeak's")
def test_espeak_speaks_from_a_path_too_long_for_its_own_buffer(tmp_path, monkeypatch):
    import espeakng_loader

    deep = tmp_path / ("long" * 50)
    shutil.copytree(Path(espeakng_loader.__file__).parent, deep / "espeakng_loader")
    monkeypatch.setenv("PYTHONPATH", str(deep), prepend=os.pathsep)
    synthesiser = Synthesiser(Voice())
    assert synthesiser.sound("Ten.", wait=True).any()
    synthesiser.close()
