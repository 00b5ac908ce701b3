"""What each stage of the recogniser is worth, by leaving it out: python -m tests.benchmarks.sound.stages

It needs Flite, and the folder `speech` in COMPANION_SHARED. The status is 1 if leaving a stage out changes no count.
"""

import math
import os
import sys
from contextlib import nullcontext
from pathlib import Path
from unittest.mock import patch

import numpy as np

from companion.listening import recogniser
from companion.listening.audio.files import RATE
from companion.listening.audio.utterances import utterances_in
from companion.listening.commands import topics
from companion.listening.messages import Expectation
from companion.listening.whisper import beam_search, download, network, weighing
from companion.listening.whisper.beam_search import BeamSearch
from companion.listening.whisper.speller import NoSpelling
from companion.listening.whisper.words import words_of
from tests.listening import measures, real_people
from tests.listening.conftest import STORE

WORKINGS = 12
NAMES = ("Ann", "Ben")
TOPICS = {"number": "numbers", "child": "numbers", "yesno": "read_back", "step": "working"}
WITHOUT = {
    "nothing": nullcontext,
    "the grammar": lambda: patch.object(BeamSearch, "_merged", lambda *_: []),
    "the speller": lambda: patch.object(network.Whisper, "spelling", lambda *_: NoSpelling()),
    "the speller's veto": lambda: patch.object(weighing, "_was_said", lambda _: True),
    "the floor for strange words": lambda: patch.object(weighing, "_STRANGE", -math.inf),
    "the soft edges": lambda: patch.object(network, "_STRAY", -math.inf),
    "the cost of rare words": lambda: patch.object(beam_search, "_SELDOM", {}),
    "lead-in words": lambda: patch.object(BeamSearch, "_after_an_aside", lambda *_: []),
    "the stop at a repeat": lambda: patch.object(BeamSearch, "_echo", lambda *_: None),
    "rescoring": lambda: patch.object(recogniser, "reheard", lambda *_: []),
}


def real_sounds(folder):
    """Every second clip as it is cut from dense talk, and then the utterances of a minute of talk alone."""
    room, clips = real_people.Room(folder, "test"), []
    for seed, row in enumerate(real_people.labels(folder, "test", *TOPICS)[::2]):
        loudest = max(utterances_in(room.scene(row["file"], "dense", seed)), key=lambda one: one.level)
        clips.append((loudest.audio, Expectation(TOPICS[row["kind"]], NAMES), words_of(row["said"])))
    talks = (room.talk(30 * RATE, "sparse", np.random.default_rng(seed), first=seed) for seed in range(2))
    return clips, [one.audio for talk in talks for one in utterances_in(talk)]


def remembered(encode):
    """No stage changes the encoder's answer."""
    answers = {}
    return lambda whisper, audio: answers.get(key := audio.tobytes()) or answers.setdefault(key, encode(whisper, audio))


def counts(listener, clips, talk):
    right = sum(
        [*(words_of(one.text) for one in listener.hear(audio, expected))][:1] == [said]
        for audio, expected, said in clips
    )
    asked = Expectation("numbers", NAMES)
    grammar = recogniser.Grammar(topics.pattern(asked))
    phrases = sum(
        any(one.confidence > -3.5 and "" in grammar.after(words_of(one.text)) for one in listener.hear(audio, asked))
        for audio in talk
    )
    missed = [*measures.misjudged_workings(listener, "held_out", ["flite:kal16"], True, WORKINGS)]
    return right, phrases, WORKINGS - len(missed)


def main():
    clips, talk = real_sounds(Path(os.environ["COMPANION_SHARED"], "speech"))
    listener, results = recogniser.Recogniser(download.prepared_model(None, STORE, print)), []
    with patch.object(network.Whisper, "encode", remembered(network.Whisper.encode)):
        for stage, left_out in WITHOUT.items():
            with left_out():
                results.append(counts(listener, clips, talk))
            right, phrases, workings = results[-1]
            print(
                f"without {stage}: {right} of {len(clips)} real clips word for word, {phrases} of {len(talk)} "
                f"utterances of talk like a phrase, {workings} of {WORKINGS} synthetic workings",
                flush=True,
            )
    return int(results[0] in results[1:])


if __name__ == "__main__":
    sys.exit(main())
