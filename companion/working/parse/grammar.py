"""Reads an expression. Signs have their usual precedence, and words go from left to right."""

from dataclasses import dataclass, field
from itertools import pairwise

from companion.game.steps import Op
from companion.working.check.arithmetic import LEVELS
from companion.working.parse.cursor import Cursor, StuckError
from companion.working.parse.expression import THAT, Expression, Flawed, Number, Stated, is_bare, joined
from companion.working.parse.operands import number
from companion.working.text.tokens import Token, has
from companion.working.text.vocabulary import NUMBERS, PAUSES, TAKING, VERBS, Kind

TOTALS = (Kind.DIGITS, Kind.NUMBER_WORD)
_STARTS = (*NUMBERS, Kind.THAT, Kind.OPEN, Kind.PREFIX, Kind.AFFIX)


@dataclass(frozen=True, slots=True)
class Operator:
    op: Op
    is_word: bool = False
    backwards: bool = False  # "5 from 100"
    is_link: bool = False  # "to" in "add 5 to 100": all that came before is its first number

    @property
    def level(self) -> int:
        return LEVELS[self.op]


@dataclass(slots=True)
class Sum:
    """An expression that is being read: the latest number, and the operations that still wait for their second."""

    latest: Expression
    links: dict[Kind, Op] = field(default_factory=dict)
    waiting: list[tuple[Expression, Operator]] = field(default_factory=list)
    is_total: bool = False

    @property
    def is_one_number(self) -> bool:
        return not self.waiting and is_bare(self.latest)

    def extend(self, cursor: Cursor, operator: Operator, term: Expression) -> None:
        while self.waiting and not self._keeps_waiting(cursor, self.waiting[-1][1], operator):
            self._do_last()
        self.waiting.append((self.latest, operator))
        self.latest = term

    def apply(self, cursor: Cursor, word: Token) -> None:
        """In "six plus four squared", nothing says whether it is the four or the ten that is squared."""
        if self.waiting and not (last := self.waiting[-1][1]).is_link and cursor.otherwise(is_as_likely=last.is_word):
            self.close()
        self.latest = applied(word, self.latest)

    def close(self) -> Expression:
        while self.waiting:
            self._do_last()
        return self.latest

    def _do_last(self) -> None:
        earlier, operator = self.waiting.pop()
        first, second = (self.latest, earlier) if operator.backwards else (earlier, self.latest)
        self.latest = joined(operator.op, first, second)

    def _keeps_waiting(self, cursor: Cursor, earlier: Operator, later: Operator) -> bool:
        if later.is_link or earlier.level == later.level:
            return False
        binds_tighter = later.level > earlier.level
        if not (earlier.is_word or later.is_word):
            return binds_tighter
        if binds_tighter:
            return not later.is_word or cursor.otherwise()
        has_a_total = cursor.peek(len(cursor.up_to(Kind.EQUALS, *PAUSES))).kind is Kind.EQUALS
        return has_a_total and cursor.otherwise()  # "three times a hundred plus six is 318"


def applied(token: Token, to: Expression) -> Expression:
    """A sign or word for one number, which may imply a second: "cubed" takes a 3."""
    assert token.op is not None
    implies_a_number = token.number is not None and token.op != "sqrt"
    return joined(token.op, to, (Number(token.number),) if implies_a_number else ())


def expression(cursor: Cursor, so_far: Sum | None = None) -> Expression:
    so_far = so_far or Sum(term(cursor))
    while True:
        cursor.is_loose |= cursor.sees(Kind.AFFIX) and cursor.peek().op == "*"  # "goes twice", "one double five"
        if is_postfix(cursor) or (cursor.peek().text == "factorial" and cursor.peek(1).kind in TOTALS):
            so_far.apply(cursor, cursor.take())
        elif operator := _operator(cursor, so_far):
            so_far.extend(cursor, operator, term(cursor))
        else:
            return so_far.close()


def _operator(cursor: Cursor, so_far: Sum) -> Operator | None:
    token, before, after = cursor.peek(), cursor.peek(-1), cursor.peek(1)
    backwards = token.kind in (Kind.FROM, Kind.INTO)
    if token.kind in so_far.links and after.kind in _STARTS:
        return Operator(so_far.links[cursor.take().kind], True, backwards, is_link=True)
    if so_far.is_total and so_far.is_one_number and (backwards or token.kind is Kind.AND):
        return None
    adds = token.kind is Kind.AND and so_far.is_one_number and after.kind in (*NUMBERS, Kind.THAT, Kind.OPEN)
    is_infix = token.kind in (Kind.INFIX, Kind.TO, Kind.FROM, Kind.INTO, Kind.BY) and not starts_a_step(cursor)
    if token.op and (adds or is_infix):
        cursor.take()
        cursor.is_loose |= token.kind in (Kind.AND, Kind.FROM, Kind.BY) or token.text in TAKING or after.kind in PAUSES
        return Operator(token.op, token.is_word or adds or cursor.signs_as_words, backwards, is_link=backwards)
    if token.text in ("√", "root", "root of", "sqrt") and token.gap < 2 and after.kind is not Kind.THAT:
        return _root_between(cursor)
    after_bracket = before.kind is Kind.CLOSE and token.kind in _STARTS and token.kind is not Kind.THAT
    if token.kind is Kind.PLURAL or ((token.kind is Kind.OPEN or after_bracket) and token.gap < 2):
        cursor.is_loose |= token.kind is Kind.OPEN and token.gap > 0  # the bracket may only explain
        return Operator("*")
    return None


