"""The judge's sentences. They hold words and digits only, so that they can be spoken as they stand."""

from dataclasses import fields, replace

from companion.english import ORDINALS, in_words, listed
from companion.game.cards import RANK_NAMES, values_of
from companion.game.steps import Op
from companion.working import limits
from companion.working.parse.expression import ON_ONE_NUMBER, Expression, Flawed, Number, Stated
from companion.working.text.normalise import quoted
from companion.working.verdict import Fault, Suggestion, Unread, Verdict, VerdictJson

_SAID: dict[Op | None, str] = {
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
_OPERATIONS = {"+": "addition", "-": "subtraction", "*": "multiplication", "/": "division", "^": "a power"}
_OPERATIONS |= {"root": "a root", "square": "a square", "sqrt": "a square root", "!": "a factorial"}
_SIGNS = {"+": "plus", "-": "minus", "*": "times", "x": "times", "/": "division", "^": "power", "!": "factorial"}
_MARKS = {sign: f"the {name} sign" for sign, name in _SIGNS.items()} | dict.fromkeys(")]}", "the closing bracket")
_MARKS |= {"=": "the equals sign", ",": "the comma"}
_AGAIN = "Please give it again, one step at a time, each with its total."
_UNREAD = {
    "empty": "There is no working to judge.",
    "word": "I do not understand {text}.",
    "phrasing": f"I am not sure that I followed that. {_AGAIN}",
    "characters": f"This working is over {limits.CHARACTERS:,} characters long.",
    "tokens": f"This working has over {limits.TOKENS:,} numbers, signs and words.",
    "nesting": f"This working has brackets, roots or powers over {limits.NESTING} deep.",
    "effort": "This working can be read in too many ways. Give short steps, each with its total.",
    "opening bracket": "I cannot read step {step}: it closes a bracket that was never opened.",
    "operation": "I cannot read step {step}: it needs an operation, such as plus or times, {where}.",
}


class WordedVerdict(Verdict):
    """A verdict as the command and the Python API give it."""

    @property
    def message(self) -> str:
        return message(self)

    def to_json(self) -> VerdictJson:
        return {**super().to_json(), "message": self.message}


def worded(verdict: Verdict) -> WordedVerdict:
    return WordedVerdict(*(getattr(verdict, field.name) for field in fields(verdict)))


def message(verdict: Verdict) -> str:
    """With any suggested fix, which could help the other players too."""
    if isinstance(verdict.fault, Fault) and verdict.is_guess:
        return f"I may have misunderstood. {reason(replace(verdict, is_guess=False))} {_AGAIN}"
    if isinstance(verdict.fault, Unread) and verdict.fault.meant:
        return f'{reason(verdict)} Did you mean "{verdict.fault.meant}"?'
    return f"{reason(verdict)} {_suggested(verdict.suggestion)}" if verdict.suggestion else reason(verdict)


def reason(verdict: Verdict) -> str:
    match verdict.fault:
        case Unread(cause, text, step):
            where = f"before {_MARKS.get(text.lower()) or quoted(text)}" if text else "at the end"
            sentence = _UNREAD.get(cause, f"I cannot read step {{step}}: it needs {_with_article(cause)} {{where}}.")
            return sentence.format(text=quoted(text), step=step, where=where)
        case Fault() if verdict.is_guess:
            return f"I could not follow step {verdict.failing_step}. {_AGAIN}"
        case Fault() as fault:
            return f"Step {verdict.failing_step}{_wrong(fault, verdict)}."
    if verdict.meanings:
        either = "; or ".join(map(_spoken, verdict.meanings))
        return f"In step {verdict.failing_step}, do you mean {either}? Say its total, and I will know."
    distance, points = verdict.distance or 0, verdict.points
    away = f"which is {_number(distance)} away" if distance < 10**6 else "which is far off"
    where = away if distance else "exactly the target"
    score = "" if points is None else f", for {points or 'no'} points"
    return f"The working is good. It makes {_number(verdict.value or 0)}, {where}{score}.{said_back(verdict)}"


def said_back(verdict: Verdict) -> str:
    """How a loose working was understood, to follow its verdict, so that the table can object."""
    if not (verdict.valid and verdict.is_guess and verdict.steps):
        return ""
    steps = (f"{_operation(step.op, step.args)} is {_number(step.result)}" for step in verdict.steps)
    return f" I followed it as: {'; '.join(steps)}."


def running_total(values: tuple[int, ...]) -> str:
    """With every value that it may have, as in "26 or 36"."""
    return listed([str(value) if value < 10**9 else "an enormous number" for value in values], "or")


def _wrong(fault: Fault, verdict: Verdict) -> str:
    if fault.problem == "operation_not_allowed" and fault.op:
        if fault.op not in verdict.round.rules.operations:
            return f" uses {_OPERATIONS[fault.op]}, which this game does not allow"
        what = "the power" if fault.op == "^" else "the degree of a root"
        return f" works out {what}, but the house rule says that it must be a single card"
    if fault.problem == "unavailable_number":
        return f" {_unavailable(fault, verdict)}"
    if fault.totals:
        true, stated = map(_number, fault.totals)
        outcome = f"{true}, not {'the one given' if true == stated else stated}"
        return f": {_operation(fault.op, fault.args)} is {outcome}" if fault.op else f" comes to {outcome}"
    return f": {_flawed(fault.culprit) if isinstance(fault.culprit, Flawed) else _illegal(fault)}"


def _unavailable(fault: Fault, verdict: Verdict) -> str:
    number = fault.culprit
    if not isinstance(number, Number) or number.value is None:
        return "needs an earlier result to go on from, but there is none"
    name = RANK_NAMES[number.card] if number.card else _number(number.value)
    if number.card and number.value not in values_of(number.card):
        worth = " or ".join(map(str, values_of(number.card)))
        return f"counts the {name} as {_number(number.value)}, but it is worth {worth}"
    cards = [card for card in verdict.round.hand if number.card in (None, card) and number.value in values_of(card)]
    made = [step for step in verdict.steps if step.result == number.value and not number.card]
    if not (cards or made):
        nor_made = ", and no earlier step makes it" if verdict.steps and not number.card else ""
        return f"needs {_with_article(name)}, but the hand has none{nor_made}"
    if len(cards) + len(made) == 1:
        which, kind = (f"the {name}", verdict.round.rules.piece) if cards else (name, "result")
        return f"uses {which} a second time, but each {kind} can be used only once"
    if made:
        return f"needs another {name.removeprefix('a ')}, but they have all been used"
    return f"needs {_with_article(ORDINALS[len(cards) + 1])} {name}, but the hand has only {in_words(len(cards))}"


def _flawed(number: Flawed) -> str:
    if number.problem == "not_whole":
        is_short = number.text[-1:].isdigit() and len(number.text) < 12
        return f"{number.text if is_short else 'a fraction'} is not a whole number"
    if number.problem == "too_large":
        return f"a number may have at most {limits.DIGITS:,} digits"
    return "negative numbers are not allowed"


def _illegal(fault: Fault) -> str:
    what = _operation(fault.op, fault.args)
    if fault.problem == "too_large":
        return f"{what} has more than {limits.DIGITS:,} digits"
    if fault.problem == "not_positive":
        outcome = "uses zero" if 0 in fault.args else "is zero" if len(set(fault.args)) == 1 else "is below zero"
        return f"{what} {outcome}, but every number must be 1 or more"
    if fault.op == "/":
        return f"{_number(fault.args[0])} does not divide by {_number(fault.args[1])}"
    return f"{what} is not a whole number"


def _suggested(suggestion: Suggestion) -> str:
    op, args = suggestion.op, suggestion.args
    match suggestion.kind:
        case "free":
            times = {4: "twice", 8: "three times", 16: "four times"}[args[0]]
            return f"{'Squaring' if op == 'square' else 'Taking the square root'} {times} is free."
        case "value":
            return f"Say {args[0]} in place of the {RANK_NAMES[suggestion.word]}."
        case "root":
            return 'For a root, say "square root" or "cube root".'
        case "joined":
            return "Cards cannot be put side by side to make a number."
        case "make":
            return f"You could first make it as {_operation(op, args)}."
        case "operation":
            return f"Did you mean {_operation(op, args[:-1])}?"
        case "reversed":
            return f"The other way round, {_operation(op, args[:-1])} is {_number(args[-1])}."
        case "brackets":
            return f"With brackets it would be right: {_spoken(suggestion.expression)}."


def _number(value: int) -> str:
    if value >= 10**12:
        return f"a number of {len(str(value)):,} digits"
    return f"{value:,}" if value >= 10_000 else str(value)


def _with_article(name: str) -> str:
    if name.startswith("a number"):
        return name
    return f"an {name}" if name[0] in "aeo8" or name.split(",")[0] in ("11", "18") else f"a {name}"


def _operation(op: Op | None, args: tuple[int, ...]) -> str:
    if op == "root" and args[1] in ORDINALS:
        return f"the {({2: 'square', 3: 'cube'}).get(args[1], ORDINALS[args[1]])} root of {_number(args[0])}"
    return _SAID[op].format(*map(_number, args))


def _spoken(expression: Expression) -> str:
    """With "all" where an operation takes everything before it: "6 plus 4, all squared"."""
    parts: list[tuple[str, bool]] = []  # with whether it is a sum of several numbers
    for item in expression:
        if isinstance(item, str):
            count = 1 if item in ON_ONE_NUMBER else 2
            (first, is_several), *rest = parts[-count:]
            if is_several and item not in ("+", "-"):
                first = f"all of {first}," if item in ("sqrt", "root") else f"{first}, all"
            parts[-count:] = [(_SAID[item].format(first, *(_as_second(*part) for part in rest)), count == 2)]
        elif isinstance(item, Number):
            parts.append((RANK_NAMES[item.card] if item.card else _number(item.value or 0), False))
        elif not isinstance(item, Stated):
            parts.append(("that", False))
    return parts[0][0].rstrip(",")


def _as_second(text: str, is_several: bool) -> str:
    if is_several:
        return f"the result of {text}"
    return f"just {text}" if text.endswith(("squared", "factorial")) else text
