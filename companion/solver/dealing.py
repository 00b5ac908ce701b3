"""Dealing a round of any game, at random or to order."""

import re
from random import Random
from typing import NamedTuple

from companion.english import listed
from companion.game.cards import target_of
from companion.game.errors import BadInputError
from companion.game.round import Round
from companion.game.rules import LARGE_TILES, SMALL_TILES, TV, RuleSet
from companion.game.sight import Deal, Sight
from companion.solver.answer import answer_of
from companion.solver.best import cheapest_tree, searches
from companion.solver.teaching import DIFFICULTIES, Difficulty, Drill, difficulty, drills_for, drills_of

SHOW_TARGETS = range(101, 1000)

_FEWEST_TO_DRAW_FROM = 11
_TRIES = 500  # so that a wish that the rules cannot meet never holds up the game


class DealtRound(NamedTuple):
    round: Round
    target_cards: tuple[str, ...]  # none where the target is drawn at random


def deal(
    rules: RuleSet,
    rng: Random,
    *,
    large: int = 1,
    targets: range = SHOW_TARGETS,
    solvable: bool = False,
    difficulty: Difficulty | None = None,
    drill: Drill | None = None,
) -> DealtRound:
    """Deals whole rounds until one is as asked. `large` and `targets` are for tiles, and large tiles come first."""
    if not 0 <= large <= len(LARGE_TILES):
        raise BadInputError(f"Choose from 0 to {len(LARGE_TILES)} large tiles, not {large}.")
    if drill and drill not in drills_for(rules):
        raise BadInputError(f"These rules have no rounds for the {drill} drill.")
    for _ in range(_TRIES):
        if rules.dealt_on_table:
            cards = tuple(rng.sample(rules.pack, rules.deal_size))
            spelling, hand = cards[: rules.target_size], cards[rules.target_size :]
            round = Round(rules, target_of(spelling), hand)
        else:
            spelling = ()
            hand = (*rng.sample(LARGE_TILES, large), *rng.sample(SMALL_TILES * 2, rules.hand_size - large))
            round = Round(rules, rng.choice(targets), hand)
        if _suits(round, difficulty, drill) if difficulty or drill else not solvable or _has_exact_answer(round):
            return DealtRound(round, spelling)
    wishes = [f"was {difficulty}"] * bool(difficulty) + [f"suited the {drill} drill"] * bool(drill)
    raise BadInputError(
        f"None of {_TRIES} deals {listed(wishes) or 'could be solved exactly'}; ask for less, or change the rules."
    )


def is_spread(sight: Sight | None) -> bool:
    """With enough cards that can be read to draw a round from."""
    if not (sight and sight.problem and sight.problem.code == "spread"):
        return False
    return sum(card.sure for card in sight.cards) >= _FEWEST_TO_DRAW_FROM


def draw_from(spread: Sight, rules: RuleSet, rng: Random) -> Deal:
    cards = tuple(rng.sample([card for card in spread.cards if card.sure], rules.deal_size))
    return Deal(cards[: rules.target_size], cards[rules.target_size :])


def _has_exact_answer(round: Round) -> bool:
    return any(cheapest_tree(search, [round.target], round.target) for search in searches(round, "easiest"))


def _suits(round: Round, wanted: Difficulty | None, drill: Drill | None) -> bool:
    """Only a very hard round needs more than the first search, and none of those is dealt to order."""
    best = cheapest_tree(next(searches(round, "easiest")), [round.target], round.target)
    if best is None or best[1].op is None:  # a target that is itself in the hand is no puzzle
        return False
    answer = answer_of(best[1], round)
    return difficulty(answer) in ([wanted] if wanted else DIFFICULTIES) and (not drill or drill in drills_of(answer))


def target_range(text: str) -> range:
    """Reads "1-999", with both ends included."""
    ends = re.fullmatch(r"\s*(\d{1,9})\s*(?:-|–|\.\.|to)\s*(\d{1,9})\s*", text)
    if not ends:
        raise BadInputError(f"{text!r} is not a range of targets; write it like 101-999.")
    low, high = map(int, ends.groups())
    if not TV.targets[0] <= low <= high <= TV.targets[-1]:
        allowed = f"{TV.targets[0]}-{TV.targets[-1]}"
        raise BadInputError(f"A range of targets goes from low to high within {allowed}, and {low}-{high} does not.")
    return range(low, high + 1)
