"""Says how likely each 32 ms of sound is to be speech, by Silero VAD, and how loud it is."""

import functools
from typing import NamedTuple

import numpy as np

from companion import assets
from companion.inference import session
from companion.listening.audio.files import RATE, Audio

CHUNK = 512
_CONTEXT = 64  # samples before a chunk, which the model also takes
_BAND = slice(200 * CHUNK // RATE, 5000 * CHUNK // RATE)  # leaves out hum, knocks on the table and hiss
_SMOOTHED = 3  # chunks

_model = functools.cache(lambda: session(assets.model("voice_detector.onnx"), threads=1))


class Chunk(NamedTuple):
    audio: Audio
    speech: float
    level: float  # in dB


class VoiceDetector:
    def __init__(self) -> None:
        self._rest: Audio = np.zeros(_CONTEXT, np.float32)
        self._memory = [np.zeros((1, 1, 128), np.float32)] * 2
        self._powers = np.zeros(_SMOOTHED - 1)

    def chunks(self, audio: Audio) -> list[Chunk]:
        """What does not fill a chunk is kept for the next call."""
        audio = np.concatenate([self._rest, audio])
        count = (len(audio) - _CONTEXT) // CHUNK
        self._rest = audio[count * CHUNK :]
        if not count:
            return []
        rows = np.stack([audio[at : at + _CONTEXT + CHUNK] for at in range(0, count * CHUNK, CHUNK)])
        speech, *self._memory = _model().run(None, {"input": rows, "h": self._memory[0], "c": self._memory[1]})
        chunks = rows[:, _CONTEXT:]
        powers = np.append(self._powers, np.square(np.abs(np.fft.rfft(chunks)[:, _BAND]) / CHUNK).sum(axis=1))
        self._powers = powers[count:]
        levels = 10 * np.log10(np.convolve(powers, [2 / _SMOOTHED] * _SMOOTHED, "valid") + 1e-12)
        return [*map(Chunk, chunks, speech.tolist(), levels.tolist())]
