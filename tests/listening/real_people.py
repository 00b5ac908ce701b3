"""Recordings of real people in a measured room, with others talking. They are in `speech` in COMPANION_SHARED."""

import functools

import numpy as np

from companion.listening.audio.files import RATE, load_recording
from models.listening.labels import labels

TALKERS = {"clean": 0, "dense": 4, "sparse": 1}  # how many meetings are heard at once
MARGIN = 2  # seconds of talk before and after a clip
_BELOW = 15  # dB
_SPEECH = 0.05  # the level of a player's voice

_loaded = functools.cache(load_recording)


class Room:
    """Each seed gives the speaker and the talkers other places, and other parts of the meetings."""

    def __init__(self, folder, split):
        self._responses = [*map(_loaded, sorted(folder.glob("room/*.wav")))]
        self._meetings = [_loaded(row["file"]) for row in labels(folder, split, "talk")]

    def scene(self, file, mix, seed):
        """The clip starts after the margin. A clean one is heard as it was recorded."""
        rng, clip = np.random.default_rng(seed), np.pad(_loaded(file), MARGIN * RATE)
        if not TALKERS[mix]:
            return clip * (_SPEECH / _level(clip)) + rng.normal(0, 1e-4, len(clip)).astype(np.float32)
        place, *others = rng.permutation(len(self._responses))
        voice = _convolved(clip, self._responses[place])
        return voice * (_SPEECH / _level(voice)) + self.talk(len(clip), mix, rng, others) * 10 ** (-_BELOW / 20)

    def talk(self, samples, mix, rng, places=None, first=None):
        """At the level of a player's voice. Clean talk is one meeting, as it was recorded."""
        places = rng.permutation(len(self._responses)) if places is None else places
        order, talk = rng.permutation(len(self._meetings)), 0
        order = order if first is None else np.roll(np.arange(len(order)), -first)
        if not TALKERS[mix]:
            return np.resize(self._meetings[order[0]], samples)
        for number, place in zip(np.resize(order, TALKERS[mix]), places, strict=False):
            meeting = np.roll(self._meetings[number], rng.integers(len(self._meetings[number])))
            talk += _convolved(np.resize(meeting, samples), self._responses[place])
        return talk * (_SPEECH / talk.std())


def _level(audio):
    """While speaking, which is within 25 dB of the loudest 32 ms."""
    powers = np.square(audio[: len(audio) // 512 * 512]).reshape(-1, 512).mean(axis=1)
    return np.sqrt(powers[powers > powers.max() / 316].mean())


def _convolved(audio, response):
    size = 1 << (len(audio) + len(response)).bit_length()
    return np.fft.irfft(np.fft.rfft(audio, size) * np.fft.rfft(response, size))[: len(audio)].astype(np.float32)
