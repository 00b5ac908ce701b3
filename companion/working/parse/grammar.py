"""Reads an expression. Signs have their usual precedence, and words go from left to right."""

from dataclasses import dataclass, field

from companion.game.steps import Op
from companion.working.check.arithmetic import LEVELS
from companion.working.parse.cursor import Cursor, Doubt
from companion.working.parse.expression import THAT, Expression, Flawed, Number, Stated, is_bare, joined
from companion.working.parse.operands import STARTS, TOTALS, UNARY, is_postfix, named_card, number, starts_a_step
from companion.working.text.tokens import Token
from companion.working.text.vocabulary import NUMBERS, PAUSES, Kind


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
        if self.waiting and not self.waiting[-1][1].is_link:
            in_words = self.waiting[-1][1].is_word
            if cursor.otherwise(Doubt.TOSS_UP if in_words else Doubt.UNLIKELY):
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
            return not later.is_word or cursor.otherwise(Doubt.UNLIKELY)
        has_a_total = cursor.peek(cursor.past_pauses(len(cursor.up_to(Kind.EQUALS, *PAUSES)))).kind is Kind.EQUALS
        return has_a_total and cursor.otherwise(Doubt.UNLIKELY)  # "three times a hundred plus six is 318"


def applied(token: Token, to: Expression) -> Expression:
    """A sign or word for one number, which may imply a second: "cubed" takes a 3."""
    assert token.op is not None
    implies_a_number = token.number is not None and token.op != "sqrt"
    return joined(token.op, to, (Number(token.number),) if implies_a_number else ())


def expression(cursor: Cursor, so_far: Sum | None = None) -> Expression:
    so_far = so_far or Sum(term(cursor))
    while True:
        if cursor.depth and cursor.peek(cursor.past_pauses()).kind in (Kind.INFIX, Kind.CLOSE):
            cursor.skip(*PAUSES)
        if cursor.sees(Kind.ALL) and cursor.peek(1).op:
            cursor.take()
            so_far.close()
        if is_postfix(cursor) or (cursor.peek().text == "factorial" and cursor.peek(1).kind in TOTALS):
            so_far.apply(cursor, cursor.take())
        elif operator := _operator(cursor, so_far):
            so_far.extend(cursor, operator, term(cursor))
        else:
            return so_far.close()


def _operator(cursor: Cursor, so_far: Sum) -> Operator | None:
    token, before = cursor.peek(), cursor.peek(-1)
    if token.kind in so_far.links and cursor.peek(1).kind in STARTS:
        return Operator(so_far.links[cursor.take().kind], is_word=True, is_link=True)
    if token.kind is Kind.AND and so_far.is_one_number and cursor.peek(1).kind in (*NUMBERS, Kind.THAT, Kind.OPEN):
        cursor.take()  # after an operation it ends the step instead
        return Operator("+", is_word=True)
    if token.op and token.kind in (Kind.INFIX, Kind.TO, Kind.FROM, Kind.INTO, Kind.BY) and not starts_a_step(cursor):
        cursor.take()
        backwards = token.kind in (Kind.FROM, Kind.INTO)
        return Operator(token.op, token.is_word or cursor.signs_as_words, backwards, is_link=backwards)
    if token.kind is Kind.AFFIX and token.op == "sqrt" and before.kind is not Kind.CLOSE and token.gap < 2:
        return _root_between(cursor)
    after_bracket = before.kind is Kind.CLOSE and token.kind in STARTS and token.kind is not Kind.THAT
    side_by_side = token.kind is Kind.OPEN or after_bracket
    if token.kind is Kind.PLURAL or (side_by_side and (token.gap < 2 or cursor.rather(likely=True))):
        return Operator("*")
    return None


