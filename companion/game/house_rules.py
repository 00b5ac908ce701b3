"""A table's changes to a published game. To add one, declare it here and use it where it matters."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal

from companion.english import capital
from companion.game.errors import BadInputError
from companion.game.options import UnfitError, option, options_of
from companion.game.rules import TV, RuleSet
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


def operations_from(given: object) -> frozenset[Op]:
    """Reads "+ - x /", "+-*/" or "add, subtract and squares"."""
    if not isinstance(given, Iterable):
        raise UnfitError('text in quotes, such as "+ - x /"')
    text = (given if isinstance(given, str) else ", ".join(map(str, given)))[:500]
    strange = re.findall(r"[^\s,;]+", re.sub(r"\band\b", " ", _OPERATION.sub(" ", text)))
    found = frozenset(list(_WORDS)[(one.lastindex or 1) - 1] for one in _OPERATION.finditer(text))
    if strange or not found:
        raise BadInputError(
            f"{text[:60]!r} is not a list of operations; choose from + - x / power root square sqrt factorial."
        )
    return found


def _on_table(rules: RuleSet) -> bool:
    return rules.dealt_on_table


def _has_powers(rules: RuleSet) -> bool:
    return bool(rules.operations & {"^", "root"})


def _has_bands(rules: RuleSet) -> bool:
    return bool(rules.bands)


@dataclass(frozen=True)
class HouseRules:
    """None leaves a rule as the game has it. One that is named like a field of `RuleSet` replaces that field."""

    strict_powers: bool | None = option("An exponent must be one card.", bool, False, games=_has_powers, per_game=True)
    operations: frozenset[Op] | None = option(
        "The operations allowed, from + - x / power root square sqrt factorial.",
        operations_from,
        "+ - x /",
        per_game=True,
    )
    target_cards: int | None = option(
        "How many cards spell the target.", TARGET_SIZES, 3, games=_on_table, per_game=True
    )
    hand_size: int | None = option("How many cards the hand has.", HAND_SIZES, 7, games=_on_table, per_game=True)
    ask_totals: bool | None = option("The keypad leaves the arithmetic to the player.", bool, False, per_game=True)
    everyone_scores: bool | None = option(
        "In the TV game, all score by their own distance.", bool, False, games=_has_bands, per_game=True
    )
    seconds: int | None = option("The length of a round.", range(1, 3601), 180, per_game=True)
    clock: bool | None = option("Play against the clock.", bool, True, per_game=True)
    first_to: int | None = option("End the game at so many points; 0 plays on.", range(1001), 5, per_game=True)
    working_seconds: int | None = option(
        "Idle seconds before a caller is warned, and again before the call is lost.", range(5, 601), 15
    )
    hold_answer: bool | None = option("Give the answer only when it is asked for.", bool, False)
    difficulty: Literal["easy", "medium", "hard", "any"] | None = option(
        "How hard the rounds are that the companion deals.", ("easy", "medium", "hard", "any"), "medium"
    )

    def __post_init__(self) -> None:
        for name in ("target_cards", "hand_size"):
            if (size := getattr(self, name)) is not None:
                HOUSE_RULES[name].checked(size, capital(name.replace("_", " ")))

    @staticmethod
    def checked(given: Mapping[str, object]) -> "HouseRules":
        """From values as people give them. Any that is no house rule is passed over."""
        return HouseRules(
            **{
                name: rule.checked(given[name], capital(name.replace("_", " ")))
                for name, rule in HOUSE_RULES.items()
                if given.get(name) is not None
            }
        )

    @staticmethod
    def among(record: object) -> "HouseRules":
        return HouseRules.checked({name: getattr(record, name, None) for name in HOUSE_RULES})

    @staticmethod
    def that_make(rules: RuleSet, published: RuleSet) -> "HouseRules":
        changed = {
            name: part for name, part in _RULE_SET_FIELDS.items() if getattr(rules, part) != getattr(published, part)
        }
        return HouseRules(**{name: getattr(rules, part) for name, part in changed.items()})

    @property
    def given(self) -> dict[str, Any]:
        return {name: value for name in HOUSE_RULES if (value := getattr(self, name)) is not None}

    def updated(self, changes: "HouseRules") -> "HouseRules":
        """To give a length is to ask for a clock."""
        clock: dict[str, Any] = {"clock": True} if changes.seconds else {}
        return HouseRules(**self.given | clock | changes.given)

    def for_another_game(self, own: "HouseRules") -> "HouseRules":
        """These, with that game's `own` in place of those that each game keeps for itself."""
        return HouseRules(**{name: getattr(own if rule.per_game else self, name) for name, rule in HOUSE_RULES.items()})

    def applied_to(self, rules: RuleSet) -> RuleSet:
        if self.operations and self._fits("operations", rules):  # first, since the others may depend on it
            rules = replace(rules, operations=self.operations)
        fitting = {name: value for name, value in self.given.items() if self._fits(name, rules)}
        return replace(rules, **{_RULE_SET_FIELDS[name]: fitting[name] for name in fitting if name in _RULE_SET_FIELDS})

    def unused_by(self, rules: RuleSet) -> list[str]:
        """The names of those that were asked for and can make no difference."""
        rules = self.applied_to(rules)
        return [name for name, value in self.given.items() if value and not self._fits(name, rules)]

    def _fits(self, name: str, rules: RuleSet) -> bool:
        if name == "operations" and not rules.dealt_on_table:  # tiles take no more than the show allows
            return (self.operations or frozenset()) <= TV.operations
        return HOUSE_RULES[name].games(rules)


HOUSE_RULES = options_of(HouseRules)
# The length is left out, since a round is the same round however long it lasts.
_RULE_SET_FIELDS = {name: name for name in HOUSE_RULES if hasattr(TV, name) and name != "seconds"}
_RULE_SET_FIELDS["target_cards"] = "target_size"
