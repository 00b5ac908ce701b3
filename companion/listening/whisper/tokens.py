"""Whisper's pieces of words. The `tokenizers` package would do, but its interface changes from version to version."""

import re
from collections.abc import Iterable
from itertools import pairwise

_WORD = re.compile(r"'(?:s|t|re|ve|m|ll|d)| ?[^\W\d]+| ?\d+| ?[^\s\w]+|\s+")
# A token shows each byte as a letter: itself if it can be printed, and otherwise one from 256 up.
_PRINTABLE = [*range(33, 127), *range(161, 173), *range(174, 256)]
_LETTERS = {byte: chr(byte) for byte in _PRINTABLE}
_LETTERS |= {byte: chr(256 + n) for n, byte in enumerate(byte for byte in range(256) if byte not in _PRINTABLE)}
_BYTES = {letter: byte for byte, letter in _LETTERS.items()}


class Tokens:
    def __init__(self, tokens: list[str]) -> None:
        self._tokens = tokens
        self._numbers = {token: number for number, token in enumerate(self._tokens)}

    def marks(self, *names: str) -> list[int]:
        return [self._numbers[f"<|{name}|>"] for name in names]

    def of(self, text: str) -> list[int]:
        return [self._numbers[piece] for word in _WORD.findall(text) for piece in self._pieces(word)]

    def start(self, prompt: str) -> list[int]:
        """What the decoder is given before it writes."""
        before = [*self.marks("startofprev"), *self.of(f" {prompt}")[-200:]] if prompt else []
        return [*before, *self.marks("startoftranscript", "en", "transcribe", "notimestamps")]

    def text(self, numbers: Iterable[int]) -> str:
        letters = "".join(token for number in numbers if not (token := self._tokens[number]).startswith("<|"))
        return bytes(_BYTES[letter] for letter in letters).decode(errors="ignore").strip()

    def _pieces(self, word: str) -> list[str]:
        """Neighbours join while they can, the commonest pair first, which is the one with the lowest number."""
        pieces = [_LETTERS[byte] for byte in word.encode(errors="ignore")]
        while pairs := [
            (self._numbers[a + b], at) for at, (a, b) in enumerate(pairwise(pieces)) if a + b in self._numbers
        ]:
            at = min(pairs)[1]
            pieces[at : at + 2] = [pieces[at] + pieces[at + 1]]
        return pieces
