"""Decides which indices belong to the same card."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from companion.vision import shapes
from companion.vision.cards.classifier import ReadIndex
from companion.vision.cards.detector import Index
from companion.vision.shapes import Array

# Indices whose cards lie this many card widths apart are as likely two cards as one, before they are read.
_EVEN_ODDS = 0.25
_TURNED = [2, 3, 0, 1]  # a card's corners, the other way up


def misfit(these: Sequence[Index], those: Sequence[Index]) -> Array:
    """For each pair, how far apart their cards' corners lie, in card widths, whichever way up."""
    ours, theirs = np.array([index.corners for index in these]), np.array([index.corners for index in those])
    steps = (np.concatenate([theirs, theirs[:, _TURNED]])[None] - ours[:, None]).reshape(len(ours), -1, 2)
    across, along = (steps @ shapes.in_card_widths(ours)).transpose(2, 0, 1)
    return np.asarray((np.hypot(across, along).reshape(len(ours), 2, -1, 4) @ np.full(4, 0.25)).min(axis=1))


def offset(frame: Array, other: Array) -> Array:
    """From one index, or each of many, to another, in rank heights to its right and down."""
    return np.asarray((other[0] - frame[..., :1, :]) @ np.linalg.inv(frame[..., 1:, :] + 1e-3 * np.eye(2)))[..., 0, :]


def same_spot(frame: Array, other: Array) -> bool:
    return bool(np.hypot(*offset(frame, other)) < 0.4)


def distinct(read: Sequence[ReadIndex]) -> list[ReadIndex]:
    """The detector may find one index twice, such as each digit of a ten. The likelier find is kept."""
    if not read:
        return []
    read = sorted(read, key=lambda one: -one.real * one.index.score)
    frames, kinds = np.array([one.index.frame for one in read]), np.exp([one.kinds for one in read]).sum(axis=1)
    steps = (frames[None, :, 0] - frames[:, None, 0]) @ np.linalg.inv(frames[:, 1:] + 1e-3 * np.eye(2))
    apart = np.linalg.norm(steps, axis=2)  # in rank heights
    alike = (kinds @ kinds.T > 0.5) & (frames[:, 2] @ frames[:, 2].T > 0)
    same = (np.minimum(apart, apart.T) < np.where(alike, 0.8, 0.5)).tolist()
    kept: list[int] = []
    for number in range(len(read)):
        if not any(same[number][other] for other in kept):
            kept.append(number)
    return [read[number] for number in kept]


def group(read: Sequence[ReadIndex]) -> list[list[ReadIndex]]:
    if not read:
        return []
    indices = [one.index for one in read]
    apart = misfit(indices, indices)
    kinds, suits = np.exp([one.kinds for one in read]).sum(axis=1), np.exp([one.suits for one in read])
    # Log odds of one card. Reading alike makes up for a loose outline, and reading differently needs a tight one.
    odds = -3.6 * np.log((apart + apart.T) / 2 / _EVEN_ODDS + 1e-3)
    odds += np.log((13 * kinds @ kinds.T).clip(0.03, None)) + np.log((4 * suits @ suits.T).clip(0.2, None))
    downs, left = np.array([index.frame[2] for index in indices]), np.array([index.on_the_left for index in indices])
    odds[(downs @ downs.T > 0) & (left[:, None] == left)] = -np.inf  # a card has one index in each corner

    cards, table = {number: [number] for number in range(len(read))}, odds.tolist()
    for first, second in sorted(np.argwhere(np.triu(odds > 0)).tolist(), key=lambda pair: -table[pair[0]][pair[1]]):
        ours, theirs = cards[first], cards[second]
        if ours is not theirs and sum(table[one][other] for one in ours for other in theirs) > 0:
            ours.extend(theirs)
            cards.update(dict.fromkeys(theirs, ours))
    groups = [[read[number] for number in card] for first, card in cards.items() if card[0] == first]
    named = Counter(name for card in groups for name in {one.name for one in card})
    four_index = any(len({one.index.on_the_left for one in card}) > 1 for card in groups)
    for part in sorted(groups, key=len):
        if named[part[0].name] > 1 and any(
            other is not part and all(_strayed(one, other, four_index) for one in part) for other in groups
        ):
            groups = [card for card in groups if card is not part]
    return groups


def _strayed(lone: ReadIndex, card: Sequence[ReadIndex], four_index: bool) -> bool:
    """An index in the corner of a card that reads the same is that card's, even if it points to the one beside it."""
    if all(one.name != lone.name for one in card):
        return False
    (corners,) = corners_of([card])
    across, along = (lone.index.frame[0] - corners.mean(axis=0)) @ shapes.in_card_widths(corners)
    printed = four_index or (across * along > 0) == card[0].index.on_the_left
    return bool(printed and 0.25 < abs(across) < 0.55 and 0.4 < abs(along) < 0.8)


def members(cards: Sequence[Sequence[ReadIndex]]) -> Array:
    """A row for each card, with a one for each of its indices among those of all the cards."""
    return np.repeat(np.eye(len(cards)), [len(card) for card in cards], axis=1)


def corners_of(cards: Sequence[Sequence[ReadIndex]]) -> Array:
    """Each corner is placed mostly by the index nearest to it."""
    own, indices = members(cards), [one.index for card in cards for one in card]
    frames, guesses = np.array([one.frame for one in indices]), np.array([one.corners for one in indices])
    upside_down = (frames[:, 2] * (own.T @ frames[own.argmax(axis=1), 2])).sum(axis=1) <= 0
    guesses[upside_down] = guesses[upside_down][:, _TURNED]
    reach = ((guesses - frames[:, :1]) ** 2).sum(axis=2)
    weights = 1 / (reach + 0.1 * (own.T @ (own * reach.max(axis=1)).max(axis=1))[:, None] + 1e-6)
    return np.asarray(
        (own @ (guesses * weights[..., None]).reshape(-1, 8)).reshape(-1, 4, 2) / (own @ weights)[..., None]
    )
