"""What a room's light and a cheap camera do to a picture."""

from random import Random

import cv2
import numpy as np

from models.rendering import brush
from models.rendering.material import Image

_COARSE = 128  # light varies slowly, so it is worked out on a small grid


def light(rng: Random, image: Image, harshness: float) -> Image:
    """Uneven light, a colour cast and hard shadows. Harshness runs from 0 to 1."""
    spots = rng.randint(2, 5)
    level = cv2.resize(brush.noise(rng, spots, spots), (_COARSE, _COARSE), interpolation=cv2.INTER_CUBIC)
    level = 1 - level * rng.uniform(0.05, 0.65) * harshness
    if rng.random() < 0.35 * harshness:
        outline = (brush.noise(rng, rng.randint(3, 6), 2) * 1.6 - 0.3) * _COARSE
        shadow = cv2.fillPoly(np.zeros_like(level), [outline.astype(np.int32)], 1)
        level *= 1 - cv2.GaussianBlur(shadow, (0, 0), brush.log_uniform(rng, 0.4, 4)) * rng.uniform(0.25, 0.7)
    warmth = rng.gauss(0.03, 0.11) * harshness
    cast = np.array([1 - warmth, 1 + rng.gauss(0, 0.035) * harshness, 1 + warmth * 0.7], np.float32)
    exposure = 1 + harshness * (rng.uniform(-0.65, -0.2) if rng.random() < 0.2 else rng.uniform(-0.2, 0.35))
    gain = (level[..., None] * cast * (128 * exposure)).clip(0, 255).astype(np.uint8)
    return np.asarray(cv2.multiply(image, cv2.resize(gain, image.shape[1::-1]), scale=1 / 128))


def glare(rng: Random, size: tuple[int, int], card_width: float, strongest: float) -> Image:
    """How much each pixel is washed out, from 0 to 255."""
    shine = np.zeros((_COARSE, _COARSE), np.float32)
    radius = card_width * _COARSE / max(size)
    for _ in range(rng.randint(1, 3)):
        axes = int(radius * rng.uniform(0.15, 1.2)) + 1, int(radius * rng.uniform(0.1, 0.6)) + 1
        centre = rng.randrange(_COARSE), rng.randrange(_COARSE)
        cv2.ellipse(shine, centre, axes, rng.uniform(0, 180), 0, 360, rng.uniform(0.3, strongest), -1)
    soft = cv2.GaussianBlur(shine, (0, 0), max(0.6, radius * rng.uniform(0.04, 0.25)))
    return np.asarray(cv2.resize((soft.clip(0, 1) * 255).astype(np.uint8), size))


def photograph(rng: Random, image: Image, blur: float, harshness: float) -> Image:
    """Soft focus or shake of about `blur` pixels, then noise, sharpening and JPEG."""
    height, width = image.shape[:2]
    chance = rng.random()
    if chance < 0.15 and blur > 0.6:
        reach, angle = min(5, round(blur * 1.7)), rng.uniform(0, np.pi)
        x, y = round(reach * np.cos(angle)), round(reach * np.sin(angle))
        streak = np.zeros((2 * reach + 1,) * 2, np.float32)
        cv2.line(streak, (reach - x, reach - y), (reach + x, reach + y), 1)
        image = cv2.filter2D(image, -1, streak / streak.sum())
    elif chance < 0.35 and blur > 0.6:
        image = cv2.resize(brush.resized(image, width / (0.6 + blur), height / (0.6 + blur)), (width, height))
    elif blur > 0.3:
        image = cv2.GaussianBlur(image, (0, 0), blur)
    if rng.random() < 0.7:
        grain = np.random.default_rng(rng.getrandbits(32)).integers(0, 256, image.shape, np.uint8)
        strength = brush.log_uniform(rng, 0.015, 0.03 + 0.11 * harshness)
        image = cv2.addWeighted(image, 1, grain, strength, -128 * strength)
    if rng.random() < 0.35:
        amount = rng.uniform(0.3, 1.3)
        image = cv2.addWeighted(image, 1 + amount, cv2.GaussianBlur(image, (5, 5), rng.uniform(0.8, 2)), -amount, 0)
    jpeg = cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, rng.randint(int(80 - 50 * harshness), 95)])[1]
    return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
