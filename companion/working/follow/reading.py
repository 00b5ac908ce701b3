"""One reading of a loose working, and what each number and word can do to it.

A reading is a stack of the values and operations that are still open, in the order in which they were said. Each
function yields the readings that can come of it. Every value is made from real cards and every total is checked, so a
guess can mistake what a player meant, but cannot make an illegal sum legal.
"""

from collections.abc import Iterator
from enum import IntEnum
from typing import Literal, NamedTuple

from companion.game.cards import values_of
from companion.game.steps import Op
from companion.working.check.arithmetic import FOUR_OPERATIONS, LEVELS, result_of

_MOST_OWED = 4
_LARGEST = 10**60


class Proof(IntEnum):
    """What must bear out a guess."""

    NONE = 0
    TOTAL_OR_AIM = 1
    TOTAL = 2
    OWN_TOTAL = 3  # one that supplies no operation


class Value(NamedTuple):
    """A card, the result of an operation, or with neither a number that is owed: it has yet to be made."""

    number: int
    status: Literal["named", "listed", "made", "ended", "stated"]  # "listed" is made by no more than an "and"
    card: int | None = None  # its place in the hand
    op: Op | None = None
    args: tuple["Value", ...] = ()
    is_recalled: bool = False  # a result that was named again, for the next step


class Operator(NamedTuple):
    op: Op
    form: Literal["word", "sign", "and", "prefix", "difference"] = "word"
    backwards: bool = False  # "5 from 100"
    has_first: bool = False  # the number that was said just before it is its first


class Frame(NamedTuple):
    """What lies above it must come to `number`. A bracket has its place in the working instead."""

    kind: Literal["owed", "retold", "bracket"]
    number: int


Item = Value | Operator | Frame


class Reading(NamedTuple):
    cards: tuple[tuple[int, str], ...]  # unused, each with its place in the hand
    stack: tuple[Item, ...] = ()
    owed: tuple[int, ...] = ()
    repaid: tuple[Value, ...] = ()
    awaits: Proof = Proof.NONE  # by the end of the sentence
    must_hit: bool = False  # it stands only if it reaches the aim
    cost: int = 0  # how unlikely it is

    @property
    def top(self) -> Item | None:
        return self.stack[-1] if self.stack else None

    @property
    def waiting(self) -> Operator | None:
        """The last operation, if it has its numbers."""
        match self.stack[-3:]:
            case [Value(), Operator() as last, Value()]:
                return last
            case [*_, Operator("square" | "sqrt" | "!") as last, Value()]:
                return last
        return None

    def replacing(self, count: int, *items: Item, cost: int = 0) -> "Reading":
        return self._replace(stack=self.stack[: len(self.stack) - count] + items, cost=self.cost + cost)


Readings = Iterator[Reading]


def operand(reading: Reading, number: int, card: str | None = None, is_explained: bool = False) -> Readings:
    """The number is a value that is still open, an unused card, or one that the player will go on to make."""
    stack = reading.stack
    retold = next((at for at, item in enumerate(stack) if isinstance(item, Frame) and item.kind == "retold"), 0)
    for at, value in _movable(stack, retold):
        if value.number == number and not (card and value.op):
            if value.op and value is reading.top and not reading.waiting:
                return  # it is that step's total
            named = value._replace(status="stated", is_recalled=True) if value.op else value
            yield reading._replace(stack=(*stack[:at], *stack[at + 1 :], named))
            break
    if retold:
        if isinstance(told := stack[retold - 1], Value) and _is_part_of(told, number):
            yield reading.replacing(0, Value(number, "named"))
        return
    fitting = [one for one in reading.cards if card in (None, one[1]) and number in values_of(one[1])]
    if fitting:
        rest = tuple(one for one in reading.cards if one != fitting[0])
        yield reading._replace(cards=rest).replacing(0, Value(number, "named", fitting[0][0]))
    is_made = any(value.op and value.number == number for _, value in _movable(stack, 0))
    if not card and (is_explained or number in reading.owed or not (fitting or is_made)):
        yield from owe(reading, number, cost=2 if fitting else 1)


