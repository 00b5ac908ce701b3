"""What the words around a number say of it: that it is a remark, is explained, or repeats a card's value."""

import re
from collections import Counter
from collections.abc import Iterator

from companion.game.cards import values_of
from companion.game.round import Round
from companion.working.text.number_phrases import Said, numbers_at
from companion.working.text.tokens import Token, has
from companion.working.text.vocabulary import LINKS, NUMBERS, OPERATORS, PAUSES, Kind

EXPLAINING = (Kind.BECAUSE, Kind.FROM, Kind.BY, Kind.AS, Kind.OPEN, Kind.EQUALS, Kind.AND)
_STOPS = (*PAUSES, Kind.OPEN, Kind.CLOSE, Kind.END)
_TIMES = {"once": 1, "twice": 2, "thrice": 3}

# One letter a token, so that a pattern can describe a phrase. A number is T for the target, C where it plainly names a
# card, c where it may, and otherwise n; its further words are underscores.
_LETTERS = {Kind.NEED: ">", Kind.NOT: "!", Kind.UNIT: "<", Kind.EQUALS: "=", Kind.AND: "&", Kind.BY: "b", Kind.TO: "b"}
_LETTERS |= {Kind.FROM: "f", Kind.BECAUSE: "f", Kind.HINT: "h", Kind.THAT: "t", Kind.PLURAL: "C"}
_LETTERS |= dict.fromkeys(OPERATORS[:-1], "o") | dict.fromkeys(_STOPS, ",")
_NUMBER, _CARDS = "[TCcn]_*", "[Cc]_*(?:,?&?[Cc]_*){0,6}"
_REMARK = re.compile(
    rf"""(?: (?: [>!]?!>? | >{{1,2}}(?![=bt]*C) ) [=bt:]{{0,2}} o? | [<a][b:] )     # "I need", "didn't use", "off by"
           (?: {_CARDS}(?=[,&<>!]) | {_NUMBER} ) [ha<]? (?:f?T_*(?=,))?
           (?! [o_] | [,&]?[f=]{{1,2}}[TCcno] )                                    # unless a sum or its making follows
       | (?<![ob]) (?: {_CARDS} =? (?: < | !(?![>=]*[TCcno]) ) | {_NUMBER} < )     # "the 8 and 4 left over", "3 short"
           (?!bo) (?:f?T_*(?=,))?
       | (?<![obt]) [cn]_* a (?:T_*)? (?=[,&<>!:])                                 # "2 away"
    """,
    re.VERBOSE,
)


