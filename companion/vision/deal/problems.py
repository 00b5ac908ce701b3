"""Why the cards in view make no round."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from companion.game.sight import QUESTIONS, SPREAD_SIZE, Problem, SeenCard, UnsureCard
from companion.vision.cards.why_unreadable import edge_crossed

Groups = Sequence[Sequence[SeenCard]]


def problem_with(groups: Groups, wanted: tuple[int, int], is_deal: bool, size: tuple[int, int]) -> Problem | None:
    sizes = tuple(map(len, groups))
    if sum(sizes) >= SPREAD_SIZE:
        return Problem("spread", wanted, (sum(sizes),))
    if (card := _first_unsure(groups, is_deal, size)) and (is_deal or card.doubt not in QUESTIONS):
        return Problem("joker" if card.doubt == "joker" else "unsure_card", wanted, card=card)
    if is_deal:
        return None
    spare = sum(sizes) - sum(wanted)
    code = "short_deal" if spare < 0 else "too_many_cards" if spare else "muddled_deal"
    return Problem(code, wanted, sizes if len(sizes) == 2 and sum(sizes) > wanted[0] + 1 else (sum(sizes),))


def _first_unsure(groups: Groups, is_deal: bool, size: tuple[int, int]) -> UnsureCard | None:
    unsure = [
        _described(card, ("hand" if part else "target", place) if is_deal else None, size)
        for part, group in enumerate(groups)
        for place, card in enumerate(group, 1)
        if not card.sure
    ]
    if not unsure:
        return None
    first, *others = sorted(unsure, key=lambda card: (card.doubt != "joker", card.doubt in QUESTIONS))
    alike = tuple(card for card in others if card.doubt == first.doubt == "unconfirmed")
    return replace(first, others=len(others), alike=alike)


def _described(card: SeenCard, place: tuple[str, int] | None, size: tuple[int, int]) -> UnsureCard:
    column, row = (np.mean(card.corners, axis=0) / size * 3).clip(0, 2).astype(int).tolist()
    return UnsureCard(
        doubt=card.doubt or "unclear",
        place=place,
        area=None if place else (row, column),
        guess=card.rank if card.doubt in QUESTIONS or (card.confidence > 0.6 and card.doubt != "joker") else None,
        edge=edge_crossed(np.array(card.corners), size) if card.doubt == "cut_by_edge" else None,
    )