def owe(reading: Reading, number: int, cost: int = 1) -> Readings:
    """The number is yet to be made. If it is used already, the player is about to say how: "the 9 is 6 plus 3"."""
    if number in reading.owed and isinstance(reading.top, Value):
        yield reading.replacing(0, Frame("owed", number))
    if number and len(reading.owed) < _MOST_OWED:
        yield reading._replace(owed=(*reading.owed, number)).replacing(0, Value(number, "stated"), cost=cost)


def that(reading: Reading) -> Readings:
    """The last value, or less likely the one before it, is what the operation just said is for."""
    stack = reading.stack
    for cost, (at, value) in enumerate(list(_movable(stack, 0))[:2] if isinstance(reading.top, Operator) else ()):
        yield reading._replace(stack=(*stack[:at], *stack[at + 1 :], value), cost=reading.cost + cost)


def _movable(stack: tuple[Item, ...], first: int) -> Iterator[tuple[int, Value]]:
    """The values that no operation has claimed, with their places, the latest first."""
    for at in reversed(range(first, len(stack))):
        before, after = stack[at - 1] if at else None, stack[at + 1] if at + 1 < len(stack) else None
        is_claimed = (isinstance(before, Operator) and after) or (isinstance(after, Operator) and after.has_first)
        if isinstance(value := stack[at], Value) and not is_claimed:
            yield at, value


def _is_part_of(value: Value, number: int) -> bool:
    is_a_factor = value.op == "!" and number < value.args[0].number
    return is_a_factor or any(arg.number == number or _is_part_of(arg, number) for arg in value.args)


def operation(reading: Reading, operator: Operator, follows_a_number: bool = False) -> Readings:
    """Signs have their usual precedence. Words go from left to right, unless a total or the aim says otherwise."""
    are_signs = follows_a_number and operator.form == "sign"
    level = LEVELS[operator.op] if are_signs else None
    for one in () if isinstance(reading.top, Operator) else settled(reading, level):
        top, last = one.top, one.waiting
        if last and not _binds_less(last, level):
            rise = LEVELS[operator.op] - LEVELS.get(last.op, 0)
            if last.form != "prefix" and (not rise or not follows_a_number or (are_signs and last.form == "sign")):
                continue
            one = one._replace(cost=one.cost + 1, awaits=max(one.awaits, Proof(rise < 0 or last.form == "prefix")))
        has_first = follows_a_number and isinstance(top, Value) and (top.status == "named" or top.is_recalled)
        yield one.replacing(0, operator._replace(has_first=has_first))


def _binds_less(last: Operator | None, level: int | None) -> bool:
    return last is not None and level is not None and last.form == "sign" and LEVELS[last.op] < level


def push(reading: Reading, item: Item) -> Readings:
    yield reading.replacing(0, item)


def postfix(reading: Reading, op: Op) -> Readings:
    if isinstance(reading.top, Value) and (value := _made(op, reading.top)):
        yield reading.replacing(1, value)


def link(reading: Reading, ops: tuple[Op, ...], backwards: bool = False) -> Readings:
    """The "to" of "add 5 to 100" stands for the verb before it."""
    for one in settled(reading):
        match one.stack[-2:]:
            case [Operator(op, "word", has_first=False), Value() as first] if op in ops:
                yield one.replacing(2, first, Operator(op, backwards=backwards, has_first=True))
            case [Operator(op, "difference"), Value() as first]:
                yield from (one.replacing(2, first, Operator(op, "word", way, True)) for way in (False, True))


def repeat(reading: Reading) -> Readings:
    """The "and" of "take away the 8 and the 5" does the last operation again."""
    if (last := reading.waiting) and last.form == "word" and not last.backwards and last.op in FOUR_OPERATIONS:
        yield from (one.replacing(0, last) for one in operate(reading))


