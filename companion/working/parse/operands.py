"""Reads one number: digits, words, or a card with or without its value."""

from companion.game.cards import values_of
from companion.working.parse.cursor import Cursor, StuckError
from companion.working.parse.expression import Flawed, Number
from companion.working.text.number_phrases import numbers_at
from companion.working.text.tokens import Token
from companion.working.text.vocabulary import OPERATORS, Kind


def number(cursor: Cursor) -> Number | Flawed:
    token = cursor.peek()
    if token.card:
        return _card(cursor)
    if token.kind is Kind.PLURAL:
        return Number(cursor.take().number)
    if token.kind in (Kind.NOT_WHOLE, Kind.TOO_LONG):
        return Flawed("not_whole" if token.kind is Kind.NOT_WHOLE else "too_large", cursor.take().text)
    value = _in_words(cursor) if token.kind is Kind.NUMBER_WORD else _in_digits(cursor)
    if cursor.sees(Kind.NOT_WHOLE) and cursor.peek().is_word:
        cursor.skip(Kind.NOT_WHOLE, Kind.NUMBER_WORD, Kind.DIGITS)
        return Flawed("not_whole", "")
    return Number(value)


def is_grouping_comma(comma: Token, group: Token) -> bool:
    return comma.text == "," and _is_a_group(group) and not (comma.gap or group.gap)


def _is_a_group(token: Token) -> bool:
    return token.kind is Kind.DIGITS and len(token.text) == 3


def _in_digits(cursor: Cursor) -> int:
    """Thousands are grouped by commas or spaces, but in "100 + 6 = 106 106 x 3" the next step begins."""
    is_total, first = cursor.peek(-1).kind is Kind.EQUALS, cursor.take()
    value = first.number or 0
    while len(first.text) <= 3:
        has_a_comma = is_grouping_comma(cursor.peek(), cursor.peek(1))
        group, is_worked_on = cursor.peek(has_a_comma), cursor.peek(1).kind in OPERATORS
        is_spaced = _is_a_group(group) and group.gap == 1 and group.text != "100"
        if not (has_a_comma or (is_spaced and (group.text[0] == "0" or not (is_total and is_worked_on)))):
            break
        value = value * 1000 + (group.number or 0)
        cursor.at += 1 + has_a_comma
    return value


def _in_words(cursor: Cursor) -> int:
    """Neighbouring number words are one number."""
    usual = [said for said in numbers_at(cursor.tokens, cursor.at) if not said.is_odd]
    is_two_digits = len(usual) == 2 and usual[1].value < 100 and usual[0].value < 10  # "five six" may be 5 times 6
    cursor.at = usual[-1].end if usual else cursor.at + 1
    if cursor.sees(Kind.NUMBER_WORD):
        raise StuckError("operation")
    cursor.is_loose |= is_two_digits and not cursor.sees(Kind.END)
    return usual[-1].value if usual else 0


def _card(cursor: Cursor) -> Number:
    """As in J, or "the ace as eleven". An ace has no value until it is given one."""
    token = cursor.take()
    if cursor.sees(Kind.AS) and cursor.peek(1).number:
        cursor.take()
        return Number(cursor.take().number, token.card)
    values = values_of(token.card or "")
    cursor.is_loose |= cursor.sees(Kind.COMMA, Kind.OPEN) and cursor.peek(1).number in values  # a value, or a total
    return Number(token.number or (values[0] if len(values) == 1 else None), token.card)
