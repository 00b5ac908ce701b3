"""A player's working, typed or spoken, and the verdict on it."""

from companion.game.round import Round
from companion.working.verdict import Problem, Verdict, VerdictJson

__all__ = ["Problem", "Verdict", "VerdictJson", "is_a_step", "judge"]


def judge(round: Round, working: str, aim: int | None = None, *, so_far: bool = False) -> Verdict:
    """`aim` is the number that the player declared, if that is not the target. With `so_far`, more may follow."""
    from companion.working.ruling import rule_on  # `solve` uses this package too, and needs no vocabulary

    return rule_on(round, working, round.target if aim is None else aim, so_far)


def is_a_step(text: str) -> bool:
    """False for talk, which has neither a number nor an operation, and so adds nothing to a working."""
    from companion.working.text.tokens import has_a_sum

    return has_a_sum(text)
