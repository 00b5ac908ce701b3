"""Reads one clause of a working: a step, or the total that follows one."""

from dataclasses import dataclass

from companion.working.parse.cursor import Cursor, Doubt, Manner
from companion.working.parse.explanations import explanation
from companion.working.parse.expression import Earlier, Expression, Item, Number, is_bare
from companion.working.parse.grammar import expression, term
from companion.working.parse.lookahead import STARTS, starts_a_step, starts_an_explanation
from companion.working.parse.operands import LINKS, OPERATORS, TOTALS, is_in_words, number, work_follows
from companion.working.parse.precedence import Operator
from companion.working.parse.step_starts import going_on, work_of
from companion.working.text.vocabulary import ARROWS, NUMBERS, PAUSES, Kind

_OPENINGS = ("make", "made", "get", "to make", "to get", "for", "was", "is", "'s", "doing", "because", "since")


@dataclass(frozen=True, slots=True)
class Clause:
    """`totals` use no cards, and must equal the `work`, or without any the last result."""

    work: Expression | None
    totals: tuple[Expression, ...]
    span: tuple[int, int]  # in the text
    end: int  # in the tokens
    doubts: tuple[Doubt, ...]
    explanations: tuple[Expression, ...]  # of how the numbers in or before it were made
    after_pause: bool

    @property
    def unlikeliness(self) -> int:
        """An explanation seldom comes to the right number by chance, so one that does is the likeliest way."""
        doubts = self.doubts.count(Doubt.UNLIKELY) + self.doubts.count(Doubt.UNPROVEN)
        return doubts + 2 * (self.doubts.count(Doubt.LONG_SHOT) - len(self.explanations))


def clause(cursor: Cursor) -> Clause:
    paused = cursor.peek().kind is Kind.COMMA and _follows_an_operation(cursor)
    after_pause, has_and = cursor.sees(*PAUSES, Kind.AND), False
    while cursor.sees(*PAUSES, Kind.AND, Kind.ALL):
        if cursor.peek().text == "with" and cursor.guesses(Doubt.EVEN):
            break
        has_and = cursor.take().kind is Kind.AND
    first = cursor.peek()
    work: Expression | None = None
    totals: tuple[Expression, ...] = ()
    if cursor.start and starts_an_explanation(cursor) and cursor.guesses(Doubt.EVEN):
        cursor.explanations.append(explanation(cursor))
    elif _starts_with_an_opening(cursor):
        cursor.take()
        work, totals = _whole_step(cursor, has_and=False)
    elif cursor.start and (cursor.sees(Kind.EQUALS) or (paused and not has_and and _is_a_lone_number(cursor))):
        totals = (_total(cursor),)
    elif not _only_names_two(cursor):
        is_joined = cursor.peek(-1).text == "with" and cursor.peek(-2).kind in NUMBERS
        work, totals = _whole_step(cursor, has_and)
        if is_joined and Earlier() not in work:  # a wrong "10 with the 8 and the ace" is not a 10 and then a new step
            raise cursor.stuck("operation")
    if cursor.needs_total and work and not totals and cursor.peek(cursor.past_pauses()).kind is not Kind.EQUALS:
        raise cursor.stuck("total")
    span = first.start, cursor.peek(-1).end
    return Clause(work, totals, span, cursor.at, tuple(cursor.doubts), tuple(cursor.explanations), after_pause)


def _whole_step(cursor: Cursor, has_and: bool) -> tuple[Expression, tuple[Expression, ...]]:
    work, totals = _step(cursor, has_and)
    if cursor.manner is Manner.GUESSING and cursor.sees(Kind.OPEN) and cursor.peek().gap < 2:
        cursor.explanations.append(explanation(cursor))
    elif _has_a_bare_total(cursor, work):
        totals += (_total(cursor),)
    else:
        _end_step(cursor)
    if is_bare(work) and cursor.peek().text == "," and cursor.peek(1).kind is Kind.DIGITS and not cursor.peek(1).gap:
        raise cursor.stuck("operation")  # 2,5 is not two steps
    if is_bare(work) and not totals and _is_cut_from_a_total(cursor):
        raise cursor.stuck("operation")
    return work, totals


def _starts_with_an_opening(cursor: Cursor) -> bool:
    """A word that mostly brings a total may also begin a step: "then make 3 squared", "to get 9, add 6 and 3"."""
    token, before = cursor.peek(), cursor.peek(-1).kind
    if token.text in ARROWS:
        return work_follows(cursor, 1) and cursor.guesses(Doubt.UNPROVEN)
    may_open = token.text in _OPENINGS and before in (*PAUSES, Kind.AND)
    return may_open and cursor.guesses(Doubt.UNPROVEN if before is Kind.COMMA else Doubt.UNLIKELY)


