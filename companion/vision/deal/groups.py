"""Finds the target, which lies apart from the hand. Cards are numbered rows of an array, seen from above."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, pairwise
from math import log

import numpy as np

from companion.vision import shapes
from companion.vision.shapes import Array

# Gaps, in card widths.
_APART = 0.3
_WELL_APART = 1.0
_ASTRAY = 1.35  # a card this far from the rest of the hand may be a used one
_ANOTHER_ROW = 0.55  # added to the gap between two cards that do not lie side by side
_UNEVEN = 0.3  # added to each gap before two are compared, since nobody means anything by a small difference

# A split's clearness is the log of the gap between target and hand over the widest gap within either.
_PLAUSIBLE, _CLEAR = -0.3, 0.1
_LEAD = 0.35  # over the next clearest, without which the table is asked
_DEALT_FIRST = 0.45  # what the order of dealing adds

_MOST_PILES = 5

Group = list[int]


@dataclass(frozen=True, slots=True)
class Grouping:
    groups: list[Group]  # the target and then the hand, if they were found; piles of used cards are left out
    is_deal: bool = False
    likeliest: list[Group] | None = None  # the target and hand to ask about, when no split is clear


@dataclass(frozen=True, slots=True)
class _Split:
    clearness: float
    target: Group
    hand: Group


def lay_out(cards: Array, backs: Array, sizes: tuple[int, int], first: Group | None = None) -> Grouping:
    """`sizes` are the target's and the hand's. `first` are the cards that were dealt first, if that was seen."""
    count, everything = len(cards), list(range(len(cards)))
    with_backs = np.concatenate([cards, backs])
    gaps, steps = shapes.gaps(with_backs), shapes.out_of_row(with_backs)
    plain = (gaps + _ANOTHER_ROW * steps)[:count, :count]
    bridged = plain
    for back in range(count, len(with_backs)):  # a back in a row fills its place there
        beside = np.where(steps[back, :count] < 0.5, gaps[back, :count], np.inf)
        bridged = np.minimum(bridged, np.maximum(beside, beside[:, None]))
    views = (bridged, plain) if len(backs) else (plain,)
    ranked = [_ranked(cards, gaps[:count, :count], apart, sizes, first) for apart in views]
    clear = [splits[0] for splits in ranked if _is_clear(splits)]
    best = next((splits[0] for splits in ranked if splits), None)
    if best and clear and all(split.target == best.target for split in clear):
        return Grouping([best.target, best.hand], is_deal=True)
    likeliest = [best.target, best.hand] if best and in_a_row(cards[best.target]) else None
    return Grouping(sorted(_clumps(everything, gaps), key=len), likeliest=likeliest)


def in_a_row(cards: Array) -> bool:
    """Three cards spell a number only if one of them is plainly between the others."""
    centres = cards.mean(axis=1)
    *steps, whole = sorted(float(np.linalg.norm(a - b)) for a, b in combinations(centres, 2))
    return min([whole, *steps]) > 0.12 and whole > 0.85 * sum(steps)


def _is_clear(splits: list[_Split]) -> bool:
    best, second = [*(split.clearness for split in splits), -np.inf, -np.inf][:2]
    return best >= max(_CLEAR, second + _LEAD)


def _ranked(cards: Array, gaps: Array, apart: Array, sizes: tuple[int, int], first: Group | None) -> list[_Split]:
    """The plausible splits, clearest first."""
    splits = []
    for dealt in _without_piles(cards, gaps, sum(sizes)):
        for target in (group for _, group in _merges(dealt, apart) if len(group) == sizes[0]):
            hand = [card for card in dealt if card not in target]
            between, own, hands = apart[np.ix_(target, hand)].min(), _links(target, apart)[-1], _links(hand, apart)[-1]
            stands_out = log((between + _UNEVEN) / (own + _UNEVEN))
            clearness = min(stands_out, log((between + _UNEVEN) / (hands + _UNEVEN)))
            if stands_out < 2 * _CLEAR:
                clearness = min(clearness, 0)
            if clearness > _PLAUSIBLE and stands_out > _CLEAR:
                clearness += _DEALT_FIRST * (target == first)
                if any(len(group) == 1 for group in _joined(hand, np.minimum(gaps, apart), _ASTRAY)):
                    clearness = min(clearness, 0)
                splits.append(_Split(clearness, target, hand))
    straight = [split for split in splits if split.clearness > _CLEAR or in_a_row(cards[split.target])]
    return sorted(straight, key=lambda split: -split.clearness)


def _without_piles(cards: Array, gaps: Array, deal_size: int) -> Iterator[Group]:
    """Each way of leaving out heaps of used cards that leaves as many as a deal has."""
    everything, centres = list(range(len(cards))), cards.mean(axis=1)
    if len(cards) <= deal_size:
        yield from [everything] * (len(cards) == deal_size)
        return
    spans = np.linalg.norm(centres[:, None] - centres, axis=2)
    heaps = [group for group in _joined(everything, gaps, _WELL_APART) if _is_heap(group, spans)][:_MOST_PILES]
    for count in range(1, len(heaps) + 1):
        for piles in combinations(heaps, count):
            if sum(map(len, piles)) == len(cards) - deal_size:
                yield [card for card in everything if not any(card in pile for pile in piles)]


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


def _merges(cards: Group, distances: Array) -> Iterator[tuple[float, Group]]:
    """Single-linkage clustering: each step that joins two groups, shortest first, with the group that it makes."""
    group_of, steps = {card: [card] for card in cards}, distances.tolist()
    for one, other in sorted(combinations(cards, 2), key=lambda pair: steps[pair[0]][pair[1]]):
        if group_of[one] is not group_of[other]:
            group = sorted(group_of[one] + group_of[other])
            group_of |= dict.fromkeys(group, group)
            yield steps[one][other], group


def _links(cards: Group, distances: Array) -> list[float]:
    return [step for step, _ in _merges(cards, distances)]


def _joined(cards: Group, distances: Array, limit: float) -> list[Group]:
    """The groups whose cards are linked by steps shorter than the limit."""
    group_of = {card: group for step, group in _merges(cards, distances) if step < limit for card in group}
    return [group for card in cards if (group := group_of.get(card, [card]))[-1] == card]
