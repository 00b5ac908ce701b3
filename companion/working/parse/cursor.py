"""Reading where the words allow more than one meaning.

The grammar reads straight ahead, and at each doubtful spot asks the cursor whether to take the less likely way.
`readings` runs it again and again with different answers, the likeliest first.
"""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import Enum, auto
from typing import TypeVar

from companion.working import limits
from companion.working.limits import Effort, NoRulingError
from companion.working.text.tokens import Token
from companion.working.text.vocabulary import PAUSES, Kind
from companion.working.verdict import Unread, Wanted

Read = TypeVar("Read")

_LOOK_AHEAD = 40


class Doubt(Enum):
    """How the other way compares with the first."""

    EVEN = auto()  # the totals will tell, and where both hold they agree
    TOSS_UP = auto()  # as good as the first: if nothing tells them apart, ask
    UNLIKELY = auto()  # taken where the first fails


class StuckError(Exception):
    """This reading cannot go on from the token `at`."""

    def __init__(self, at: int, wanted: Wanted):
        self.at, self.wanted = at, wanted


class Cursor:
    def __init__(self, tokens: list[Token], at: int, answers: tuple[bool, ...], signs_as_words: bool):
        self.tokens, self.start, self.at = tokens, at, at
        self.looked_ahead = 0
        self.signs_as_words = signs_as_words  # so that they go from left to right
        self.asked = 0
        self.doubts: list[Doubt] = []  # those where this reading took the other way
        self.depth = 0
        self._answers = answers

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

    def past_pauses(self, ahead: int = 0) -> int:
        """How far ahead the next token is that is not a pause."""
        while self.peek(ahead).kind in PAUSES:
            ahead += 1
            self.looked_ahead += 1
        return ahead

    def up_to(self, *kinds: Kind, ahead: int = 0) -> list[Token]:
        """The tokens before the next of these kinds, as far as any turn of phrase reaches."""
        start = end = self.at + ahead
        last = min(start + _LOOK_AHEAD, len(self.tokens) - 1)
        while end < last and self.tokens[end].kind not in kinds:
            end += 1
        self.looked_ahead += end - start
        return self.tokens[start:end]

    def otherwise(self, doubt: Doubt) -> bool:
        """Whether this reading takes the other way here."""
        answer = self.asked < len(self._answers) and self._answers[self.asked]
        self.asked += 1
        if answer:
            self.doubts.append(doubt)
        return answer

    def rather(self, likely: bool) -> bool:
        """Whether to take a way that may or may not be the likelier one."""
        return self.otherwise(Doubt.UNLIKELY) != likely

    def stuck(self, wanted: Wanted) -> StuckError:
        return StuckError(self.at, wanted)

    @contextmanager
    def nested(self) -> Iterator[None]:
        self.depth += 1
        if self.depth > limits.NESTING:
            raise NoRulingError("too_large", Unread("nesting"))
        yield
        self.depth -= 1


def readings(
    read: Callable[[Cursor], Read], tokens: list[Token], at: int, effort: Effort, signs_as_words: bool
) -> Iterator[Read | StuckError]:
    waiting: deque[tuple[bool, ...]] = deque([()])
    room = limits.READINGS_OF_A_STEP - 1
    while waiting:
        answers = waiting.popleft()
        cursor = Cursor(tokens, at, answers, signs_as_words)
        try:
            yield read(cursor)
        except StuckError as stuck:
            yield stuck.with_traceback(None)
        effort.spend(6 + 3 * (cursor.at - at) + cursor.looked_ahead // 4)
        for unasked in range(min(room, cursor.asked - len(answers))):
            waiting.append((*answers, *[False] * unasked, True))
            room -= 1
