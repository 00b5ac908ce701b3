"""What the judge says, and what it does at its limits."""

import json
import random
import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.game.rules import CARDS, TV
from companion.game.steps import Source
from companion.wording.reasons import message, reason, said_back
from companion.working import is_a_step, judge, limits
from companion.working.check.arithmetic import result_of
from companion.working.round_text import round_from
from companion.working.text.vocabulary import MEANINGS
from tests.working.rounds import with_strict_powers

EXAMPLE = round_from(967, "J J 6 8 Q 10 10", CARDS)
ACES = round_from(121, "A A 2 3 4 6 9", CARDS)
TILES = round_from(952, "100 75 50 25 6 3", TV)


@pytest.mark.parametrize(
    ("round", "working", "sentence"),
    [
        (EXAMPLE, "6^5/8 - 5", "The working is good. It makes 967, exactly the target."),
        (TILES, "(6+3)*100+50", "The working is good. It makes 950, which is 2 away, for 7 points."),
        (EXAMPLE, "8+6=14; 8*10=80; 80+8", "Step 3 needs a third 8, but the hand has only two."),
        (EXAMPLE, "8*10=80; 80+80+10+8", "Step 2 uses 80 a second time, but each result can be used only once."),
        (TILES, "6 * 6", "Step 1 uses the 6 a second time, but each tile can be used only once."),
        (EXAMPLE, "5+5=10; 10*10*10*10", "Step 2 needs another 10, but they have all been used."),
        (TILES, "6+3=9; 9*11", "Step 2 needs an 11, but the hand has none, and no earlier step makes it."),
        (EXAMPLE, "5th root of 10", "Step 1: the fifth root of 10 is not a whole number."),
        (EXAMPLE, "5 - 5", "Step 1: 5 minus 5 is zero, but every number must be 1 or more."),
        (EXAMPLE, "6 does 5", 'I do not understand "does".'),
        (EXAMPLE, "6 mine 5", 'I do not understand "mine".'),
        (EXAMPLE, "5+5=10; 10/8", "Step 2: 10 does not divide by 8."),
        (EXAMPLE, "6! = 620", "Step 1: 6 factorial is 720, not 620."),
        (EXAMPLE, "5^4", "Step 1 needs a 4, but the hand has none. Squaring twice is free."),
        (EXAMPLE, "K * 6", "Step 1 needs a king, but the hand has none. Say 10 in place of the king."),
        (
            EXAMPLE,
            "65 * 10",
            "Step 1 needs a 65, but the hand has none. Cards cannot be put side by side to make a number.",
        ),
        (EXAMPLE, "6 + 5 = 30", "Step 1: 6 plus 5 is 11, not 30. Did you mean 6 times 5?"),
        (EXAMPLE, "5 / 10", "Step 1: 5 does not divide by 10. The other way round, 10 divided by 5 is 2."),
        (
            EXAMPLE,
            "10^3",
            "Step 1 needs a 3, but the hand has none. You could first make it as 8 minus 5.",
        ),
        (
            TILES,
            "100 + 6 x 3 = 318",
            "Step 1 comes to 118, not 318. With brackets it would be right: 100 plus 6, all times 3.",
        ),
        (EXAMPLE, "the jack as six", "Step 1 counts the jack as 6, but it is worth 5."),
        (EXAMPLE, "6 tmies 5", 'I do not understand "tmies". Did you mean "times"?'),
        (EXAMPLE, "6!; (6 + 5", "I cannot read step 2: it needs a closing bracket at the end."),
    ],
)
def test_the_sentence(round, working, sentence):
    assert message(judge(round, working)) == sentence


def test_a_suggestion_leaves_alone_the_cards_that_the_working_needs_later():
    assert judge(EXAMPLE, "10^3; 5*5; 1000-25").suggestion is None


def without(round, *operations):
    return replace(round, rules=replace(round.rules, operations=round.rules.operations - set(operations)))


