"""Reads a phrase that says how a number was made: "from 3 squared", "which is 6 plus 3", "(the 9 is 6 + 3)"."""

from companion.working.parse.cursor import Cursor, Doubt
from companion.working.parse.expression import Earlier, Expression, Number, Stated, is_bare
from companion.working.parse.lookahead import EXPLAINING
from companion.working.parse.operands import TOTALS, number
from companion.working.parse.step_starts import work_of
from companion.working.text.vocabulary import PAUSES, Kind


def explanation(cursor: Cursor) -> Expression:
    """It ends in a stated total where the player names the number that it explains."""
    stands_apart = cursor.peek(-1).kind in PAUSES
    names_a_card = cursor.peek().text in ("with", "using") or cursor.peek(1).kind is Kind.CARD
    bracketed = cursor.skip(Kind.OPEN)
    cursor.skip(*EXPLAINING)
    named = _named(cursor)
    cursor.explains = "in brackets" if bracketed else "in passing"
    work = work_of(cursor, may_go_on=False)
    cursor.explains = None
    if any(isinstance(item, Earlier) for item in work) or (is_bare(work) and not (bracketed or names_a_card)):
        raise cursor.stuck("operation")
    if bracketed:
        if cursor.skip(Kind.EQUALS) and cursor.sees(*TOTALS):
            named += _stated(cursor)
        if cursor.take().kind is not Kind.CLOSE or (stands_apart and not cursor.sees(*PAUSES, Kind.END)):
            raise cursor.stuck("closing bracket")
    elif cursor.sees(Kind.EQUALS) and cursor.peek(1).kind in TOTALS and cursor.guesses(Doubt.EVEN):
        cursor.take()
        named += _stated(cursor)
    return (*work, *named)


def _named(cursor: Cursor) -> Expression:
    size = len(cursor.up_to(*EXPLAINING, *PAUSES))
    is_a_number = 0 < size < 4 and all(cursor.peek(ahead).kind in TOTALS for ahead in range(size))
    if not (is_a_number and cursor.peek(size).text not in ("and", "&") and cursor.peek(size).kind in EXPLAINING):
        return ()
    named = _stated(cursor)
    cursor.skip(*EXPLAINING)
    return named


def _stated(cursor: Cursor) -> Expression:
    total = number(cursor)
    return (Stated(total.value or 0) if isinstance(total, Number) else Stated(0),)