def combine(reading: Reading, op: Op, form: Literal["word", "and"] = "word") -> Readings:
    """An operation that comes after its numbers: "add them", "two more"."""
    for one in settled(reading):
        if not one.waiting:
            for count, value in _combinations(one.stack, (op,), (op,) if op in ("+", "*") else ()):
                made = value._replace(status="listed") if form == "and" else value
                yield one.replacing(count, made, cost=count > 2)


def _combinations(
    stack: tuple[Item, ...], ops: tuple[Op, ...], of_lists: tuple[Op, ...]
) -> Iterator[tuple[int, Value]]:
    """What the last few values can make with one operation, and how many of them that takes."""
    values: list[Value] = []
    for at in reversed(range(len(stack))):
        if not isinstance(item := stack[at], Value) or (at and isinstance(stack[at - 1], Operator)):
            return
        values.insert(0, item)
        for op in () if len(values) < 2 else ops if len(values) == 2 else of_lists:
            made: Value | None = values[0]
            for value in values[1:]:
                made = made and (_made(op, made, value) or _made(op, value, made))
            if made:
                yield len(values), made


def total(reading: Reading, number: int, only_adds: bool = False, stands_apart: bool = True) -> Readings:
    """It is the last result, or supplies one operation. It supplies none straight after a step, whose total it is."""
    for one in settled(reading):
        if not isinstance(top := one.top, Value):
            continue
        if top.number != number or top.status == "named":
            ops: tuple[Op, ...] = ("+",) if only_adds else FOUR_OPERATIONS
            made = supplied(one, number, ops) if stands_apart or top.status != "made" else ()
            yield from (done._replace(awaits=Proof.NONE) for done in made)
        elif not (last := one.waiting):
            is_again = top.status == "stated"
            yield one._replace(awaits=Proof.NONE).replacing(1, top._replace(status="stated", is_recalled=is_again))
        elif top.status != "stated" and (stands_apart or last.form != "sign" or not last.has_first):
            # "Add 3 squared, which is 9" gives the total of only part of its step.
            yield one._replace(awaits=Proof.TOTAL_OR_AIM).replacing(1, top._replace(status="stated"))


def supplied(reading: Reading, number: int, ops: tuple[Op, ...] = FOUR_OPERATIONS) -> Readings:
    """One operation that was left unsaid, or the sum of one list, makes the number."""
    for count, value in () if reading.awaits is Proof.OWN_TOTAL else _combinations(reading.stack, ops, ("+",)):
        if value.number == number and not any(arg.status == "listed" or arg.number == number for arg in value.args):
            yield reading.replacing(count, value._replace(status="stated"), cost=1)


def pause(reading: Reading, is_full_stop: bool = False) -> Readings:
    for one in settled(reading):
        top = one.top
        if one.awaits is Proof.OWN_TOTAL or (is_full_stop and (one.waiting or one.awaits)):
            continue
        if is_full_stop and isinstance(top, Value) and top.status in ("made", "listed"):
            yield one.replacing(1, top._replace(status="ended"))
        else:
            yield one.replacing(0, cost=bool(one.waiting))


def explain(reading: Reading, may_go_back: bool = False) -> Readings:
    """What follows says how the last value is made. If it is made already, that takes no further card."""
    for one in settled(reading):
        match one.top:
            case Frame("owed"):
                yield one
            case Value(number, op=None, card=None) if number in one.owed:
                yield one.replacing(0, Frame("owed", number))
            case Value(number, op=str(), args=args):
                owed = [arg.number for arg in args if may_go_back and arg.number in one.owed]
                yield from (one.replacing(0, Frame("owed", part), cost=1) for part in owed)
                yield one.replacing(0, Frame("retold", number), cost=2)


