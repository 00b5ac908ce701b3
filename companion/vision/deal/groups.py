"""Finds the target, which lies apart from the hand. Cards are numbered rows of an array, seen from above."""

from dataclasses import dataclass
from itertools import combinations, pairwise

import numpy as np

from companion.vision.cards.runtime import Array
from companion.vision.deal import plane

# Gaps, in card widths.
_APART = 0.3
_WELL_APART = 1.0
_MOST_PILES = 5

Group = list[int]


@dataclass(frozen=True, slots=True)
class Grouping:
    groups: list[Group]  # the target and then the hand, if they were found; piles of used cards are left out
    is_deal: bool = False


def lay_out(cards: Array, target_size: int, hand_size: int) -> Grouping:
    gaps, everything = plane.gaps(cards), list(range(len(cards)))
    centres = cards.mean(axis=1)
    spans = np.linalg.norm(centres[:, None] - centres, axis=2)
    heaps = [group for group in _joined(everything, gaps, _WELL_APART) if _is_heap(group, spans)][:_MOST_PILES]
    deals = []
    for count in range(len(heaps) + 1):
        for piles in combinations(heaps, count):
            rest = [card for card in everything if not any(card in pile for pile in piles)]
            if len(rest) == target_size + hand_size and (deal := _target_and_hand(rest, target_size, gaps, spans)):
                deals.append(deal)
    if len(deals) == 1:
        return Grouping(deals[0], is_deal=True)
    return Grouping(sorted(_clumps(everything, gaps), key=len))


def in_a_row(cards: Array) -> bool:
    """Three cards spell a number only if one of them is plainly between the others."""
    centres = cards.mean(axis=1)
    *steps, whole = sorted(float(np.linalg.norm(a - b)) for a, b in combinations(centres, 2))
    return min(whole, *steps, np.inf) > 0.12 and whole > 0.85 * sum(steps)


def _target_and_hand(cards: Group, target_size: int, gaps: Array, spans: Array) -> list[Group] | None:
    clumps = _clumps(cards, gaps)
    if len(clumps) == 2 and target_size not in map(len, clumps):
        return None
    # Where rows are no further apart than the cards in them, only their centres show them as rows.
    for distances, least in ((gaps, _APART * 0.7), (spans, 1.0)):
        links = _links(cards, distances)
        groups = sorted(_joined(cards, distances, links[-1]), key=len)
        if len(groups) != 2 or len(groups[0]) != target_size or links[-1] < least:
            continue
        target, hand = groups
        margin = links[-1] / 1.15 - 0.03
        rivals = [group for group in _joined(hand, distances, margin) if len(group) == target_size]
        strays = [group for group in _joined(hand, gaps, _WELL_APART * 1.2) if len(group) == 1]
        if _links(target, distances)[-1] < margin and not rivals and not strays:
            return groups
    return None


def _clumps(cards: Group, gaps: Array) -> list[Group]:
    """The groups that a person would see: parted at the clearest step from small gaps to large."""
    links = [0.0, *_links(cards, gaps)]
    steps = [(gap / (below + 0.15), gap) for below, gap in pairwise(links) if gap > _APART]
    if len(cards) > 2:
        steps = [step for step in steps if step[1] > links[1]]
    clearness, gap = max(steps, default=(0.0, 0.0))
    return _joined(cards, gaps, gap if clearness > 1.15 else _WELL_APART)


def _is_heap(group: Group, spans: Array) -> bool:
    return bool(spans[np.ix_(group, group)].max() < 3 and np.median(_links(group, spans) or [0]) < 0.85)


def _links(cards: Group, distances: Array) -> list[float]:
    """The steps, shortest first, of the shortest network that joins all the cards."""
    among = distances[np.ix_(cards, cards)]
    nearest, waiting, links = among[0].copy(), np.arange(len(cards)) > 0, []
    while waiting.any():
        card = np.where(waiting, nearest, np.inf).argmin()
        links.append(float(nearest[card]))
        waiting[card] = False
        nearest = np.minimum(nearest, among[card])
    return sorted(links)


def _joined(cards: Group, distances: Array, limit: float) -> list[Group]:
    """The groups whose cards are linked by steps shorter than the limit."""
    near = (distances < limit).tolist()
    groups: list[Group] = []
    for card in cards:
        touching = [group for group in groups if any(near[card][other] for other in group)]
        groups = [group for group in groups if group not in touching]
        groups.append(sorted([card, *(other for group in touching for other in group)]))
    return groups
