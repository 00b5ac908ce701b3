"""Reads one number: digits, words, or a card with or without its value. It also looks ahead for what follows one."""

import re

from companion.game.cards import values_of
from companion.working.parse.cursor import Cursor, Doubt
from companion.working.parse.expression import Flawed, Number
from companion.working.text.numbers import said_together, well_formed
from companion.working.text.tokens import Token
from companion.working.text.vocabulary import NUMBERS, OPERATORS, PAUSES, VERBS, Kind

LINKS = (Kind.TO, Kind.FROM, Kind.INTO, Kind.BY, Kind.AND)
TOTALS = (Kind.DIGITS, Kind.NUMBER_WORD)
UNARY = (Kind.POSTFIX, Kind.AFFIX)
STARTS = (*NUMBERS, Kind.THAT, Kind.OPEN, Kind.PREFIX, Kind.AFFIX, Kind.PAIR)

_MOST_IN_A_ROW = 8
_ONLY_VERBS = VERBS.keys() - {"times"}
_LONGEST_NUMBER = 24  # words


def number(cursor: Cursor, is_total: bool = False) -> Number | Flawed:
    """A total may run straight into the first number of the next step, so it may end early."""
    token = cursor.peek()
    if token.kind is Kind.CARD:
        return _card(cursor)
    if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", token.text) and cursor.otherwise(Doubt.LONG_SHOT):
        return Number(int(cursor.take().text.replace(".", "")))  # thousands, as much of Europe writes them
    if token.kind in (Kind.NOT_WHOLE, Kind.TOO_LONG):
        return Flawed("not_whole" if token.kind is Kind.NOT_WHOLE else "too_large", cursor.take().text)
    in_words = token.kind is Kind.NUMBER_WORD or cursor.peek(1).text in ("hundred", "thousand", "million")
    value = _in_words(cursor, is_total) if in_words else _in_digits(cursor, is_total)
    if cursor.peek().text in ("point", "and a half", "and a quarter"):
        cursor.take()
        cursor.skip(Kind.NUMBER_WORD, Kind.DIGITS)
        return Flawed("not_whole", "")
    return _with_its_card(cursor, value)


def work_follows(cursor: Cursor, ahead: int = 0) -> bool:
    """Whether what comes next is more than a bare number."""
    tokens = cursor.up_to(Kind.BREAK, Kind.EQUALS, ahead=ahead)
    for token, after in zip(tokens, [*tokens[1:], None], strict=False):
        if token.kind in (*OPERATORS, *LINKS, Kind.OPEN):
            return True
        if token.kind is Kind.COMMA and not (after and _is_a_group(after) and not after.gap):
            return tokens[0].kind is Kind.CARD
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
        is_a_pause = token.kind in PAUSES and after.gap and Kind.CARD not in (before.kind, cursor.peek(ahead - 3).kind)
        if is_a_pause or token.text in _ONLY_VERBS or (token.kind is Kind.AND and not in_a_number):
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
    return any(token.is_word and token.kind in (*OPERATORS, *LINKS) and len(token.text) > 1 for token in recent)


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


def _in_words(cursor: Cursor, is_total: bool) -> int:
    words, lengths = _number_words(cursor)
    size = len(words)
    is_one_number = well_formed(words) is not None
    for shorter in range(size - 1, 0, -1):
        if well_formed(words[:shorter]) is None:
            continue
        after_and = cursor.peek(lengths[shorter - 1]).kind is Kind.AND
        is_a_sum = after_and and not is_total and cursor.peek(lengths[-1]).kind is Kind.EQUALS
        runs_on = is_total and (not is_one_number or _total_follows(cursor, lengths[-1]))
        if (is_a_sum or runs_on) and cursor.otherwise(Doubt.LONG_SHOT if is_one_number else Doubt.EVEN):
            size = shorter
            break
        into_a_total = not is_total and not after_and and _may_part(words, shorter) and is_in_words(cursor)
        if into_a_total and cursor.otherwise(Doubt.LONG_SHOT if said_together(words) else Doubt.EVEN):
            size = shorter
            break
    value = said_together(words[:size])
    if value is None:
        cursor.at += lengths[0]
        raise cursor.stuck("operation")
    cursor.at += lengths[size - 1]
    return value


