"""MiniLM, which turns a sentence into a vector that lies near those of sentences that mean the same."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from companion.inference import session

Vectors = NDArray[np.float32]
_MOST_TOKENS = 64


class Embedder:
    def __init__(self, folder: Path) -> None:
        pieces = (folder / "vocab.txt").read_text(encoding="utf-8").split("\n")
        self._tokens = {piece: token for token, piece in enumerate(pieces)}
        self._session = session(folder / "model_quantized.onnx", threads=1)

    def __call__(self, words: Sequence[str]) -> Vectors:
        """It has length 1. The words are in lower case."""
        parts = " ".join(words).replace("'", " ' ").split()
        pieces = ["[CLS]", *[piece for part in parts for piece in self._pieces(part)][:_MOST_TOKENS], "[SEP]"]
        ids = np.array([[self._tokens[piece] for piece in pieces]], np.int64)
        given = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        mean: Vectors = self._session.run(None, given)[0][0].mean(axis=0)
        return mean / np.linalg.norm(mean)

    def _pieces(self, word: str, mark: str = "") -> Iterator[str]:
        """WordPiece takes the longest known piece each time. A letter that it does not know is left out."""
        while word := word[:40]:
            size = next((size for size in range(len(word), 0, -1) if mark + word[:size] in self._tokens), 0)
            if size:
                yield mark + word[:size]
            word, mark = word[size or 1 :], "##"