def _root_between(cursor: Cursor) -> Operator | None:
    """3√64 is three times 8, or else the cube root. "Three root 64" is first the cube root."""
    if cursor.otherwise() == cursor.peek().text.startswith("root"):
        return Operator("*")
    return Operator("root", backwards=not (cursor.take().text == "root" and cursor.otherwise()))


def link_of_verb(cursor: Cursor) -> Kind | None:
    """The "from" of "take five from ten", when the cursor is at the verb."""
    links = VERBS.get(cursor.peek().text, ())
    for token, after in pairwise(cursor.up_to(*PAUSES, Kind.EQUALS)[1:] if links else ()):
        if token.kind in links and after.kind in _STARTS and cursor.peek(1).kind in _STARTS:
            return token.kind
        if token.kind is Kind.AND or (token.text in VERBS and token.text != "times"):
            break
    return None


def starts_a_step(cursor: Cursor) -> bool:
    """Whether a new step begins here with no pause before it: "...times that by ten", "...square it"."""
    if cursor.sees(Kind.AFFIX):
        return cursor.peek(1).kind is Kind.THAT
    return link_of_verb(cursor) not in (None, Kind.AND)


def is_postfix(cursor: Cursor) -> bool:
    """A word such as "factorial" belongs to the number before it, unless one comes after it."""
    return cursor.sees(Kind.POSTFIX) or (cursor.sees(Kind.AFFIX) and cursor.peek(1).kind not in _STARTS)


def term(cursor: Cursor) -> Expression:
    """A number or bracket with the signs that cling to it: 3!, 10², 2^3^2."""
    return with_signs(cursor, _primary(cursor))


def with_signs(cursor: Cursor, base: Expression) -> Expression:
    while not cursor.peek().is_word:
        token = cursor.peek()
        if _is_squaring(cursor, 0) and _is_squaring(cursor, 2):  # 5^2^2 takes no 2
            cursor.at += 2
            base = joined("square", base)
        elif is_postfix(cursor):
            base = applied(cursor.take(), base)
        elif token.kind is Kind.INFIX and token.op == "^":
            cursor.take()
            with cursor.nested():
                return joined("^", base, term(cursor))
        else:
            break
    return base


def _is_squaring(cursor: Cursor, ahead: int) -> bool:
    return cursor.peek(ahead).text in ("^", "**") and cursor.peek(ahead + 1).text == "2"


def _primary(cursor: Cursor) -> Expression:
    cursor.skip(*PAUSES)
    token = cursor.peek()
    if token.kind in (*NUMBERS, Kind.PLURAL):
        return (number(cursor),)
    if token.kind is Kind.THAT:
        cursor.take()
        return THAT
    with cursor.nested():
        if token.kind is Kind.OPEN:
            cursor.take()
            return _closed(cursor, expression(cursor))
        is_called = token.text in ("root", "pow", "power") and cursor.peek(1).kind is Kind.OPEN
        if is_called and has(cursor.up_to(Kind.CLOSE), Kind.COMMA):
            return _function(cursor)
        if token.kind in (Kind.PREFIX, Kind.AFFIX):
            cursor.is_loose |= token.op == "*" and cursor.peek(-1).kind is Kind.EQUALS  # "is double five"
            return applied(cursor.take(), _under_a_prefix(cursor))
        if token.text in ("-", "minus", "negative") and cursor.peek(1).kind in _STARTS:
            cursor.take()
            _primary(cursor)
            return (Flawed("not_positive", ""),)
    raise StuckError("number")


def _closed(cursor: Cursor, inside: Expression) -> Expression:
    total = cursor.peek(1)
    if cursor.sees(Kind.EQUALS) and total.kind is Kind.DIGITS and cursor.peek(2).kind is Kind.CLOSE:
        inside = (*inside, Stated(total.number or 0))
        cursor.at += 2
    if not cursor.sees(Kind.CLOSE):
        raise StuckError("closing bracket" if cursor.sees(Kind.END, Kind.EQUALS, *PAUSES) else "operation")
    cursor.take()
    return inside


def _under_a_prefix(cursor: Cursor) -> Expression:
    """The square root of ten minus one must be the root of 9, since 10 has none."""
    bracketed, inside = cursor.sees(Kind.OPEN), _primary(cursor)
    may_go_on = not bracketed and cursor.sees(Kind.INFIX, Kind.POSTFIX, Kind.AFFIX)
    if may_go_on and cursor.peek().is_word:
        return expression(cursor, Sum(inside)) if cursor.otherwise() else inside
    return with_signs(cursor, inside) if may_go_on and cursor.otherwise() else inside


def _function(cursor: Cursor) -> Expression:
    """pow(2, 6), and root(64, 3) or root(3, 64)."""
    op: Op = "root" if cursor.take().text == "root" else "^"
    cursor.take()
    first = expression(cursor)
    if not cursor.skip(Kind.COMMA):
        raise StuckError("operation")
    second = _closed(cursor, expression(cursor))
    return joined(op, second, first) if op == "root" and cursor.otherwise() else joined(op, first, second)
