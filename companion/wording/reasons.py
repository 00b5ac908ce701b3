"""Why a working fails."""

from companion.working import Verdict


def reason(verdict: Verdict) -> str:
    return verdict.reason


def message(verdict: Verdict) -> str:
    """With any suggested fix, which could help the other players too."""
    return verdict.message
