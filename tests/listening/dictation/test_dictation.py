import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.game.round import Round
from companion.game.rules import CARDS
from companion.listening.commands import maths
from companion.listening.commands.own_voice import OwnVoice
from companion.listening.commands.patterns import Grammar, example, match
from companion.listening.dictation.dictation import Dictation
from companion.listening.whisper.words import spelled_out, words_of
from companion.working.text.numbers import number_from
from models.listening import scripts
from tests.listening.spoken_table import heard

ROUND = Round(CARDS, 967, ("J", "J", "6", "8", "Q", "10", "10"))


def taken(*utterances, round=ROUND, aim=967):
    dictation = Dictation(round, aim)
    for hearings in utterances:
        dictation.take(heard(hearings) if isinstance(hearings, str) else heard(*hearings), restating=False)
    return dictation


@pytest.mark.parametrize(
    ("words", "value"),
    [
        ("Six factorial is seven twenty.|Times that by the queen.|Take away five.|No, sorry, plus five.", 5765),
        ("Six factorial.|is seven|twenty.|Plus, five!", 725),
        ("Six times|um, the queen.", 48),
        ("The six.|Times ten.", 60),
        ("Six times five.|Sorry, plus five.", 11),
        ("Six times five, no, the queen.", 48),
        ("Six times five is 31, I mean 30.", 30),
        ("Six times five is thirty. Plus ten is forty.|No wait, minus ten is twenty.", 20),
        ("Six two the jack.", 7776),
        ("Six times five is thirty.|Ten times ten.|Scratch that.|Plus ten.", 40),
        ("Six times five is thirty.|Let me start again.|Six times ten.", 60),
        ("Six times five is thirty, ten times ten is a hundred, add them together.", 130),
        ("Got it! 6 x 8 = 48.|That's it.", 48),
        ("Six eights are forty-eight.", 48),
        ("Six plus eight squared.|196.", 196),
        ("Six factorial is 720!", 720),
        ("Six times ten. Take five away. Okay, fifty five added to eight gives sixty three.", 63),
        ("Six times ten.|Take away, five.", 55),
        ("Six times ten.|Take away. Five.", 55),
        ("Six factorial is 7.20", 720),
        ("Ten times ten. Take away six. Add five is 98. Sorry, ninety four plus five is 99.", 99),
    ],
)
def test_working_as_people_say_it(words, value):
    assert taken(*words.split("|")).value == value


def test_a_spoken_total_with_an_open_ace_has_both_its_values():
    round = Round(CARDS, 260, ("5", "A", "10", "2", "3", "4", "9"))
    assert taken("Five squared is twenty five.", "Plus the ace.", round=round, aim=260).values == (26, 36)


def test_the_cards_settle_a_close_call():
    assert taken(("Nine times ten is fifty.", ("Five times ten is fifty.", 1))).value == 50


@pytest.mark.parametrize("fixed", ["Ten times eight is eighty.", "Ten times eight."])
def test_a_slip_that_was_plainly_heard_is_not_repaired(fixed):
    draft = taken(("Ten times eight is eighteen.", (fixed, 5.5))).draft
    assert (draft.standing, draft.verdict.problem) == ("failing", "wrong_arithmetic")


@pytest.mark.parametrize("pause", ["|", " "])
def test_a_wrong_total_is_not_cut_down_to_a_right_one(pause):
    words = f"Ten times eight is eighty five.{pause}Take six from eighty is seventy four."
    assert taken(*words.split("|")).draft.verdict.failing_step == 1


def test_every_scripted_working_gets_the_judges_own_ruling():
    grammar = Grammar(maths.WORKING)
    for working in scripts.workings("tuning", 60):
        verdict = taken(*working.words.split("|"), round=working.round, aim=working.aim).draft.verdict
        assert (verdict.failing_step, verdict.value) == (
            working.failing_step,
            None if working.failing_step else working.aim,
        )
        assert all("" in grammar.after(words_of(step)) for step in working.words.split("|")), working.words


_WORDS = "six ten five eight hundred and queen times plus take away is no sorry that squared done start again , . the"


@given(st.lists(st.lists(st.sampled_from(_WORDS.split()), max_size=9).map(" ".join), max_size=4))
def test_any_words_at_all_leave_a_working_that_agrees_with_its_verdict(utterances):
    draft = taken(*utterances).draft
    assert bool(draft.pieces) == bool(draft.verdict)
    assert draft.standing != "good" or not draft.verdict or draft.verdict.valid


@given(st.integers(1, 999_999))
def test_numbers_come_back_from_their_words(number):
    assert number_from(spelled_out(number)) == number
    assert match(maths.NUMBER, words_of(f"{number:,}")) is not None


@given(st.randoms(use_true_random=False))
def test_an_example_of_a_pattern_fits_it(rng):
    assert match(maths.WITH_A_VERB, tuple(example(maths.WITH_A_VERB, rng, seldom=0.4))) is not None


def test_the_judge_reads_past_every_filler_that_is_listened_for():
    rng = random.Random(0)
    fillers = {" ".join(example(maths.FILLER, rng, seldom=0.5)) for _ in range(1000)}
    assert not [one for one in fillers if taken(f"{one} six times ten is sixty.").value != 60]


@pytest.mark.parametrize(
    ("louder", "fainter", "value"),
    [
        ("No, take away eight.", "Now take away eight.", 52),
        ("And ten minus the jack.", "And then minus the jack.", 55),
        ("Add this is sixty eight.", "Add eight is sixty eight.", 68),
    ],
)
def test_what_players_seldom_say_gives_way_to_its_near_twin(louder, fainter, value):
    assert taken("Six times ten is sixty.", (louder, (fainter, 3))).value == value


@pytest.mark.parametrize(("start", "value"), [(2.8, 972), (4, None)])
def test_the_end_of_its_own_total_is_not_the_start_of_the_next_step(start, value):
    dictation, own_voice = taken("Six to the power of five."), OwnVoice()
    own_voice.started("7776.", 0)
    own_voice.ended(3)
    dictation.take(own_voice.without_tail(heard("The six divided by the queen is 972.", start=start, end=7)))
    assert dictation.value == value
