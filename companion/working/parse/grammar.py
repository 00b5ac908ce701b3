"""Reads an expression. Signs have their usual precedence, and words go from left to right."""

from companion.game.steps import Op
from companion.working.parse.cursor import Cursor, Doubt
from companion.working.parse.expression import THAT, Expression, Flawed, Number, Stated, joined
from companion.working.parse.operands import STARTS, TOTALS, UNARY, is_postfix, named_card, number, starts_a_step
from companion.working.parse.precedence import Operator, Sum, applied
from companion.working.text.tokens import Token
from companion.working.text.vocabulary import NUMBERS, PAUSES, Kind


def expression(cursor: Cursor, so_far: Sum | None = None) -> Expression:
    so_far = so_far or Sum(term(cursor))
    while True:
        if cursor.depth and cursor.peek(cursor.past_pauses()).kind in (Kind.INFIX, Kind.CLOSE):
            cursor.skip(*PAUSES)
        if cursor.sees(Kind.ALL) and cursor.peek(1).op:
            cursor.take()
            so_far.close()
        if is_postfix(cursor) or _is_a_factorial_and_its_total(cursor):
            so_far.apply(cursor, cursor.take())
        elif operator := _operator(cursor, so_far):
            so_far.extend(cursor, operator, term(cursor))
        else:
            return so_far.close()


def _is_a_factorial_and_its_total(cursor: Cursor) -> bool:
    """As in "six factorial seven twenty"."""
    return cursor.peek().text == "factorial" and cursor.peek(1).kind in TOTALS


def _operator(cursor: Cursor, so_far: Sum) -> Operator | None:
    token, before = cursor.peek(), cursor.peek(-1)
    if token.kind in so_far.links and cursor.peek(1).kind in STARTS:
        return Operator(so_far.links[cursor.take().kind], is_word=True, is_link=True)
    if token.kind is Kind.AND:
        return _and(cursor, so_far)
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


def _and(cursor: Cursor, so_far: Sum) -> Operator | None:
    """Between two numbers, as in "six and three", it adds. After an operation, it ends the step."""
    if cursor.peek(1).kind not in (*NUMBERS, Kind.THAT, Kind.OPEN) or not so_far.is_one_number:
        return None
    cursor.take()
    return Operator("+", is_word=True)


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
        return (named_card(token.card) if token.card else Number(token.number),)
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
    """√9! is the factorial of 3. "The square root of ten minus one" must mean the root of 9."""
    bracketed = cursor.sees(Kind.OPEN)
    inside = _primary(cursor)
    if bracketed or not cursor.sees(Kind.INFIX, *UNARY):
        return inside
    clings = cursor.sees(*UNARY) or cursor.peek().op == "^"
    if clings and cursor.otherwise(Doubt.UNLIKELY):
        return (
            applied(cursor.take(), inside)
            if cursor.peek().is_word and is_postfix(cursor)
            else with_signs(cursor, inside)
        )
    if prefix.is_word and (cursor.peek().is_word or " " in prefix.text) and cursor.otherwise(Doubt.UNLIKELY):
        return expression(cursor, Sum(with_signs(cursor, inside)))
    return inside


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
