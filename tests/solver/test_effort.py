import numpy as np

from companion.game.rules import CARDS
from companion.game.steps import Step
from companion.solver.effort import HARD, OPS, STEP, effort_of, effort_of_arithmetic, powers_up_to
from companion.solver.search import CEILING
from tests.solver.plain import arithmetic, holds, mental


def test_arithmetic_is_hard_exactly_when_it_is_not_mental():
    numbers = [*range(1, 1130), 1200, 2000, 5040, 10_000]
    steps = [step for a in numbers for b in [*range(1, 41), 75, 100, 110, 550, 551] for step in arithmetic(a, b)]
    columns = np.array([(OPS.index(op), *args, result) for op, args, result in steps]).T
    efforts = effort_of_arithmetic(*columns)
    assert (efforts // HARD).tolist() == [not mental(*step) for step in steps]
    assert (efforts % HARD >= STEP).all()


def test_each_listed_power_is_right_and_is_hard_exactly_when_it_is_not_mental():
    for value, degree, result, op, effort in powers_up_to(CEILING, CARDS.operations).T.tolist():
        step = OPS[op], (value, degree) if degree else (value,), result
        assert holds(*step)
        assert effort // HARD == (not mental(*step))
        assert effort % HARD >= STEP


def test_round_numbers_and_small_factors_are_easier():
    def effort(op, a, b):
        return effort_of(Step(op, (a, b), (), a + b if op == "+" else a * b))

    assert effort("+", 700, 50) < effort("+", 720, 250) < effort("+", 687, 256)
    assert effort("*", 37, 10) < effort("*", 7, 8) < effort("*", 37, 4) < effort("*", 237, 4) < effort("*", 37, 7)