@pytest.mark.parametrize(
    ("forbidden", "working", "sentence"),
    [
        ("!", "6! + 10", "Step 1 uses a factorial, which this game does not allow."),
        ("/", "10 / 5", "Step 1 uses division, which this game does not allow."),
        ("!", "720 + 10", "Step 1 needs a 720, but the hand has none."),
        ("square", "5^4", "Step 1 needs a 4, but the hand has none. You could first make it as 10 minus 6."),
        ("*", "6 + 5 = 30", "Step 1: 6 plus 5 is 11, not 30."),
    ],
)
def test_an_operation_that_the_rules_forbid_is_named_and_never_suggested(forbidden, working, sentence):
    assert message(judge(without(EXAMPLE, forbidden), working)) == sentence


def test_a_square_takes_a_two_where_only_powers_are_allowed():
    powers = without(ACES, "square", "sqrt")
    assert [step.op for step in judge(powers, "9^2").steps] == ["^"]
    assert judge(powers, "root(9, 2) * 2").problem == "unavailable_number"


def test_a_refusal_marks_the_failing_step_and_keeps_the_good_ones():
    working = "6! = 720;\u200b 10 × J × J = 255; 720 + 255"
    verdict = judge(EXAMPLE, working)
    assert (verdict.failing_step, working[slice(*verdict.span)]) == (2, "10 × J × J = 255")
    assert [step.result for step in verdict.steps] == [720]


def test_a_written_number_leaves_the_letter_card_for_its_letter():
    assert judge(EXAMPLE, "8 * Q").steps[0].sources == (Source("card", 3), Source("card", 4))


def test_two_good_readings_are_a_question_that_either_reading_answers():
    verdict = judge(EXAMPLE, "ten times ten is a hundred. Six plus eight squared")
    assert (verdict.valid, verdict.failing_step, len(verdict.steps)) == (False, 2, 1)
    assert reason(verdict).startswith("In step 2, do you mean 6 plus 8, all squared; or 6 plus just 8 squared?")
    assert [judge(EXAMPLE, reading).value for reading in verdict.readings] == [196, 70]


def test_a_guess_that_fails_is_a_question_which_keeps_the_arithmetic_to_itself():
    verdict = judge(EXAMPLE, "6! is 720, and 5 times 5 is 25, add that on, 755")
    assert (verdict.problem, verdict.failing_step, verdict.is_guess) == ("unreadable", 3, True)
    assert reason(verdict).startswith("I could not follow step 3.") and "745" not in reason(verdict)
    assert "720 plus 25 is 745, not 755" in message(verdict)


def test_only_a_guess_is_marked_as_one():
    workings = ["6! = 720, times the queen", "6! = 720; 5 x 5 = 25; add that on", "6! = 720, only 247 short"]
    assert [judge(EXAMPLE, working).is_guess for working in workings] == [False, True, True]


def test_a_loose_working_is_said_back_and_a_plain_one_is_not():
    loose = judge(EXAMPLE, "five fives, twenty five, six factorial, stick it on, 745")
    assert message(loose).endswith("I followed it as: 5 times 5 is 25; 6 factorial is 720; 25 plus 720 is 745.")
    assert not said_back(judge(EXAMPLE, "6! + 5 x 5"))


@pytest.mark.parametrize(("working", "value"), [("6! plus 5, I mean plus 10", 730), ("6! = 720; 5 x 5; times 8", 200)])
def test_a_guess_that_misses_is_a_running_total_but_no_ruling(working, value):
    assert judge(EXAMPLE, working).problem == "unreadable"
    assert judge(EXAMPLE, working, so_far=True).value == judge(EXAMPLE, f"{working} is {value}").value == value


def test_the_target_is_the_claim_where_none_is_given():
    round, working = round_from(148, "K 3 10 8 6 5 10", CARDS), "ten squared plus six times eight"
    assert judge(round, working) == judge(round, working, aim=148)


@pytest.mark.parametrize("working", ["6 5 8 5", "the six and the four", "six, ace, nine", "the 3, the 4 and the 9"])
def test_a_list_of_cards_is_no_working(working):
    assert {judge(round, working).problem for round in (ACES, round_from(724, ACES.hand, CARDS))} == {"unreadable"}


@pytest.mark.parametrize(
    ("text", "expected"), [("banana", False), ("and so", False), ("x 5", True), ("square it", True)]
)
def test_talk_is_not_a_step(text, expected):
    assert is_a_step(text) == expected


