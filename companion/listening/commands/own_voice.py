"""Knows the companion's own words when they come back, as they do from a phone or past the echo canceller."""

import difflib
import math
from collections import deque

from msgspec.structs import replace

from companion.listening.messages import Heard
from companion.listening.whisper.words import words_and_pauses, words_of, written

_LATE = 0.15  # seconds; a line already ends with a breath
_MOSTLY = 0.7
_TAIL, _TRIMMED = 3, 1.0  # how many words may have leaked, and the cost of leaving them out


class OwnVoice:
    def __init__(self) -> None:
        self._lines: deque[tuple[str, float, float]] = deque(maxlen=40)

    def started(self, text: str, now: float) -> None:
        self._lines.append((text, now, math.inf))

    def ended(self, now: float) -> None:
        if self._lines and self._lines[-1][2] == math.inf:
            self._lines[-1] = (*self._lines[-1][:2], now)

    def covers(self, heard: Heard) -> bool:
        """Whether the utterance lies within a line, and so may be a scrap of that line."""
        return any(start - _LATE < heard.start and heard.end < end + 2 * _LATE for _, start, end in self._lines)

    def without_tail(self, heard: Heard) -> Heard:
        """A prompt answer can be joined to a line's last words, so hearings are also offered without them."""
        ends = [words_of(text)[-1:] for text, start, end in self._lines if start < heard.start < end + _LATE]
        trimmed = [
            replace(one, text=written(words[size:]), confidence=one.confidence - _TRIMMED)
            for one in heard.transcripts
            for words in [words_and_pauses(one.text)]
            for size in range(1, min(_TAIL + 1, len(words) - 1))
            if words[size - 1 : size] in ends
        ]
        return replace(
            heard, transcripts=tuple(sorted((*heard.transcripts, *trimmed), key=lambda one: -one.confidence))
        )

    def said(self, heard: Heard) -> bool:
        """Whether the utterance began during a line, and is mostly that line's words.

        The wake word alone is let through: players say it over the very line that tells them to, and it does nothing.
        """
        lines = [line for line in self._lines if line[1] < heard.end and heard.start < line[2] + _LATE]
        if not lines or heard.start < lines[0][1] - _LATE or words_of(heard.text) == ("companion",):
            return False
        own, words = words_of(" ".join(line[0] for line in lines)), words_of(heard.text)
        runs = difflib.SequenceMatcher(None, words, own, autojunk=False).get_matching_blocks()
        return sum(run.size for run in runs) >= _MOSTLY * len(words)
