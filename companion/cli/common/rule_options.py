"""The options by which every command is given house rules."""

from collections.abc import Iterable
from typing import Annotated

import typer

from companion.cli.common.output import complain
from companion.game.house_rules import HouseRules, operations_from
from companion.game.rules import RuleSet, rules_named

Operations = Annotated[str | None, typer.Option(help='House rule: the operations allowed, such as "+ - x / square".')]
TargetCards = Annotated[int | None, typer.Option(help="House rule: 2 or 3 cards spell the target.")]
HandSize = Annotated[int | None, typer.Option(help="House rule: the hand has from 4 to 7 cards.")]


def chosen_rules(
    name: str,
    operations: str | None,
    target_cards: int | None,
    hand_size: int | None,
    strict_powers: bool | None = None,
) -> RuleSet:
    house = HouseRules(
        strict_powers, None if operations is None else operations_from(operations), target_cards, hand_size
    )
    warn_of_unused(house.unused_by(rules := rules_named(name)), rules)
    return house.applied_to(rules)


def warn_of_unused(options: Iterable[str], rules: RuleSet) -> None:
    for option in options:
        complain(f"--{option.replace('_', '-')} does not apply to the {rules.title}, so it is ignored.")
