"""Dealing a round of the TV game."""

import re
from random import Random

from companion.game.errors import BadInputError
from companion.game.round import Round
from companion.game.rules import LARGE_TILES, SMALL_TILES, TV, RuleSet
from companion.solver.best import solve

SHOW_TARGETS = range(101, 1000)

_TRIES = 1000  # so that a narrow range of targets can never hold up the game


def deal_tiles(
    large: int, rng: Random, targets: range = SHOW_TARGETS, solvable: bool = False, rules: RuleSet = TV
) -> Round:
    """Large tiles come first. With `solvable`, the whole round is dealt again until it has an exact answer."""
    if not 0 <= large <= len(LARGE_TILES):
        raise BadInputError(f"Choose from 0 to {len(LARGE_TILES)} large tiles, not {large}.")
    _check(targets)
    for _ in range(_TRIES):
        hand = rng.sample(LARGE_TILES, large) + rng.sample(SMALL_TILES * 2, rules.hand_size - large)
        round = Round(rules, rng.choice(targets), tuple(hand))
        if not solvable or solve(round, "shortest").distance == 0:
            return round
    raise BadInputError(f"None of {_TRIES} deals could be solved exactly; choose a wider range of targets.")


def target_range(text: str) -> range:
    """Reads "1-999", with both ends included."""
    ends = re.fullmatch(r"\s*(\d{1,9})\s*(?:-|–|\.\.|to)\s*(\d{1,9})\s*", text)
    if not ends:
        raise BadInputError(f"{text!r} is not a range of targets; write it like 101-999.")
    return _check(range(int(ends[1]), int(ends[2]) + 1))


def _check(targets: range) -> range:
    if not targets or targets[0] not in TV.targets or targets[-1] not in TV.targets:
        raise BadInputError(
            f"A range of targets goes from low to high within {TV.targets[0]}-{TV.targets[-1]}, "
            f"and {targets.start}-{targets.stop - 1} does not."
        )
    return targets
