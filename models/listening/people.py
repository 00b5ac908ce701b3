"""Recordings of real people, from the `train` split of a folder with a `labels.jsonl`."""

import random
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from companion.listening.audio.files import RATE, Audio, load_recording
from companion.listening.audio.utterances import utterances_in
from companion.listening.messages import Expectation
from companion.listening.transcriber import SpeechToText
from models.listening.labels import labels
from models.listening.phrases import Phrase
from models.listening.recording import Take
from models.listening.speakers import trimmed

_SHORTEST_TALK, _LONGEST_TALK = 0.6, 6  # seconds


def real_takes(folder: Path, meetings: list[Audio], recogniser: SpeechToText) -> dict[str, list[Take]]:
    """Spelling aloud is left out. The meetings have no transcripts, so the recogniser gives them theirs."""
    said = [
        Take(Phrase(f"{row['said'].capitalize()}."), trimmed(load_recording(row["file"])).astype(np.float16))
        for row in labels(folder, "train", "utterance")
        if min(map(len, row["said"].split())) > 1
    ]
    talk = [
        Take(Phrase(heard[0].text.strip()), trimmed(audio).astype(np.float16))
        for audio in _talk(meetings)
        if (heard := recogniser.hear(audio, Expectation()))
    ]
    return {"people:reading": said, "meetings:talking": talk}


def _talk(meetings: list[Audio]) -> Iterator[Audio]:
    """Whole utterances and scraps of them, since it is a scrap of talk that is most easily taken for a call."""
    rng = random.Random(0)
    for one in (one for meeting in meetings for one in utterances_in(meeting)):
        if _SHORTEST_TALK < one.end - one.start < _LONGEST_TALK:
            yield one.audio
        for _ in range(int(2 * (one.end - one.start))):
            start = rng.randrange(len(one.audio) - RATE // 2)
            yield one.audio[start : start + round(RATE * rng.uniform(0.5, 1.3))]


def meetings_in(folder: Path) -> list[Audio]:
    return [load_recording(row["file"]) for row in labels(folder, "train", "talk")]
