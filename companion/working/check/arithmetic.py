"""One operation on positive whole numbers, exactly. A value that would be too large is never worked out."""

import math

from companion.game.steps import Op
from companion.working import limits
from companion.working.verdict import Problem

FOUR_OPERATIONS: tuple[Op, ...] = ("+", "-", "*", "/")
LEVELS: dict[Op, int] = {"+": 1, "-": 1, "*": 2, "/": 2, "^": 3, "root": 3}  # of precedence
_TOO_LARGE: int = 10**limits.DIGITS


def result_of(op: Op, args: tuple[int, ...]) -> int | Problem:
    result = _unchecked(op, args[0], args[-1])
    if isinstance(result, str):
        return result
    return "too_large" if result >= _TOO_LARGE else "not_positive" if result < 1 else result


def _unchecked(op: Op, first: int, second: int) -> int | Problem:
    match op:
        case "+":
            return first + second
        case "-":
            return first - second
        case "*" | "square":
            return first * second
        case "/":
            quotient, remainder = divmod(first, second)
            return "not_whole" if remainder else quotient
        case "^":
            return _power(first, second)
        case "root" | "sqrt":
            return _root(first, second if op == "root" else 2)
        case "!":
            return math.factorial(first) if first < limits.DIGITS // 2 else "too_large"


def _power(base: int, exponent: int) -> int | Problem:
    if base == 1:
        return 1
    fewest_bits = (base.bit_length() - 1) * exponent
    return "too_large" if fewest_bits > _TOO_LARGE.bit_length() else int(base**exponent)


def _root(value: int, degree: int) -> int | Problem:
    if degree >= value.bit_length():  # even 2 to that power is too much
        return 1 if value == 1 else "not_whole"
    root = math.isqrt(value) if degree == 2 else _root_rounded_down(value, degree)
    return root if root**degree == value else "not_whole"


def _root_rounded_down(value: int, degree: int) -> int:
    """Newton's method, from a guess just above the root."""
    shift = max(0, value.bit_length() // degree - 40)
    root = (int(2 ** (math.log2(value) / degree - shift) * 1.000001) + 1) << shift
    while (better := ((degree - 1) * root + value // root ** (degree - 1)) // degree) < root:
        root = better
    return root
