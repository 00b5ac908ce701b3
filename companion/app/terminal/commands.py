"""Typed commands, such as `declare Ann 950`. Each is the name of an action, and then its fields in plain words."""

import difflib
import json
import re
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from companion.game.errors import BadInputError
from companion.game.house_rules import HOUSE_RULES
from companion.game.players import handicap_from, names_from
from companion.referee.action_table import ACTIONS, action_from_json
from companion.referee.actions import Action
from companion.solver import DRILLS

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
    "give": "give_round",
    "share": "give_round",
    "share_round": "give_round",
    "take": "take_round",
    "house": "house_rules",
    "practice": "practise",
}
_NAMES = {name: name for name in ACTIONS} | _OTHER_NAMES
_NUMBERS = ("number", "place", "count", "seconds", "round", "points", "game")
_NUMBER = r"\d{1,3}(?:,\d{3})+|\d{1,9}"
_SHOWN = r"(?:(?P<player>(?!step\b)[^\W\d][^:=+*/]{0,39}):)?(?P<text>.+)"
_ROUND = r"(?:(?:the\s+)?round\b\s*)?(?:(?P<round>\d{1,7})\b\s*)?(?:(?:of|in)\s+game\s+(?P<game>\d{1,7})\b\s*)?"
_PART = r"(?:(?P<part>target|hand)\s+)?"


def _matching(pattern: str, example: str) -> Callable[[str], Fields]:
    def read(text: str) -> Fields:
        if not (match := re.fullmatch(pattern, text, re.IGNORECASE | re.DOTALL)):
            raise BadInputError(f"Write it like this: {example}")
        fields: Fields = {name.rstrip("_"): value.strip() for name, value in match.groupdict().items() if value}
        numbers = {name: int(re.sub(r"\D", "", fields[name])) for name in _NUMBERS if name in fields}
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


def _handicap(text: str) -> Fields:
    player, handicap = handicap_from(text)
    return {"player": player, **asdict(handicap)}


def _house_rules(text: str) -> Fields:
    """Such as "hand size 5; strict powers on"."""
    names = "|".join(name.replace("_", "[ _-]") for name in HOUSE_RULES)
    rules = [re.fullmatch(rf"\s*({names})\b[\s=:]*(.*?)\s*", part, re.IGNORECASE) for part in text.split(";")]
    if not all(rules):
        raise BadInputError("Write it like this: house rules hand size 5; strict powers on")
    return {re.sub("[ -]", "_", rule[1].lower()): rule[2] or True for rule in rules if rule}


def _practise(text: str) -> Fields:
    """A drill, "as Ann", or "off"."""
    if text.lower() == "off":
        return {"on": False}
    return (
        {"drill": text.lower()}
        if text.lower() in DRILLS
        else _matching(r"(?:as\s+(?P<player>.+))?", "practise squares")(text)
    )


_FIELDS: dict[str, Callable[[str], Fields]] = {
    "call": _matching(r"(?P<player>.*)", "call Ann"),
    "join": _matching(r"(?P<player>.+)", "join Ann"),
    "leave": _matching(r"(?P<player>.+)", "leave Ann"),
    "rename": _matching(r"(?P<player>.+?)(?:\s+(?:to|as)\s+|\s*[,:]\s*)(?P<name>.+)", "rename An to Ann"),
    "handicap": _handicap,
    "declare": _matching(
        rf"(?:(?P<player>.+?)[\s:,]+)??(?P<number>{_NUMBER})|(?P<number_>{_NUMBER})[\s:,]+(?P<player_>.+)",
        "declare Ann 950",
    ),
    "working": _matching(_SHOWN, "working Ann: 6 x 5 = 30"),
    "step": _matching(_SHOWN, "step Ann: 6 x 5 = 30"),
    "give_round": _matching(
        _ROUND + r"(?:(?:to|with)\s+)?(?P<player>.*?)(?:\s*\bfor\s+(?P<points>\d\d?)(?:\s+points?)?)?",
        "give round 2 to Ann",
    ),
    "take_round": _matching(_ROUND + r"(?:away\b\s*)?(?:from\s+)?(?P<player>.*)", "take round 2 from Ann"),
    "house_rules": _house_rules,
    "deal_for_me": lambda text: {"difficulty": text.lower() or None},
    "practise": _practise,
    "pass": _matching(r"(?P<player>.*)", "pass Ann"),
    "swap_call": _matching(r"(?:to\s+)?(?P<player>.+)", "swap call to Ann"),
    "more_time": _matching(r"(?P<seconds>\d{1,9})?", "more time 30"),
    "ask": _matching(r"(?P<text>.+)", "ask how did Ann do it?"),
    "deal": _deal,
    "change_card": _matching(_PART + r"(?P<place>\d\d?)\s+(?:to\s+)?(?P<rank>\S+)", "change hand 3 to 9"),
    "add_card": _matching(_PART + r"(?P<rank>\S+)(?:\s+at\s+(?P<place>\d\d?))?", "add hand Q"),
    "remove_card": _matching(_PART + r"(?P<place>\d\d?)", "remove hand 8"),
    "large": _matching(r"(?P<count>\d{1,9})", "large 2"),
    "length": _matching(r"(?P<seconds>\d{1,9})", "length 120"),
    "players": lambda text: {"names": names_from(text)},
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
    name = "deal_for_me" if name == "deal" and not rest else name
    if name not in ("working", "step", "house_rules", "call", "join", "players", "rename", "leave", "ask"):
        rest = rest.rstrip(" .!")  # in a working or a name, these may be meant
    if rest and name not in _FIELDS:
        raise BadInputError(f'The command "{name.replace("_", " ")}" takes nothing after it.')
    shared = {"shared": True} if line.lower().startswith("share") else {}
    return action_from_json({"action": name, **(_FIELDS[name](rest) if name in _FIELDS else {}), **shared})


def _named(line: str) -> tuple[str, str]:
    for length in (3, 2, 1):
        words = line.split(maxsplit=length)
        name = re.sub(r"['’!.]", "", "_".join(words[:length]).lower())
        if name in _NAMES:
            return _NAMES[name], "".join(words[length:])
    near = difflib.get_close_matches(name, _NAMES, 1)
    hint = f"; did you mean {near[0].replace('_', ' ')}?" if near else "."
    raise BadInputError(f"There is no command called {name[:40]!r}{hint}")
