"""Whether the adapter hears real people: python -m tests.benchmarks.sound.real_speech

It needs ffmpeg and the Debian packages that tests/listening/real_people.py names. The status is 1 if the adapter
makes the game's words any harder to hear.
"""

import difflib
import sys
import tempfile
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download

from companion.listening.audio.files import RATE
from companion.listening.messages import Expectation
from companion.listening.recogniser import Recogniser
from companion.listening.whisper import download
from companion.listening.whisper.to_onnx import convert
from companion.listening.whisper.words import words_of
from tests.listening import real_people, voices
from tests.listening.conftest import STORE


def hearings(recogniser, recordings, topic, room):
    for seed, (text, audio) in enumerate(recordings):
        audio = np.pad(audio, RATE // 3)
        yield words_of(text), recogniser.hear(voices.in_a_room(audio, seed) if room else audio, Expectation(topic))


def steps_right(recogniser, room):
    """To the word, by the best hearing in the game's words."""
    pairs = hearings(recogniser, real_people.steps(), "working", room)
    return [said == words_of((*heard.hearings, heard.free)[0].text) for said, heard in pairs]


def word_errors(recogniser, room):
    """In the free hearing, as a share of the words said."""
    errors = words = 0
    for said, heard in hearings(recogniser, real_people.sentences(), "commands", room):
        edits = difflib.SequenceMatcher(None, said, words_of(heard.free.text), autojunk=False).get_opcodes()
        errors += sum(max(b - a, d - c) for kind, a, b, c, d in edits if kind != "equal")
        words += len(said)
    return errors / words, words


def main():
    with tempfile.TemporaryDirectory() as folder:
        published = [Path(hf_hub_download(download.HUB_NAME, name)) for name in download.FILES]
        convert(published[0].parent, Path(folder), adapter=None)
        both = {"with": Recogniser(download.prepared_model(None, STORE, print)), "without": Recogniser(Path(folder))}
    worse = False
    for room in (False, True):
        right = {name: steps_right(recogniser, room) for name, recogniser in both.items()}
        worse |= sum(right["with"]) < sum(right["without"])
        for name, recogniser in both.items():
            share, words = word_errors(recogniser, room)
            steps = f"{sum(right[name])} of {len(right[name])} steps right"
            print(
                f"{'room' if room else 'clean'}, {name} the adapter: {steps}; {share:.1%} of {words} other words wrong"
            )
    return int(worse)


if __name__ == "__main__":
    sys.exit(main())
