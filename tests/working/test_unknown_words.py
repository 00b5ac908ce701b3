"""The solver's answers among random words that the judge does not know, with and without a slip."""

from dataclasses import replace
from random import Random

import pytest

from companion.listening.whisper.words import spelled_out
from companion.wording.reasons import message
from companion.working import judge
from companion.working.text.vocabulary import MEANINGS, respelling_of
from tests.working.test_against_brute_force import assert_each_source_is_real_and_used_once, calculate
from tests.working.test_told_answers import answers

ENGLISH = "honestly granny lovely reckon whatever clever sort kind little darling quickly naturally mate biscuit crikey"
SUMS = {
    "+": ["{0} plus {1}", "add {1} to {0}", "{0} + {1}"],
    "-": ["{0} minus {1}", "take {1} from {0}", "{0} take_away {1}"],
    "*": ["{0} times {1}", "multiply {0} by {1}", "{0} x {1}"],
    "/": ["{0} over {1}", "divide {0} by {1}"],
    "^": ["{0} to_the_power_of {1}"],
    "root": ["root({0},{1})"],
    "square": ["{0} squared", "square {0}"],
    "sqrt": ["square_root_of {0}"],
    "!": ["{0} factorial"],
}
GOING_ON = {"+": "plus {1}", "-": "take_away {1}", "*": "times {1}", "/": "divided_by {1}", "square": "square it"}


def unknown_word(rng):
    made_up = "".join(rng.choice("bdfgklmnprstvz") + rng.choice("aeiou") for _ in range(rng.randint(2, 3)))
    return (
        rng.choice(ENGLISH.split()) if rng.random() < 0.5 or made_up in MEANINGS or respelling_of(made_up) else made_up
    )


def told(steps, rng, needs_total=None):
    say = rng.choice([str, lambda number: spelled_out(number).replace(" ", "_")])
    words = []
    for at, step in enumerate(steps):
        goes_on = (step.sources[0].kind, step.sources[0].index) == ("step", at - 1) and step.op in GOING_ON
        form = GOING_ON[step.op] if goes_on and rng.random() < 0.6 else rng.choice(SUMS[step.op])
        words += form.format(*map(say, step.args)).split()
        if at == needs_total or rng.random() < 0.85:
            words += [rng.choice(["is", "is", "makes", "=", "that's", "so", ","]), say(step.result)]
        words.append(rng.choice([",", ".", "then"]))
    wrapped = [
        part for word in words for part in (*(unknown_word(rng) for _ in range(rng.choice([0, 0, 0, 1, 2]))), word)
    ]
    return " ".join([*wrapped, unknown_word(rng)]).replace("_", " ")


def wrong_total(step, rng):
    return replace(step, result=max(1, step.result + rng.choice([-10, -2, -1, 1, 2, 3, 10])))


def wrong_number(step, rng):
    return replace(step, args=(step.args[0], *(second + rng.choice([1, 2, 3]) for second in step.args[1:])))


def wrong_operation(step, rng):
    return replace(step, op=rng.choice(list("+-*/") if len(step.args) == 2 else ["square", "sqrt", "!"]))


def test_unknown_words_do_not_hide_a_right_working(repeats=4):
    rng = Random(1)
    for answer in answers() * repeats:
        working = told(answer.steps, rng, needs_total=len(answer.steps) - 1)
        verdict = judge(answer.round, working)
        assert verdict.value == answer.value, f"{answer.round.hand} {working}: {message(verdict)}"
        assert_each_source_is_real_and_used_once(verdict, answer.round)


@pytest.mark.parametrize("slip", [wrong_total, wrong_number, wrong_operation])
def test_unknown_words_do_not_hide_a_slip(slip, repeats=3):
    """The steps after the slip are as before, so the working still seems to reach the target."""
    rng = Random(2)
    for answer in answers() * repeats:
        steps, at = list(answer.steps), rng.randrange(len(answer.steps))
        steps[at] = slip(steps[at], rng)
        if steps[at].op != "root" and calculate(steps[at].op, *steps[at].args) != steps[at].result:
            working = told(steps, rng, needs_total=at)
            assert not judge(answer.round, working).valid, f"{answer.round.hand} {working}"
