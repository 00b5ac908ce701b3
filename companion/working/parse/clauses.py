"""Cuts a working into clauses, before any arithmetic is done. A clause is a step or its total."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from companion.working import limits
from companion.working.limits import Effort, NoRulingError
from companion.working.parse.cursor import Cursor, StuckError
from companion.working.parse.expression import THAT, Expression, Number, is_bare
from companion.working.parse.grammar import (
    TOTALS,
    Sum,
    expression,
    is_postfix,
    link_of_verb,
    starts_a_step,
    term,
    with_signs,
)
from companion.working.text.tokens import Token
from companion.working.text.vocabulary import LINKS, NUMBERS, OPERATORS, PAUSES, Kind
from companion.working.verdict import Unread


@dataclass(frozen=True, slots=True)
class Clause:
    """A total that is more than a number goes on from that number, or puts the same value another way."""

    work: Expression
    is_total: bool
    span: tuple[int, int]  # in the text
    is_in_words: bool
    is_loose: bool
    unlikeliness: int


def clauses_of(tokens: list[Token], working: str, effort: Effort, signs_as_words: bool = False) -> list[list[Clause]]:
    """Each clause with all its meanings, the likeliest first."""
    if len(tokens) == 1:
        raise NoRulingError("unreadable", Unread("empty"))
    clauses: list[list[Clause]] = []
    at = 0
    while tokens[at].kind is not Kind.END:
        cursor = Cursor(tokens, at, signs_as_words)
        try:
            clauses.append([*_meanings(cursor, clauses[-1][0] if clauses else None, effort)])
        except StuckError as stuck:
            is_new = tokens[at].kind in (*PAUSES, Kind.AND)
            step = sum(not is_bare(first.work) for first, *_ in clauses) + is_new
            raise _unreadable(cursor, stuck, max(1, step), working) from None
        at = cursor.at
    return _with_totals_last(clauses)


def _with_totals_last(clauses: list[list[Clause]]) -> list[list[Clause]]:
    """In 967 = 970 - 3 = 10 x 97 - 3, the last part is the step, and the parts before it are its totals."""
    done: list[list[Clause]] = []
    start, number = 0, None
    for meanings in clauses:
        first = meanings[0]
        if not first.is_total:
            start, number = len(done), first if is_bare(first.work) and not _names_a_card(first) else None
        goes_on = number and len(done) > start + 1 and first.work[:1] == number.work
        if number and first.is_total and not (is_bare(first.work) or goes_on):
            span, is_loose = (number.span[0], first.span[1]), first.is_in_words
            steps = [replace(step, is_total=False, span=span, is_loose=is_loose) for step in meanings]
            done[start:] = [steps, *([replace(total, is_total=True, span=span)] for total, *_ in done[start:])]
        else:
            done.append(meanings)
    return done


def _names_a_card(clause: Clause) -> bool:
    return not isinstance(number := clause.work[0], Number) or number.card is not None


def _meanings(cursor: Cursor, last: Clause | None, effort: Effort) -> Iterator[Clause]:
    """Reads the same tokens again and again, with different answers at the doubtful spots."""
    fresh, waiting = replace(cursor), [cursor]
    for one in waiting:
        with suppress(*[StuckError] * (one is not cursor)):
            clause = _clause(one, last)
            yield from [clause] * (one.at == cursor.at)
        effort.spend(6 + 3 * (one.at - fresh.at))
        for unasked in range(min(limits.READINGS_OF_A_STEP - len(waiting), one.asked - len(one.answers))):
            waiting.append(replace(fresh, answers=(*one.answers, *[False] * unasked, True)))


def _unreadable(cursor: Cursor, stuck: StuckError, step: int, working: str) -> NoRulingError:
    at_the_end = cursor.sees(Kind.END, Kind.BREAK)
    token = cursor.peek(-at_the_end)
    text = "" if at_the_end else working[token.start : token.end] if token.is_word else token.text
    return NoRulingError("unreadable", Unread(stuck.wanted, text, step), (token.start, token.end))


def _clause(cursor: Cursor, last: Clause | None) -> Clause:
    pause = cursor.peek()
    is_paused = cursor.skip(*PAUSES, Kind.AND)
    start, first = cursor.at, cursor.peek()
    cursor.is_loose = cursor.peek(-1).kind is Kind.AND and cursor.sees(*NUMBERS, Kind.THAT, Kind.OPEN)  # it may add
    is_apart = is_paused or first.gap > 1 or cursor.sees(Kind.EQUALS, Kind.THAT) or starts_a_step(cursor)
    lacks_a_total = last is not None and not is_bare(last.work)
    # "Add the jack 53" ends with its total. Among signs alone, such a number more likely lacks its sign.
    is_total = bool(last and (cursor.skip(Kind.EQUALS) or (lacks_a_total and last.is_in_words and not is_apart)))
    if (last and not (is_apart or is_total or (last.is_total and not lacks_a_total))) or cursor.sees(Kind.CLOSE):
        raise StuckError("opening bracket" if cursor.sees(Kind.CLOSE) else "operation")
    work = expression(cursor, Sum(term(cursor), is_total=True)) if is_total else _step(cursor)
    if is_bare(work) and not is_total:
        runs_on = cursor.peek().text == "," and cursor.peek(1).kind is Kind.DIGITS and not cursor.peek(1).gap
        if runs_on or (last and not (is_paused or cursor.sees(Kind.EQUALS))):  # 2,5 is not two steps
            cursor.at = cursor.at if runs_on else start
            raise StuckError("operation")
        is_total = lacks_a_total and first.kind in TOTALS  # "six times ten, sixty"
        cursor.is_loose |= last is not None and not (is_total and pause.kind is Kind.COMMA)
    elif is_total and not is_bare(work):
        cursor.is_loose |= (is_paused and first.is_word) or not lacks_a_total  # it may explain a number
    is_in_words = any(one.is_word and one.kind in (*OPERATORS, *LINKS) for one in cursor.tokens[start : cursor.at])
    return Clause(work, is_total, (first.start, cursor.peek(-1).end), is_in_words, cursor.is_loose, cursor.unlikeliness)


def _step(cursor: Cursor) -> Expression:
    """It begins with a verb, as in "take five from ten", or with an operator that goes on from the last result."""
    first, link = cursor.peek(), link_of_verb(cursor)
    if link and first.op and (link is not Kind.AND or first.kind is Kind.PAIR or not cursor.at):
        cursor.take()
        return expression(cursor, Sum(term(cursor), {link: first.op}))
    goes_on = cursor.at and (cursor.sees(Kind.INFIX, *LINKS) or is_postfix(cursor)) and first.text != "negative"
    return expression(cursor, Sum(with_signs(cursor, THAT)) if goes_on else None)
