"""All that is said at the table, in sentences that are written for the ear."""

from companion.wording.sentences import sentence

__all__ = ["sentence"]