def _may_part(words: list[int], at: int) -> bool:
    """In "times ten sixty" a total may have begun. In "over twenty five" and "over a hundred six" none has."""
    before, total = words[at - 1], words[at:]
    if before >= 100:
        return total[0] < 100 and well_formed(words) is None
    return total[0] < 100 and not (before in range(20, 100, 10) and len(total) == 1 and total[0] < 10)


def _number_words(cursor: Cursor) -> tuple[list[int], list[int]]:
    """The values of the number words ahead, and how many tokens lie up to the end of each."""
    words, lengths = [cursor.peek().number or 0], [1]
    while len(words) < _LONGEST_NUMBER:
        between = cursor.peek(lengths[-1])
        joins = (between.text == "and" and words[-1] >= 100) or (between.text == "," and words[-1] >= 1000)
        token = cursor.peek(lengths[-1] + joins)
        if token.kind is not Kind.NUMBER_WORD or token.number is None:
            break
        if joins and well_formed([*words, token.number]) is None and words[-1] < 1000:
            break
        if between.text == "," and not _goes_on_after_comma(cursor, lengths[-1] + 1):
            break
        words.append(token.number)
        lengths.append(lengths[-1] + joins + 1)
    return words, lengths


def _goes_on_after_comma(cursor: Cursor, ahead: int) -> bool:
    """As in "seven thousand, seven hundred and seventy-six"."""
    return cursor.rather(likely=cursor.peek(ahead + 1).text == "hundred")


def _total_follows(cursor: Cursor, ahead: int) -> bool:
    between = cursor.up_to(*PAUSES, Kind.EQUALS, ahead=ahead)
    return bool(between) and cursor.peek(ahead + len(between)).kind is Kind.EQUALS


def _with_its_card(cursor: Cursor, value: int) -> Number:
    """As in 5 (J)."""
    card = cursor.peek(1).card if cursor.peek(1).kind is Kind.CARD else None
    bracketed = cursor.sees(Kind.OPEN) and cursor.peek(2).kind is Kind.CLOSE
    if card and bracketed and value in values_of(card) and cursor.rather(likely=True):
        cursor.at += 3
        return Number(value, card)
    return Number(value)


def named_card(card: str) -> Number:
    return Number(None if card == "A" else values_of(card)[0], card)


def _card(cursor: Cursor) -> Number:
    """As in J, "the jack, five", "the ace as eleven" or A (11)."""
    token = cursor.take()
    card = token.card or ""
    if token.number:
        return Number(token.number, card)
    lead = 0
    while lead < 3 and _introduces_a_value(cursor, cursor.peek(lead)):
        lead += 1
    kinds = [cursor.peek(ahead).kind for ahead in range(lead)]
    given, after = cursor.peek(lead), cursor.peek(lead + 1)
    if given.kind not in NUMBERS or given.number is None or (Kind.OPEN in kinds and after.kind is not Kind.CLOSE):
        return named_card(card)
    if Kind.AS not in kinds:
        ends = after.kind in (*PAUSES, Kind.EQUALS, Kind.CLOSE, Kind.END)
        if given.number not in values_of(card) or not (lead or token.is_word) or not cursor.rather(ends or not lead):
            return named_card(card)
    cursor.at += lead + 1 + (Kind.OPEN in kinds)
    if Kind.COMMA in kinds and cursor.sees(Kind.COMMA) and cursor.peek(1).kind in (*OPERATORS, *LINKS):
        cursor.take()
    return Number(given.number, card)


def _introduces_a_value(cursor: Cursor, token: Token) -> bool:
    in_brackets = cursor.depth > 0 or cursor.sees(Kind.OPEN)
    if token.kind is Kind.EQUALS:
        return in_brackets or token.text == "which is"
    return token.kind in (Kind.COMMA, Kind.AS, Kind.OPEN)
