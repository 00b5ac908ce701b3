"""Second thoughts in a working: "is 18, no sorry 16", "times 7, I mean times 10"."""

from collections.abc import Iterator
from dataclasses import replace

from companion.working.text.tokens import Token
from companion.working.text.vocabulary import NUMBERS, PAUSES, Kind

_MARKERS = (Kind.SORRY, Kind.HESITATION, Kind.AFRESH)
_OPERATORS = (Kind.INFIX, Kind.POSTFIX, Kind.AFFIX, Kind.PREFIX, Kind.PLURAL, Kind.INTO)
_MOST_CORRECTIONS = 8


def corrected(tokens: list[Token], depth: int = 0) -> Iterator[tuple[list[Token], bool]]:
    """Each way to apply the corrections, the likeliest first, with whether it is the obvious one."""
    start = next((at for at, token in enumerate(tokens) if token.kind in _MARKERS), None)
    if start is None or depth > _MOST_CORRECTIONS:
        yield tokens, True
        return
    end = next((at for at in range(start, len(tokens)) if tokens[at].kind not in (*_MARKERS, *PAUSES)), len(tokens))
    markers = {token.kind for token in tokens[start:end]}
    old, new, pause = tokens[:start], tokens[end:], replace(tokens[start], kind=Kind.COMMA, text=",")
    while old and old[-1].kind in PAUSES:
        old.pop()
    if old and old[-1].kind is Kind.OPEN:  # "= 18 (sorry, 16)"
        close = next((at for at, token in enumerate(new) if token.kind is Kind.CLOSE), len(new))
        old, new = old[:-1], [*new[:close], pause, *new[close + 1 :]]
    ways = [new] if Kind.AFRESH in markers or not old else list(_replaced(old, new, pause))
    sentences = [at + 1 for at, token in enumerate(new) if token.kind is Kind.BREAK]
    afresh = [new[at:] for at in (0, *sentences[:1]) if _starts_with_a_step(new[at:])]
    for at, way in enumerate([*ways, [*old, pause, *new], *afresh]):  # or it was no correction, or it undid everything
        is_obvious = not new or (at < len(ways) and markers != {Kind.HESITATION})
        for done, rest_is_obvious in corrected(way, depth + 1):
            yield done, is_obvious and rest_is_obvious


def with_a_star_as_sorry(tokens: list[Token]) -> list[Token]:
    """In a chat, "*16" corrects the last number. Empty unless the one star is not how the player multiplies."""
    stars = [at for at, token in enumerate(tokens[:-1]) if token.text == "*"]
    if len(stars) != 1 or sum(token.op == "*" for token in tokens) < 2:
        return []
    at = stars[0]
    follows_a_total = Kind.EQUALS in [token.kind for token in tokens[max(0, at - 3) : at]]
    if not (follows_a_total and tokens[at].gap + (tokens[at - 1].kind in PAUSES) and not tokens[at + 1].gap):
        return []
    return [*tokens[:at], replace(tokens[at], kind=Kind.SORRY, op=None), *tokens[at + 1 :]]


def _replaced(old: list[Token], new: list[Token], pause: Token) -> Iterator[list[Token]]:
    """The new words replace as much as they are like: a number a number, an operation an operation, a step a step."""
    if not new:
        return
    step = _last_step(old)
    numbers = [at for at in range(step, len(old)) if old[at].kind in NUMBERS and not _is_in_a_number(old, at)]
    operators = [at for at in range(step, len(old)) if old[at].kind in _OPERATORS]
    totals = [at for at in range(step, len(old)) if old[at].kind is Kind.EQUALS]
    after = next((token.kind for token in new if token.kind not in (*NUMBERS, Kind.AND)), Kind.END)
    if new[0].kind is Kind.EQUALS:
        yield [*old[: totals[-1] if totals else len(old)], *new]
        if numbers and not totals:
            yield [*old[: numbers[-1]], *new[1:]]
    elif new[0].kind not in (*NUMBERS, Kind.OPEN, Kind.THAT):
        yield from ([*old[:at], pause, *new] for at in dict.fromkeys([*operators[-1:], step, *_same_start(old, new)]))
    elif after in _OPERATORS or new[0].kind not in NUMBERS:
        starts = dict.fromkeys([*_same_start(old, new), step])
        yield from ([*old[:at], pause, *new] for at in starts)
        yield from ([*old[:at], *new] for at in numbers[-1:])
    else:
        operands = [at for at in numbers if not totals or at < totals[-1]] if after is Kind.EQUALS else numbers
        yield from ([*old[:at], *new] for at in operands[-1:])


def _starts_with_a_step(tokens: list[Token]) -> bool:
    return next((token.kind for token in tokens if token.kind not in NUMBERS), None) in (*_OPERATORS, Kind.OPEN)


def _is_in_a_number(tokens: list[Token], at: int) -> bool:
    before = [token.text if token.kind is not Kind.NUMBER_WORD else "n" for token in tokens[max(0, at - 2) : at]]
    return tokens[at].kind is Kind.NUMBER_WORD and (
        before[-1:] == ["n"] or (before == ["n", "and"] and (tokens[at - 2].number or 0) >= 100)
    )


def _last_step(tokens: list[Token]) -> int:
    """Where the last step begins: after the last pause or total that comes before its last operation."""
    last = max((at for at, token in enumerate(tokens) if token.kind in _OPERATORS), default=0)
    for at in range(last - 1, -1, -1):
        if tokens[at].kind in PAUSES or _is_unclosed(tokens, at):
            return at + 1
        if tokens[at].kind is Kind.EQUALS:
            end = at + 2
            while end < last and (tokens[end].kind is Kind.AND or _is_in_a_number(tokens, end)):
                end += 1
            return min(end, last)
    return 0


def _is_unclosed(tokens: list[Token], at: int) -> bool:
    return tokens[at].kind is Kind.OPEN and all(token.kind is not Kind.CLOSE for token in tokens[at:])


def _same_start(old: list[Token], new: list[Token]) -> list[int]:
    """Where the player last began with the same number and operation, if this goes back further than one step."""
    start = [(token.op, token.number, token.card) for token in new[:2]]
    alike = (at for at in range(len(old)) if [(t.op, t.number, t.card) for t in old[at : at + 2]] == start)
    return list(alike)[-1:]
