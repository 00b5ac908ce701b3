"""Keeps a phone's picture the same way up. A phone that lies flat turns it at random, which would reverse the target.

Browsers disagree on the sign of the screen's angle, and report it at another moment than the picture turns. So each
frame is compared with those before it, in each quarter turn that its shape allows.
"""

from typing import cast

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.camera.frames import Pixels

Grid = NDArray[np.float32]  # a small square of the logarithms of brightness

_SIDE = 32
_BLACK = 8  # grey levels; a browser may send black frames while the picture turns
_NOISE, _MISMATCH = 0.004, 0.04  # differences in one cell
_SAME_VIEW, _STILL, _EVIDENCE = 0.6, 0.98, 0.1  # shares of the cells
_CLEARLY = 3  # times better than the opposite turn


class Orientation:
    def __init__(self) -> None:
        self.turns = 0  # the quarter turns anticlockwise that undo the phone's
        self._wide = False
        self._previous: Grid | None = None
        self._settled: Grid | None = None  # from before a hand came, or the picture blurred as it turned

    def follow(self, image: Pixels, *, interrupted: bool = False) -> bool:
        """False if it cannot be told which way up this frame is. The frames after it then follow this one."""
        wide, grid, followed = image.shape[1] >= image.shape[0], _grid(image), True
        if grid is None:
            return True
        if known := [earlier for earlier in (self._previous, self._settled) if earlier is not None]:
            possible = (0, 2) if wide == self._wide else (1, 3)
            if (turns := _matching_turn(grid, known, possible)) is not None:
                self.turns = turns
            elif interrupted or self.turns not in possible:
                followed, self._previous, self._settled = False, None, None
        grid, self._wide = np.rot90(grid, self.turns), wide != self.turns % 2
        if self._previous is not None and (_gaps(grid, self._previous) < _MISMATCH).mean() > _STILL:
            self._settled = grid
        self._previous = grid
        return followed

    def upright(self, image: Pixels) -> Pixels:
        return np.ascontiguousarray(np.rot90(image, self.turns))


def _grid(image: Pixels) -> Grid | None:
    grey = cv2.resize(image, (_SIDE, _SIDE), interpolation=cv2.INTER_AREA).mean(axis=2, dtype=np.float32)
    return cast(Grid, np.log(grey + _BLACK)) if grey.max() > _BLACK else None


def _gaps(grid: Grid, other: Grid) -> Grid:
    """A change of exposure makes none."""
    return cast(Grid, abs(grid - other - np.median(grid - other)))


def _matching_turn(grid: Grid, known: list[Grid], possible: tuple[int, int]) -> int | None:
    """A cell counts only if it matches in one turn and not in the other, so a hand or a new card has no vote."""
    gaps = [np.min([_gaps(np.rot90(grid, turns), earlier) for earlier in known], axis=0) for turns in possible]
    for turns, ours, theirs in zip(possible, gaps, gaps[::-1], strict=True):
        votes, against = _nearer(ours, theirs), _nearer(theirs, ours)
        if (ours < _MISMATCH).mean() > _SAME_VIEW and votes > _CLEARLY * against + _EVIDENCE:
            return turns
    return None


def _nearer(gaps: Grid, others: Grid) -> float:
    return float(((gaps < _MISMATCH) & (others > _CLEARLY * gaps + _NOISE)).mean())
