"""Every announcement, in sentences that are written for the ear."""

from companion.wording import rounds, session, verdicts  # noqa: F401  (each registers its sentences)
from companion.wording.phrases import sentence

__all__ = ["sentence"]
