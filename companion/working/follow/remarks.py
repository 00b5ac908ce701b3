"""Finds the numbers that a player only talks about: "2 away", "I need 7", "didn't use the 8 or the 4"."""

import re
from collections.abc import Iterator

from companion.game.cards import values_of
from companion.game.round import Round
from companion.working.follow.numbers import numbers_at
from companion.working.text.tokens import Token
from companion.working.text.vocabulary import OPERATORS, PAUSES, Kind

# One letter a token, so that a pattern can describe a phrase. A number is T for the target, C where it plainly names a
# card, c where it may, and otherwise n; its further words are underscores.
_LETTERS = {Kind.NEED: ">", Kind.NOT: "!", Kind.UNIT: "<", Kind.EQUALS: "=", Kind.AND: "&", Kind.BY: "b", Kind.TO: "b"}
_LETTERS |= {Kind.FROM: "f", Kind.BECAUSE: "f", Kind.HINT: "h", Kind.THAT: "t", Kind.PLURAL: "C"}
_LETTERS |= dict.fromkeys(OPERATORS[:-1], "o") | dict.fromkeys((*PAUSES, Kind.OPEN, Kind.CLOSE, Kind.END), ",")
_NUMBER, _CARDS = "[TCcn]_*", "[Cc]_*(?:,?&?[Cc]_*){0,6}"
_REMARK = re.compile(
    rf"""(?: (?: [>!]?!>? | >{{1,2}}(?![=bt]*C) ) [=bt:]{{0,2}} o? | [<a][b:] ) (?: {_CARDS}(?=[,&<>!]) | {_NUMBER} )
           [ha<]? (?:f?T_*(?=,))? (?! [o_] | [,&]?[f=]{{1,2}}[TCcno] )
       | (?<![ob]) (?: {_CARDS} =? (?: < | !(?![>=]*[TCcno]) ) | {_NUMBER} < ) (?!bo) (?:f?T_*(?=,))?
       | (?<![obt]) [cn]_* a (?:T_*)? (?=[,&<>!:])""",
    re.VERBOSE,
)


def remarks_in(tokens: list[Token], round: Round, aim: int) -> dict[int, int]:
    """Where each starts and ends."""
    shape = "".join(_letters(tokens, {value for card in round.hand for value in values_of(card)}, (round.target, aim)))
    return dict(found.span() for found in _REMARK.finditer(shape))


def _letters(tokens: list[Token], cards: set[int], targets: tuple[int, int]) -> Iterator[str]:
    end = 0
    for at, token in enumerate(tokens):
        if at < end:
            yield "_"
        elif token.kind is not Kind.AFFIX and (numbers := [one for one in numbers_at(tokens, at) if not one.is_odd]):
            number, end = numbers[-1].value, numbers[-1].end
            goes_on = tokens[at - 1].text in ("and", "then") and tokens[at - 1].end + 1 == token.start
            is_named = token.card or token.has_article or goes_on
            yield "T" if number in targets else "n" if number not in cards else "C" if is_named else "c"
        elif token.text.startswith(("away", "off", "over")):
            yield "a"
        else:
            yield ":" if token.text == ":" else _LETTERS.get(token.kind, "?")
