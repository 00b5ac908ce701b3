"""Small drawing tools, and the flat things that they make."""

from dataclasses import dataclass, field
from functools import cache
from random import Random

import cv2
import numpy as np

from models.rendering.material import Image, Lettering, decode

Colour = tuple[int, int, int]  # blue, green, red


@dataclass(frozen=True)
class Mark:
    """An index, or a decoy that only looks like one."""

    x: float
    y: float
    width: float
    height: float
    kind: int
    suit: int = -1
    upside_down: bool = False
    certain: bool = True  # False where the artwork may have no index at this place


@dataclass
class Sprite:
    image: Image
    alpha: Image
    category: int | None = None  # face, back or joker; None for all that is not a playing card
    marks: list[Mark] = field(default_factory=list)


def colour(rng: Random, low: int = 0, high: int = 255) -> Colour:
    return rng.randint(low, high), rng.randint(low, high), rng.randint(low, high)


def near(rng: Random, base: Colour, spread: int) -> Colour:
    blue, green, red = (min(255, max(0, channel + rng.randint(-spread, spread))) for channel in base)
    return blue, green, red


def log_uniform(rng: Random, low: float, high: float) -> float:
    return float(low * (high / low) ** rng.random())


def noise(rng: Random, *shape: int) -> Image:
    return np.random.default_rng(rng.getrandbits(32)).random(shape, np.float32)


def blank(width: int, height: int, fill: Colour) -> Image:
    image = np.empty((height, width, 3), np.uint8)
    cv2.rectangle(image, (0, 0), (width, height), fill, -1)
    return image


def resized(image: Image, width: float, height: float) -> Image:
    size = max(1, round(width)), max(1, round(height))
    while image.shape[1] >= 2 * size[0] and image.shape[0] >= 2 * size[1]:
        half = image.shape[1] // 2, image.shape[0] // 2
        image = cv2.resize(image, half, interpolation=cv2.INTER_LINEAR)
    return cv2.resize(image, size, interpolation=cv2.INTER_LINEAR)


def blend(under: Image, over: Image, alpha: Image) -> None:
    weight = alpha.astype(np.float32) * np.float32(1 / 255)
    under[:] = cv2.blendLinear(over, under, weight, 1 - weight)


def stamp(image: Image, ink: Image, x: float, y: float, fill: Colour) -> None:
    """Prints the ink with its centre at (x, y)."""
    left, top = round(x - ink.shape[1] / 2), round(y - ink.shape[0] / 2)
    ink = ink[max(0, -top) : max(0, image.shape[0] - top), max(0, -left) : max(0, image.shape[1] - left)]
    if ink.size:
        left, top, (height, width) = max(0, left), max(0, top), ink.shape
        blend(image[top : top + height, left : left + width], blank(width, height, fill), ink)


def turned(image: Image) -> Image:
    return cv2.rotate(image, cv2.ROTATE_180)


def words(font: Lettering, text: str, height: float) -> Image:
    """The ink of a line of text whose capitals have this height."""
    tall = decode(font["H"]).shape[0]
    letters = [decode(font[letter])[:tall] if letter in font else np.zeros((1, tall // 3), np.uint8) for letter in text]
    line = np.hstack([cv2.copyMakeBorder(ink, tall - len(ink), 0, 3, 3, cv2.BORDER_CONSTANT) for ink in letters])
    return resized(line, line.shape[1] * height / tall, height)


@cache
def rounded(width: int, height: int, radius: int) -> Image:
    alpha = np.zeros((height, width), np.uint8)
    alpha[radius : height - radius] = alpha[:, radius : width - radius] = 255
    for x in (radius, width - 1 - radius):
        for y in (radius, height - 1 - radius):
            cv2.circle(alpha, (x, y), radius, 255, -1, cv2.LINE_AA)
    return alpha


def star(size: int, points: int = 5) -> Image:
    angles = np.arange(2 * points) * np.pi / points
    radii = np.tile([size / 2, size / 5], points)
    outline = np.stack([np.sin(angles), -np.cos(angles)], axis=1) * radii[:, None] + size / 2
    return cv2.fillPoly(np.zeros((size, size), np.uint8), [outline.astype(np.int32)], 255, cv2.LINE_AA)
