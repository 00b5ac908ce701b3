"""The public functions. Each imports what it needs when it is called, so `import companion` is quick."""

import os
import warnings
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from companion.game.house_rules import HouseRules
from companion.game.options import does_not_apply
from companion.game.profile import TableProfile
from companion.game.rules import RuleSet, rules_named
from companion.game.sight import Sight

if TYPE_CHECKING:
    from companion.solver import Answer
    from companion.wording.reasons import WordedVerdict


def read(picture: str | os.PathLike[str], *, profile: str | None = None) -> Sight:
    """The cards in a picture file, with the deal that they make or else the problem."""
    from companion.camera.pictures import load_photo
    from companion.storage.profiles import load_profile
    from companion.vision.live.watcher import Watcher
    from companion.wording.advice import with_message

    watcher = Watcher(load_profile(profile) if profile else TableProfile())
    photo = load_photo(picture)
    return with_message(photo.enlarged(watcher.look_once(photo.image)))


def solve(
    target: int | str,
    hand: str | Sequence[int | str],
    *,
    rules: str = "cards",
    order: str = "easiest",
    operations: str | Iterable[str] | None = None,
    target_cards: int | None = None,
    hand_size: int | None = None,
) -> "Answer":
    """The best answer to a round: exact, or else the closest possible."""
    from companion import solver
    from companion.working.round_text import round_from

    rule_set = _rule_set(rules, operations=operations, target_cards=target_cards, hand_size=hand_size)
    return solver.solve(round_from(target, hand, rule_set), order)


def judge(
    target: int | str,
    hand: str | Sequence[int | str],
    working: str,
    *,
    rules: str = "cards",
    strict_powers: bool = False,
    operations: str | Iterable[str] | None = None,
    target_cards: int | None = None,
    hand_size: int | None = None,
) -> "WordedVerdict":
    """Whether a player's working is legal, and what it comes to."""
    from companion.wording.reasons import worded
    from companion.working import judge as rule_on
    from companion.working.round_text import round_from

    rule_set = _rule_set(
        rules, strict_powers=strict_powers, operations=operations, target_cards=target_cards, hand_size=hand_size
    )
    return worded(rule_on(round_from(target, hand, rule_set), working))


def _rule_set(name: str, **given: object) -> RuleSet:
    house, rules = HouseRules.checked(given), rules_named(name)
    for option in house.unused_by(rules):
        warnings.warn(does_not_apply(option, rules.title), stacklevel=3)
    return house.applied_to(rules)
