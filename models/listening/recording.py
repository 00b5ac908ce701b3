"""Has the synthetic voices say the phrases, once, into a folder."""

import os
import pickle
import random
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from models.listening.phrases import Phrase, Writer
from models.listening.speakers import VOICES, said

_REEL = 100  # phrases in a file


class Take(NamedTuple):
    phrase: Phrase
    sound: NDArray[np.float16]


def recorded(folder: Path) -> dict[str, list[Take]]:
    """By voice. A run that was stopped goes on from the files that it finished."""
    reels = {
        folder / f"{voice.replace(':', '-')}-{number}.pickle": voice
        for voice, phrases in VOICES.items()
        for number in range(phrases // _REEL)
    }
    folder.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(_record, [reel for reel in reels.items() if not reel[0].exists()]))
    takes: dict[str, list[Take]] = {voice: [] for voice in VOICES}
    for file, voice in reels.items():
        takes[voice] += pickle.loads(file.read_bytes())
    return takes


def _record(reel: tuple[Path, str]) -> None:
    file, voice = reel
    writer = Writer(rng := random.Random(file.name))
    phrases = [writer.phrase() for _ in range(_REEL)]
    takes = [Take(phrase, said(phrase.spoken or phrase.text, voice, rng).astype(np.float16)) for phrase in phrases]
    (draft := file.with_suffix(".part")).write_bytes(pickle.dumps(takes))
    draft.replace(file)
