"""How hard a step is to follow. An answer's cost is the sum of its steps' efforts, and the easiest costs least."""

from functools import cache
from math import factorial
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from companion.game.steps import Op, Step

Numbers = NDArray[np.int64]

OPS: tuple[Op, ...] = get_args(Op)  # arrays hold an operation's place here; + - * / come first
ARITHMETIC = frozenset(OPS[:4])

STEP = 10  # the least that any step costs
HARD = 2048  # added to a step that is not mental; more than the rest of any answer costs
HOLDING = 1  # joining two results means that one was kept in mind meanwhile
MENTAL_LIMIT = 1100
KNOWN_TABLES = (15, 25, 75)  # times tables that players know, beyond those up to 12

_HIGHEST_DEGREE = 11  # a degree is one card
_UNFAMILIAR = {"square": 2, "sqrt": 3, "!": 5, "^": 6, "root": 8}


def effort_of(step: Step) -> int:
    result = np.array([step.result])
    if step.op in _UNFAMILIAR:
        effort = effort_of_powers(step.op, np.array(step.args[:1]), step.args[-1], result)
    else:
        high, low = np.array([max(step.args)]), np.array([min(step.args)])
        effort = effort_of_arithmetic(np.array([OPS.index(step.op)]), high, low, result)
    holding = sum(source.kind == "step" for source in step.sources) == 2
    return int(effort[0]) + HOLDING * holding


def effort_of_arithmetic(op: Numbers, high: Numbers, low: Numbers, result: Numbers) -> Numbers:
    """A difference or a quotient is judged by the sum or product that undoes it, so by its two smaller numbers."""
    start = op * len(_VALUES)
    first = _ROWS.take(start + np.minimum(np.minimum(high, result), _VALUES[-1]))
    second = _COLUMNS.take(start + np.minimum(low, _VALUES[-1]))
    effort: Numbers = _EFFORTS.take(first + second) | HARD * (np.maximum(high, result) > MENTAL_LIMIT)
    return effort


def effort_of_powers(op: Op, values: Numbers, degree: int, results: Numbers) -> Numbers:
    """For squares, powers, their roots, and factorials."""
    if degree == 2 and op in ("^", "root"):
        op = "square" if op == "^" else "sqrt"
    smaller, larger = np.minimum(values, results), np.maximum(values, results)
    core = _CORE.take(smaller, mode="clip")
    mental = larger <= MENTAL_LIMIT
    if op in ("square", "sqrt"):
        mental &= (core <= 12) | np.isin(smaller, (15, 16, 25))
    if op in ("^", "root"):
        awkward = (core > 1) * (np.frexp(larger)[1] - 4)  # a point for each doubling past 8
    else:
        awkward = 2 * (core > 10) + ((larger > 150) & (core > 3))
    effort: Numbers = STEP + _UNFAMILIAR[op] + awkward + HARD * ~mental
    return effort


@cache
def powers_up_to(ceiling: int, operations: frozenset[Op], backward: bool = False) -> Numbers:
    """Every square, power, root and factorial within the solver's reach, since they are few enough to list.

    The five rows are the value, the degree (0 where no card is taken), the result, the operation and the effort.
    They are in order of value. `backward` swaps value and result.
    """
    parts = [np.empty((5, 0), np.int64)]

    def add(op: Op, values: Numbers, degree: int, results: Numbers) -> None:
        if op in operations:
            effort = effort_of_powers(op, values, degree, results)
            start, end = (results, values) if backward else (values, results)
            part = np.array(np.broadcast_arrays(start, degree, end, OPS.index(op), effort))
            parts.append(part[:, np.maximum(values, results) <= ceiling])

    small = np.arange(3, 21)
    add("!", small, 0, np.array([factorial(value) for value in small]))
    for degree in range(2, _HIGHEST_DEGREE + 1):
        bases = np.arange(2, int(ceiling ** (1 / degree)) + 2)
        if degree == 2:
            add("square", bases, 0, bases**2)
            add("sqrt", bases**2, 0, bases)
        if degree > 2 or "square" not in operations:
            add("^", bases, degree, bases**degree)
        if degree > 2 or "sqrt" not in operations:
            add("root", bases**degree, degree, bases)
    table: Numbers = np.concatenate(parts, axis=1)
    return table[:, table[0].argsort(kind="stable")]


_VALUES = np.arange(MENTAL_LIMIT + 12)  # the last, 1111, stands for every larger number
_DIGITS = _VALUES[:, None] // np.array([1, 10, 100, 1000]) % 10
_FIGURES = np.count_nonzero(_DIGITS, axis=1)  # digits that are not zero
_ROUND = (_VALUES % 10 == 0) | (_VALUES % 25 == 0)
_CORE = _VALUES // 10 ** (_DIGITS > 0).argmax(axis=1)  # without trailing zeros


def _sums(a: Numbers, b: Numbers) -> Numbers:
    """Round numbers are easy to add, and each carry is a chance to slip."""
    both_have_two_figures = np.minimum(_FIGURES[a], _FIGURES[b]) > 1
    across_columns = (np.minimum(a, b) > 10) & (np.maximum(_FIGURES[a], _FIGURES[b]) > 1)
    carries = 2 * (a % 10 + b % 10 > 10) + (a % 100 + b % 100 > 100)
    nothing_round = (a + b > 100) & ~_ROUND[np.maximum(a, b)] & ~_ROUND[a + b]
    effort: Numbers = STEP + 2 * both_have_two_figures + across_columns + carries + 3 * nothing_round
    return effort


def _products(a: Numbers, b: Numbers) -> Numbers:
    """Trailing zeros are free, the times tables nearly so, and past them small factors and few figures help."""
    small, large = np.minimum(a, b), np.maximum(a, b)
    long_hand = np.minimum(small, 12) + 2 * np.minimum(small, 4) + 3 * (_FIGURES[a] + _FIGURES[b]) - 10
    long_hand += HARD * (small > 5) - 2 * (large < 20)
    effort = np.where(large <= 12, 1 + (small > 5) + (large > 10), long_hand)
    effort = np.where(np.isin(large, KNOWN_TABLES) & (small <= 12), 2 + (small > 5) + 2 * (small > 10), effort)
    return STEP + np.where(small == 1, 0, effort)


# Every number is as hard to add, or to multiply by, as some number below 200, which keeps the table small.
_SIDE = 200
_ADDS_LIKE = np.where(_VALUES < 100, _VALUES, 100 + _VALUES % 100)
_MULTIPLIES_LIKE = np.where(_CORE < 100, _CORE, np.where(_FIGURES > 2, 111, 101))
_COLUMNS = np.concatenate([_ADDS_LIKE, _ADDS_LIKE, _MULTIPLIES_LIKE, _MULTIPLIES_LIKE])
_ROWS = (_COLUMNS + _SIDE * np.arange(4).repeat(len(_VALUES))) * _SIDE
_GRID = _VALUES[:_SIDE, None], _VALUES[:_SIDE]
_EFFORTS = np.array([_sums(*_GRID), _sums(*_GRID) + 1, _products(*_GRID), _products(*_GRID) + 2], np.int16).ravel()
