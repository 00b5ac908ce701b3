"""A number that is said with pauses, through a recogniser that is only a table of texts."""

import numpy as np
import pytest

pytest.importorskip("soxr")

from companion.listening.audio.utterances import Utterance
from companion.listening.messages import Expectation, Transcript
from companion.listening.transcriber import Transcriber

WORDS = ["one", "five", "four", "tea", "Ann"]


class Words:
    """Each sample of the sound stands for one word."""

    def __init__(self):
        self.calls = 0

    def hear(self, audio, expected):
        self.calls += 1
        return [Transcript(" ".join(WORDS[int(sample)] for sample in audio))]


def utterance(words, start, level=0, over=True):
    return Utterance(start, start + 0.5, np.array([WORDS.index(word) for word in words.split()]), over, level)


@pytest.mark.parametrize(
    ("spoken", "topic", "last"),
    [
        ([("one", 0), ("five", 1.5), ("four", 3)], "numbers", "one five four"),
        ([("Ann one five", 0), ("tea", 1, -15), ("four", 2)], "numbers", "Ann one five four"),
        ([("one five", 0), ("four", 4)], "numbers", "four"),
        ([("one five four", 0), ("four", 1.5)], "numbers", "four"),
        ([("one", 0), ("Ann one five four", 1.5)], "numbers", "Ann one five four"),
        ([("one five", 0), ("four", 1.5)], "working", "four"),
    ],
)
def test_digits_that_come_apart_are_heard_together(spoken, topic, last):
    transcriber = Transcriber(Words())
    assert [transcriber.hear(utterance(*one), Expectation(topic)).text for one in spoken][-1] == last


def test_what_was_heard_at_a_breath_is_not_worked_on_again():
    transcriber = Transcriber(words := Words())
    texts = [transcriber.hear(utterance("one", 0, over=over), Expectation("numbers")).text for over in (False, True)]
    assert (texts, words.calls) == (["one", "one"], 1)
