"""Every way to cut a working into clauses, before any arithmetic is done."""

from companion.working.limits import Effort, NoRulingError
from companion.working.parse.clauses import Clause, clause
from companion.working.parse.cursor import Manner, StuckError, readings
from companion.working.text.tokens import Token
from companion.working.text.vocabulary import Kind
from companion.working.verdict import Unread

Clauses = dict[int, list[Clause]]  # by the token at which they start, in order


def clauses_of(tokens: list[Token], working: str, effort: Effort, manner: Manner = Manner.AS_IT_STANDS) -> Clauses:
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
        for reading in readings(clause, tokens, at, effort, manner):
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
                distinct.setdefault((one.work, one.explanations, one.totals, one.end), one)
        if distinct:
            kept[at] = list(distinct.values())
    return dict(reversed(kept.items()))


def _unreadable(stuck: StuckError, step: int, tokens: list[Token], working: str) -> NoRulingError:
    at_the_end = tokens[stuck.at].kind in (Kind.END, Kind.BREAK)
    token = tokens[stuck.at - at_the_end]
    text = "" if at_the_end else working[token.start : token.end] if token.is_word else token.text
    return NoRulingError("unreadable", Unread(stuck.wanted, text, step), (token.start, token.end))
