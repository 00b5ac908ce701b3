"""Scores a request for each meaning, by how like that meaning's examples it is.

It is kernel ridge regression. Likeness is partly of the sentences' vectors and partly of their words, since the vectors
take little notice of small words. A score is near 1 for an example's own meaning, and near 0 for anything far from all.
"""

import contextlib
import functools
import hashlib
import math
import os
import tomllib
from collections import defaultdict
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

import numpy as np

from companion.game.errors import BadInputError
from companion.listening.commands import maths, phrases
from companion.listening.commands.patterns import Grammar, Words, spans
from companion.listening.requests.embedding import Embedder, Vectors
from companion.listening.requests.slots import NAME, Request, request_from
from companion.working.text.numbers import number_from

EXAMPLES = Path(__file__).with_name("examples.toml")
_SHARPNESS, _OF_WORDS, _RIDGE = 2.0, 0.2, 0.1
_NAME_LIKE = {True: 0.01, False: 0.07}  # how much nearer to the names than to other words, with a capital and without


class Matcher:
    def __init__(self, folder: Path, check: Callable[[], None] = lambda: None) -> None:
        """`check` is called often while the examples are fitted, and may raise an error to stop that."""
        try:
            self._embed = Embedder(folder)
        except Exception as fault:  # onnxruntime's own have no common parent
            raise BadInputError(
                f"The language model is damaged; delete {folder}, and I will fetch it again."
            ) from fault
        given = tomllib.loads(EXAMPLES.read_text(encoding="utf-8"))
        self.meanings = list(given["meanings"])
        lines = [(line, meaning) for meaning, text in given["meanings"].items() for line in text.splitlines()]
        examples = [_plain(request_from(line, ["Sam"], lambda *_: False)) for line, _ in lines]
        of_the_game = Grammar("|".join([maths.WORKING, phrases.WAKE, *phrases.REQUESTS.values()])).words
        self._common = {word.removesuffix("'s") for words in (*examples, of_the_game) for word in words} - {NAME}
        self._lengths = np.sqrt([len(_terms(words)) for words in examples], dtype=np.float32)
        self._holding: defaultdict[object, list[int]] = defaultdict(list)  # the examples that hold each term
        for row, words in enumerate(examples):
            for term in _terms(words):
                self._holding[term].append(row)
        names, others = (
            [self._embed([word]) for word in given[kind].lower().split()] for kind in ("names", "not_names")
        )
        self._toward_names = np.mean(names, axis=0) - np.mean(others, axis=0)
        self.is_name = functools.lru_cache(500)(self._is_name)
        self._fit(examples, [meaning for _, meaning in lines], folder, check)

    def scores(self, request: Request) -> dict[str, float]:
        """The best first."""
        words = _plain(request)
        scores = self._likeness(words, self._embed(words)) @ self._weights
        return {self.meanings[at]: float(scores[at]) for at in np.argsort(-scores)}

    def _fit(self, examples: list[Words], meanings: list[str], folder: Path, check: Callable[[], None]) -> None:
        """It takes seconds, so the result is kept until the examples change."""
        key = hashlib.sha256(repr((examples, meanings, _SHARPNESS, _OF_WORDS, _RIDGE)).encode()).hexdigest()[:12]
        file = folder / f"examples-{key}.npy"
        with contextlib.suppress(OSError, ValueError, EOFError):
            self._vectors, self._weights = np.hsplit(np.load(file), [-len(self.meanings)])
            return
        vectors = []
        for words in examples:
            check()
            vectors.append(self._embed(words))
        self._vectors = np.array(vectors)
        likeness = np.array([self._likeness(*example) for example in zip(examples, self._vectors, strict=True)])
        likeness[np.diag_indices_from(likeness)] += _RIDGE
        self._weights = np.linalg.solve(likeness, np.equal.outer(meanings, self.meanings).astype(np.float32))
        with contextlib.suppress(OSError):
            np.save(draft := folder / f"draft-{os.getpid()}.npy", np.hstack([self._vectors, self._weights]))
            for old in folder.glob("examples-*.npy"):
                old.unlink()
            draft.replace(file)

    def _is_name(self, word: str, capital: bool) -> bool:
        if word in self._common or len(word) < 2:
            return False
        return float(self._embed([word]) @ self._toward_names) > _NAME_LIKE[capital]

    def _likeness(self, words: Words, vector: Vectors) -> Vectors:
        """To each example."""
        shared, terms = np.zeros_like(self._lengths), _terms(words)
        for term in terms:
            shared[self._holding.get(term, [])] += 1
        by_vector = np.exp(_SHARPNESS * (self._vectors @ vector - 1))
        by_words = shared / (self._lengths * math.sqrt(len(terms)))
        return np.asarray((1 - _OF_WORDS) * by_vector + _OF_WORDS * by_words)


def _terms(words: Words) -> set[object]:
    """The start of each word, and each pair of neighbours."""
    return {*(word[:5] for word in words), *pairwise(("", *words, ""))}


def _plain(request: Request) -> Words:
    """Numbers of one size are alike, and so are the picture cards."""
    words = ["queen" if word in ("jack", "king") else word for word in request.words]
    for start, end in reversed(spans(maths.NUMBER, request.words)):
        number = number_from(" ".join(request.words[start:end])) or 0
        words[start:end] = [
            "500" if number > 99 else "thirty" if number > 13 else "six" if number > 2 else words[start]
        ]
    return tuple(words)
