"""Takes out the words that are no part of the sum, together with the small words that hang on them."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from companion.working.text.tokens import Token
from companion.working.text.vocabulary import ARROWS, NUMBERS, PAUSES, Kind

_CHATTER = (Kind.UNKNOWN, Kind.REMARK)
_JOINING = (Kind.EQUALS, Kind.AND, Kind.AS, Kind.BECAUSE)
_SMALL = (*_JOINING, Kind.FILLER, Kind.THAT, Kind.THEM, Kind.ALL, Kind.AWAY, Kind.TO, Kind.FROM, Kind.INTO, Kind.BY)
_LAST_WORDS = ("target", "target is", "done", "got it", "that's it", "bingo", "voila", "there you go", "correct")
_HIGHEST_CARD = 11
_NUMBER_ENDS = (*NUMBERS, Kind.POSTFIX, Kind.CLOSE)
_BREAKS = (*PAUSES, Kind.SORRY, Kind.HESITATION, Kind.AFRESH)
_OPENINGS = (*_BREAKS, Kind.OPEN)


def without_chatter(tokens: list[Token]) -> list[Token]:
    """An unknown word is kept, for the caller to note, only where it stood in a phrase with a number or a sign."""
    return _without_empty_brackets(_without_talk(list(_without_idle_phrases(tokens))))


def _without_idle_phrases(tokens: list[Token]) -> Iterator[Token]:
    """Such as "the big ones were no use". One that ends in a number may be giving a total, so it stays."""
    for _, group in groupby(tokens, lambda token: token.kind in _BREAKS):
        phrase = list(group)
        unknown = [token for token in phrase if token.kind is Kind.UNKNOWN]
        hard = [token for token in phrase if not _is_talk(token)]
        are_cards = all(
            token.kind in (*NUMBERS, Kind.PLURAL) and (token.number or 0) <= _HIGHEST_CARD for token in hard
        )
        may_be_a_total = any(token.kind in NUMBERS for token in phrase[-1:]) or _has_a_total(phrase)
        is_a_sum = len(hard) > 1 or any(token.op for token in phrase)
        yield from unknown if unknown and hard and are_cards and not (may_be_a_total or is_a_sum) else phrase


def _has_a_total(phrase: list[Token]) -> bool:
    first = next((at for at, token in enumerate(phrase) if token.kind in NUMBERS), 0)
    return any(token.kind is Kind.EQUALS for token in phrase[:first])


def _without_empty_brackets(tokens: Iterator[Token]) -> list[Token]:
    done: list[Token] = []
    for token in tokens:
        opened = len(done) - 1
        while token.kind is Kind.CLOSE and opened >= 0 and done[opened].kind in PAUSES:
            opened -= 1
        was_a_remark = token.kind is Kind.CLOSE and opened >= 0 and done[opened].kind is Kind.OPEN
        if was_a_remark and token.start > done[opened].end + 1:
            del done[opened:]
        else:
            done.append(token)
    return done


def _without_talk(tokens: list[Token]) -> Iterator[Token]:
    runs = [list(run) for _, run in groupby(tokens, _is_talk)]
    for at, run in enumerate(runs):
        before = runs[at - 1][-1].kind if at else Kind.BREAK
        after = runs[at + 1][0].kind if at + 1 < len(runs) else Kind.BREAK
        yield from _kept(run, before, after) if _is_talk(run[0]) else run


def _is_talk(token: Token) -> bool:
    is_a_word = token.text[0].isalpha() or token.text[0] in "'&" or token.text in ARROWS
    return token.kind in _CHATTER or (token.kind in _SMALL and is_a_word)


def _is_chatter(token: Token) -> bool:
    return token.kind in _CHATTER or token.text in _LAST_WORDS


def _kept(run: list[Token], before: Kind, after: Kind) -> list[Token]:
    chatter = [at for at, token in enumerate(run) if _is_chatter(token)]
    unknown = [token for token in run if token.kind is Kind.UNKNOWN]
    if not chatter:
        return run
    if after in (*_BREAKS, Kind.CLOSE):
        if before in _OPENINGS:
            return []
        end = next(at for at, token in enumerate(run) if _is_chatter(token) or token.kind in _JOINING)
        ends_the_step = before not in _NUMBER_ENDS or any(token.op or token.kind is Kind.AWAY for token in run[:end])
        return [*run[: end * ends_the_step], *unknown]
    if before in _OPENINGS:
        return [*unknown, *run[chatter[-1] + 1 :]]
    rest = [token for token in run if token.kind not in _CHATTER]
    if before in _NUMBER_ENDS and after in NUMBERS and all(t.kind is Kind.FILLER for t in rest):
        return [*unknown, replace(run[0], kind=Kind.COMMA, text=",")]
    return [*unknown, *rest]
