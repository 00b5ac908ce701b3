"""Reads one number: digits, words, or a card with or without its value. It also looks ahead for what follows one."""

import re

from companion.game.cards import values_of
from companion.working.parse.cursor import Cursor, Doubt
from companion.working.parse.expression import Flawed, Number
from companion.working.text.numbers import said_together, well_formed
from companion.working.text.tokens import Token
from companion.working.text.vocabulary import LINKS, NUMBERS, OPERATORS, PAUSES, VERBS, Kind

TOTALS = (Kind.DIGITS, Kind.NUMBER_WORD)
UNARY = (Kind.POSTFIX, Kind.AFFIX)
STARTS = (*NUMBERS, Kind.THAT, Kind.OPEN, Kind.PREFIX, Kind.AFFIX, Kind.PAIR)

_MOST_IN_A_ROW = 8
_ONLY_VERBS = VERBS.keys() - {"times"}
_LONGEST_NUMBER = 24  # words


def number(cursor: Cursor, is_total: bool = False) -> Number | Flawed:
    token = cursor.peek()
    if token.kind is Kind.CARD:
        return _card(cursor)
    if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", token.text) and cursor.otherwise(Doubt.UNLIKELY):
        return Number(int(cursor.take().text.replace(".", "")))  # thousands, as much of Europe writes them
    if token.kind in (Kind.NOT_WHOLE, Kind.TOO_LONG):
        return Flawed("not_whole" if token.kind is Kind.NOT_WHOLE else "too_large", cursor.take().text)
    in_words = token.kind is Kind.NUMBER_WORD or cursor.peek(1).text in ("hundred", "thousand", "million")
    value = _in_words(cursor) if in_words else _in_digits(cursor, is_total)
    if cursor.peek().text in ("point", "and a half", "and a quarter"):
        cursor.take()
        cursor.skip(Kind.NUMBER_WORD, Kind.DIGITS)
        return Flawed("not_whole", "")
    return Number(value)


def work_follows(cursor: Cursor, ahead: int = 0) -> bool:
    """Whether what comes next is more than a bare number."""
    tokens = cursor.up_to(Kind.BREAK, Kind.EQUALS, ahead=ahead)
    for token, after in zip(tokens, [*tokens[1:], None], strict=False):
        if token.kind in (*OPERATORS, *LINKS, Kind.OPEN):
            return True
        if token.kind is Kind.COMMA and not (after and _is_a_group(after) and not after.gap):
            return False
    return False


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
        if (
            (token.kind in PAUSES and after.gap)
            or token.text in _ONLY_VERBS
            or (token.kind is Kind.AND and not in_a_number)
        ):
            return None
    return None


def is_postfix(cursor: Cursor) -> bool:
    """A word such as "factorial" belongs to the number before it, unless one comes after it."""
    ahead = 0
    while cursor.peek(ahead).kind is Kind.AFFIX and ahead < _MOST_IN_A_ROW:
        ahead += 1
    return cursor.sees(Kind.POSTFIX) or (ahead > 0 and cursor.peek(ahead).kind not in STARTS)


def starts_a_step(cursor: Cursor) -> bool:
    """Whether a new step begins here with no pause before it: "...times that by ten", "...square it"."""
    if cursor.sees(Kind.AFFIX):
        return cursor.peek(1).kind is Kind.THAT
    return link_of_verb(cursor) not in (None, Kind.AND)


def is_in_words(cursor: Cursor) -> bool:
    """Whether the step so far has a word for an operation."""
    recent = cursor.tokens[max(cursor.start, cursor.at - _LONGEST_NUMBER) : cursor.at]
    return any(token.is_word and token.kind in (*OPERATORS, *LINKS) for token in recent)


def _is_a_group(token: Token) -> bool:
    return token.kind is Kind.DIGITS and len(token.text) == 3 and token.text.isdigit()


def _in_digits(cursor: Cursor, is_total: bool) -> int:
    may_end_a_step = cursor.at > 0 and cursor.peek(-1).kind not in PAUSES
    first = cursor.take()
    value = first.number or 0
    while len(first.text) <= 3 and value < 10**100:
        comma, group = cursor.peek(), cursor.peek(1)
        if comma.text == "," and _is_a_group(group) and not comma.gap and not group.gap:
            if may_end_a_step and group.text[0] != "0" and work_follows(cursor, 1) and cursor.otherwise(Doubt.UNLIKELY):
                break
            cursor.take()
        elif not (_is_a_group(comma) and comma.gap == 1 and _spaces_thousands(cursor, is_total)):
            break
        value = value * 1000 + (cursor.take().number or 0)
    return value


def _spaces_thousands(cursor: Cursor, is_total: bool) -> bool:
    """1 000 is surely one number. 75 100 is more often two with a sign left out."""
    group = cursor.peek().text
    if group[0] == "0" or (group == "100" and cursor.start == 0):
        return group[0] == "0"
    return cursor.rather(likely=not (is_total and work_follows(cursor)))


def _in_words(cursor: Cursor) -> int:
    """Neighbouring number words are one number."""
    words = [cursor.take().number or 0]
    while len(words) < _LONGEST_NUMBER:
        between = cursor.peek().text
        joins = (between == "and" and words[-1] >= 100) or (between == "," and words[-1] >= 1000)
        token = cursor.peek(joins)
        if token.kind is not Kind.NUMBER_WORD or (joins and not well_formed([*words, token.number or 0])):
            break
        if between == "," and cursor.peek(2).text != "hundred":
            break
        words.append(token.number or 0)
        cursor.at += 1 + joins
    if (value := said_together(words) if max(words) < 10 else well_formed(words)) is None:
        raise cursor.stuck("operation")
    return value


def named_card(token: Token) -> Number:
    """An ace has no value, unless it is called high or low."""
    return Number(token.number or (None if token.card == "A" else values_of(token.card or "")[0]), token.card)


def _card(cursor: Cursor) -> Number:
    """As in J, or "the ace as eleven"."""
    card = named_card(cursor.take())
    if cursor.sees(Kind.AS) and cursor.peek(1).kind in TOTALS:
        cursor.take()
        return Number(cursor.take().number, card.card)
    return card