def _root_between(cursor: Cursor) -> Operator | None:
    """3√64 is three times 8, or else the cube root. "Three root 64" is first the cube root."""
    token = cursor.peek()
    if cursor.peek(1).kind is Kind.THAT:
        return None
    if token.text == "√" and not cursor.otherwise(Doubt.UNLIKELY):
        return Operator("*")
    if token.text not in ("√", "root", "root of") or (token.is_word and cursor.otherwise(Doubt.UNLIKELY)):
        return Operator("*") if token.text in ("sqrt", "root") else None
    cursor.take()
    return Operator("root", backwards=not (token.text == "root" and cursor.otherwise(Doubt.UNLIKELY)))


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
    if token.kind in NUMBERS:
        return (number(cursor),)
    if token.kind is Kind.PLURAL:
        cursor.take()
        return (named_card(token) if token.card else Number(token.number),)
    if token.kind is Kind.THAT:
        cursor.take()
        return THAT
    with cursor.nested():
        if token.kind is Kind.OPEN:
            cursor.take()
            return _closed(cursor, expression(cursor))
        if token.text in ("root", "pow", "power") and _has_two_arguments(cursor):
            return _function(cursor)
        if token.kind in (Kind.PREFIX, Kind.AFFIX):
            return applied(cursor.take(), _under_a_prefix(cursor, token))
        if token.kind is Kind.PAIR and token.op:
            return _pair(cursor, token.op)
        if token.text in ("-", "minus", "negative") and cursor.peek(1).kind in STARTS:
            cursor.take()
            _primary(cursor)
            return (Flawed("not_positive", ""),)
    raise cursor.stuck("number")


def _closed(cursor: Cursor, inside: Expression) -> Expression:
    total = cursor.peek(1)
    if cursor.sees(Kind.EQUALS) and total.kind is Kind.DIGITS and cursor.peek(2).kind is Kind.CLOSE:
        inside = (*inside, Stated(total.number or 0))
        cursor.at += 2
    if not cursor.sees(Kind.CLOSE):
        raise cursor.stuck("closing bracket" if cursor.sees(Kind.END, Kind.EQUALS, *PAUSES) else "operation")
    cursor.take()
    return inside


def _under_a_prefix(cursor: Cursor, prefix: Token) -> Expression:
    """√9! is the factorial of 3, but √10² is 10. "The square root of ten minus one" must mean the root of 9."""
    bracketed, inside = cursor.sees(Kind.OPEN), _primary(cursor)
    if bracketed or not cursor.sees(Kind.INFIX, *UNARY):
        return inside
    if prefix.is_word and cursor.peek().is_word:
        return expression(cursor, Sum(inside)) if cursor.otherwise(Doubt.UNLIKELY) else inside
    clings = cursor.sees(*UNARY) or cursor.peek().op == "^"
    return with_signs(cursor, inside) if clings and cursor.otherwise(Doubt.UNLIKELY) else inside


def _has_two_arguments(cursor: Cursor) -> bool:
    return cursor.peek(1).kind is Kind.OPEN and any(token.text == "," for token in cursor.up_to(Kind.CLOSE))


def _function(cursor: Cursor) -> Expression:
    """pow(2, 6), and root(64, 3) or root(3, 64)."""
    op: Op = "root" if cursor.take().text == "root" else "^"
    cursor.take()
    first = expression(cursor)
    if not cursor.skip(Kind.COMMA):
        if op == "^":
            raise cursor.stuck("number")
        return _closed(cursor, joined("sqrt", first))
    second = _closed(cursor, expression(cursor))
    return joined(op, second, first) if op == "root" and cursor.otherwise(Doubt.UNLIKELY) else joined(op, first, second)


def _pair(cursor: Cursor, op: Op) -> Expression:
    """As in "the difference between six and ten"."""
    cursor.take()
    first = term(cursor)
    if not cursor.skip(Kind.AND):
        raise cursor.stuck("and")
    second = term(cursor)
    return joined(op, second, first) if op == "-" and cursor.otherwise(Doubt.EVEN) else joined(op, first, second)
