"""The judge's sentences. They hold words and digits only, so that they can be spoken as they stand."""

from companion.game.cards import RANK_NAMES, values_of
from companion.game.round import Round
from companion.game.steps import Op, Step
from companion.working import limits
from companion.working.check.run_step import Fault
from companion.working.check.run_working import Failure
from companion.working.parse.expression import ON_ONE_NUMBER, Earlier, Expression, Flawed, Item, Number, Stated

_SAID: dict[Op, str] = {
    "+": "{} plus {}",
    "-": "{} minus {}",
    "*": "{} times {}",
    "/": "{} divided by {}",
    "^": "{} to the power of {}",
    "root": "the root of degree {1} of {0}",
    "square": "{} squared",
    "sqrt": "the square root of {}",
    "!": "{} factorial",
}
_SIGNS: dict[Op, str] = {"root": "root({}, {})", "square": "{}^2", "sqrt": "sqrt({})", "!": "{}!"}
_KINDS: dict[Op, str] = {
    "^": "a power",
    "root": "a root",
    "square": "a square",
    "sqrt": "a square root",
    "!": "a factorial",
}


def said(value: int) -> str:
    if value >= 10**12:
        return f"a number of {len(str(value)):,} digits"
    return f"{value:,}" if value >= 10_000 else str(value)


def with_article(name: str) -> str:
    if name.startswith("a number"):
        return name
    eleven_or_eighteen = name.split(",")[0] in ("11", "18")
    return f"an {name}" if name[0] in "a8" or eleven_or_eighteen else f"a {name}"


def operation(op: Op, args: tuple[int, ...]) -> str:
    if op == "root" and args[1] == 3:
        return f"the cube root of {said(args[0])}"
    return _SAID[op].format(*map(said, args))


def acceptance(value: int, distance: int, points: int | None) -> str:
    where = (
        "exactly the target"
        if distance == 0
        else f"which is {said(distance)} away"
        if distance < 10**6
        else "which is far off"
    )
    score = "" if points is None else f", for {points or 'no'} points"
    return f"The working is good. It makes {said(value)}, {where}{score}."


def reason_for(failure: Failure, step: int, own_steps: tuple[Step, ...], round: Round) -> str:
    fault = failure.fault
    if fault.problem == "operation_not_allowed" and fault.op:
        return f"Step {step} {_not_allowed(fault.op, round)}."
    if fault.problem == "unavailable_number":
        return f"Step {step} {_unavailable(failure, round)}."
    if fault.problem == "wrong_arithmetic":
        true, stated = map(said, fault.args)
        outcome = f"{true}, not {'the one given' if true == stated else stated}"
        if len(own_steps) == 1:
            return f"Step {step}: {operation(own_steps[0].op, own_steps[0].args)} is {outcome}."
        return f"Step {step} comes to {outcome}."
    return f"Step {step}: {_flawed(fault.culprit) if isinstance(fault.culprit, Flawed) else _illegal(fault)}."


def _not_allowed(op: Op, round: Round) -> str:
    if op in round.rules.operations:
        what = "an exponent" if op == "^" else "the degree of a root"
        return f"uses a result as {what}, and the house rule allows only a single card"
    return f"uses {_KINDS[op]}, and this game allows only adding, subtracting, multiplying and dividing"


def _unavailable(failure: Failure, round: Round) -> str:
    number = failure.fault.culprit
    if not isinstance(number, Number) or number.value is None:
        return "goes on from an earlier result, and there is none"
    name = RANK_NAMES[number.card] if number.card else said(number.value)
    if number.card and number.value not in values_of(number.card):
        worth = " or ".join(map(str, values_of(number.card)))
        return f"counts the {name} as {said(number.value)}, but it is worth {worth}"
    cards = [card for card in round.hand if number.card in (None, card) and number.value in values_of(card)]
    made = [step for step in failure.way.table.steps if step.result == number.value and not number.card]
    count = len(cards) + len(made)
    if count == 0:
        where = "in the hand" if number.card or not failure.way.said else "in the hand or among the results"
        return f"needs {with_article(name)}, and there is none {where}"
    used = {1: "the only one is used", 2: "both are used"}.get(count, f"all {count} are used")
    return f"needs another {name.removeprefix('a ')}, and {used}"


def _flawed(number: Flawed) -> str:
    if number.problem == "not_whole":
        is_short = number.text[-1:].isdigit() and len(number.text) < 12
        return f"{number.text if is_short else 'a fraction'} is not a whole number"
    if number.problem == "too_large":
        return f"a number may have at most {limits.DIGITS:,} digits"
    return "negative numbers are not allowed"


def _illegal(fault: Fault) -> str:
    assert fault.op is not None
    what = operation(fault.op, fault.args)
    if fault.problem == "too_large":
        return f"{what} has more than {limits.DIGITS:,} digits"
    if fault.problem == "not_positive":
        outcome = "has a zero" if 0 in fault.args else "is zero" if len(set(fault.args)) == 1 else "is below zero"
        return f"{what} {outcome}, and every number must be positive"
    if fault.op == "/":
        return f"{said(fault.args[0])} does not divide by {said(fault.args[1])}"
    return f"{what} is not a whole number"


def spoken(expression: Expression) -> str:
    """With "all" where an operation takes everything before it: "6 plus 4, all squared"."""
    parts: list[tuple[str, bool]] = []  # with whether it is a sum of several numbers
    for item in _without_totals(expression):
        if not isinstance(item, str):
            parts.append((_name(item, RANK_NAMES), False))
            continue
        count = 1 if item in ON_ONE_NUMBER else 2
        (first, is_several), *rest = parts[-count:]
        if is_several and item not in ("+", "-"):
            first = f"all of {first}," if item in ("sqrt", "root") else f"{first}, all"
        second = [_as_second(*part) for part in rest]
        parts[-count:] = [(_SAID[item].format(first, *second), count == 2)]
    return parts[0][0].rstrip(",")


def _as_second(text: str, is_several: bool) -> str:
    if is_several:
        return f"the result of {text}"
    return f"just {text}" if text.endswith(("squared", "factorial")) else text


def written(expression: Expression) -> str:
    """With every bracket, so that the judge can read it in only one way."""
    parts: list[str] = []
    for item in _without_totals(expression):
        if isinstance(item, str):
            count = 1 if item in ON_ONE_NUMBER else 2
            args = [f"({part})" if " " in part or "^" in part else part for part in parts[-count:]]
            parts[-count:] = [_SIGNS.get(item, f"{{}} {item} {{}}").format(*args)]
        else:
            parts.append(_name(item, {}))
    return parts[0]


def _without_totals(expression: Expression) -> Expression:
    return tuple(item for item in expression if not isinstance(item, Stated))


def _name(item: Item, names: dict[str, str]) -> str:
    if isinstance(item, Number):
        return names.get(item.card, item.card) if item.card else str(item.value)
    return "that" if isinstance(item, Earlier) else str(item)
