"""The sounds that are not speech: a tick, a buzzer and a short tune for a win."""

from collections.abc import Sequence

import numpy as np

from companion.speaking.pcm import RATE, Sound

_PEAK = 9000  # about as loud as the speech
_ATTACK = 0.005  # seconds; a sudden start or stop clicks


def _note(hertz: float, seconds: float, harmonics: Sequence[float], decay: float) -> Sound:
    """`harmonics` are the strengths of the pitch and its multiples. It fades by e to the `decay` over its length."""
    t = np.arange(round(seconds * RATE)) / RATE
    wave = np.asarray(harmonics) @ np.sin(2 * np.pi * hertz * np.outer(np.arange(1, len(harmonics) + 1), t))
    envelope = np.exp(-decay * t / seconds) * np.minimum(np.minimum(t, seconds - t) / _ATTACK, 1)
    return np.asarray(_PEAK * envelope * wave / np.abs(wave).max(), np.int16)


_GAP = np.zeros(RATE // 8, np.int16)  # before the line that follows
_BELL = (1, 0.4, 0.15)

TICK = _note(1200, 0.06, (1, 0.3), decay=5)
BUZZER = np.concatenate([_note(185, 0.5, [1 / n for n in range(1, 13)], decay=0.3), _GAP])
WIN = np.concatenate([*(_note(hertz, 0.09, _BELL, 1) for hertz in (523, 659, 784)), _note(1047, 0.3, _BELL, 4), _GAP])
