"""Looks ahead for the turns of phrase that begin a step."""

from companion.working.parse.cursor import Cursor
from companion.working.text.vocabulary import NUMBERS, PAUSES, VERBS, Kind

UNARY = (Kind.POSTFIX, Kind.AFFIX)
STARTS = (*NUMBERS, Kind.THAT, Kind.OPEN, Kind.PREFIX, Kind.AFFIX, Kind.PAIR)

EXPLAINING = (Kind.BECAUSE, Kind.EQUALS, Kind.FROM, Kind.BY, Kind.AS, Kind.AND)

_MOST_IN_A_ROW = 8
_ONLY_VERBS = VERBS.keys() - {"times"}


def link_of_verb(cursor: Cursor) -> Kind | None:
    """The "from" of "take five from ten", when the cursor is at the verb."""
    links = VERBS.get(cursor.peek().text)
    if not links or cursor.peek(1).kind not in STARTS:
        return None
    for ahead, token in enumerate(cursor.up_to(Kind.BREAK, Kind.EQUALS, ahead=1), start=1):
        before, after = cursor.peek(ahead - 1), cursor.peek(ahead + 1)
        in_a_number = token.text == "and" and before.text in ("hundred", "thousand") and after.is_word
        if token.kind in links and after.kind in STARTS and not in_a_number:
            return token.kind
        is_a_pause = token.kind in PAUSES and after.gap and Kind.CARD not in (before.kind, cursor.peek(ahead - 3).kind)
        if is_a_pause or token.text in _ONLY_VERBS or (token.kind is Kind.AND and not in_a_number):
            return None
    return None


def is_postfix(cursor: Cursor) -> bool:
    """A word such as "factorial" belongs to the number before it, unless one comes after it."""
    ahead = 0
    while cursor.peek(ahead).kind is Kind.AFFIX and ahead < _MOST_IN_A_ROW:
        ahead += 1
    after = cursor.peek(ahead)
    is_explained = after.kind is Kind.OPEN and after.gap and cursor.peek(-1).kind in NUMBERS  # "6 factorial (720)"
    is_last = after.kind not in STARTS or (bool(is_explained) and cursor.peek().op != "sqrt")
    return cursor.sees(Kind.POSTFIX) or (ahead > 0 and is_last)


def starts_an_explanation(cursor: Cursor) -> bool:
    """Whether the next words may say how a number was made."""
    token, after = cursor.peek(), cursor.peek(1)
    match token.kind:
        case Kind.AND:
            return token.text == "with"
        case Kind.BY:
            return after.kind in (Kind.INFIX, Kind.AFFIX, Kind.BECAUSE)  # "by adding"
        case Kind.EQUALS:
            is_apart = cursor.peek(-1).kind in PAUSES or token.text in ("'s", "thats", "which is")
            return is_apart or after.kind in (*EXPLAINING, Kind.CARD)
    return token.kind in (Kind.BECAUSE, Kind.FROM, Kind.AS, Kind.OPEN)


def starts_a_step(cursor: Cursor) -> bool:
    """Whether a new step begins here with no pause before it: "...times that by ten", "...square it"."""
    if cursor.sees(Kind.AFFIX):
        return cursor.peek(1).kind is Kind.THAT
    return cursor.peek(1).kind is Kind.THEM or link_of_verb(cursor) not in (None, Kind.AND)
