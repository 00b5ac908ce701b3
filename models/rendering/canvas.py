"""A table seen by a camera. It paints what is laid on it, and knows how much of each index stays in view."""

from dataclasses import dataclass
from math import cos, radians, sin

import cv2
import numpy as np

from models.rendering import brush
from models.rendering.brush import Mark, Sprite
from models.rendering.material import Image

_SQUARE = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])
_GRID = np.stack(np.meshgrid(*[np.linspace(-0.45, 0.45, 6)] * 2), axis=-1).reshape(-1, 2)


@dataclass(frozen=True)
class Place:
    """A spot on the table, in card widths, and a turn in degrees."""

    x: float
    y: float
    angle: float = 0.0


def turn(degrees: float) -> Image:
    c, s = cos(radians(degrees)), sin(radians(degrees))
    return np.array([(c, -s, 0), (s, c, 0), (0, 0, 1)])


def zoom(x_scale: float, y_scale: float, x: float = 0, y: float = 0) -> Image:
    return np.array([(x_scale, 0, x), (0, y_scale, y), (0, 0, 1)])


def project(matrix: Image, points: Image) -> Image:
    return np.asarray(cv2.perspectiveTransform(np.asarray(points, np.float64).reshape(1, -1, 2), matrix)[0])


def slant(tilt: float, distance: float) -> Image:
    """The table from `tilt` degrees above it and `distance` card widths away, unscaled at the origin."""
    return np.array([(1, 0, 0), (0, sin(radians(tilt)), 0), (0, -cos(radians(tilt)) / distance, 1)])


class Canvas:
    def __init__(self, size: tuple[int, int], camera: Image, cloth: Image, cloth_to_table: Image) -> None:
        self.camera = camera
        self.image: Image = cv2.warpPerspective(cloth, camera @ cloth_to_table, size, borderMode=cv2.BORDER_REFLECT)
        self.shadow = (1.0, 1.0, 0.3)  # a card's: across and down in pixels, and how dark
        self.laid: list[tuple[Sprite, Image]] = []
        self._top = np.full(size[::-1], -1, np.int16)

    def lay(self, sprite: Sprite, place: Place, width: float, height: float, shade: float = 1.0) -> None:
        rows, columns = sprite.alpha.shape
        centred = zoom(width / columns, height / rows, -width / 2, -height / 2)
        matrix = self.camera @ zoom(1, 1, place.x, place.y) @ turn(place.angle) @ centred
        outline = (_SQUARE + 0.5) * (columns, rows)
        if (outline @ matrix[2, :2] + matrix[2, 2]).min() < 0.25:  # at or behind the camera
            return
        corners = project(matrix, outline)
        left, top = np.maximum(corners.min(axis=0) - 5, 0).astype(int)
        right, bottom = np.minimum(corners.max(axis=0) + 6, self._top.shape[::-1]).astype(int)
        if right - left < 8 or bottom - top < 8:
            return
        # Shrinking first keeps thin strokes from breaking up.
        across, down = np.linalg.norm(corners[[1, 3]] - corners[[0, 0]], axis=1) * 1.25
        small = brush.resized(cv2.merge([sprite.image, sprite.alpha]), min(across, columns), min(down, rows))
        to_sprite = zoom(columns / small.shape[1], rows / len(small)) @ zoom(1, 1, 0.5, 0.5)
        warp, size = zoom(1, 1, -left - 0.5, -top - 0.5) @ matrix @ to_sprite, (right - left, bottom - top)
        paint = cv2.warpPerspective(small, warp, size, borderMode=cv2.BORDER_REPLICATE)
        alpha = cv2.warpPerspective(np.ascontiguousarray(small[..., 3]), warp, size)
        under = self.image[top:bottom, left:right]
        shadow = cv2.blur(cv2.warpAffine(alpha, zoom(1, 1, *self.shadow[:2])[:2], size), (3, 3))
        light = cv2.cvtColor(255 - cv2.convertScaleAbs(shadow, alpha=self.shadow[2]), cv2.COLOR_GRAY2BGR)
        under[:] = cv2.multiply(under, light, scale=1 / 255)
        brush.blend(under, cv2.convertScaleAbs(cv2.cvtColor(paint, cv2.COLOR_BGRA2BGR), alpha=shade), alpha)
        self._top[top:bottom, left:right][alpha > 127] = len(self.laid)
        self.laid.append((sprite, matrix))

    def corners(self, number: int) -> Image:
        sprite, matrix = self.laid[number]
        return project(matrix, (_SQUARE + 0.5) * sprite.alpha.shape[::-1])

    def share_in_view(self, number: int, mark: Mark | None = None) -> float:
        """How much of the thing laid, or of one of its marks, is uncovered and in the picture."""
        sprite, matrix = self.laid[number]
        whole = (_GRID + 0.5) * sprite.alpha.shape[::-1]
        spots = project(matrix, _GRID * (mark.width, mark.height) + (mark.x, mark.y) if mark else whole)
        xs, ys = spots[((spots >= 0) & (spots < self._top.shape[::-1])).all(axis=1)].astype(int).T
        return float((self._top[ys, xs] == number).sum() / len(_GRID))
