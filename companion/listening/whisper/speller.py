"""A second opinion on the sound: a small network that reads letters off Whisper's frames, and has no habits of speech.

Whisper's decoder guesses what it cannot hear, and drops or repeats words. The speller must account for every frame.
It is trained with CTC (Graves and others, 2006), so the odds of a text are summed over all its possible timings.
"""

import functools
import itertools
import math
import unicodedata

import numpy as np
from numpy.typing import NDArray

LETTERS = "_abcdefghijklmnopqrstuvwxyz"  # the first is the blank between letters
_SUREST = -9.0  # it is small and has heard few voices, so no letter is ever ruled out
_NEVER = -9999.0  # for more letters than there are frames; JSON has no infinity

_Row = NDArray[np.float64]


@functools.lru_cache(5000)
def letters_of(text: str) -> str:
    return "".join(letter for letter in unicodedata.normalize("NFD", text.lower()) if letter in LETTERS[1:])


class Spelling:
    """Of one utterance. Odds are logs."""

    def __init__(self, odds: NDArray[np.float32]) -> None:
        self._odds = np.maximum(odds.T, _SUREST).astype(np.float64)
        self._sums = np.pad(self._odds.cumsum(axis=1), ((0, 0), (1, 0)))
        self._known = {"": (0.0, np.full(len(odds) + 1, -np.inf), self._sums[0])}
        self.likeliest = "".join(LETTERS[row] for row, _ in itertools.groupby(odds.argmax(axis=1)) if row)
        self.best = self.is_all(self.likeliest)

    def starts(self, letters: str, least: float = -math.inf) -> float:
        """The odds that the utterance starts with these letters. Below `least` it need only be some low number."""
        return self._after(letters, least)[0]

    def is_all(self, letters: str) -> float:
        _, on_letter, on_blank = self._after(letters)
        return max(float(np.logaddexp(on_letter[-1], on_blank[-1])), _NEVER)

    def _after(self, letters: str, least: float = -math.inf) -> tuple[float, _Row, _Row]:
        """With the odds, after each frame, of having said them and being on the last letter, or on a blank."""
        known = next(size for size in range(len(letters), -1, -1) if letters[:size] in self._known)
        for size in range(known, len(letters)):
            begun, on_letter, on_blank = self._known[letters[:size]]
            if begun < least:
                return begun, on_letter, on_blank
            row = LETTERS.index(letters[size])
            ready = on_blank if size and letters[size - 1] == letters[size] else np.logaddexp(on_letter, on_blank)
            on_letter = self._held(ready, row)
            begun = float(np.logaddexp.reduce(ready[:-1] + self._odds[row]))
            self._known[letters[: size + 1]] = begun, on_letter, self._held(on_letter, 0)
        return self._known[letters]

    def _held(self, entering: _Row, row: int) -> _Row:
        """The odds of being on this letter, which may be entered after any frame and then held."""
        held = np.full(len(entering), -np.inf)
        held[1:] = np.logaddexp.accumulate((entering - self._sums[row])[:-1]) + self._sums[row, 1:]
        return held


class NoSpelling(Spelling):
    """No opinion, for a model that the speller was not trained on."""

    def __init__(self) -> None:
        self.likeliest, self.best = "", 0.0

    def starts(self, letters: str, least: float = -math.inf) -> float:
        return 0.0

    def is_all(self, letters: str) -> float:
        return 0.0
