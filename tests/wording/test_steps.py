from dataclasses import replace

import pytest

from companion.game.round import Round
from companion.game.rules import CARDS
from companion.game.steps import Source, Step
from companion.solver import hints, solve
from companion.wording.steps import cards_of_step, spoken_hint, spoken_step, written_hint, written_step
from tests.solver.plain import cards, tiles

ROUND = cards(967, "J A 6 3 Q K 9")
JACK, ACE, SIX, THREE, QUEEN, KING, NINE = (Source("card", place) for place in range(7))
RESULT = Source("step", 0)


@pytest.mark.parametrize(
    ("step", "written", "spoken"),
    [
        (Step("*", (6, 5), (SIX, JACK), 30), "6 × 5 = 30", "6 times 5 is 30, using the jack."),
        (Step("+", (11, 8), (ACE, QUEEN), 19), "11 + 8 = 19", "11 plus 8 is 19, using the queen."),
        (Step("-", (30, 1), (RESULT, ACE), 29), "30 − 1 = 29", "30 minus 1 is 29, using the ace."),
        (Step("/", (720, 10), (RESULT, KING), 72), "720 ÷ 10 = 72", "720 divided by 10 is 72, using the king."),
        (Step("^", (3, 6), (THREE, SIX), 729), "3^6 = 729", "3 to the power of 6 is 729."),
        (
            Step("root", (8, 3), (QUEEN, THREE), 2),
            "∛8 = 2",
            "The cube root of 8 is 2, using the three.",
        ),
        (
            Step("root", (32, 5), (RESULT, JACK), 2),
            "fifth root of 32 = 2",
            "The fifth root of 32 is 2, using the jack.",
        ),
        (Step("square", (5,), (JACK,), 25), "5² = 25", "5 squared is 25, using the jack."),
        (Step("sqrt", (9,), (NINE,), 3), "√9 = 3", "The square root of 9 is 3."),
        (Step("!", (6,), (SIX,), 720), "6! = 720", "6 factorial is 720."),
    ],
)
def test_a_step_is_written_and_spoken(step, written, spoken):
    assert (written_step(step), spoken_step(step, ROUND)) == (written, spoken)


@pytest.mark.parametrize(
    ("step", "meaning"),
    [
        (Step("!", (5,), (JACK,), 120), " Factorial means 5 times 4 times 3 times 2 times 1."),
        (Step("!", (8,), (QUEEN,), 40320), " Factorial means 8 times 7 times 6, and so on down to 1."),
        (Step("^", (9, 3), (NINE, THREE), 729), " That means 9 times 9 times 9."),
        (Step("^", (2, 9), (RESULT, NINE), 512), " That means 9 copies of 2 multiplied together."),
        (Step("root", (64, 3), (RESULT, THREE), 4), " That is because 64 is 4 times 4 times 4."),
        (Step("*", (6, 5), (SIX, JACK), 30), ""),
    ],
)
def test_a_factorial_power_or_root_can_be_spelled_out(step, meaning):
    assert spoken_step(step, ROUND, spell_out=True) == spoken_step(step, ROUND) + meaning


def test_cards_are_named_beside_a_step_and_tiles_are_just_numbers():
    assert cards_of_step(Step("+", (11, 8), (ACE, QUEEN), 19), ROUND) == "the ace as eleven and the queen as eight"
    answer = solve(tiles(300, "100 7 7 8 8 3"))
    assert spoken_step(answer.steps[0], answer.round) == "100 times 3 is 300."
    assert cards_of_step(answer.steps[0], answer.round) == ""


def test_hints_are_sentences():
    answer = solve(cards(967, "J J 6 8 Q 10 10"), "shortest")
    assert [spoken_hint(hint) for hint in hints(answer)] == [
        "Get near with 7776 divided by 8.",
        "Use both jacks, the six and the eight.",
        "Start with this: 6 to the power of 5 is 7776, using the jack.",
    ]
    assert written_hint(hints(answer)[2]) == "Start with this: 6^5 = 7776."


@pytest.mark.parametrize(
    ("round", "sentence"),
    [
        (tiles(997, "1 1 2 2 3 3"), "The closest you can get is 81. Think of 81 as 9 times 9."),
        (
            Round(replace(CARDS, hand_size=4), 547, ("K",) * 4),
            "The closest I can get is 548. Make 448 with 3628800 divided by 8100.",
        ),
        (tiles(100, "100 1 1 2 2 3"), "Use only the 100."),
        (tiles(700, "100 7 7 2 2 3"), "Use the 100 and a 7."),
        (tiles(800, "100 8 8 2 2 3"), "Use the 100 and an 8."),
        (cards(732, "6 6 6 6 7 7 7"), "Get near with 6 factorial."),
    ],
)
def test_the_first_hint_is_the_idea_or_the_cards_of_a_short_answer(round, sentence):
    assert spoken_hint(hints(solve(round))[0]) == sentence
