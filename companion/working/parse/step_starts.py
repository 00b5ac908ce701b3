"""How a step may begin: with a number, with an operator that goes on from the last result, or with a verb."""

from itertools import pairwise

from companion.working.parse.cursor import Cursor, Doubt
from companion.working.parse.expression import THAT, Earlier, Expression, is_bare, joined
from companion.working.parse.grammar import expression, term, with_signs
from companion.working.parse.lookahead import UNARY, is_postfix, link_of_verb
from companion.working.parse.operands import OPERATORS
from companion.working.parse.precedence import Operator, Sum
from companion.working.text.vocabulary import NUMBERS, PAUSES, VERBS, Kind


def work_of(cursor: Cursor, may_go_on: bool = True) -> Expression:
    token = cursor.peek()
    if token.kind is Kind.INFIX and token.is_word and token.op and (by_verb := _by_verb(cursor)):
        return by_verb
    if not cursor.explains and (pair := _pair_then_verb(cursor)):
        return expression(cursor, Sum(pair))
    return expression(cursor, Sum(with_signs(cursor, THAT)) if may_go_on and _goes_on(cursor) else None)


def _goes_on(cursor: Cursor) -> bool:
    """Whether the step starts with an operator, and so goes on from the last result."""
    token = cursor.peek()
    if cursor.start == 0 or token.text == "negative":
        return False
    if token.kind is Kind.OPEN:
        return cursor.peek(-1).kind in NUMBERS and token.gap < 2 and cursor.rather(likely=token.gap == 0)
    if token.kind is Kind.AFFIX:
        return is_postfix(cursor)
    return token.kind in (Kind.INFIX, Kind.POSTFIX, Kind.TO, Kind.FROM, Kind.INTO, Kind.BY)


def going_on(operator: Operator, second: Expression) -> Sum:
    return Sum(second, waiting=[(THAT, operator)])


def _by_verb(cursor: Cursor) -> Expression | None:
    """As in "add them", "times that by five", "take five from ten", "add to that six" or "take five away"."""
    verb, link = cursor.peek(), link_of_verb(cursor)
    assert verb.op is not None
    stands_alone = cursor.peek(1).kind in (*PAUSES, Kind.EQUALS, Kind.END) and cursor.guesses(
        Doubt.UNLIKELY
    )  # "and add"
    if stands_alone or cursor.peek(1).kind is Kind.THEM:
        cursor.at += 1 if stands_alone else 2
        backwards = verb.op in ("-", "/") and cursor.otherwise(Doubt.EVEN)
        return expression(cursor, Sum((Earlier(int(not backwards)), Earlier(int(backwards)), verb.op)))
    if cursor.peek(1).kind in (Kind.TO, Kind.FROM) and cursor.peek(2).kind is Kind.THAT:
        cursor.at += 3
        return expression(cursor, going_on(Operator(verb.op, is_word=True), term(cursor)))
    if not link and _seems_one_number(cursor) and (cursor.start == 0 or cursor.otherwise(Doubt.LONG_SHOT)):
        link = Kind.AND
    adds_both = link is Kind.AND and cursor.start > 0 and cursor.otherwise(Doubt.TOSS_UP)
    if link is Kind.FROM and cursor.start > 0 and cursor.guesses(Doubt.EVEN):  # "take away 3, from 75 over 25"
        cursor.take()
        return joined(verb.op, THAT, term(cursor))
    if link and not adds_both:
        cursor.take()
        work = expression(cursor, Sum(term(cursor), {} if link in (Kind.FROM, Kind.INTO) else {link: verb.op}))
        if is_bare(work) and cursor.sees(Kind.FROM):
            raise cursor.stuck("operation")
        return work
    return _take(cursor) if verb.text in ("take", "taking", "knock", "knocked", "knocking") else None


def _seems_one_number(cursor: Cursor) -> bool:
    """As in "add a hundred and five", which may be how the 105 is made."""
    words = [token.text for token in cursor.up_to(*PAUSES, Kind.EQUALS)]
    return Kind.AND in VERBS.get(cursor.peek().text, ()) and ("hundred", "and") in pairwise(words)


def _take(cursor: Cursor) -> Expression:
    """To "take the five" is to pick it up, or to take it away."""
    cursor.take()
    if cursor.start == 0 or cursor.sees(Kind.THEM) or (cursor.sees(*UNARY) and cursor.peek(1).kind not in NUMBERS):
        return expression(cursor, Sum(THAT)) if _goes_on(cursor) else _picked_up(cursor)
    if cursor.sees(Kind.THAT) and cursor.peek(1).kind is not Kind.AWAY:
        return expression(cursor)
    doubt = Doubt.UNLIKELY if cursor.sees(*UNARY) else Doubt.TOSS_UP
    rest = cursor.up_to(Kind.EQUALS, Kind.AWAY)
    is_away = cursor.peek(len(rest)).kind is Kind.AWAY and len(rest) < 6
    is_all = doubt is Doubt.TOSS_UP and not any(token.kind in OPERATORS for token in rest)
    if not (is_away or is_all or cursor.otherwise(doubt)):
        return _picked_up(cursor)
    second = term(cursor)
    cursor.skip(Kind.AWAY)
    return expression(cursor, going_on(Operator("-", is_word=True), second))


def _picked_up(cursor: Cursor) -> Expression:
    pair = _pair_then_verb(cursor)
    return expression(cursor, Sum(pair) if pair else None)


def _pair_then_verb(cursor: Cursor) -> Expression | None:
    """As in "the six and the ten, multiply them"."""
    before = cursor.up_to(Kind.INFIX, Kind.EQUALS)
    verb = cursor.peek(len(before))
    if cursor.peek(len(before) + 1).kind is not Kind.THEM or not verb.op or not cursor.sees(*NUMBERS, Kind.THAT):
        return None
    joins = next((token for token in before if token.kind is Kind.AND), None)
    if not joins or joins.text == "with" or any(token.kind in OPERATORS for token in before):
        return None
    first = term(cursor)
    if not cursor.skip(Kind.AND):
        raise cursor.stuck("and")
    second = term(cursor)
    cursor.skip(Kind.AND, *PAUSES)
    if cursor.take() is not verb:
        raise cursor.stuck("operation")
    cursor.take()
    return joined(verb.op, first, second)
