"""Takes the companion's own voice out of what the microphone hears, and leaves a player who speaks over it.

It finds how late the loudspeaker's sound arrives, learns for each frequency what the room does to it, subtracts that,
and turns down what is left wherever it is no louder than the subtraction usually leaves.
"""

from collections import deque
from typing import Any

import numpy as np
from numpy.typing import NDArray

from companion.listening.audio.files import RATE, Audio

Spectra = NDArray[np.complex64]

BLOCK = 512
_FRAME, _HOP, _TAPS = 1024, 256, 14
_BINS = _FRAME // 2 + 1
LATENCY = (_FRAME - _HOP) / RATE
_WINDOW = np.hanning(_FRAME + 1)[:-1].astype(np.float32)
_KEPT, _LATEST = 2 * RATE, int(0.7 * RATE)  # samples: the history, and the longest delay
_TAPER = np.minimum(1, 10 * np.hanning(_KEPT)).astype(np.float32)  # sharp ends would look like an echo of each other
_MEMORY = 0.96  # of the room, from one lesson to the next
_LESSON = 8  # frames
_CAUTION = 4.0
_TURN = (-1j * np.pi * np.linspace(0, 1, _BINS)).astype(np.complex64)  # what one sample's delay does to each phase
_FOLLOW, _MOST_DRIFT = 0.2, _HOP * 300e-6


class EchoCanceller:
    def __init__(self) -> None:
        self._heard, self._played = np.zeros(_KEPT, np.float32), np.zeros(_KEPT + _LATEST, np.float32)
        self._delay = self._drift = 0.0  # in samples, and samples a frame
        self._suspected = self._blocks = 0
        self._room = _Room()
        self._past = np.zeros((_BINS, _TAPS), np.complex64)
        self._ringing = np.zeros(_BINS, np.float32)
        self._leaks = deque([1.0], maxlen=150)
        self._overlap = np.zeros(_FRAME, np.float32)

    def clean(self, heard: Audio, played: Audio) -> Audio:
        """One block of each goes in. What comes out is `LATENCY` behind."""
        self._heard, self._played = np.append(self._heard[BLOCK:], heard), np.append(self._played[BLOCK:], played)
        self._blocks += 1
        sounding = bool(self._played[-_LATEST - RATE // 2 :].any())
        if sounding and self._blocks % 8 == 0:
            self._find_delay()
        return np.concatenate([self._hop(back, sounding) for back in range(BLOCK - _HOP, -1, -_HOP)])

    def _hop(self, back: int, sounding: bool) -> Audio:
        self._delay = min(max(0.0, self._delay + self._drift), _LATEST)
        frame = _frame(self._heard, back)
        if sounding:
            frame = np.fft.irfft(self._without_echo(np.fft.rfft(frame).astype(np.complex64), back)).astype(np.float32)
        self._overlap = np.append(self._overlap[_HOP:], np.zeros(_HOP, np.float32)) + frame * _WINDOW / 1.5
        return self._overlap[:_HOP].astype(np.float32)

    def _without_echo(self, heard: Spectra, back: int) -> Spectra:
        whole, fraction = divmod(max(0.0, self._delay - _HOP), 1)
        played = np.fft.rfft(_frame(self._played, back + int(whole))) * np.exp(_TURN * fraction)
        self._past = np.concatenate([played[:, None], self._past[:, :-1]], axis=1)
        echo = self._room.echo_of(self._past)
        rest = heard - echo
        self._room.learn(self._past, heard, rest)
        power, echo_power = np.abs(rest) ** 2 + 1e-12, np.abs(echo) ** 2
        self._ringing = np.maximum(0.75 * self._ringing, np.convolve(echo_power, [0.2] * 5, "same"))
        if echo_power.sum() > 0.5 * self._ringing.sum() > 1e-3:
            self._follow_drift(echo, rest)
            self._leaks.append(min(1.0, power.sum() / echo_power.sum()))
        left = _CAUTION * float(np.quantile(self._leaks, 0.3)) * self._ringing
        return np.asarray(rest * (1 - left / power).clip(0.03), np.complex64)

    def _follow_drift(self, echo: Spectra, rest: Spectra) -> None:
        """Two sound cards never keep quite the same time. What is left shows which way the echo has slid."""
        slope, trust = _TURN * echo, 1 / (np.abs(rest) ** 2 + 0.1 * np.abs(echo) ** 2 + 1e-4)
        slide = float((trust * (slope.conj() * rest).real).sum() / (1 + (trust * np.abs(slope) ** 2).sum()))
        if self._delay:
            self._delay += _FOLLOW * slide
            self._drift = min(max(-_MOST_DRIFT, self._drift + _FOLLOW**2 / 20 * slide), _MOST_DRIFT)

    def _find_delay(self) -> None:
        """A stream can stall, so it is always looked for. A jump is believed when it is seen twice."""
        size = 1 << 16
        cross = np.fft.rfft(self._played, size) * np.fft.rfft(self._heard * _TAPER, size).conj()
        likeness = np.abs(np.fft.irfft(cross / (np.abs(cross) ** 0.8 + 1e-9))[_LATEST::-1])
        delay = int(likeness.argmax())
        if likeness[delay] < 10 * likeness.mean():
            return
        present = round(self._delay)
        outweighs = likeness[delay] > 1.5 * likeness[max(0, present - 4) : present + 5].max()
        if outweighs and (abs(delay - self._suspected) <= 2 or not self._delay):
            if not self._delay:
                self._room = _Room()
            self._delay = delay
        self._suspected = delay


class _Room:
    """Least squares at each frequency. Moments that it explains badly count for little, since a player is speaking."""

    def __init__(self) -> None:
        self._filter = np.zeros((_BINS, _TAPS), np.complex64)
        self._sums = np.zeros((_BINS, _TAPS, _TAPS + 1), np.complex64)
        self._rows: list[Any] = []

    def echo_of(self, played: Spectra) -> Spectra:
        return np.asarray((self._filter * played).sum(axis=1))

    def learn(self, played: Spectra, heard: Spectra, rest: Spectra) -> None:
        if np.abs(played[:, :4]).max() < 0.05:
            return
        error = np.abs(rest) ** 2
        weight = (error + 0.3 * error.mean() + 1e-4 * np.mean(np.abs(heard) ** 2) + 1e-9) ** -0.3
        self._rows.append(np.column_stack([played, heard]) * weight[:, None])
        if len(self._rows) == _LESSON:
            rows, self._rows = np.stack(self._rows, axis=1), []
            self._sums = _MEMORY * self._sums + rows[:, :, :-1].conj().swapaxes(1, 2) @ rows
            square = self._sums[:, :, :-1]
            level = np.einsum("bii->b", square).real / _TAPS
            ridge = (1e-3 * level + 1e-6 * level.mean() + 1e-12)[:, None, None] * np.eye(_TAPS, dtype=np.float32)
            self._filter = np.linalg.solve(square + ridge, self._sums[:, :, -1:])[:, :, 0]


def _frame(stream: Audio, back: int) -> Audio:
    return stream[len(stream) - back - _FRAME : len(stream) - back] * _WINDOW
