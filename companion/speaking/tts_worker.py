"""The child process that turns text into sound. Speech engines hang and crash, and here that harms nothing else.

It is run as a script with the voice as JSON. It answers with a line of JSON when it is ready, and then answers each
line of JSON text with a line of JSON and that many bytes of a sound file.
"""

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

Engine = Callable[[str], bytes]
_PIPER_RATE = 165  # words a minute at Piper's own pace, near enough
_PLAIN_ON_MACOS = ("Daniel", "Samantha")  # many of its English voices are jokes


class UnknownVoiceError(Exception):
    pass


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
    from pyttsx3.engine import Engine as Pyttsx3

    engine = Pyttsx3()
    if name:
        engine.setProperty("voice", _voice_called(name, engine.getProperty("voices")))
    else:
        _prefer_english(engine)
    if engine.driver_name == "sapi5":
        _do_without_a_sound_card(engine)
    engine.setProperty("rate", rate)

    def speak(text: str) -> bytes:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            path = Path(folder, "speech.aiff" if sys.platform == "darwin" else "speech.wav")
            engine.save_to_file(text, str(path))
            engine.runAndWait()
            return path.read_bytes()

    return speak


def piper_engine(model: str, rate: int) -> Engine:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    from piper import PiperVoice, SynthesisConfig

    try:
        voice = PiperVoice.load(model)
    except Exception:
        raise UnknownVoiceError(f"{model} is not a Piper voice; it needs its .onnx.json file beside it.") from None

    def speak(text: str) -> bytes:
        file = io.BytesIO()
        with wave.open(file, "wb") as sound:
            voice.synthesize_wav(text, sound, SynthesisConfig(length_scale=_PIPER_RATE / rate))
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


def _prefer_english(engine: Any) -> None:
    """The system's own voice may be of another language, and would say the numbers in that."""
    with contextlib.suppress(Exception):  # pyttsx3 cannot list every system's voices, and the usual one will do
        voices, usual = engine.getProperty("voices"), engine.getProperty("voice")
        foreign = any(voice.id == usual and not _is_english(voice) for voice in voices)
        if foreign and (english := list(filter(_is_english, voices))):
            engine.setProperty("voice", max(english, key=lambda voice: voice.name in _PLAIN_ON_MACOS).id)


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
    raise UnknownVoiceError(f'There is no voice called "{name}"; choose from {choices} or "piper".')


def _is_english(voice: Any) -> bool:
    return any(code.startswith("en") for code in _languages(voice))


def _languages(voice: Any) -> list[str]:
    return [str(code).casefold().replace("_", "-") for code in voice.languages or ()]


def main() -> None:
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # pyttsx3 prints

    def answer(head: dict[str, object], body: bytes = b"") -> None:
        answers.write(json.dumps({**head, "bytes": len(body)}).encode() + b"\n" + body)
        answers.flush()

    voice = json.loads(sys.argv[1])
    try:
        speak = (
            piper_engine(voice["model"], voice["rate"])
            if voice["model"]
            else system_engine(voice["name"], voice["rate"])
        )
    except UnknownVoiceError as error:
        answer({"refusal": str(error)})
        return
    answer({})
    # On Windows and macOS pyttsx3 is known to speak only once in a process.
    spent = not voice["model"] and sys.platform != "linux"
    for line in sys.stdin.buffer:
        answer({"spent": spent}, speak(json.loads(line)))


if __name__ == "__main__":
    main()
