"""Every way to cut a working into clauses, before any arithmetic is done. A clause is a step or its total."""

from dataclasses import dataclass

from companion.working.limits import Effort, NoRulingError
from companion.working.parse.cursor import Cursor, Doubt, StuckError, readings
from companion.working.parse.expression import THAT, Earlier, Expression, Item, Number, is_bare
from companion.working.parse.grammar import Sum, expression, term, with_signs
from companion.working.parse.operands import (
    STARTS,
    TOTALS,
    is_in_words,
    is_postfix,
    link_of_verb,
    number,
    starts_a_step,
    work_follows,
)
from companion.working.text.tokens import Token
from companion.working.text.vocabulary import LINKS, NUMBERS, OPERATORS, PAUSES, Kind
from companion.working.verdict import Unread


@dataclass(frozen=True, slots=True)
class Clause:
    """`totals` use no cards, and must equal the `work`, or without any the last result."""

    work: Expression | None
    totals: tuple[Expression, ...]
    span: tuple[int, int]  # in the text
    end: int  # in the tokens
    doubts: tuple[Doubt, ...]
    after_pause: bool

    @property
    def unlikeliness(self) -> int:
        return self.doubts.count(Doubt.UNLIKELY)


Clauses = dict[int, list[Clause]]  # by the token at which they start, in order


def clauses_of(tokens: list[Token], working: str, effort: Effort, signs_as_words: bool = False) -> Clauses:
    """Only those on a way that reaches the end. Raises NoRulingError if there is none."""
    end = len(tokens) - 1
    if end == 0:
        raise NoRulingError("unreadable", Unread("empty"))
    found: Clauses = {}
    reached = {0: 1}  # with the number of the step that starts there
    furthest, step = StuckError(-1, "number"), 1
    for at in range(end):
        if at not in reached:
            continue
        found[at] = []
        for reading in readings(_clause, tokens, at, effort, signs_as_words):
            if isinstance(reading, Clause):
                found[at].append(reading)
                reached.setdefault(reading.end, reached[at] + (len(reading.work or ()) > 1))
            elif reading.at > furthest.at:
                furthest, step = reading, max(1, reached[at] - (tokens[at].kind is Kind.EQUALS))
    if end not in reached:
        raise _unreadable(furthest, step, tokens, working)
    return _leading_to(end, found)


def _leading_to(end: int, found: Clauses) -> Clauses:
    kept: Clauses = {}
    for at in reversed(found):
        distinct: dict[object, Clause] = {}
        for one in sorted(found[at], key=lambda one: one.unlikeliness):
            if one.end == end or one.end in kept:
                distinct.setdefault((one.work, one.totals, one.end), one)
        if distinct:
            kept[at] = list(distinct.values())
    return dict(reversed(kept.items()))


def _unreadable(stuck: StuckError, step: int, tokens: list[Token], working: str) -> NoRulingError:
    at_the_end = tokens[stuck.at].kind in (Kind.END, Kind.BREAK)
    token = tokens[stuck.at - at_the_end]
    text = "" if at_the_end else working[token.start : token.end] if token.is_word else token.text
    return NoRulingError("unreadable", Unread(stuck.wanted, text, step), (token.start, token.end))


def _clause(cursor: Cursor) -> Clause:
    paused = cursor.peek().kind is Kind.COMMA and _follows_an_operation(cursor)
    after_pause, has_and = cursor.sees(*PAUSES, Kind.AND), False
    while cursor.sees(*PAUSES, Kind.AND, Kind.ALL):
        has_and = cursor.take().kind is Kind.AND
    first = cursor.peek()
    is_a_total = cursor.start and (cursor.sees(Kind.EQUALS) or (paused and not has_and and _is_a_lone_number(cursor)))
    work, totals = (None, (_total(cursor),)) if is_a_total else _step(cursor)
    span = first.start, cursor.peek(-1).end
    return Clause(work, totals, span, cursor.at, tuple(cursor.doubts), after_pause)


def _step(cursor: Cursor) -> tuple[Expression, tuple[Expression, ...]]:
    in_digits = not cursor.sees(Kind.CARD, Kind.THAT)
    work = _work(cursor)
    totals: list[Expression] = []
    while in_digits and (totals or is_bare(work)) and cursor.sees(Kind.EQUALS) and work_follows(cursor, 1):
        if totals and not cursor.otherwise(Doubt.UNLIKELY):
            break
        cursor.take()  # the total came first: 967 = 970 - 3
        totals.append(work)
        work = expression(cursor)
    if _has_a_bare_total(cursor, work):
        totals.append(_total(cursor))
    else:
        _end_step(cursor)
    if is_bare(work) and cursor.peek().text == "," and cursor.peek(1).kind is Kind.DIGITS and not cursor.peek(1).gap:
        raise cursor.stuck("operation")  # 2,5 is not two steps
    return work, tuple(totals)


