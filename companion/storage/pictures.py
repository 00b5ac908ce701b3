"""The picture of each round: the cards and the table between them, and none of the room."""

from collections.abc import Callable, Sequence
from pathlib import Path

import cv2
import numpy as np

from companion.camera.frames import Pixels, as_jpeg, shrunk
from companion.game.sight import Corners
from companion.storage.history_reader import picture_path
from companion.storage.home import write_atomically

_MARGIN = 1.3  # each card's outline is grown by this much
_LONGEST_SIDE = 1280
_BLANK = 48


class PictureStore:
    def __init__(self, megabytes: float, warn: Callable[[str], None]) -> None:
        self._limit = megabytes * 10**6
        self._warn = warn
        self._warned = False

    def keep(self, game: int, round_number: int, image: Pixels, corners: Sequence[Corners]) -> None:
        area = table_area(image, corners)
        if area is None:
            return
        path, jpeg = picture_path(game, round_number), as_jpeg(shrunk(area, _LONGEST_SIDE), 85)
        try:
            self._make_room(path.parent, len(jpeg))
            if len(jpeg) <= self._limit:
                write_atomically(path, jpeg)
        except OSError as error:
            if not self._warned:
                self._warned = True
                self._warn(f"Pictures cannot be saved in {path.parent}: {error.strerror}. The game goes on.")

    def _make_room(self, folder: Path, needed: int) -> None:
        """Deletes the oldest pictures."""
        pictures = [(path.stat(), path) for path in folder.glob("*-round-*.jpg")]
        for stat, path in sorted(pictures, key=lambda picture: picture[0].st_mtime_ns, reverse=True):
            needed += stat.st_size
            if needed > self._limit:
                path.unlink(missing_ok=True)


def table_area(image: Pixels, corners: Sequence[Corners]) -> Pixels | None:
    """Everything outside the cards' convex hull is blanked, since a slanted camera also sees the players."""
    if not corners:
        return None
    cards = np.array(corners, dtype=np.float64)
    centres = cards.mean(axis=1, keepdims=True)
    outline = cv2.convexHull((centres + (cards - centres) * _MARGIN).reshape(-1, 2).round().astype(np.int32))
    inside = np.zeros(image.shape[:2], np.uint8)
    cv2.fillConvexPoly(inside, outline, 1)
    left, top, width, height = cv2.boundingRect(inside)
    box = np.s_[top : top + height, left : left + width]
    return np.where(inside[box][..., None], image[box], np.uint8(_BLANK)) if width else None