def between_steps(reading: Reading) -> Readings:
    """Only where no step lacks its total, so that a number that is passed over cannot be a wrong one."""
    for one in settled(reading):
        if one.top is None or (isinstance(one.top, Value) and one.top.status == "stated" and not one.waiting):
            yield one


def aside(reading: Reading) -> Readings:
    """A bracket, "with" or "because" must explain the last number, unless that is a total or another is owed."""
    is_owed = isinstance(top := reading.top, Value) and top.op is None and top.card is None
    yield from () if is_owed else pause(reading) if reading.owed else between_steps(reading)


def no_total_due(reading: Reading) -> Readings:
    if not reading.waiting and not (isinstance(reading.top, Value) and reading.top.status in ("made", "ended")):
        yield reading


def wanted(reading: Reading, number: int, only_from: int | None = None) -> Readings:
    """If the card is there, "then I need a 3" or "one off" may be the last step, so it is no miss."""
    fits = only_from is None or (isinstance(reading.top, Value) and reading.top.number == only_from)
    is_there = any(number in values_of(card) for _, card in reading.cards)
    yield reading._replace(must_hit=reading.must_hit or (fits and is_there))


def nothing_to_combine(reading: Reading) -> Readings:
    """Only then may a word for an operation be mere talk."""
    yield from (one for one in settled(reading) if len(one.stack) < 2)


def close(reading: Reading, opening: int, explained: set[int]) -> Readings:
    """A bracket that says how a number is made must make the whole of it."""
    bracket = Frame("bracket", opening)
    for one in () if bracket in reading.stack else pause(reading):
        if not (_is_explaining(one) or any(Frame("owed", number) in one.stack for number in explained)):
            yield one
    for one in settled(reading):
        match one.stack[-2:]:
            case [last, Value() as inside] if last == bracket:
                yield one.replacing(2, inside)


def _is_explaining(reading: Reading) -> bool:
    """Whether it is in the middle of making a number, which it cannot be when a bracket ends."""
    if not isinstance(top := reading.top, Value):
        return False
    return top.number in reading.owed if top.op else top.status == "named" and bool(reading.waiting)


def settled(reading: Reading, level: int | None = None) -> Readings:
    """The reading as it is, and after each further thing that it can finish. Signs below `level` must wait."""
    yield reading
    top = reading.top
    if not isinstance(top, Value):
        return
    if last := reading.waiting:
        onward = [] if _binds_less(last, level) else [*operate(reading)]
    else:
        frame = next((item for item in reversed(reading.stack) if not isinstance(item, Value)), None)
        onward = [*supplied(reading, frame.number)] if isinstance(frame, Frame) and frame.kind == "owed" else []
    if top.op and reading.stack[-2:-1] == (Frame("retold", top.number),):
        onward.append(reading.replacing(2))
    elif top.op and top.number in reading.owed and not last:
        owed, is_framed = list(reading.owed), reading.stack[-2:-1] == (Frame("owed", top.number),)
        owed.remove(top.number)
        repaid = reading._replace(owed=tuple(owed), repaid=(*reading.repaid, top))
        onward.append(repaid.replacing(1 + is_framed, cost=-1))
    for one in onward:
        yield from settled(one, level)


def operate(reading: Reading) -> Readings:
    if last := reading.waiting:
        args = [item for item in reading.stack[-3 if last.op in LEVELS else -1 :] if isinstance(item, Value)]
        if value := _made(last.op, *args[:: -1 if last.backwards else 1]):
            is_listed = last.form == "and" and not any(arg.status == "made" for arg in args)
            yield reading.replacing(len(args) + 1, value._replace(status="listed") if is_listed else value)


def _made(op: Op, *args: Value) -> Value | None:
    numbers = tuple(arg.number for arg in args)
    result = "too_large" if op in ("!", "^") and numbers[-1] > 100 else result_of(op, numbers)
    return Value(result, "made", None, op, args) if isinstance(result, int) and result < _LARGEST else None