class Context:
    """The tokens end with an END, which also serves as what comes before the first."""

    def __init__(self, tokens: list[Token], round: Round, aim: int) -> None:
        self.tokens, self.aim = tokens, aim
        self.numbers = [list(numbers_at(tokens, at)) for at in range(len(tokens))]
        self.cards = cards = {value for card in round.hand for value in values_of(card)}
        shape = "".join(self._letters(cards, (round.target, aim)))
        self.remarks = dict(found.span() for found in _REMARK.finditer(shape))  # where each starts and ends
        counts = Counter(one.value for numbers in self.numbers for one in numbers)
        self.familiar = {aim, 1, *cards, *(number for number, count in counts.items() if count > 1)}
        self.brackets: dict[int, int] = {}  # each with its partner
        opened = []
        for at, token in enumerate(tokens):
            if token.kind is Kind.OPEN:
                opened.append(at)
            elif token.kind is Kind.CLOSE and opened:
                self.brackets |= {opened[-1]: at, at: opened.pop()}

    def _letters(self, cards: set[int], targets: tuple[int, int]) -> Iterator[str]:
        end = 0
        for at, token in enumerate(self.tokens):
            before, numbers = self.tokens[at - 1], [one for one in self.numbers[at] if not one.is_odd]
            if at < end:
                yield "_"
            elif numbers:
                number, end = numbers[-1].value, numbers[-1].end
                goes_on = before.text in ("and", "then") and before.end + 1 == token.start
                is_named = token.card or token.has_article or goes_on
                yield "T" if number in targets else "n" if number not in cards else "C" if is_named else "c"
            elif token.text.startswith(("away", "off", "over")):
                yield "a"
            else:
                yield ":" if token.text == ":" else _LETTERS.get(token.kind, "?")

    def around(self, at: int) -> tuple[Token, Token, Token]:
        return self.tokens[at - 1], self.tokens[at], self.tokens[at + 1]

    def phrase(self, at: int) -> list[Token]:
        """From the pause before the token to the one after it."""
        stops = [place for place, token in enumerate(self.tokens) if token.kind in _STOPS]
        first = max((place for place in stops if place < at), default=0)
        return self.tokens[first : min(place for place in stops if place >= at) + 1]

    def remark(self, at: int) -> list[Token]:
        """The one that the token is in, if any."""
        return next((self.tokens[start:end] for start, end in self.remarks.items() if start <= at < end), [])

    def totals(self, at: int) -> list[Said]:
        """The numbers that may be given as a total here."""
        if self.tokens[at].text in _TIMES and has(self.phrase(at), Kind.INTO):
            return [Said(_TIMES[self.tokens[at].text], at + 1)]
        return [one for one in self.numbers[at] if not one.card and not (one.value == self.aim and self.remark(at))]

    def is_worked_on(self, at: int) -> bool:
        """Whether an operation or a second number follows this one, as in "take the 6 and square it"."""
        end = max((one.end for one in self.numbers[at]), default=at + (self.tokens[at].kind is Kind.THAT))
        first, second, *_ = (*(token.kind for token in self.tokens[end:] if token.kind is not Kind.COMMA), Kind.END)
        is_next_term = self.tokens[end].kind is Kind.COMMA and self.tokens[end + 1].op in ("+", "-")
        if is_next_term and not self.tokens[at].has_article and at > 1:  # "take 50, add 3"
            return False
        return first in OPERATORS or (first is Kind.AND and second in (*OPERATORS, *NUMBERS))

    def starts_a_step(self, at: int) -> bool:
        """Whether an operation comes here, or straight after the number that does."""
        ends = [one.end for one in self.numbers[at]] or [at]
        return any(self.tokens[end].kind in (*OPERATORS, *LINKS) for end in ends)

    def starts_a_list(self, at: int) -> bool:
        kinds = (token.kind for token in self.tokens[at:] if token.kind not in (*NUMBERS, Kind.COMMA))
        return self.tokens[at].kind in NUMBERS and next(kinds) is Kind.AND

    def is_explained(self, said: Said) -> bool:
        """Whether the words after a number may go on to say how it is made."""
        start = at = said.end + (self.tokens[said.end].kind in PAUSES)
        while self.tokens[at].kind in EXPLAINING and self.tokens[at].text not in ("and", "&"):
            at += 1
        return at > start and self.starts_a_step(at)

    def glosses(self, at: int, said: Said) -> Iterator[int]:
        """Where a card ends that is given both by name and by value: "the queen, which is 8", "10 (K)"."""
        tokens = self.tokens
        for end in range(said.end, min(said.end + 3, len(tokens) - 1)):
            is_bracketed = has(tokens[said.end : end], Kind.OPEN)
            for other in self.numbers[end]:
                is_closed = not is_bracketed or tokens[other.end].kind is Kind.CLOSE
                if other.value == said.value and other.card != said.card and is_closed and not other.is_cut:
                    yield other.end + is_bracketed
            is_a_total = tokens[end].text in ("=", "is", "equals", "makes") and tokens[at - 1].kind is Kind.INFIX
            if tokens[end].kind not in (*PAUSES, Kind.EQUALS, Kind.AS, Kind.OPEN, Kind.BECAUSE) or is_a_total:
                return
