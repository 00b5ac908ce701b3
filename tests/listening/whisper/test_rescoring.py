"""The second listening, on a synthetic voice. The search is made to have offered only one hearing."""

import msgspec
import numpy as np
import pytest

from companion.game.round import Round
from companion.game.rules import CARDS
from companion.listening.dictation.dictation import Dictation
from companion.listening.messages import Expectation
from tests.listening.spoken_table import heard

ROUND = Round(CARDS, 967, ("A", "J", "6", "8", "Q", "10", "10"))


@pytest.fixture(scope="module")
def sound_of(speech_model, voices):
    from companion.listening.whisper.network import Whisper
    from companion.listening.whisper.scoring import Sound

    whisper = Whisper(speech_model)
    return lambda words: Sound(whisper, np.pad(np.trim_zeros(voices.spoken(words, "flite:kal16")), 4000), "")


def after_sixty():
    dictation = Dictation(ROUND, 967)
    dictation.take(heard("Six times ten is sixty."))
    return dictation


def taken(sound, first_hearing):
    from companion.listening.whisper.rescoring import reheard

    dictation, only = after_sixty(), sound.hearing(first_hearing)
    found = sorted([only, *reheard(heard(first_hearing), sound, dictation)], key=lambda one: -one.fit)
    dictation.take(heard(*((one.text, found[0].fit - one.fit) for one in found)))
    return dictation


@pytest.mark.parametrize(
    ("said", "misheard", "value"),
    [
        ("Plus eight is sixty eight.", "Plus eighty is sixty eight.", 68),
        ("Take away ten is fifty.", "Take away ten is fifteen.", 50),
        ("Plus the ace is seventy one.", "Plus this is seventy one.", 71),
        ("Plus ten is seventy.", "Less ten is seventy.", 70),
        ("Sixty times the queen is four eighty.", "Six to times the queen is four eighteen.", 480),
    ],
)
def test_a_step_that_the_search_missed_is_found(sound_of, said, misheard, value):
    assert taken(sound_of(said), misheard).value == value


@pytest.mark.parametrize(
    "slip",
    [
        "Plus eight is sixty nine.",
        "Take away ten is fifteen.",
        "Plus nine is sixty eight.",
        "Minus ten is seventy.",
        "Times the queen is four ninety.",
    ],
)
def test_a_slip_that_was_really_said_stays_a_slip(sound_of, slip):
    draft = taken(sound_of(slip), slip).draft
    assert (draft.standing, draft.verdict.failing_step) == ("failing", 2)


def test_given_words_score_as_they_do_in_the_search(speech_model, voices):
    from companion.listening.recogniser import Recogniser
    from companion.listening.whisper.network import Whisper
    from companion.listening.whisper.scoring import Sound

    audio = voices.spoken("Six times the jack is thirty.", "flite:kal16")[12_000:-12_000]
    sound = Sound(Whisper(speech_model), audio, "")
    searched, _ = Recogniser(speech_model).search_for(Expectation("working")).hearings(sound)
    assert sound.hearing(searched.text)[1:] == pytest.approx(searched[1:], abs=0.3)


def test_a_working_so_far_reaches_the_listening_process_whole():
    sent = msgspec.json.encode(Expectation("working", progress=(dictation := after_sixty()).progress))
    resumed = Dictation.resumed(msgspec.json.decode(sent, type=Expectation).progress)
    assert (resumed.round, resumed.aim, resumed.draft) == (ROUND, 967, dictation.draft)
