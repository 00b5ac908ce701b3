"""Synthetic voices for training, each varied in pitch and pace. None of them is a held-out voice."""

import ctypes
import functools
import json
import random
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import espeakng_loader
import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from piper import PiperConfig, PiperVoice

from companion.listening.audio.files import Audio, load_recording, resampled

# How many phrases each voice says. The slow engines say fewer, and are then heard more often.
VOICES = {
    "flite:awb": 300,
    "flite:rms": 300,
    "flite:slt": 400,
    "flite:kal16": 400,
    "espeak:any": 600,
    "piper:en_US-john-medium": 200,
    "piper:en_US-ljspeech-medium": 200,
}
_ACCENTS = ("en", "en-us", "en-us", "en-gb-x-rp", "en-gb-scotland", "en-gb-x-gbclan", "en-029", "en-us-nyc")
_TIMBRES = ("", "", "", "", "+f1", "+f2", "+f3", "+f4", "+f5", "+m1", "+m2", "+m3", "+m4", "+m7", "+klatt", "+klatt2")


def said(text: str, voice: str, rng: random.Random) -> Audio:
    kind, name = voice.split(":")
    return trimmed({"flite": _flite, "espeak": _espeak, "piper": _piper}[kind](text, name, rng))


def trimmed(audio: Audio) -> Audio:
    """Without the quiet at its ends, and at one loudness."""
    powers = np.convolve(np.square(audio), np.ones(320), "same")
    loud = np.flatnonzero(powers > powers.max() / 1000)
    audio = audio[max(0, loud[0] - 480) : loud[-1] + 480]
    return np.asarray(audio * (0.05 / audio.std()), np.float32)


def _flite(text: str, name: str, rng: random.Random) -> Audio:
    settings = {"duration_stretch": rng.uniform(0.8, 1.15), "int_f0_target_mean": rng.choice([95, 110, 130, 170, 210])}
    options = [part for setting, value in settings.items() for part in ("--setf", f"{setting}={value}")]
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["flite", "-voice", name, *options, "-t", text, "-o", file := Path(folder, "a.wav")], check=True)
        return load_recording(file)


def _piper(text: str, name: str, _: random.Random) -> Audio:
    parts = [*_piper_voice(name).synthesize(text)]
    return resampled(np.concatenate([part.audio_int16_array for part in parts]), parts[0].sample_rate)


@functools.cache
def _piper_voice(name: str) -> Any:
    """On one thread, since each core has a process of its own."""
    file, options = f"en/{name.replace('-', '/')}/{name}.onnx", onnxruntime.SessionOptions()
    model, config = (hf_hub_download("rhasspy/piper-voices", file + end) for end in ("", ".json"))
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(model, options)
    return PiperVoice(session, PiperConfig.from_dict(json.loads(Path(config).read_bytes())))


@functools.cache
def _espeak_library() -> tuple[Any, int, list[bytes], object]:
    """The game's own speaker offers none of eSpeak's timbres. The callback is returned only to keep it alive."""
    library, pieces = ctypes.CDLL(espeakng_loader.get_library_path()), []
    rate = library.espeak_Initialize(2, 0, espeakng_loader.get_data_path().encode(), 0)

    def keep(samples: int | None, count: int, _: object) -> int:
        pieces.append(ctypes.string_at(samples, 2 * count) if samples else b"")
        return 0

    callback = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_int, ctypes.c_void_p)(keep)
    library.espeak_SetSynthCallback(callback)
    return library, rate, pieces, callback


def _espeak(text: str, _: str, rng: random.Random) -> Audio:
    library, rate, pieces = _espeak_library()[:3]
    pieces.clear()
    library.espeak_SetVoiceByName((rng.choice(_ACCENTS) + rng.choice(_TIMBRES)).encode())
    for setting, value in ((1, rng.randint(140, 200)), (3, rng.randint(30, 70))):  # words a minute, and pitch
        library.espeak_SetParameter(setting, value, 0)
    library.espeak_Synth(text.encode(), ctypes.c_size_t(len(text) + 1), 0, 0, 0, 0, None, None)
    return resampled(np.frombuffer(b"".join(pieces), np.int16), rate)
