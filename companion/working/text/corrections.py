"""Second thoughts, typed or spoken: "is 18, no sorry 16", "times 7, I mean times 10", "start again"."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from companion.working import limits
from companion.working.text.tokens import Token, tokens_of
from companion.working.text.vocabulary import NUMBERS, OPERATORS, PAUSES, TALK, Kind

_MARKERS = (Kind.SORRY, Kind.HESITATION, Kind.AFRESH)
_OPERATORS = (*OPERATORS, Kind.INTO, Kind.TO)
_MOST_WAYS = 8


def corrections_of(text: str) -> list[str]:
    """What the text may be without the words that it takes back, the likeliest first. Empty if it takes none back."""
    try:
        tokens = tokens_of(text)
    except limits.NoRulingError:
        return []
    ways = [(way, is_obvious) for way, is_obvious in corrected(tokens) if way is not tokens]
    return [
        "".join(" " * (one.text[0] != "'") + (text[one.start : one.end] or ",") for one in way)
        for way in [way for way, is_obvious in ways if is_obvious] or [way for way, _ in ways]
    ]


def corrected(tokens: list[Token]) -> Iterator[tuple[list[Token], bool]]:
    """Each way to apply the corrections, the likeliest first, with whether it is an obvious one."""
    yield from islice(_corrected(tokens, 0), _MOST_WAYS)
    stars = [at for at, token in enumerate(tokens[:-1]) if token.text == "*"]
    if len(stars) == 1 and _is_a_chat_correction(tokens, at := stars[0]):
        way, _ = next(_corrected([*tokens[:at], replace(tokens[at], kind=Kind.SORRY), *tokens[at + 1 :]], 0))
        yield way, False


def _is_a_chat_correction(tokens: list[Token], at: int) -> bool:
    """As in "8 x 2 = 18 *16", where the star is not how the player multiplies."""
    follows_a_total = any(token.kind is Kind.EQUALS for token in tokens[max(0, at - 3) : at])
    stands_apart = (tokens[at].gap or tokens[at - 1].kind in PAUSES) and not tokens[at + 1].gap
    return follows_a_total and bool(stands_apart) and sum(token.op == "*" for token in tokens) > 1


def _corrected(tokens: list[Token], depth: int) -> Iterator[tuple[list[Token], bool]]:
    start = next((at for at, token in enumerate(tokens) if token.kind in _MARKERS), None)
    if start is None or depth >= limits.CORRECTIONS:
        yield tokens, True
        return
    sum_ = next((at for at in range(start, len(tokens)) if tokens[at].kind in (*NUMBERS, *_OPERATORS)), len(tokens))
    end = 1 + max(at for at in range(start, sum_) if tokens[at].kind in (*_MARKERS, *PAUSES))  # "no, that's not it,"
    markers = {token.kind for token in tokens[start:end]} & {*_MARKERS}
    pause = Token(Kind.COMMA, ",", tokens[start].start, tokens[start].start)
    old, new = _before(tokens, tokens[start]), tokens[end:]
    match [token for token in new if token.kind not in TALK][:3]:
        case [Token(text="not"), denied, instead_of_it] if denied.kind in NUMBERS and instead_of_it.kind not in NUMBERS:
            new = new[new.index(denied) + 1 :]  # "no, not the 4, minus 6"
    if old and old[-1].kind is Kind.OPEN:  # "= 18 (sorry, 16)"
        close = next((at for at, token in enumerate(new) if token.kind is Kind.CLOSE), len(new))
        old, new = old[:-1], [*new[:close], pause, *new[close + 1 :]]
    said = [token for token in old if token.kind not in TALK]
    instead = [token for token in new if token.kind not in (*TALK, Kind.THAT, Kind.NOT)]
    if Kind.AFRESH in markers or not said:
        ways = [new]
    else:
        cuts = dict.fromkeys(_cuts(said, instead))
        ways = [[*(_before(old, said[at]) if said[at:] else old), *[pause] * is_new, *new] for at, is_new in cuts]
    phrases = [at + 1 for at, token in enumerate(new) if token.kind in PAUSES]
    afresh = [new[at:] for at in (0, *phrases[:1]) if _starts_with_a_step(new[at:])]
    others = [[*old, pause, *new], *afresh]  # it was no correction, or it undid everything
    is_clear = markers != {Kind.HESITATION} and (instead or "that" in tokens[start].text or not said)
    ranked = [(way, True) for way in ways] + [(way, not instead) for way in others]
    for way, is_obvious in (
        ranked if is_clear or Kind.AFRESH in markers else [(way, not instead) for way in others + ways]
    ):
        yield from ((done, is_obvious and is_too) for done, is_too in _corrected(way, depth + 1))


def _before(tokens: list[Token], cut: Token) -> list[Token]:
    kept = tokens[: tokens.index(cut)]
    while kept and kept[-1].kind in (*PAUSES, *TALK):
        kept.pop()
    return kept


def _cuts(old: list[Token], new: list[Token]) -> Iterator[tuple[int, bool]]:
    """From where the new words replace the old, and whether they begin a phrase.

    They replace as much as they are like: a number a number, an operation an operation, a step a step.
    """
    step = _last_step(old)
    numbers = [at for at in range(step, len(old)) if old[at].kind in NUMBERS and not _is_in_a_number(old, at)]
    operators = [at for at in range(step, len(old)) if old[at].kind in _OPERATORS]
    totals = [at for at in range(step, len(old)) if old[at].kind is Kind.EQUALS]
    after = next((token.kind for token in new if token.kind not in (*NUMBERS, Kind.AND)), Kind.END)
    start = [(token.op, token.number, token.card) for token in new[:2]]
    alike = [at for at in range(len(old)) if [(t.op, t.number, t.card) for t in old[at : at + 2]] == start][-1:]
    if not new:
        yield step, True
    elif new[0].kind is Kind.EQUALS:
        yield from ((at, False) for at in totals[-1:] or [len(old), *numbers[-1:]])
    elif new[0].kind not in (*NUMBERS, Kind.OPEN):
        yield from ((at, True) for at in (*operators[-1:], step, *alike))
    elif after in _OPERATORS or new[0].kind not in NUMBERS:
        yield from ((at, True) for at in (*alike, step))
        yield from ((at, False) for at in numbers[-1:])
    else:
        operands = [at for at in numbers if not totals or at < totals[-1]]
        yield from ((at, False) for at in (*numbers[-1:], *operands[-1:])[:: -1 if after is Kind.EQUALS else 1])


def _starts_with_a_step(tokens: list[Token]) -> bool:
    return next((token.kind for token in tokens if token.kind not in (*NUMBERS, *TALK)), None) in (
        *_OPERATORS,
        Kind.OPEN,
    )


def _is_in_a_number(tokens: list[Token], at: int) -> bool:
    before = [token.text if token.kind is not Kind.NUMBER_WORD else "n" for token in tokens[max(0, at - 2) : at]]
    return tokens[at].kind is Kind.NUMBER_WORD and (
        before[-1:] == ["n"] or (before == ["n", "and"] and (tokens[at - 2].number or 0) >= 100)
    )


def _last_step(tokens: list[Token]) -> int:
    """Where the last step begins: after the last pause or total that comes before its last operation."""
    last = max((at for at, token in enumerate(tokens) if token.kind in _OPERATORS), default=0)
    for at in range(last - 1, -1, -1):
        is_unclosed = tokens[at].kind is Kind.OPEN and all(token.kind is not Kind.CLOSE for token in tokens[at:])
        if tokens[at].kind in PAUSES or is_unclosed:
            return at + 1
        if tokens[at].kind is Kind.EQUALS:
            end = at + 2
            while end < last and (tokens[end].kind is Kind.AND or _is_in_a_number(tokens, end)):
                end += 1
            return min(end, last)
    return 0