def test_steps_that_were_told_out_of_order_are_given_in_order():
    steps = judge(EXAMPLE, "120 times 8 is 960, and the 120 is 5 factorial").steps
    assert [step.result for step in steps] == [120, 960] and steps[1].sources[0] == Source("step", 0)


def test_a_declared_number_chooses_the_ace_and_the_reading():
    assert [judge(ACES, "A * 9", aim=aim).value for aim in (None, 9)] == [99, 9]
    assert judge(ACES, "A * 9", aim=9).distance == 112
    assert judge(EXAMPLE, "six plus eight squared", aim=70).value == 70


def test_working_can_be_judged_as_it_grows():
    said = ["six factorial is seven twenty", "times that by the queen", "take away five"]
    assert [judge(EXAMPLE, "\n".join(said[:count])).value for count in (1, 2, 3)] == [720, 5760, 5755]


def test_a_large_value_is_a_string_in_json():
    assert json.loads(json.dumps(judge(EXAMPLE, "(10+10)!").to_json()))["value"] == "2432902008176640000"


def test_a_value_may_have_4000_digits_and_no_more():
    assert result_of("^", (10, 3999)) == 10**3999
    assert result_of("^", (10, 4000)) == result_of("!", (1464,)) == result_of("square", (10**2000,)) == "too_large"
    assert isinstance(result_of("!", (1463,)), int)
    assert result_of("^", (1, 10**3999)) == result_of("root", (1, 10**3999)) == 1


@given(st.integers(2, 10**60), st.integers(2, 60))
def test_roots_are_exact(base, degree):
    assert result_of("root", (base**degree, degree)) == base
    assert result_of("root", (base**degree + 1, degree)) == result_of("root", (base**degree - 1, degree)) == "not_whole"


def test_the_deepest_nesting_is_judged():
    assert judge(EXAMPLE, "(" * limits.NESTING + "6" + ")" * limits.NESTING).value == 6
    assert judge(ACES, "1" + "!" * (limits.TOKENS - 1)).value == 1


@pytest.mark.parametrize(
    ("working", "cause"),
    [
        pytest.param("6+" * 500_000, "20,000 characters", id="length"),
        pytest.param("1" + "!" * limits.TOKENS, "2,000 numbers", id="tokens"),
        pytest.param("(" * 101 + "6" + ")" * 101, "100 deep", id="brackets"),
        pytest.param("√" * 1000 + "9", "100 deep", id="roots"),
        pytest.param("1^" * 500 + "1", "100 deep", id="powers"),
        pytest.param("9" * 5000 + " + 1", "4,000 digits", id="digits"),
        pytest.param("one plus one times " * 400 + "one is 5", "too many ways", id="readings"),
        pytest.param("A+A+A+A+A+A+A" + "+1" * 900, "too many ways", id="aces"),
    ],
)
def test_past_a_limit_is_a_refusal(working, cause):
    verdict = judge(ACES, working)
    assert verdict.problem == "too_large" and cause in message(verdict)


def test_any_jumble_gets_a_verdict_that_can_be_spoken():
    common = "6 3 9 A J 1 11 100 2 0 + - * / ^ ! ² ³ √ ( ) = , ; . and six hundred that them take is add to from 2.5"
    rng, words = random.Random(1), [*MEANINGS, *common.split() * 60]
    for _ in range(5000):
        working = rng.choice([" ", ""]).join(rng.choices(words, k=rng.randint(1, 8)))
        verdict = judge(with_strict_powers(rng.choice([ACES, TILES]), rng.random() < 0.2), working)
        assert verdict.valid == (verdict.problem is None), working
        assert re.fullmatch(r"[A-Z][\w ,.:;?]+[.?]", re.sub(r'"[^"]*"', "it", message(verdict))), working


@given(st.text(max_size=30))
def test_any_text_gets_a_verdict(text):
    verdict = judge(EXAMPLE, text)
    assert message(verdict) and (verdict.span is None or 0 <= verdict.span[0] <= verdict.span[1] <= len(text))
