"""Which way a row of cards reads."""

from collections.abc import Sequence

import numpy as np

from companion.game.profile import Side, TableProfile
from companion.vision.shapes import Array

# From the left hand to the right of a dealer who sits at this side of the picture.
DEALERS_WAY: dict[Side, tuple[float, float]] = {"bottom": (1, 0), "top": (-1, 0), "left": (0, 1), "right": (0, -1)}
SIDEWAYS = 0.35  # the cosine below which a row runs too far across a direction to be told by it
_QUICKEST_DEAL = 0.45  # seconds from the first card to the third; less means that they were uncovered together


def reading_order(centres: Array, from_above: Array, profile: TableProfile) -> list[int]:
    """Row by row, the way that the profile says, or else left to right, or top to bottom for a column."""
    if len(centres) < 2:
        return list(range(len(centres)))
    spots = from_above - from_above.mean(axis=0)
    along = np.linalg.eigh(spots.T @ spots)[1][:, -1]
    in_picture = (spots @ along) @ centres
    along = along if in_picture @ _way(in_picture, profile) > 0 else -along
    depths = spots @ np.array([-along[1], along[0]])
    steps = np.sort(depths)
    rows = np.searchsorted(steps[1:][np.diff(steps) > 0.6], depths, side="right")
    return sorted(range(len(spots)), key=lambda card: (rows[card], spots[card] @ along))


def laid_backwards(laid_at: Sequence[float | None]) -> bool | None:
    """Whether a row was laid from its last card to its first. None if the laying does not show."""
    moments = [-np.inf if moment is None else moment for moment in laid_at]
    first, middle, last = moments[0], moments[len(moments) // 2], moments[-1]
    if laid_at.count(None) > len(laid_at) - 2:
        return None
    if middle == -np.inf or abs(last - first) < _QUICKEST_DEAL or not min(first, last) <= middle <= max(first, last):
        return None
    return bool(last < first)


def way_between(first: Array, last: Array, mirrored: bool) -> tuple[float, float]:
    """The direction from one card to another, with any mirroring undone."""
    way = (last - first).mean(axis=0) * (-1 if mirrored else 1, 1)
    x, y = (way / max(np.hypot(*way), 1e-6)).round(3).tolist()
    return x, y


def _way(row: Array, profile: TableProfile) -> Array:
    known = profile.target_reads or (profile.dealer_side and DEALERS_WAY[profile.dealer_side])
    if known and abs(row @ known) > SIDEWAYS * np.hypot(*row) * np.hypot(*known):
        return np.array(known)
    return np.array((1, 0) if abs(row[0]) >= abs(row[1]) else (0, 1))


def dealers_side(way: tuple[float, float]) -> Side:
    """Where someone sits who reads this way from left to right."""
    return max(DEALERS_WAY, key=lambda side: float(np.dot(DEALERS_WAY[side], way)))
