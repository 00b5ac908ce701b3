"""What each stage of the recogniser is worth, by leaving it out: python -m tests.benchmarks.sound.stages [STAGE...]

It needs the held-out voices, and the folder `speech` in COMPANION_SHARED. It fetches Whisper tiny, as a model that a
user might name. The status is 1 if no count is the worse for leaving some stage out.
"""

import itertools
import math
import os
import sys
from contextlib import nullcontext
from pathlib import Path
from unittest.mock import patch

import numpy as np
from huggingface_hub import snapshot_download

from companion.listening import recogniser
from companion.listening.audio.files import RATE
from companion.listening.audio.utterances import utterances_in
from companion.listening.commands import topics
from companion.listening.messages import Expectation
from companion.listening.whisper import beam_search, download, network, weighing
from companion.listening.whisper.beam_search import BeamSearch
from companion.listening.whisper.speller import NoSpelling
from companion.listening.whisper.words import words_of
from tests.listening import measures, real_people, voices
from tests.listening.conftest import STORE

WORKINGS, NOISES = 24, 24
CAST = voices.HELD_OUT[1:]
NEW_NAMES = ("Priya and Tom", "Oscar and Zelda", "Hugh and Ingrid", "Mohammed and Lucy", "Fiona and Jorge")
NAMES = ("Ann", "Ben")
TOPICS = {"number": "numbers", "child": "numbers", "yesno": "read_back", "step": "working"}
WITHOUT = {
    "the grammar": lambda: patch.object(BeamSearch, "_merged", lambda *_: []),
    "the speller": lambda: patch.object(network.Whisper, "spelling", lambda *_: NoSpelling()),
    "the floor for strange words": lambda: patch.object(weighing, "_STRANGE", -math.inf),
    "the cost of rare words": lambda: patch.object(beam_search, "_SELDOM", {}),
    "lead-in words": lambda: patch.object(BeamSearch, "_after_an_aside", lambda *_: []),
    "rescoring": lambda: patch.object(recogniser, "reheard", lambda *_: []),
}


def real_clips(folder):
    """Each as it is cut from dense talk or from sparse, with what is expected and its words."""
    room = real_people.Room(folder, "test")
    for seed, row in enumerate(real_people.labels(folder, "test", *TOPICS)):
        scene = room.scene(row["file"], ("dense", "sparse")[seed % 2], seed)
        loudest = max(utterances_in(scene), key=lambda one: one.level)
        yield loudest.audio, Expectation(TOPICS[row["kind"]], NAMES), words_of(row["said"])


def new_names():
    for seed, (names, voice) in enumerate(itertools.product(NEW_NAMES, CAST)):
        text = f"Companion, the players are {names}."
        yield utterances_in(measures.sound_of(text, voice, seed % 2, seed))[0].audio, Expectation(), words_of(text)


def not_for_it(folder):
    """Three minutes of talk, and then knocks and rustles, as if they had passed the voice detector."""
    room, rng = real_people.Room(folder, "test"), np.random.default_rng(0)
    for first, mix in itertools.product(range(3), ("dense", "sparse")):
        yield from (one.audio for one in utterances_in(room.talk(30 * RATE, mix, rng, first=first)))
    for _ in range(NOISES):
        time = np.arange(rng.integers(RATE, 2 * RATE)) / RATE
        sound = np.sin(time * rng.uniform(600, 6000)) * rng.random() + voices.noise(len(time), rng, 0) * rng.uniform(
            1, 9
        )
        yield (0.1 * sound * np.exp(-((time - 0.3) % rng.uniform(0.2, 2)) * rng.uniform(3, 30))).astype(np.float32)


def remembered(encode):
    """No stage changes the encoder's answer."""
    answers = {}
    return lambda whisper, audio: (
        answers.get(key := (whisper, audio.tobytes())) or answers.setdefault(key, encode(whisper, audio))
    )


def word_for_word(listener, clips):
    heard = ((listener.hear(audio, expected)[:1], said) for audio, expected, said in clips)
    return sum([words_of(one.text) for one in best] == [said] for best, said in heard), len(clips)


def passed_over(listener, sounds):
    asked = Expectation("numbers", NAMES)
    grammar = recogniser.Grammar(topics.pattern(asked))
    heard = (listener.hear(audio, asked) for audio in sounds)
    likely = ([one.text for one in texts if one is texts[0] or one.confidence > -3.5] for texts in heard)
    return sum(all("" not in grammar.after(words_of(text)) for text in texts) for texts in likely), len(sounds)


def workings(listener):
    return WORKINGS - len([*measures.misjudged_workings(listener, "held_out", CAST, True, WORKINGS)]), WORKINGS


def main():
    folder = Path(os.environ["COMPANION_SHARED"], "speech")
    clips, names, others = [*real_clips(folder)], [*new_names()], [*not_for_it(folder)]
    named = snapshot_download("openai/whisper-tiny", allow_patterns=[*download.FILES])
    ours, tiny = (recogniser.Recogniser(download.prepared_model(own, STORE, print)) for own in (None, named))

    def counts(stage, left_out):
        with left_out():
            found = {
                "real clips": word_for_word(ours, clips),
                "new names": word_for_word(ours, names),
                "other sounds passed over": passed_over(ours, others),
                "workings": workings(ours),
                "real clips by Whisper tiny": word_for_word(tiny, clips[::4]),
            }
        print(f"without {stage}:", ", ".join(f"{n} of {of} {name}" for name, (n, of) in found.items()), flush=True)
        return np.array([n for n, _ in found.values()])

    with patch.object(network.Whisper, "encode", remembered(network.Whisper.encode)):
        whole = counts("nothing", nullcontext)
        needed = [(counts(stage, WITHOUT[stage]) < whole).any() for stage in sys.argv[1:] or WITHOUT]
    return int(not all(needed))


if __name__ == "__main__":
    sys.exit(main())
