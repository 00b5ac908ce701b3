"""Turns the scores of Whisper and the speller into one confidence for each text."""

from collections.abc import Collection, Sequence

import numpy as np

from companion.listening.messages import Transcript
from companion.listening.whisper.scoring import SPELLER, Scored
from companion.listening.whisper.speller import letters_of
from companion.listening.whisper.words import words_of

_STRANGE = -14.0  # the speller knows the game's words best, so however badly it spells others, they count as this
_UNCLEAR, _UNCLEAR_SECOND, _UNCLEAR_LETTER = -4.5, -4.0, -0.4  # the fit of words that no search has found
_FASTEST = 7  # words a second; Whisper can repeat itself


def ranked(free: Scored, expected: Sequence[Scored], known: Collection[str], seconds: float) -> list[Transcript]:
    """`expected` are in the `known` words, the best first. The confidences leave room for anything else."""
    rival = expected[0] if expected else free
    fair = max(min(_STRANGE, -len(letters_of(rival.text))), rival.spelled + _STRANGE)
    looping = len(words_of(free.text)) > _FASTEST * seconds
    other = free if looping else free._replace(fit=free.fit + SPELLER * max(0, fair - free.spelled))
    free = free if all(word in known for word in words_of(free.text)) else other
    best = {words_of(one.text): one for one in sorted((free, *expected), key=lambda one: one.fit)}
    unclear = _UNCLEAR + _UNCLEAR_SECOND * seconds + _UNCLEAR_LETTER * len(letters_of(rival.text))
    total = max(np.logaddexp.reduce([unclear, *(one.fit for one in best.values())]), other.fit)
    said = (one for words, one in best.items() if len(words) <= _FASTEST * seconds)
    return [Transcript(one.text, round(float(one.fit - total), 2)) for one in sorted(said, key=lambda one: -one.fit)]
