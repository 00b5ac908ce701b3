"""The solver's answers, told in the ways that people tell them, with and without a slip."""

import re
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from companion.game.cards import values_of
from companion.game.round import Round
from companion.game.rules import CARDS, JUNIOR, TV
from companion.game.steps import Source
from companion.solver import solve
from companion.wording.reasons import message
from companion.working import judge
from tests.working.test_against_brute_force import assert_each_source_is_real_and_used_once

SUMS = {
    "+": ["{0} plus {1}", "{0} + {1}", "{0} add {1}"],
    "-": ["{0} minus {1}", "{0} - {1}", "{0} take away {1}"],
    "*": ["{0} times {1}", "{0} x {1}", "{0} timesed by {1}"],
    "/": ["{0} over {1}", "{0} / {1}", "{1} into {0}"],
    "^": ["{0} to the power of {1}", "{0}^{1}"],
    "root": ["root({0}, {1})"],
    "square": ["{0} squared", "{0}²"],
    "sqrt": ["the square root of {0}", "√{0}"],
    "!": ["{0} factorial", "{0}!"],
}
RESULT_FIRST = ["I've got {1} from {0}", "{1}, which is {0}", "I made {1} by doing {0}", "{1} ({0})"]
GOING_BACK = {"+": "add that on", "-": "take it off", "*": "times by that", "/": "divide by that"}
REMARKS = ["easy", "2 away", "didn't use the 8", "then I need 7", "so close :)", "that took me ages", "🙂"]


def sum_of(step, rng, args=None):
    return rng.choice(SUMS[step.op]).format(*(args or step.args))


def in_order(steps, rng):
    return [f"{sum_of(step, rng)} is {step.result}" for step in steps]


def result_first(steps, rng):
    return ". ".join(rng.choice(RESULT_FIRST).format(sum_of(step, rng), step.result) for step in steps)


def last_step_first(steps, rng):
    *earlier, last = steps
    how = [f"the {step.result} comes from {sum_of(step, rng)}" for step in reversed(earlier)]
    return ", ".join([*in_order([last], rng), *how])


def with_brackets(steps, rng):
    """A step that takes only cards is told in a bracket, where its result is used."""
    used = {source.index for step in steps for source in step.sources if source.kind == "step"}
    inner = {at for at in used if len(steps[at].cards) == len(steps[at].args)}

    def named(arg, source):
        return f"{arg} ({sum_of(steps[source.index], rng)})" if source.kind == "step" and source.index in inner else arg

    def told(step):
        args = list(map(named, step.args, step.sources)) if step.op in GOING_BACK else None
        if args is None:
            lines.extend(in_order([steps[s.index] for s in step.sources if s.kind == "step" and s.index in inner], rng))
        lines.append(f"{sum_of(step, rng, args)} = {step.result}")

    lines = []
    for at, step in enumerate(steps):
        if at not in inner:
            told(step)
    return ", ".join(lines)


def going_back(steps, rng):
    lines = in_order(steps, rng)
    for at, step in enumerate(steps):
        first, *second = ((source.kind, source.index) for source in step.sources)
        if step.op in GOING_BACK and first[0] == "step" and second == [("step", at - 1)]:
            lines[at] = f"{GOING_BACK[step.op]}, {step.result}"
    return ", ".join(lines)


def goes_into(steps, rng):
    lines = in_order(steps, rng)
    for at, step in enumerate(steps):
        if step.op == "/":
            times = {1: "once", 2: "twice"}.get(step.result, f"{step.result} times")
            lines[at] = f"{step.args[1]} goes into {step.args[0]} {times}"
    return ", then ".join(lines)


def with_arrows(steps, rng):
    parts = []
    for at, step in enumerate(steps):
        goes_on = step.op in GOING_BACK and (step.sources[0].kind, step.sources[0].index) == ("step", at - 1)
        parts += [f"{step.op}{step.args[1]}" if goes_on else sum_of(step, rng), str(step.result)]
    return rng.choice([" → ", " -> ", " => "]).join(parts)


def with_a_correction(steps, rng):
    lines, at = in_order(steps, rng), rng.randrange(len(steps))
    step, sorry = steps[at], rng.choice(["no sorry", "I mean", "oops,", "no wait,"])
    wrong_total = f"{sum_of(step, rng)} is {step.result + 10}, {sorry} {step.result}"
    lines[at] = rng.choice([wrong_total, f"{step.args[0]} times 13, {sorry} {lines[at]}"])
    return ", ".join(lines)


def with_remarks(steps, rng):
    lines = in_order(steps, rng)
    for _ in range(2):
        lines.insert(rng.randint(1, len(lines)), rng.choice(REMARKS))
    return rng.choice([", ", ". "]).join(lines)


