"""What a step asks for, as a flat list in postfix order: (6 + 5) × 8 is 6 5 + 8 ×. No length can exhaust the stack."""

from dataclasses import dataclass
from typing import Literal

from companion.game.steps import Op

ON_ONE_NUMBER: tuple[Op, ...] = ("square", "sqrt", "!")
_SIGNS = {"root": "root({}, {})", "square": "{}^2", "sqrt": "sqrt({})", "!": "{}!"}


@dataclass(frozen=True, slots=True)
class Number:
    """With a `card`, it must be that card. An ace with no `value` may still be 1 or 11."""

    value: int | None
    card: str | None = None


@dataclass(frozen=True, slots=True)
class Earlier:
    """The result of the last step."""


@dataclass(frozen=True, slots=True)
class Flawed:
    """A written number that no working may hold, such as 2.5 or -3."""

    problem: Literal["too_large", "not_positive", "not_whole"]
    text: str


@dataclass(frozen=True, slots=True)
class Stated:
    """A total inside brackets, as in (8 + 1 = 9) × 10. It checks the value before it."""

    value: int


Item = Number | Earlier | Flawed | Stated | Op
Expression = tuple[Item, ...]

THAT: Expression = (Earlier(),)
_TWO: Expression = (Number(2),)


def joined(op: Op, left: Expression, right: Expression = ()) -> Expression:
    """A power or root of degree 2 is the free square or square root, and takes no 2."""
    if right == _TWO and op in ("^", "root"):
        return (*left, "square" if op == "^" else "sqrt")
    return (*left, *right, op)


def is_bare(expression: Expression) -> bool:
    return len(expression) == 1


def written(expression: Expression) -> str:
    """With every bracket, so that the judge can read it in only one way."""
    parts: list[str] = []
    for item in expression:
        if isinstance(item, str):
            count = 1 if item in ON_ONE_NUMBER else 2
            args = [f"({part})" if " " in part or "^" in part else part for part in parts[-count:]]
            parts[-count:] = [_SIGNS.get(item, f"{{}} {item} {{}}").format(*args)]
        elif not isinstance(item, Stated):
            parts.append(item.card or str(item.value) if isinstance(item, Number) else "that")
    return parts[0]
