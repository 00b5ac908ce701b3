"""A picture at any size, without shrinking the whole of it more than once."""

import cv2
import numpy as np

from companion.vision import shapes
from companion.vision.shapes import Array


class Pyramid:
    def __init__(self, image: Array) -> None:
        self._halves = [image]
        self.height, self.width = image.shape[:2]

    def at_least(self, scale: float) -> tuple[Array, float]:
        """The smallest halving that is not below this scale, and its own scale."""
        level = 0
        while 0.5 ** (level + 1) >= scale and min(self._halves[level].shape[:2]) >= 4:
            level += 1
            if level == len(self._halves):
                last = self._halves[-1]
                even = last[: len(last) // 2 * 2, : last.shape[1] // 2 * 2]
                self._halves.append(cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))
        return self._halves[level], 0.5**level

    def flattened(self, corners: Array, width: int = 40) -> Array:
        """A card's face, upright and this many pixels wide."""
        image, level = self.at_least(width / max(float(shapes.width(corners)), 1))
        height = round(width * shapes.ASPECT)
        flat = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32)
        matrix = cv2.getPerspectiveTransform((corners * level).astype(np.float32), flat)
        return cv2.warpPerspective(image, matrix, (width, height))
