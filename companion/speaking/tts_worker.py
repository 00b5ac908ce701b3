"""The child process that turns text into sound.

It is given the voice as JSON. Its first line is JSON too: null when it is ready, or why it cannot use that voice. It
then answers each line of JSON text with a sound file in Base64.
"""

import base64
import contextlib
import ctypes
import io
import json
import os
import re
import sys
import tempfile
import wave
from collections.abc import Callable
from pathlib import Path
from typing import Any

from companion.game.errors import BadInputError
from companion.supervisor import line_to_parent

Engine = Callable[[str], bytes]
_PIPER_RATE = 165  # words a minute at Piper's own pace, near enough
_PLAIN_ON_MACOS = ("Daniel", "Samantha")  # many of its English voices are jokes


def system_engine(name: str | None, rate: int) -> Engine:
    return _espeak_engine(name, rate) if sys.platform == "linux" else _desktop_engine(name, rate)


def _espeak_engine(name: str | None, rate: int) -> Engine:
    """pyttsx3's loop waits for an event that only a threaded eSpeak sends, and the build for ARM is not threaded.

    So its binding is used without its loop, in eSpeak's synchronous mode, which is the same in every build.
    """
    _load_bundled_espeak()
    from pyttsx3.drivers import _espeak
    from pyttsx3.drivers.espeak import EspeakDriver

    sample_rate, samples = _espeak.Initialize(_espeak.AUDIO_OUTPUT_SYNCHRONOUS, 1000), bytearray()
    EspeakDriver.setProperty("voice", _voice_called(name, EspeakDriver.getProperty("voices")) if name else "gmw/en")
    EspeakDriver.setProperty("rate", rate)

    def receive(more: Any, count: int, _events: object) -> int:
        samples.extend(ctypes.string_at(more, 2 * count) if count > 0 else b"")
        return 0

    def speak(text: str) -> bytes:
        samples.clear()
        _espeak.Synth(text.encode(errors="replace"), flags=_espeak.ENDPAUSE | _espeak.CHARS_UTF8)
        file = io.BytesIO()
        with wave.open(file, "wb") as sound:
            sound.setparams((1, 2, sample_rate, 0, "NONE", ""))
            sound.writeframes(samples)
        return file.getvalue()

    _espeak.SetSynthCallback(receive)
    return speak


def _desktop_engine(name: str | None, rate: int) -> Engine:
    """A pyttsx3 engine speaks only once: after that it ends its loop before starting it. So each line gets its own."""
    from pyttsx3.engine import Engine as Pyttsx3

    lister = Pyttsx3()
    voice = _voice_called(name, lister.getProperty("voices")) if name else _english_voice(lister)

    def speak(text: str) -> bytes:
        engine = Pyttsx3()
        if voice:
            engine.setProperty("voice", voice)
        if engine.driver_name == "sapi5":
            _do_without_a_sound_card(engine)
        engine.setProperty("rate", rate)
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            path = Path(folder, "speech.aiff" if sys.platform == "darwin" else "speech.wav")
            engine.save_to_file(text, str(path))
            engine.runAndWait()
            return path.read_bytes()

    return speak


def piper_engine(model: str, rate: int) -> Engine:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import piper

    path = Path(model).absolute()
    os.chdir(Path(piper.__file__).parent)  # on Windows, eSpeak cannot open a path with an accent
    try:
        voice = piper.PiperVoice.load(path, espeak_data_dir="espeak-ng-data")
    except Exception:
        raise BadInputError(f"{model} is not a Piper voice; it needs its .onnx.json file beside it.") from None

    def speak(text: str) -> bytes:
        file = io.BytesIO()
        with wave.open(file, "wb") as sound:
            voice.synthesize_wav(text, sound, piper.SynthesisConfig(length_scale=_PIPER_RATE / rate))
        return file.getvalue()

    return speak


def _load_bundled_espeak() -> None:
    """pyttsx3 asks for the library by name, and gets the one that is already loaded."""
    with contextlib.suppress(ImportError, OSError, RuntimeError):
        import espeakng_loader

        ctypes.CDLL(espeakng_loader.get_library_path(), ctypes.RTLD_GLOBAL)
        data = Path(espeakng_loader.get_data_path())
        os.chdir(data.parent)  # eSpeak cuts a long path short
        os.environ["ESPEAK_DATA_PATH"] = data.name


def _english_voice(engine: Any) -> str | None:
    """The system's own voice may be of another language, and would say the numbers in that."""
    with contextlib.suppress(Exception):  # pyttsx3 cannot list every system's voices, and the usual one will do
        voices, usual = engine.getProperty("voices"), engine.getProperty("voice")
        english = list(filter(_is_english, voices))
        if english and usual not in (voice.id for voice in english):  # macOS 15 does not say which its own is
            return str(max(english, key=lambda voice: voice.name in _PLAIN_ON_MACOS).id)
    return None


def _do_without_a_sound_card(engine: Any) -> None:
    """Before it saves, pyttsx3 asks SAPI for its present stream, and with no sound card there is none."""
    with contextlib.suppress(Exception):
        import comtypes.client

        engine.proxy._driver._tts.AudioOutputStream = comtypes.client.CreateObject("SAPI.SpMemoryStream")


def _voice_called(name: str, voices: list[Any]) -> str:
    wanted = name.casefold()
    exact = [voice for voice in voices if wanted in (voice.id.casefold(), *_languages(voice))]
    partial = [voice for voice in voices if re.search(rf"\b{re.escape(wanted)}", voice.name.casefold())]
    if found := exact or partial:
        return str(found[0].id)
    english = [voice.name for voice in voices if _is_english(voice)]
    choices = ", ".join(f'"{choice}"' for choice in (english or [voice.name for voice in voices])[:12])
    raise BadInputError(f'There is no voice called "{name}"; choose from {choices} or "piper".')


def _is_english(voice: Any) -> bool:
    return any(code.startswith("en") for code in _languages(voice))


def _languages(voice: Any) -> list[str]:
    return [str(code).casefold().replace("_", "-") for code in voice.languages or ()]


def main() -> None:
    send, voice = line_to_parent(), json.loads(sys.argv[1])
    model, rate = voice["model"], voice["rate"]
    try:
        speak = piper_engine(model, rate) if model else system_engine(voice["name"], rate)
    except BadInputError as error:
        send(json.dumps(str(error)).encode())
        return
    send(b"null")
    for line in sys.stdin.buffer:
        send(base64.b64encode(speak(json.loads(line))))


if __name__ == "__main__":
    main()