def _follows_an_operation(cursor: Cursor) -> bool:
    for back in range(1, min(cursor.at, 12) + 1):
        kind = cursor.peek(-back).kind
        if kind in (*PAUSES, Kind.EQUALS, *OPERATORS):
            return kind in OPERATORS
    return False


def _is_a_lone_number(cursor: Cursor) -> bool:
    """As in "six times ten, sixty"."""
    rest = cursor.up_to(*PAUSES)
    return bool(rest) and all(token.kind in (*TOTALS, Kind.AND) for token in rest) and not work_follows(cursor)


def _has_a_bare_total(cursor: Cursor, work: Expression) -> bool:
    """As in "add the jack 53". Among signs alone, such a number more likely lacks its sign."""
    starts_the_next = cursor.peek().gap > 1 and (cursor.peek(1).kind is Kind.EQUALS or work_follows(cursor))
    return cursor.sees(*TOTALS) and not is_bare(work) and is_in_words(cursor) and not starts_the_next


def _total(cursor: Cursor) -> Expression:
    """A running total, from which the next step may go straight on, or the same value restated."""
    cursor.skip(Kind.EQUALS)
    cursor.skip(*PAUSES)
    if cursor.sees(*NUMBERS) and not (work_follows(cursor) and cursor.otherwise(Doubt.EVEN)):
        total = (number(cursor, is_total=True),)
        if _is_a_cheer(cursor, total[0]):
            cursor.skip(Kind.POSTFIX)
        if not cursor.sees(*OPERATORS, *LINKS, Kind.OPEN, Kind.ALL):
            _end_step(cursor, after_total=True)
        return total
    first = cursor.peek(len(cursor.up_to(*NUMBERS, Kind.INFIX)))
    if cursor.sees(Kind.OPEN, Kind.AFFIX) and first.kind is Kind.DIGITS and cursor.otherwise(Doubt.UNLIKELY):
        return (Number(first.number),)  # it stands inside the next step, as in "10 - 1 = √9 = 3"
    restated = expression(cursor)
    if any(isinstance(item, Earlier) for item in restated):
        raise cursor.stuck("total")
    _end_step(cursor)
    return restated


def _is_a_cheer(cursor: Cursor, total: Item) -> bool:
    """Nobody who ends with "= 967!" means its factorial, but "= 6!" may well be one."""
    rest = cursor.up_to(Kind.END)
    is_large = isinstance(total, Number) and (total.value or 0) > 12
    return is_large and bool(rest) and all(token.text == "!" for token in rest)


def _end_step(cursor: Cursor, after_total: bool = False) -> None:
    """Two bare numbers never multiply, so the second must begin a step, and only a total or a wide gap allows that."""
    if cursor.sees(Kind.END, Kind.EQUALS, Kind.AND, *PAUSES) or starts_a_step(cursor):
        return
    wide = cursor.peek().gap > 1
    total_first = wide and cursor.peek(1).kind is Kind.EQUALS
    if cursor.sees(Kind.THAT) and work_follows(cursor):
        return
    if not ((after_total or wide) and cursor.sees(*STARTS) and (total_first or work_follows(cursor))):
        raise cursor.stuck("opening bracket" if cursor.sees(Kind.CLOSE) else "operation")


def _work(cursor: Cursor) -> Expression:
    """A step begins with a number, with an operator that goes on from the last result, or with a verb."""
    token = cursor.peek()
    if token.kind is Kind.INFIX and token.is_word and (by_verb := _by_verb(cursor)):
        return by_verb
    return expression(cursor, Sum(with_signs(cursor, THAT)) if _goes_on(cursor) else None)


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


def _by_verb(cursor: Cursor) -> Expression | None:
    """As in "times that by five" and "take five from ten"."""
    verb, link = cursor.peek(), link_of_verb(cursor)
    if not (link and verb.op) or (link is Kind.AND and cursor.start):
        return None
    cursor.take()
    work = expression(cursor, Sum(term(cursor), {} if link in (Kind.FROM, Kind.INTO) else {link: verb.op}))
    if is_bare(work) and cursor.sees(Kind.FROM):
        raise cursor.stuck("operation")
    return work
