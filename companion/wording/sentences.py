"""`sentence` words any of the referee's lines. Importing the modules below registers their sentences."""

from companion.wording import lesson, moves, prompts, refusals, rounds, session, verdicts  # noqa: F401
from companion.wording.phrases import sentence

__all__ = ["sentence"]
