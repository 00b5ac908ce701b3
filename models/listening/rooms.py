"""Renders what lies between a mouth and the model: a room, its noises and a cheap microphone."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from companion.listening.audio.files import RATE, Audio

_SPEECH = 0.05  # the level of a player's voice
Dice = np.random.Generator
_Wave = NDArray[np.floating[Any]]


def in_a_room(audio: Audio, other_talk: Callable[[], _Wave], dice: Dice) -> Audio:
    size = (len(audio) // 8192 + 2) * 8192
    hertz = np.fft.rfftfreq(size, 1 / RATE)
    speech = np.fft.rfft(audio, size) * _colour(hertz, 3.5, dice)
    if dice.random() < 0.3:  # a deep voice, or a head turned away
        speech *= 10 ** (
            np.interp(hertz, [dice.uniform(200, 500), dice.uniform(700, 2500)], [0, dice.uniform(-14, -4)]) / 20
        )
    speech *= np.fft.rfft(_echoes(dice), size) if dice.random() < 0.8 else 1
    speech *= audio.std() / max(np.fft.irfft(speech)[: len(audio)].std(), 1e-9)
    hiss = np.fft.rfft(dice.standard_normal(size)) * (hertz > 60) / (hertz + 50) ** dice.uniform(0.1, 0.9)
    noise = np.fft.irfft(hiss * _colour(hertz, 2, dice))
    noise /= noise.std()
    if dice.random() < 0.35:
        dry = np.fft.rfft(sum(np.resize(other_talk(), size) for _ in range(dice.choice([1, 1, 2, 4]))))
        talk = np.fft.irfft(dry * np.fft.rfft(_echoes(dice), size))
        noise = dice.uniform(0, 0.3) * noise + 0.6 * talk / max(talk.std(), 1e-9)
    below = dice.uniform(9, 20) if dice.random() < 0.78 else dice.uniform(20, 60)
    noise *= _SPEECH * 10 ** (-below / 20)
    for _ in range(dice.integers(1, 4) * (dice.random() < 0.15)):
        knock, at = _knock(dice), dice.integers(len(audio))
        noise[at : at + len(knock)] += knock
    microphone = _colour(hertz, 2, dice) * (hertz < (dice.uniform(3400, 7500) if dice.random() < 0.12 else RATE))
    return np.fft.irfft((speech + np.fft.rfft(noise)) * microphone)[: len(audio)].astype(np.float32)


def _colour(hertz: _Wave, decibels: float, dice: Dice) -> _Wave:
    """Random bumps, on a random slope."""
    gains = dice.normal(0, decibels, 9) + np.linspace(-1, 1, 9) * dice.normal(0, decibels)
    return np.asarray(10 ** (np.interp(np.sqrt(hertz), np.linspace(0, 90, 9), gains) / 20))


def _echoes(dice: Dice) -> _Wave:
    """A few from the table and the walls, and then a tail."""
    seconds = np.arange(RATE // 2) / RATE
    response = dice.standard_normal(len(seconds)) * (seconds > 0.003)
    response[dice.integers(10, 500, 6)] *= dice.uniform(1, 12)
    response *= 1000 ** (-seconds / dice.uniform(0.2, 0.7))
    response *= 10 ** (dice.uniform(-10, 0) / 20) / np.linalg.norm(response)
    response[0] = 1
    return response


def _knock(dice: Dice) -> _Wave:
    """A card put down, or a cup."""
    seconds = np.arange(RATE // 5) / RATE
    ring = np.sin(2 * np.pi * dice.uniform(200, 4000) * seconds) * dice.uniform(0, 2)
    fading = np.exp(-seconds / dice.uniform(0.004, 0.05))
    return np.asarray((dice.standard_normal(len(seconds)) + ring) * fading * _SPEECH * dice.uniform(0.3, 2))
