import math

import pytest

pytest.importorskip("soxr")

from companion.listening.whisper.scoring import Scored
from companion.listening.whisper.weighing import ranked

KNOWN = {"got", "it", "seven"}


def test_the_same_words_are_listed_once_and_the_confidences_leave_room():
    found = ranked(Scored("Got it!", -1, -1), [Scored("Got it.", -1.1, -1), Scored("Seven.", -4, -5)], KNOWN, 1)
    assert [one.text for one in found] == ["Got it!", "Seven."]
    assert 0.98 < sum(math.exp(one.confidence) for one in found) < 1.01


@pytest.mark.parametrize("made_up", [Scored("Got it.", -16, -15), Scored("Got it.", -50, -90)])
def test_words_that_fit_badly_are_unlikely_even_with_no_rival(made_up):
    (only,) = ranked(made_up, [], KNOWN, 1)
    assert only.confidence < -5


def test_words_that_were_repeated_are_dropped():
    assert ranked(Scored("217 217 217 217", -1, -1), [], KNOWN, 1) == []


def test_strange_words_are_not_outvoted_by_the_speller():
    found = ranked(Scored("Gothic.", -19, -28), [Scored("Got it.", -13, -14)], KNOWN, 1)
    assert found[0].text == "Gothic."
