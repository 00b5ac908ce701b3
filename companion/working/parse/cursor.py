"""A place in the tokens, and the choices made on the way to it.

The grammar reads straight ahead, and where the words allow a second meaning it asks the cursor whether to take it.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from companion.working import limits
from companion.working.limits import NoRulingError
from companion.working.text.tokens import Token
from companion.working.text.vocabulary import Kind
from companion.working.verdict import Unread, Wanted

_LOOK_AHEAD = 40


class StuckError(Exception):
    """The reading cannot go on from the cursor."""

    def __init__(self, wanted: Wanted):
        self.wanted = wanted


@dataclass(slots=True)
class Cursor:
    tokens: list[Token]
    at: int
    signs_as_words: bool  # so that they go from left to right
    answers: tuple[bool, ...] = ()
    asked: int = 0
    unlikeliness: int = 0
    depth: int = 0
    is_loose: bool = False  # it has read a phrase that people also use in ways that the grammar does not know

    def peek(self, ahead: int = 0) -> Token:
        at = self.at + ahead
        return self.tokens[at if 0 <= at < len(self.tokens) else -1]

    def sees(self, *kinds: Kind) -> bool:
        return self.tokens[self.at].kind in kinds

    def take(self) -> Token:
        token = self.peek()
        self.at += token.kind is not Kind.END
        return token

    def skip(self, *kinds: Kind) -> bool:
        start = self.at
        while self.sees(*kinds):
            self.at += 1
        return self.at > start

    def up_to(self, *kinds: Kind) -> list[Token]:
        """The tokens before the next of these kinds, as far as any turn of phrase reaches."""
        ahead = self.tokens[self.at : self.at + _LOOK_AHEAD]
        return ahead[: next((at for at, token in enumerate(ahead) if token.kind in kinds), None)]

    def otherwise(self, is_as_likely: bool = False) -> bool:
        """Whether this reading takes the second meaning here."""
        answer = self.asked < len(self.answers) and self.answers[self.asked]
        self.asked += 1
        self.unlikeliness += answer and not is_as_likely
        return answer

    @contextmanager
    def nested(self) -> Iterator[None]:
        self.depth += 1
        if self.depth > limits.NESTING:
            raise NoRulingError("too_large", Unread("nesting"))
        yield
        self.depth -= 1
