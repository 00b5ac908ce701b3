"""Typed commands, such as `declare Ann 950`. Each is the name of an action, and then its fields in plain words."""

import difflib
import json
import re
from collections.abc import Callable
from typing import Any

from companion.game.errors import BadInputError
from companion.referee.action_json import ACTIONS, action_from_json
from companion.referee.actions import Action

Fields = dict[str, Any]

_OTHER_NAMES = {
    "got_it": "call",
    "yes": "agree",
    "no": "concede",
    "times_up": "time",
    "done": "time",
    "another_way": "another",
    "next": "forward",
    "change": "change_card",
    "add": "add_card",
    "remove": "remove_card",
    "seconds": "length",
    "score": "scores",
}
_NAMES = {name: name for name in ACTIONS} | _OTHER_NAMES
_PART = r"(?:(?P<part>target|hand)\s+)?"


def _matching(pattern: str, example: str) -> Callable[[str], Fields]:
    def read(text: str) -> Fields:
        if not (match := re.fullmatch(pattern, text, re.IGNORECASE | re.DOTALL)):
            raise BadInputError(f"Write it like this: {example}")
        fields: Fields = {name.rstrip("_"): value.strip() for name, value in match.groupdict().items() if value}
        numbers = {name: int(fields[name]) for name in ("number", "place", "count", "seconds") if name in fields}
        part = {"part": fields.get("part", "hand").lower()} if "part" in match.groupdict() else {}
        return fields | numbers | part

    return read


def _deal(text: str) -> Fields:
    """The target is one word, as in 967 or K59, unless a slash or "from" shows where it ends."""
    parts = re.split(r"\s*(?:/|\bfrom\b)\s*", text, maxsplit=1, flags=re.IGNORECASE)
    parts = parts if len(parts) == 2 else re.split(r"[\s,:;]+", text, maxsplit=1)
    if len(parts) < 2:
        raise BadInputError("Write it like this: deal 967 J J 6 8 Q 10 10")
    return {"target": parts[0], "hand": parts[1]}


def _players(text: str) -> Fields:
    return {"names": [name.strip() for name in re.split(r"[,;]|\s+and\s+", text) if name.strip()]}


_FIELDS: dict[str, Callable[[str], Fields]] = {
    "call": _matching(r"(?P<player>.*)", "call Ann"),
    "join": _matching(r"(?P<player>.+)", "join Ann"),
    "declare": _matching(
        r"(?:(?P<player>.+?)[\s:,]+)?(?P<number>\d{1,9})|(?P<number_>\d{1,9})[\s:,]+(?P<player_>.+)", "declare Ann 950"
    ),
    "working": _matching(r"(?:(?P<player>(?!step\b)[^\W\d][^:=+*/]{0,39}):)?(?P<text>.+)", "working Ann: 6 x 5 = 30"),
    "deal": _deal,
    "change_card": _matching(_PART + r"(?P<place>\d\d?)\s+(?:to\s+)?(?P<rank>\S+)", "change hand 3 to 9"),
    "add_card": _matching(_PART + r"(?P<rank>\S+)(?:\s+at\s+(?P<place>\d\d?))?", "add hand Q"),
    "remove_card": _matching(_PART + r"(?P<place>\d\d?)", "remove hand 8"),
    "large": _matching(r"(?P<count>\d{1,9})", "large 2"),
    "length": _matching(r"(?P<seconds>\d{1,9})", "length 120"),
    "players": _players,
    "new_game": _matching(r"(?P<rules>.*)", "new game tv"),
}


def action_from_text(line: str) -> Action:
    """A line that starts with a brace is an action as JSON."""
    line = line.strip()
    if line.startswith("{"):
        try:
            given = json.loads(line)
        except (ValueError, RecursionError):
            raise BadInputError("That line starts like JSON, and is not JSON.") from None
        return action_from_json(given)
    name, rest = _named(line)
    if rest and name not in _FIELDS:
        raise BadInputError(f"Write {name.replace('_', ' ')} by itself.")
    return action_from_json({"action": name, **(_FIELDS[name](rest) if name in _FIELDS else {})})


def _named(line: str) -> tuple[str, str]:
    for length in (2, 1):
        words = line.split(maxsplit=length)
        name = re.sub(r"['’!.]", "", "_".join(words[:length]).lower())
        if name in _NAMES:
            return _NAMES[name], "".join(words[length:])
    near = difflib.get_close_matches(name, _NAMES, 1)
    hint = f"; did you mean {near[0].replace('_', ' ')}?" if near else "."
    raise BadInputError(f"There is no command called {name[:40]!r}{hint}")
