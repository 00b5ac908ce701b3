"""Something about a camera, a file or a speaker that the players should know."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Notice:
    code: str
    message: str
