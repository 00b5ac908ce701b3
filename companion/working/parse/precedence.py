"""Which operation takes which numbers, in an expression that has no brackets to say so."""

from dataclasses import dataclass, field
from typing import Literal

from companion.game.steps import Op
from companion.working.check.arithmetic import LEVELS
from companion.working.parse.cursor import Cursor, Doubt
from companion.working.parse.expression import Expression, Number, is_bare, joined
from companion.working.text.tokens import Token
from companion.working.text.vocabulary import Kind

Order = Literal["left to right", "precedence", "as the total says"]


@dataclass(frozen=True, slots=True)
class Operator:
    op: Op
    is_word: bool = False
    backwards: bool = False  # "5 from 100"
    is_link: bool = False  # "to" in "add 5 to 100": all that came before is its first number

    @property
    def level(self) -> int:
        return LEVELS[self.op]


@dataclass(slots=True)
class Sum:
    """An expression that is being read: the latest number, and the operations that still wait for their second."""

    latest: Expression
    links: dict[Kind, Op] = field(default_factory=dict)
    waiting: list[tuple[Expression, Operator]] = field(default_factory=list)
    order: Order | None = None

    @property
    def is_one_number(self) -> bool:
        return not self.waiting and is_bare(self.latest)

    def extend(self, cursor: Cursor, operator: Operator, term: Expression) -> None:
        while self.waiting and not self._keeps_waiting(cursor, self.waiting[-1][1], operator):
            self._do_last()
        self.waiting.append((self.latest, operator))
        self.latest = term

    def apply(self, cursor: Cursor, word: Token) -> None:
        """In "six plus four squared", nothing says whether it is the four or the ten that is squared."""
        if self.waiting and not self.waiting[-1][1].is_link:
            in_words = self.waiting[-1][1].is_word
            if cursor.otherwise(Doubt.TOSS_UP if in_words else Doubt.UNLIKELY):
                self.close()
        self.latest = applied(word, self.latest)

    def close(self) -> Expression:
        while self.waiting:
            self._do_last()
        return self.latest

    def _do_last(self) -> None:
        earlier, operator = self.waiting.pop()
        first, second = (self.latest, earlier) if operator.backwards else (earlier, self.latest)
        self.latest = joined(operator.op, first, second)

    def _keeps_waiting(self, cursor: Cursor, earlier: Operator, later: Operator) -> bool:
        if later.is_link or earlier.level == later.level:
            return False
        binds_tighter = later.level > earlier.level
        if not (earlier.is_word or later.is_word):
            return binds_tighter
        self.order = self.order or _chosen_order(cursor)
        if self.order == "as the total says":
            return cursor.otherwise(Doubt.EVEN)
        return binds_tighter and (self.order == "precedence" or not later.is_word)


def _chosen_order(cursor: Cursor) -> Order:
    if cursor.otherwise(Doubt.UNLIKELY):
        return "precedence"
    if cursor.otherwise(Doubt.LONG_SHOT):
        cursor.needs_total = True
        return "as the total says"
    return "left to right"


def applied(token: Token, to: Expression) -> Expression:
    """A sign or word for one number, which may imply a second: "cubed" takes a 3."""
    assert token.op is not None
    implies_a_number = token.number is not None and token.op != "sqrt"
    return joined(token.op, to, (Number(token.number),) if implies_a_number else ())
