"""What a check gives back."""

import sys
from dataclasses import dataclass, field
from typing import Any

REINSTALL = "Install the companion again: delete .venv and start it, or use `pip install --force-reinstall .`"


@dataclass(frozen=True, slots=True)
class Finding:
    ok: bool | None  # None for a part that is not in use
    message: str
    problem: str | None = None
    fix: str | None = None
    facts: dict[str, Any] = field(default_factory=dict)

    def to_json(self) -> dict[str, Any]:
        return {"ok": self.ok, "problem": self.problem, "message": self.message, "mend": self.fix, **self.facts}


def passed(message: str, **facts: object) -> Finding:
    return Finding(True, message, facts=facts)


def failed(problem: str, message: str, fix: str, **facts: object) -> Finding:
    return Finding(False, message, problem, fix, facts)


def unused(message: str, fix: str | None = None) -> Finding:
    return Finding(None, message, fix=fix)


def refused(problem: str, sentence: str, fix: str) -> Finding:
    """The game's own refusals read "what is wrong; what to do". `fix` is for one that does not."""
    wrong, _, advice = sentence.partition("; ")
    return failed(problem, f"{wrong}." if advice else wrong, advice[:1].upper() + advice[1:] or fix)


def on_this_system(*, linux: str, darwin: str, win32: str) -> str:
    return {"darwin": darwin, "win32": win32}.get(sys.platform, linux)