STYLES = [result_first, last_step_first, with_brackets, going_back, goes_into, with_arrows, with_a_correction]
STYLES.append(with_remarks)


@cache
def answers(count=48):
    rng, games = Random(1), [CARDS, CARDS, TV, JUNIOR]
    rounds = (
        Round(rules, rng.choice(rules.targets), tuple(rng.sample(rules.pack, rules.hand_size)))
        for rules in games * (count // len(games))
    )
    return [answer for answer in map(solve, rounds) if answer.steps]


@pytest.mark.parametrize("style", STYLES)
def test_a_right_working_is_accepted(style):
    rng = Random(2)
    for answer in answers():
        working = style(answer.steps, rng)
        verdict = judge(answer.round, working)
        assert verdict.value == answer.value, f"{answer.round.hand} {working}: {message(verdict)}"
        assert_each_source_is_real_and_used_once(verdict, answer.round)


@pytest.mark.parametrize("style", STYLES)
def test_a_wrong_total_is_never_accepted(style):
    rng = Random(3)
    for answer in answers():
        steps, at = list(answer.steps), rng.randrange(len(answer.steps))
        steps[at] = replace(steps[at], result=steps[at].result + rng.choice([1, 2, 20]))
        if steps[at].result in steps[at].args:
            continue  # "64, which is 64 minus 1" is also a right way to say 63
        if style is with_brackets and at < len(steps) - 1:  # a bracket states no total of its own
            steps[at] = answer.steps[at]
            steps[-1] = replace(steps[-1], result=answer.value + 1)
        working = style(steps, rng)
        assert not judge(answer.round, working).valid, f"{answer.round.hand} {working}"


@pytest.mark.parametrize("style", STYLES)
def test_a_working_that_is_one_card_short_is_never_accepted(style):
    rng = Random(4)
    for answer in answers():
        round, place = answer.round, rng.choice(answer.cards)
        spares = [at for at, card in enumerate(round.hand) if values_of(card) == values_of(round.hand[place])]
        hand = tuple(
            card for at, card in enumerate(round.hand) if at != place and (at in answer.cards or at not in spares)
        )
        working = style(answer.steps, rng)
        verdict = judge(Round(replace(round.rules, hand_size=len(hand)), round.target, hand), working)
        assert not verdict.valid, f"{hand} {working}"


OTHER_OPERATION = {"plus": "minus", "add": "subtract", "+": "-", "minus": "plus", "-": "+", "take away": "add"}
OTHER_OPERATION |= {"times": "plus", "x": "+", "*": "+", "over": "times", "/": "x", "squared": "cubed"}
CHANGEABLE = re.compile(r"\d+|(?<![a-z])(?:plus|add|minus|take away|x|over|squared|times(?= \w))\b|[+*/]|-(?!>)")


@pytest.mark.parametrize("style", [style for style in STYLES if style not in (with_a_correction, with_remarks)])
def test_one_changed_word_never_leaves_a_working_right(style, changes=3):
    """Every step has its total, so any other number or operation makes one false, unless it holds either way."""
    rng = Random(6)
    for answer in answers():
        if any(step.result in step.args or set(step.args) == {2} for step in answer.steps):
            continue  # 7 x 1 is also 7 / 1, and 2 + 2 is also 2 x 2
        working = style(answer.steps, rng)
        for word in rng.choices(list(CHANGEABLE.finditer(working)), k=changes):
            other = OTHER_OPERATION.get(word[0]) or str(int(word[0]) + rng.choice([-1, 1, 2, 10]))
            changed = working[: word.start()] + other + working[word.end() :]
            if not re.search(rf"\b({re.escape(other)}), which is \1\b", changed):  # that only repeats a total
                assert judge(answer.round, changed).value != answer.value, f"{answer.round.hand} {changed}"


def test_no_running_total_is_changed_by_a_later_step():
    rng = Random(5)
    for answer in answers():
        lines = []
        for at, step in enumerate(answer.steps):
            cards = [answer.round.hand[source.index] if source.kind == "card" else None for source in step.sources]
            names = ["the ace" if card == "A" else arg for card, arg in zip(cards, step.args, strict=True)]
            goes_on = step.op in GOING_BACK and step.sources[0] == Source("step", at - 1)
            lines.append(SUMS[step.op][0].format("that" if goes_on else names[0], *names[1:]))
            so_far = judge(answer.round, rng.choice(["\n", ". "]).join(lines), so_far=True)
            assert step.result in so_far.values or so_far.distance == 0, f"{answer.round.hand} {lines}"
