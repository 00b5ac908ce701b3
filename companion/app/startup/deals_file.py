"""Reads the prepared rounds of `play --deals`, as `companion deal` writes them or as a teacher types them."""

import json
import re
from dataclasses import dataclass, replace
from pathlib import Path

from companion.game.cards import target_of
from companion.game.errors import BadInputError, converted
from companion.game.house_rules import HouseRules
from companion.game.rules import RuleSet, rules_named
from companion.solver import DealtRound
from companion.text import decoded
from companion.working.round_text import card_from, hand_from, round_from, target_from

MOST_ROUNDS = 1000
_MOST_BYTES = 1_000_000
_TYPED = re.compile(
    r"(?:target\s+)?(?P<target>[^(]+?)\s*(?:\(.*\)\s*)?(?:\bfrom\b|[/:\t])\s*(?P<hand>.+)", re.IGNORECASE
)


@dataclass(frozen=True)
class _Row:
    target: int | float | str
    hand: str | list[int | str]
    rules: str | None = None
    target_cards: list[str] | None = None
    operations: list[str] | str | None = None
    strict_powers: bool | None = None


def prepared_rounds(path: Path, usual: RuleSet) -> tuple[DealtRound, ...]:
    """The first round settles the game. Where it names none, that is the `usual` one."""
    rounds: list[DealtRound] = []
    for place, entry in _entries(path):
        try:
            row = _row(entry)
            if rounds and row.rules and rules_named(row.rules).name != rounds[0].round.rules.name:
                raise BadInputError(f"It is not for the {rounds[0].round.rules.title}, as the first round is.")
            rounds.append(_dealt(row, rounds[0].round.rules if rounds else _rules_of(row, usual)))
        except BadInputError as error:
            raise BadInputError(f"{place} of {path} cannot be played. {error}") from None
    if not rounds:
        raise BadInputError(f"{path} holds no round; write some with `companion deal --count 5 --json`.")
    return tuple(rounds)


def _entries(path: Path) -> list[tuple[str, object]]:
    try:
        with path.open("rb") as file:
            data = file.read(_MOST_BYTES + 1)
    except OSError as error:
        raise BadInputError(f"{path} cannot be read ({error.strerror}).") from None
    text = decoded(data).strip() if len(data) <= _MOST_BYTES else ""
    try:  # one JSON value, however it is laid out
        whole = json.loads(text)
        entries = [(f"Round {n}", one) for n, one in enumerate(whole if isinstance(whole, list) else [whole], 1)]
    except (ValueError, RecursionError):
        lines = enumerate(map(str.strip, decoded(data[:_MOST_BYTES]).splitlines()), 1)
        entries = [(f"Line {n}", line) for n, line in lines if line and not line.startswith(("#", "//", "```"))]
    if len(data) > _MOST_BYTES or len(entries) > MOST_ROUNDS:
        raise BadInputError(f"{path} is too long; it may hold {MOST_ROUNDS:,} rounds, in up to 1 MB.")
    return entries


def _row(entry: object) -> _Row:
    if isinstance(entry, str) and not entry.startswith("{"):
        if not (typed := _TYPED.fullmatch(entry[:500])):
            raise BadInputError("Write it like this: 967 from J J 6 8 Q 10 10")
        return _Row(typed["target"], typed["hand"])
    try:
        entry = json.loads(entry) if isinstance(entry, str) else entry
    except (ValueError, RecursionError):
        raise BadInputError("It starts like JSON, and is not JSON.") from None
    fields = {str(name).strip().lower(): value for name, value in entry.items()} if isinstance(entry, dict) else entry
    return converted(fields, _Row, "It")


def _rules_of(row: _Row, usual: RuleSet) -> RuleSet:
    rules = usual if row.rules is None or rules_named(row.rules).name == usual.name else rules_named(row.rules)
    rules = HouseRules.among(replace(row, target_cards=None)).applied_to(rules)
    if not rules.dealt_on_table:
        return rules
    sizes = HouseRules(target_cards=len(str(target_from(row.target, rules))), hand_size=len(hand_from(row.hand, rules)))
    return sizes.applied_to(rules)


def _dealt(row: _Row, rules: RuleSet) -> DealtRound:
    round, cards = (
        round_from(str(row.target), row.hand, rules),
        tuple(card_from(card) or "" for card in row.target_cards or ()),
    )
    spelled = all(cards) and len(cards) == rules.target_size > 0 and target_of(cards) == round.target
    return DealtRound(round, cards if spelled else ())  # the target may have been edited since
