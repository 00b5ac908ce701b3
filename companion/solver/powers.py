"""Every square, power, root and factorial within the solver's reach. They are few enough to list."""

from functools import cache
from math import factorial

import numpy as np

from companion.game.steps import Op
from companion.solver.effort import OPS, Numbers, effort_of_powers

_HIGHEST_DEGREE = 11  # a degree is one card


@cache
def powers_up_to(ceiling: int, operations: frozenset[Op], backward: bool = False) -> Numbers:
    """Five rows: the value, the degree (0 where no card is taken), the result, the operation and the effort.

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
