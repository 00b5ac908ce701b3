"""A rule set is a value that declares what it allows. Code asks it questions, and never asks which one it is."""

from dataclasses import dataclass, replace
from typing import Any, Literal

import msgspec

from companion.game.cards import RANKS
from companion.game.errors import one_of
from companion.game.steps import Op

LARGE_TILES = ("25", "50", "75", "100")
SMALL_TILES = tuple(str(number) for number in range(1, 11))


@dataclass(frozen=True, slots=True)
class RuleSet:
    name: str  # of the published game that it is, or is a variant of
    piece: Literal["card", "tile"]  # what the players call one of the hand
    pack: tuple[str, ...]  # everything that can be dealt, each as often as the pack holds it
    target_size: int  # the cards that spell the target; with none, it is drawn at random
    hand_size: int
    operations: frozenset[Op]
    seconds: int
    time_calls: tuple[int, ...]  # seconds left
    calls_stop_the_clock: bool
    bands: tuple[tuple[int, int], ...] = ()  # (greatest distance, points); with none, a round won is one point
    strict_powers: bool = False  # an exponent or a degree must be a single card
    ask_totals: bool = False  # the keypad leaves the arithmetic to the player
    second_try: bool = False  # the first slip in a player's turn costs nothing
    everyone_scores: bool = False  # by their own distance, and not only the closest

    @property
    def dealt_on_table(self) -> bool:
        """The players deal it, so the camera can read it and the cards can be corrected."""
        return self.piece == "card"

    @property
    def title(self) -> str:
        return {"cards": "card game", "tv": "TV game"}.get(self.name, f"{self.name} game")

    @property
    def shape(self) -> tuple[str, int, int]:
        """Rule sets of one shape can be played on the same deal."""
        return self.piece, self.target_size, self.hand_size

    @property
    def deal_size(self) -> int:
        return self.target_size + self.hand_size

    @property
    def targets(self) -> range:
        return range(10 ** (self.target_size - 1), 10**self.target_size) if self.target_size else range(1, 1000)

    def points(self, distance: int) -> int:
        """What the closest player scores."""
        if not self.bands:
            return 1
        return next((points for limit, points in self.bands if distance <= limit), 0)

    def to_json(self) -> dict[str, Any]:
        return dict(msgspec.to_builtins(self, order="deterministic"))


CARDS = RuleSet(
    name="cards",
    piece="card",
    pack=RANKS * 4,
    target_size=3,
    hand_size=7,
    operations=frozenset({"+", "-", "*", "/", "^", "root", "square", "sqrt", "!"}),
    seconds=180,
    time_calls=(120, 60, 30, *range(10, 0, -1)),
    calls_stop_the_clock=True,
)
TV = RuleSet(
    name="tv",
    piece="tile",
    pack=SMALL_TILES * 2 + LARGE_TILES,
    target_size=0,
    hand_size=6,
    operations=frozenset({"+", "-", "*", "/"}),
    seconds=30,
    time_calls=(10,),
    calls_stop_the_clock=False,
    bands=((0, 10), (5, 7), (10, 5)),
)
JUNIOR = replace(
    CARDS, name="junior", target_size=2, hand_size=5, operations=TV.operations, ask_totals=True, second_try=True
)
RULE_SETS = {rules.name: rules for rules in (CARDS, JUNIOR, TV)}


def rules_named(name: str, **house_rules: Any) -> RuleSet:
    """A published game, with any of its fields changed."""
    return replace(RULE_SETS[one_of(name, list(RULE_SETS), "game")], **house_rules)
