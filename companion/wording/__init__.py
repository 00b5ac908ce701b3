"""All that is said at the table, in sentences that are written for the ear."""

from companion.wording import lesson, prompts, refusals, rounds, session, verdicts  # noqa: F401  (each registers its lines)
from companion.wording.phrases import sentence

__all__ = ["sentence"]