def _only_names_two(cursor: Cursor) -> bool:
    """As in "take the 8 and the 2, 8 times 2 is 16"."""
    lead = cursor.peek().text in ("take", "taking")
    named = cursor.up_to(*PAUSES, ahead=lead)
    kinds = {token.kind for token in named}
    if not (Kind.AND in kinds and kinds <= {*NUMBERS, Kind.AND} and cursor.peek(lead + len(named)).kind in PAUSES):
        return False
    later = {(token.number, token.card) for token in cursor.up_to(Kind.END, ahead=lead + len(named))}
    are_used = all((token.number, token.card) in later for token in named if token.kind in NUMBERS)
    if is_named := are_used and cursor.guesses(Doubt.UNLIKELY):
        cursor.at += lead + len(named)
    return is_named


def _is_cut_from_a_total(cursor: Cursor) -> bool:
    """A wrong "ninety one" must not pass for a right 90 and a 1 that does nothing."""
    pair = cursor.tokens[max(0, cursor.start - 1) : cursor.start + 1]
    return cursor.start > 0 and all(token.kind is Kind.NUMBER_WORD for token in pair)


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
    if opening := _total_inside(cursor):
        return opening
    restated = expression(cursor)
    if any(isinstance(item, Earlier) for item in restated):
        raise cursor.stuck("total")
    _end_step(cursor)
    return restated


def _total_inside(cursor: Cursor) -> Expression | None:
    """In "10 - 1 = √9 = 3" and "3 + 6 = (9 × 4) + 2" the total stands inside the next step, which is left unread."""
    first = cursor.peek(len(cursor.up_to(*NUMBERS, Kind.INFIX)))
    if cursor.sees(Kind.OPEN, Kind.AFFIX) and first.kind is Kind.DIGITS and cursor.otherwise(Doubt.UNLIKELY):
        return (Number(first.number),)
    return None


def _is_a_cheer(cursor: Cursor, total: Item) -> bool:
    """Nobody who ends with "= 967!" means its factorial, but "= 6!" may well be one."""
    rest = cursor.up_to(Kind.END)
    is_large = isinstance(total, Number) and (total.value or 0) > 12
    return is_large and bool(rest) and all(token.text == "!" for token in rest)


def _end_step(cursor: Cursor, after_total: bool = False) -> None:
    """Two bare numbers never multiply, so the second must begin a step, and only a total or a wide gap allows that."""
    if cursor.sees(Kind.END, Kind.EQUALS, Kind.AND, *PAUSES) or starts_a_step(cursor):
        return
    if cursor.manner is Manner.GUESSING and starts_an_explanation(cursor):
        return
    wide = cursor.peek().gap > 1
    total_first = wide and cursor.peek(1).kind is Kind.EQUALS
    if cursor.sees(Kind.THAT) and work_follows(cursor):
        return
    if not ((after_total or wide) and cursor.sees(*STARTS) and (total_first or work_follows(cursor))):
        raise cursor.stuck("opening bracket" if cursor.sees(Kind.CLOSE) else "operation")


def _step(cursor: Cursor, has_and: bool) -> tuple[Expression, tuple[Expression, ...]]:
    if has_and and cursor.sees(*NUMBERS) and cursor.rather(likely=not _stands_alone(cursor)):
        return expression(cursor, going_on(Operator("+", is_word=True), term(cursor))), ()
    in_digits = not cursor.sees(Kind.CARD, Kind.THAT)
    work = work_of(cursor)
    totals: list[Expression] = []
    while in_digits and (totals or is_bare(work)) and cursor.sees(Kind.EQUALS) and work_follows(cursor, 1):
        if totals and not cursor.otherwise(Doubt.LONG_SHOT):
            break
        if not totals and cursor.guesses(Doubt.EVEN):  # "the 9 is 6 plus 3" may be about an earlier step
            cursor.explanations.append(explanation(cursor))
            break
        cursor.take()  # the total came first: 967 = 970 - 3
        totals.append(work)
        work = expression(cursor)
    return work, tuple(totals)


def _stands_alone(cursor: Cursor) -> bool:
    """After "and", "four times five" is a new step, and "four" is to be added."""
    return any(token.kind in OPERATORS for token in cursor.up_to(*PAUSES, Kind.EQUALS)) or (
        cursor.sees(Kind.CARD) and cursor.peek(1).kind is Kind.COMMA
    )
