"""The public functions. Each imports what it needs when it is called, so `import companion` is quick."""

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING

from companion.game.profile import TableProfile
from companion.game.rules import rules_named
from companion.game.sight import Sight

if TYPE_CHECKING:
    from companion.solver import Answer
    from companion.wording.reasons import WordedVerdict


def read(picture: str | os.PathLike[str], *, profile: str | None = None) -> Sight:
    """The cards in a picture file, with the deal that they make or else the problem."""
    from companion.camera.pictures import load_picture
    from companion.storage.profiles import load_profile
    from companion.vision.live.watcher import Watcher
    from companion.wording.advice import with_message

    watcher = Watcher(load_profile(profile) if profile else TableProfile())
    return with_message(watcher.look_once(load_picture(picture)))


def solve(
    target: int | str, hand: str | Sequence[int | str], *, rules: str = "cards", order: str = "easiest"
) -> "Answer":
    """The best answer to a round: exact in the card game, and the closest possible in the TV game."""
    from companion import solver
    from companion.working.round_text import round_from

    return solver.solve(round_from(target, hand, rules_named(rules)), solver.order_named(order))


def judge(
    target: int | str,
    hand: str | Sequence[int | str],
    working: str,
    *,
    rules: str = "cards",
    strict_powers: bool = False,
) -> "WordedVerdict":
    """Whether a player's working is legal, and what it comes to."""
    from companion.wording.reasons import worded
    from companion.working import judge as rule_on
    from companion.working.round_text import round_from

    return worded(rule_on(round_from(target, hand, rules_named(rules, strict_powers=strict_powers)), working))
