"""Whisper on a short window, asked one token at a time."""

import functools
import json
import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from companion import assets
from companion.inference import session
from companion.listening.audio.files import RATE, Audio, levelled
from companion.listening.whisper.speller import NoSpelling, Spelling
from companion.listening.whisper.tokens import Tokens

Odds = NDArray[np.float32]  # for each token, the log of the probability that it comes next
Place = tuple[int, ...]  # in the tree of tokens: the rows of the decoder's memory that lead there

_HOP, _FRAME, _SILENCE = 160, 400, 2560  # samples
_SHORTEST_WINDOW = 6  # seconds, for a model with no adapter; Whisper's own is 30


class Whisper:
    def __init__(self, folder: Path) -> None:
        about = json.loads((folder / "about.json").read_text(encoding="utf-8"))
        self.tokens, self.bands = Tokens(about["tokens"]), about["bands"]
        (self.end,) = self.tokens.marks("endoftext")
        self.never = [token for token in about["never"] if token < self.end]  # music notes, brackets and the like
        self.encoder, self.decoder = (session(folder / f"{half}.onnx") for half in ("encoder", "decoder"))
        self.adapted: bool = about["adapted"]

    @functools.cached_property
    def _speller(self) -> Any:
        return session(assets.model("speller.onnx")) if self.adapted else None

    def encode(self, audio: Audio) -> list[Odds]:
        """The frames, 50 a second, and then what the decoder needs of them."""
        stock = min(30, max(_SHORTEST_WINDOW, math.ceil(len(audio) / RATE) + 2)) * RATE
        window = window_for(audio) if self.adapted else stock
        return list(self.encoder.run(None, {"mel": log_mel(audio, window, self.bands)[None]}))

    def spelling(self, frames: Odds, audio: Audio) -> Spelling:
        if not self._speller:
            return NoSpelling()
        pairs = max(1, len(audio) * 25 // RATE)
        return Spelling(self._speller.run(None, {"frames": frames[None, : 2 * pairs]})[0][0])


class Clip:
    """One encoded utterance. Its tree of tokens starts at `root`, after the prompt, where the odds are `odds`."""

    def __init__(self, whisper: Whisper, heard: list[Odds], prompt: str) -> None:
        self._decoder = whisper.decoder
        self._heard = {f"heard{number}": array for number, array in enumerate(heard)}
        self._memory = [array[:, :0] if number % 2 else array[:, :, :0] for number, array in enumerate(heard)]
        start = whisper.tokens.start(prompt)
        self.root: Place = tuple(range(len(start)))
        (self.odds,) = self._decode(start, [self.root[: row + 1] for row in self.root], self.root[-1:])

    def grow(self, branches: Sequence[tuple[Place, int]]) -> list[tuple[Place, Odds]]:
        """Adds a token at each of these places."""
        rows = self._memory[1].shape[1]
        places = [(*place, rows + number) for number, (place, _) in enumerate(branches)]
        odds = self._decode([token for _, token in branches], places, range(len(places)))
        return list(zip(places, odds, strict=True))

    def score(self, tokens: list[int]) -> float:
        """The log of the probability that these are all that follows the prompt."""
        line = (*self.root, *range(rows := self._memory[1].shape[1], rows + len(tokens) - 1))
        places = [line[: size + 1] for size in range(len(self.root), len(line))]
        odds = self._decode(tokens[:-1], places, range(len(places)))
        return float(self.odds[tokens[0]] + odds[range(len(odds)), tokens[1:]].sum())

    def _decode(self, tokens: list[int], places: list[Place], asked: Sequence[int]) -> Odds:
        mask = np.full((len(places), places[-1][-1] + 1), -np.inf, np.float32)
        for row, place in zip(mask, places, strict=True):
            row[list(place)] = 0
        numbers = {"tokens": tokens, "places": [len(place) - 1 for place in places], "asked": asked}
        given = {name: np.array(value, np.int64) for name, value in numbers.items()}
        memory = {f"memory{number}": array for number, array in enumerate(self._memory)}
        odds, *self._memory = self._decoder.run(None, {"mask": mask, **given, **self._heard, **memory})
        return np.asarray(odds)


def window_for(audio: Audio) -> int:
    """The adapted model hears only the utterance and a moment of silence, in whole pairs of frames."""
    return min(30 * RATE, (len(audio) + _SILENCE) // (4 * _HOP) * 4 * _HOP)


def log_mel(audio: Audio, window: int, bands: int) -> Audio:
    """Whisper's input. The window is in samples."""
    audio = levelled(audio[:window])
    padded = np.pad(audio, (_FRAME // 2, window - len(audio) + _FRAME // 2))
    frames = np.lib.stride_tricks.sliding_window_view(padded, _FRAME)[::_HOP][:-1]
    power = np.abs(np.fft.rfft(frames * np.hanning(_FRAME + 1)[:-1].astype(np.float32))) ** 2
    levels = np.log10(np.maximum(_mel_filters(bands) @ power.T, 1e-10))
    return np.ascontiguousarray((np.maximum(levels, levels.max() - 8) + 4) / 4, np.float32)


@functools.cache
def _mel_filters(bands: int) -> Audio:
    """Triangles of equal area on Slaney's scale, which is linear up to 1 kHz (15 mels) and logarithmic above."""
    step = math.log(6.4) / 27
    mels = np.linspace(0, 15 + math.log(RATE / 2000) / step, bands + 2)
    hertz = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp(step * (mels - 15)))
    bins = np.fft.rfftfreq(_FRAME, 1 / RATE)
    corners = np.lib.stride_tricks.sliding_window_view(hertz, 3)
    return np.array([np.interp(bins, three, [0, 2 / (three[2] - three[0]), 0]) for three in corners], np.float32)
