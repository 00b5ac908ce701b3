"""Sound as the companion keeps it: mono 16-bit samples at one rate."""

import io
import re
import wave
from typing import IO

import miniaudio
import numpy as np
from numpy.typing import NDArray

Sound = NDArray[np.int16]
RATE = 22_050
NOTHING: Sound = np.zeros(0, np.int16)
_BREATH = 0.2  # seconds of silence that end each line
_SILENCE = 150
_FULL_SCALE = 32767


def sound_from(file: bytes) -> Sound:
    """An engine's file, made to start at once and to end with one breath. ValueError if it holds no speech."""
    if file[8:12] == b"AIFC":  # macOS calls plain samples "twos", and miniaudio knows them only as "NONE"
        file = re.sub(rb"(?s)(COMM.{22})twos", rb"\1NONE", file, count=1)
    try:
        samples = np.frombuffer(miniaudio.decode(file, nchannels=1, sample_rate=RATE).samples, np.int16)
    except miniaudio.MiniaudioError as error:
        raise ValueError("not a sound file") from error
    heard = np.flatnonzero(np.abs(samples.astype(np.int32)) > _SILENCE)
    if not len(heard):
        raise ValueError("only silence")
    return np.pad(samples[heard[0] : heard[-1] + 1], (0, round(_BREATH * RATE)))


def at_volume(sound: Sound, volume: float) -> Sound:
    """Above 1 the peaks are rounded off, since they would otherwise clip."""
    scaled = sound * volume if volume <= 1 else np.tanh(sound * volume / _FULL_SCALE) * _FULL_SCALE
    return np.asarray(scaled, np.int16)


def as_wav(sound: Sound) -> bytes:
    file = io.BytesIO()
    with wav_writer(file) as wav:
        wav.writeframes(sound.tobytes())
    return file.getvalue()


def wav_writer(file: IO[bytes]) -> wave.Wave_write:
    wav = wave.Wave_write(file)
    wav.setparams((1, 2, RATE, 0, "NONE", ""))
    return wav


def estimated_seconds(text: str, rate: int) -> float:
    """About as long as eSpeak takes over the line, for when nothing is sounded."""
    letters = sum(map(str.isalpha, text))
    numbers = sum(4 + 7 * (len(number) - 1) + 3 * (len(number) > 2) for number in re.findall(r"\d+", text))
    pauses = len(re.findall(r"[,:;]\s", text)) + 1.7 * len(re.findall(r"[.?!]\s", text))
    return round((0.07 * (letters + numbers) + 0.28 * pauses) * 165 / rate + _BREATH + 0.1, 2)
