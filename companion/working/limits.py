"""How much the judge will take. Each limit is far above real play, and keeps a refusal quick."""

from companion.game.round import Round
from companion.working.verdict import Problem, Unread, Verdict

CHARACTERS = 20_000
TOKENS = 2_000
NESTING = 100
DIGITS = 4_000
READINGS_OF_A_STEP = 200
CORRECTIONS = 9
LOOSE_TOKENS = 300
LOOSE_READINGS = 48  # kept at each word
EFFORT = 60_000  # tokens read and operations done, over all readings


class NoRulingError(Exception):
    """The working cannot be read, or is past a limit, so its arithmetic is never looked at."""

    def __init__(self, problem: Problem, why: Unread, span: tuple[int, int] | None = None):
        self.problem, self.why, self.span = problem, why, span

    def verdict(self, round: Round) -> Verdict:
        return Verdict(round, problem=self.problem, fault=self.why, span=self.span)


class Effort:
    """Counts work rather than seconds, so that a slow machine gives the same verdict as a fast one."""

    def __init__(self) -> None:
        self._left = EFFORT

    def allows(self, amount: int) -> bool:
        self._left -= amount
        return self._left >= 0

    def spend(self, amount: int) -> None:
        if not self.allows(amount):
            raise NoRulingError("too_large", Unread("effort"))
