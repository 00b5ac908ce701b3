"""Steps that were told out of order: a number is borrowed first, and a later step makes it."""

from collections.abc import Sequence
from dataclasses import replace

from companion.game.steps import Source, Step
from companion.working.check.pile import Pile
from companion.working.check.run_step import BORROWED, Position

Use = tuple[int, int]  # a step, and which of its numbers


def use_to_repay(steps: Sequence[Step], value: int, first_with_cards: int) -> Use | None:
    """Where the value was last borrowed. Failing that, a card may have been taken for it in one of the latest steps."""
    uses = [(at, side) for at, step in enumerate(steps) for side, arg in enumerate(step.args) if arg == value]
    borrowed = [(at, side) for at, side in uses if steps[at].sources[side] == BORROWED]
    taken = [(at, side) for at, side in uses if at >= first_with_cards and steps[at].sources[side].kind == "card"]
    return max(borrowed or taken, default=None)


def repaid(table: Position, use: Use, hand: Sequence[str]) -> Position:
    """The latest result goes to that use, and any card that stood in for it comes back."""
    (at, side), steps = use, list(table.steps)
    sources, pile = list(steps[at].sources), Pile(table.pile.cards, table.pile.results[1:])
    if sources[side].kind == "card":
        pile = pile.with_card(sources[side].index, hand[sources[side].index])
    sources[side] = Source("step", len(steps) - 1)
    steps[at] = replace(steps[at], sources=tuple(sources))
    return replace(table, pile=pile, steps=tuple(steps))


def in_order(steps: Sequence[Step]) -> tuple[Step, ...]:
    """Each step after those that it needs. Any that needs a borrowed number, or its own result, is left out."""
    places: dict[int, int] = {}
    waiting = list(range(len(steps)))

    def is_ready(at: int) -> bool:
        return all(source.kind == "card" or source.index in places for source in steps[at].sources)

    def moved(source: Source) -> Source:
        return source if source.kind == "card" else Source("step", places[source.index])

    while (ready := next(filter(is_ready, waiting), None)) is not None:
        places[ready] = len(places)
        waiting.remove(ready)
    return tuple(replace(steps[at], sources=tuple(map(moved, steps[at].sources))) for at in places)
