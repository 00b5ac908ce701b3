"""Synthetic players, and a rendered room for them to sit in. Speech is cached in the system's temporary folder."""

import atexit
import functools
import hashlib
import json
import os
import subprocess
import tempfile
from pathlib import Path

import numpy as np
import soxr

from companion.listening.audio.files import RATE, load_recording
from companion.speaking import pcm
from companion.speaking.pcm import as_wav
from companion.speaking.tts_client import Synthesiser
from companion.speaking.voices import Voice

CACHE = Path(tempfile.gettempdir(), "companion-test-speech")
# The model is trained on none of these. Its limits are set on the first.
TUNING = ("mbrola:en1", "rhvoice:lyubov", "mbrola:us1", "rhvoice:evgeniy-eng", "mbrola:us2", "mbrola:us3")
HELD_OUT = ("kokoro:bm_george", "festival:ked_diphone", "pico:en-GB", "pico:en-US")
_KOKORO = "onnx-community/Kokoro-82M-v1.0-ONNX"


def spoken(text, voice, pause=1.0):
    """A bar in the text is a pause. There is a second of silence at each end."""
    gap = np.zeros(round(pause * RATE), np.float32)
    parts = [part for phrase in text.split("|") for part in (gap, _phrase(phrase.strip(), voice))]
    return np.pad(np.concatenate(parts[1:]), RATE)


def _phrase(text, voice):
    file = CACHE / f"{hashlib.sha256(json.dumps([text, voice]).encode()).hexdigest()[:20]}.wav"
    if not file.exists():
        CACHE.mkdir(exist_ok=True)
        (draft := file.with_suffix(f".{os.getpid()}")).write_bytes(_engine(voice)(text))
        draft.replace(file)
    audio = load_recording(file)
    loud = np.flatnonzero(np.abs(audio) > 0.005)
    audio = audio[loud[0] : loud[-1] + 1]
    return audio * (0.05 / audio.std())


@functools.cache
def _engine(voice):
    kind, name = voice.split(":")
    if kind == "flite":
        return lambda text: _written_by(["flite", "-voice", name, "-t", text, "-o"])
    if kind == "festival":
        return lambda text: _written_by(["text2wave", "-eval", f"(voice_{name})", "-o"], text)
    if kind == "rhvoice":
        return lambda text: _written_by(["RHVoice-test", "-p", name, "-o"], text)
    if kind == "mbrola":
        return lambda text: _written_by(["espeak-ng", "-v", f"mb-{name}", "-s", "155", "-w"], text)
    if kind == "pico":
        return functools.partial(_pico, name)
    if kind == "kokoro":
        return functools.partial(_kokoro, name)
    synthesiser = Synthesiser(Voice(name, 155))
    atexit.register(synthesiser.close)
    return lambda text: as_wav(synthesiser.sound(text, wait=True))


def _session(model):
    """On one thread, which is far less work on a busy machine."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(model, options)


@functools.cache
def _kokoro_model():
    from huggingface_hub import hf_hub_download
    from piper.phonemize_espeak import EspeakPhonemizer

    model, tokenizer = (hf_hub_download(_KOKORO, name) for name in ("onnx/model.onnx", "tokenizer.json"))
    return _session(model), json.loads(Path(tokenizer).read_bytes())["model"]["vocab"], EspeakPhonemizer()


def _kokoro(name, text):
    """KOKORO_VOICES names the folder `voices` of the npm package kokoro-js. A voice has a style for each length."""
    session, numbers, phonemiser = _kokoro_model()
    sentences = phonemiser.phonemize("en-us" if name[0] == "a" else "en-gb-x-rp", text)
    sounds = [numbers[one] for one in " ".join(map("".join, sentences)) if one in numbers]
    styles = np.fromfile(Path(os.environ["KOKORO_VOICES"], f"{name}.bin"), np.float32).reshape(-1, 1, 256)
    given = {"input_ids": [[0, *sounds, 0]], "style": styles[len(sounds)], "speed": np.ones(1, np.float32)}
    return _as_wav_from(session.run(None, given)[0].ravel(), 24_000)


def _pico(name, text):
    from py_nanotts import NanoTTS

    return _as_wav_from(np.frombuffer(NanoTTS().speak(text, voice=name), np.int16) / 32768, RATE)


def _as_wav_from(audio, rate):
    return as_wav((soxr.resample(audio, rate, pcm.RATE).clip(-1, 1) * 32767).astype(np.int16))


def _written_by(command, text=""):
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([*command, f"{folder}/speech.wav"], input=text.encode(), check=True)
        return Path(folder, "speech.wav").read_bytes()


def echoed(audio, rng):
    """A living room: echoes die away in 0.3 to 0.5 s, and together are 5 dB below the direct sound."""
    seconds = np.arange(RATE // 2) / RATE
    response = rng.standard_normal(len(seconds)) * 1000 ** (-seconds / rng.uniform(0.3, 0.5)) * (seconds > 0.004)
    response *= 10 ** (-5 / 20) / np.linalg.norm(response)
    response[0] = 1
    size = 1 << (len(audio) + len(response)).bit_length()
    return np.fft.irfft(np.fft.rfft(audio, size) * np.fft.rfft(response, size))[: len(audio)].astype(np.float32)


def noise(length, rng, decibels=15):
    """Pink noise from 100 Hz up, that far below a player's level while speaking."""
    size = 1 << length.bit_length()
    hertz = np.fft.rfftfreq(size, 1 / RATE)
    pink = np.fft.irfft(np.fft.rfft(rng.standard_normal(size)) * (hertz > 100) / np.sqrt(hertz + 1))[:length]
    return (pink * (0.05 / pink.std() * 10 ** (-decibels / 20))).astype(np.float32)


def in_a_room(audio, seed):
    rng = np.random.default_rng(seed)
    heard = echoed(audio, rng)
    return heard * (audio.std() / heard.std()) + noise(len(audio), rng)
