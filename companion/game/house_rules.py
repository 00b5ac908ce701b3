"""A table's changes to a published game."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from typing import Any

from companion.game.errors import BadInputError
from companion.game.rules import RuleSet
from companion.game.steps import Op

TARGET_SIZES, HAND_SIZES = range(2, 4), range(4, 8)

_WORDS: dict[Op, str] = {
    "sqrt": r"sqrt|√|square[\s_-]*roots?",
    "square": r"squar(?:es?|ing)|²|\^2",
    "+": r"\+|add(?:ing|ition)?|plus",
    "-": r"[-−–]|subtract(?:ing|ion)?|minus",
    "*": r"[*×x]|multipl(?:y(?:ing)?|ication)|times",
    "/": r"[/÷]|divi(?:de|ding|sion)",
    "^": r"\^|powers?",
    "root": r"roots?",
    "!": r"!|factorials?",
}
_OPERATION = re.compile("|".join(f"({words})" for words in _WORDS.values()), re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class HouseRules:
    """None leaves a rule as the game has it."""

    strict_powers: bool | None = None
    operations: frozenset[Op] | None = None
    target_cards: int | None = None
    hand_size: int | None = None
    ask_totals: bool | None = None
    everyone_scores: bool | None = None

    def __post_init__(self) -> None:
        for part, size, sizes in (("target", self.target_cards, TARGET_SIZES), ("hand", self.hand_size, HAND_SIZES)):
            if size is not None and size not in sizes:
                raise BadInputError(f"A {part} has from {sizes[0]} to {sizes[-1]} cards, and cannot have {size}.")

    @classmethod
    def among(cls, record: object) -> "HouseRules":
        """Those of its attributes that are house rules."""
        given = {field.name: getattr(record, field.name, None) for field in fields(cls)}
        operations = given.pop("operations")
        return cls(operations=None if operations is None else operations_from(operations), **given)

    def applied_to(self, rules: RuleSet) -> RuleSet:
        changes = {name: value for name, value in self._given().items() if self._fits(name, rules)}
        if "target_cards" in changes:
            changes["target_size"] = changes.pop("target_cards")
        return replace(rules, **changes)

    def unused_by(self, rules: RuleSet) -> list[str]:
        """The names of those that were asked for and can make no difference."""
        powers = self.applied_to(rules).operations & {"^", "root"}
        asked = [name for name, value in self._given().items() if value]
        return [name for name in asked if not self._fits(name, rules) or (name == "strict_powers" and not powers)]

    def _given(self) -> dict[str, Any]:
        return {field.name: value for field in fields(self) if (value := getattr(self, field.name)) is not None}

    def _fits(self, name: str, rules: RuleSet) -> bool:
        if name == "operations":
            return rules.dealt_on_table or (self.operations or frozenset()) <= {"+", "-", "*", "/"}
        return {
            "target_cards": rules.dealt_on_table,
            "hand_size": rules.dealt_on_table,
            "everyone_scores": bool(rules.bands),
        }.get(name, True)


def operations_from(given: str | Iterable[str]) -> frozenset[Op]:
    """Reads "+ - x /", "+-*/" or "add, subtract and squares"."""
    text = (given if isinstance(given, str) else ", ".join(map(str, given)))[:500]
    strange = re.findall(r"[^\s,;]+", re.sub(r"\band\b", " ", _OPERATION.sub(" ", text)))
    found = frozenset(list(_WORDS)[(one.lastindex or 1) - 1] for one in _OPERATION.finditer(text))
    if strange or not found:
        raise BadInputError(
            f"{text[:60]!r} is not a list of operations; choose from + - x / power root square sqrt factorial."
        )
    return found
