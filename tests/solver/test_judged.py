"""The judge and the solver share no code, so each is a check on the other."""

from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.game.cards import values_of
from companion.game.round import Round
from companion.game.rules import CARDS, TV
from companion.game.steps import Source, Step
from companion.solver import Answer, answers, solve
from companion.solver.effort import OPS, powers_up_to
from companion.solver.search import CEILING
from companion.wording.reasons import message
from companion.wording.steps import written_answer
from companion.working import judge
from tests.solver.plain import CASES, house_rounds, round_of, rounds
from tests.wording.answers import spoken_answer
from tests.working.rounds import with_strict_powers

ANY_ROUND = st.one_of(rounds(CARDS), rounds(TV))


def forms_of(answer):
    return ["\n".join(written_answer(answer)), "; ".join(written_answer(answer)), " ".join(spoken_answer(answer))]


def assert_accepted(answer):
    for working in forms_of(answer):
        verdict = judge(with_strict_powers(answer.round), working)
        assert (verdict.valid, verdict.value) == (True, answer.value), f"{working} {message(verdict)}"
        assert [step.result for step in verdict.steps] == [step.result for step in answer.steps], working


def without_a_card_like(answer, place):
    """The round with one card too few of that value, counting spare cards that could stand in for it."""
    hand = answer.round.hand
    alike = [other for other, card in enumerate(hand) if values_of(card) == values_of(hand[place])]
    gone = {place, *(other for other in alike if other not in answer.cards)}
    left = tuple(card for other, card in enumerate(hand) if other not in gone)
    return Round(replace(answer.round.rules, hand_size=len(left)), answer.round.target, left)


@settings(max_examples=150)
@given(ANY_ROUND, st.sampled_from(["easiest", "shortest"]))
def test_the_judge_accepts_an_answer_written_or_spoken(round, order):
    assert_accepted(solve(round, order))


def test_the_judge_accepts_an_answer_under_any_house_rules():
    for round in house_rounds(Random(1), 150, (4, 5)):
        assert_accepted(solve(round))


@settings(max_examples=20)
@given(ANY_ROUND)
def test_the_judge_accepts_every_listed_answer(round):
    for answer in answers(round):
        assert_accepted(answer)


@pytest.mark.parametrize("case", [case for case in CASES if "note" in case], ids=lambda case: case["hand"])
def test_the_judge_accepts_the_answers_to_the_hardest_rounds(case):
    assert_accepted(solve(round_of(case), "shortest"))


@pytest.mark.parametrize("card", ["A", "2", "3", "4", "J", "6", "7", "Q", "9", "K"])
def test_the_judge_accepts_every_power_and_root_with_a_card_in_it(card):
    """The solver seldom chooses a root, so random rounds alone would leave most of these unsaid."""
    value = values_of(card)[-1]
    for base, degree, result, op, _ in powers_up_to(CEILING, CARDS.operations).T.tolist():
        if base == value and OPS[op] != "root":
            for other in [rank for rank in CARDS.pack[:13] if degree in values_of(rank)] or ["2"]:
                args = (base, degree) if degree else (base,)
                steps = [Step(OPS[op], args, (Source("card", 0), Source("card", 1))[: len(args)], result)]
                if degree:
                    steps.append(Step("root", (result, degree), (Source("step", 0), Source("card", 2)), base))
                round = Round(replace(CARDS, hand_size=3), 100, (card, other, other))
                assert_accepted(Answer(round, steps[-1].result, tuple(steps)))


@settings(max_examples=100)
@given(ANY_ROUND, st.sampled_from(["easiest", "shortest"]))
def test_the_judge_refuses_an_answer_once_a_card_that_it_needs_is_taken_away(round, order):
    answer = solve(round, order)
    for place in answer.cards:
        for working in forms_of(answer):
            verdict = judge(without_a_card_like(answer, place), working)
            assert (verdict.valid, verdict.problem) == (False, "unavailable_number"), f"{working} {message(verdict)}"
