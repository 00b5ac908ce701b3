"""Tables, and what lies on them that is not a playing card."""

import string
from random import Random

import cv2
import numpy as np

from companion.game.cards import SUITS
from companion.vision.cards.networks import NOT_AN_INDEX
from models.rendering import brush
from models.rendering.brush import Mark, Sprite, blank, colour, near, resized, stamp, turned
from models.rendering.material import Image, Material, decode

_CLOTH = 384
_LOOKALIKES = "AJQK23456789"


def cloth(rng: Random, material: Material) -> Image:
    """A square of table top."""
    chance = rng.random()
    texture = decode(rng.choice(material.textures))
    if chance < 0.5:
        return texture if chance < 0.35 else np.ascontiguousarray(texture[..., rng.sample(range(3), 3)])
    pale, dark, felt = near(rng, (238, 240, 240), 12), near(rng, (25, 25, 25), 15), near(rng, (60, 110, 30), 30)
    image = blank(_CLOTH, _CLOTH, rng.choice([pale, pale, pale, dark, felt, colour(rng)]))
    if chance < 0.73:
        grain = rng.random() * 0.2
        return cv2.addWeighted(image, 1 - grain, texture, grain, 0)
    if chance < 0.8:
        speckle = resized((brush.noise(rng, *[rng.randint(60, 300)] * 2) * 255).astype(np.uint8), _CLOTH, _CLOTH)
        brush.blend(image, blank(_CLOTH, _CLOTH, colour(rng, 0, 140)), speckle)
    elif chance < 0.86:
        period, stripes = rng.randint(12, 90), blank(_CLOTH, _CLOTH, colour(rng, 0, 220))
        band = ((np.arange(_CLOTH) % period < period * rng.uniform(0.1, 0.5)) * 127).astype(np.uint8)
        brush.blend(image, stripes, band[:, None] + band[None, :] * np.uint8(rng.random() < 0.7))
    elif chance < 0.92:
        _sprigs(rng, image)
    else:
        for _ in range(rng.randint(1, 3)):
            motif, ink = _motif(rng, material, rng.randint(12, 60)), colour(rng, 0, 220)
            for _ in range(rng.randint(8, 30)):
                stamp(image, np.rot90(motif, rng.randrange(4)), rng.randrange(_CLOTH), rng.randrange(_CLOTH), ink)
    return image


def oddment(rng: Random, material: Material) -> tuple[Sprite, float]:
    """Something that is not a card, and its width in card widths."""
    maker, low, high = rng.choice(
        [
            (_print, 0.8, 3.2),
            (_print, 0.8, 2),
            (_other_game, 0.85, 1.1),
            (_chip, 0.3, 0.8),
            (_thing, 0.5, 2.5),
            (_postcard, 0.8, 2.2),
        ]
        + [(_keys, 0.6, 2.5), (_cable, 1.5, 4)] * (rng.random() < 0.6)
    )
    return maker(rng, material), rng.uniform(low, high)


def hand(rng: Random) -> Sprite:
    """A hand and forearm, fingers up."""
    alpha = np.zeros((300, 130), np.uint8)
    skin = np.array([rng.uniform(0.5, 0.75), rng.uniform(0.68, 0.82), 1]) * rng.uniform(80, 245)
    image = blank(130, 300, (int(skin[0] * 0.7), int(skin[1] * 0.7), int(skin[2] * 0.75)))
    splay = rng.uniform(0, 9)
    limbs = [((65, 150), (65, 330), 62), ((65, 105), (65, 130), 74), ((40, 135), (12, rng.randint(70, 100)), 20)]
    for finger in range(4):
        tip = int(65 + (finger - 1.5) * (17 + splay)), rng.randint(10, 28) if rng.random() < 0.8 else 70
        limbs.append(((39 + 17 * finger, 95), tip, 17))
    for start, end, thickness in limbs:
        cv2.line(alpha, start, end, 255, thickness, cv2.LINE_AA)
        cv2.line(image, start, end, skin.tolist(), thickness - 4)
    for _, tip, _ in limbs[2:]:
        cv2.circle(image, tip, 5, (skin * 0.6 + 95).tolist(), -1)
    return Sprite(cv2.blur(image, (3, 3)), alpha)


def _sprigs(rng: Random, image: Image) -> None:
    """Embroidery and scribbles: thin strokes beside small blobs, as a rank is beside its pip."""
    inks, size = [colour(rng, 0, 200) for _ in range(3)], rng.uniform(3, 9)
    for _ in range(rng.randint(15, 70)):
        stem = (
            np.cumsum(np.cumsum(brush.noise(rng, 7, 2) - 0.5, axis=0), axis=0) * size + brush.noise(rng, 2) * _CLOTH
        ).astype(np.int32)
        cv2.polylines(image, [stem], False, rng.choice(inks), rng.randint(1, 2), cv2.LINE_AA)
        for x, y in rng.sample(stem.tolist(), 3):
            leaf = int(size * rng.uniform(0.5, 1.2)), int(size * rng.uniform(0.3, 0.7))
            cv2.ellipse(
                image,
                (x + rng.randint(-9, 9), y + rng.randint(-9, 9)),
                leaf,
                rng.uniform(0, 180),
                0,
                360,
                rng.choice(inks),
                -1,
                cv2.LINE_AA,
            )


def _motif(rng: Random, material: Material, size: int) -> Image:
    pack = rng.choice(material.packs)
    flower = 255 - decode(pack.faces["Q", "H"])[95:195, 50:150, rng.randrange(3)] & brush.rounded(100, 100, 49)
    blob = brush.rounded(60, 60, rng.randint(2, 29))
    ink = rng.choice([decode(pack.pips[rng.choice(SUITS)]), brush.star(60, rng.randint(4, 8)), flower, flower, blob])
    return resized(ink, size, size)


def _text(rng: Random, length: int) -> str:
    letters = rng.choice([string.ascii_lowercase + "    ", string.ascii_uppercase + "AJQK   ", string.digits + " "])
    return rng.choice(_LOOKALIKES) + "".join(rng.choices(letters, k=length))


def _print(rng: Random, material: Material) -> Sprite:
    """A page, a score pad, a book or a box."""
    width, height = 280, rng.randint(150, 400)
    paper, ink = rng.choice([(near(rng, (240, 243, 243), 10), colour(rng, 0, 70))] * 2 + [(colour(rng), colour(rng))])
    image = (
        resized(decode(rng.choice(material.textures)), width, height)
        if rng.random() < 0.2
        else blank(width, height, paper)
    )
    font, left, y, marks = rng.choice(material.fonts), rng.uniform(6, 30), rng.uniform(6, 30), list[Mark]()
    for _ in range(rng.randint(1, 9)):
        size, text = brush.log_uniform(rng, 8, 48), _text(rng, rng.choice([0, 1, 4, 9, 20]))
        line, first = brush.words(font, text, size), brush.words(font, text[0], size).shape[1]
        stamp(image, line, left + line.shape[1] / 2, y + size / 2, ink)
        if size > 14 and y + size < height and len(marks) < 2:
            marks.append(Mark(left + first / 2, y + size / 2, first, size, NOT_AN_INDEX))
        y += size * rng.uniform(1.2, 2)
    return Sprite(image, brush.rounded(width, height, 1), None, marks)


def _postcard(rng: Random, material: Material) -> Sprite:
    """A photo, a coaster or a greetings card: the things most like a joker."""
    width, height = 200, rng.randint(190, 320)
    image, border = blank(width, height, near(rng, (240, 240, 240), 14)), rng.randint(5, 45)
    size = width - 2 * border, height - 2 * border
    picture = resized(decode(rng.choice(material.textures)), *size)
    blot = (cv2.resize(brush.noise(rng, 9, 7), size, interpolation=cv2.INTER_CUBIC) > 0.4).astype(np.uint8)
    cut_out = blot * brush.rounded(*size, min(size) // 2 - 1)
    brush.blend(image[border:-border, border:-border], picture, rng.choice([cut_out, brush.rounded(*size, 1)]))
    return Sprite(image, brush.rounded(width, height, rng.choice([1, 1, 1, 8])))


def _other_game(rng: Random, material: Material) -> Sprite:
    """A card of shapes, or of big numbers on bright colours."""
    image, font, marks = blank(200, 290, near(rng, (245, 245, 245), 8)), rng.choice(material.fonts), []
    ink = rng.choice([(30, 30, 215), (40, 150, 40), (190, 90, 20), (20, 200, 240), (120, 30, 90), colour(rng)])
    if rng.random() < 0.45:
        lozenge = cv2.fillPoly(np.zeros((60, 130), np.uint8), [np.array([(2, 30), (65, 2), (128, 30), (65, 58)])], 255)
        shape = rng.choice([brush.rounded(130, 60, 29), lozenge, resized(_motif(rng, material, 60), 130, 60)])
        if rng.random() < 0.6:
            hatched = shape * (np.arange(130) % 6 < rng.choice([0, 2])).astype(np.uint8)
            shape = np.maximum(shape - cv2.erode(shape, np.ones((9, 9), np.uint8), borderValue=0), hatched)
        count = rng.randint(1, 3)
        for row in range(count):
            stamp(image, shape, 100, 145 + (row - (count - 1) / 2) * 80, ink)
    else:
        white, size, number = (245, 245, 245), rng.uniform(24, 46), rng.choice("23456789")
        if on_colour := rng.random() < 0.7:
            stamp(image, brush.rounded(180, 270, 12), 100, 145, ink)
        cv2.ellipse(
            image, (100, 145), (rng.randint(50, 70), 110), rng.uniform(0, 35), 0, 360, white if on_colour else ink, -1
        )
        stamp(image, brush.words(font, number, 95), 100, 145, ink if on_colour else white)
        for _ in range(2):
            stamp(image, brush.words(font, number, size), 32, 20 + size / 2, white if on_colour else ink)
            image = turned(image)
        marks = [Mark(32, 20 + size / 2, size * 0.7, size, NOT_AN_INDEX)]
    return Sprite(image, brush.rounded(200, 290, 12), None, marks)


def _chip(rng: Random, material: Material) -> Sprite:
    image, trim, size = blank(120, 120, colour(rng)), near(rng, (235, 235, 235), 20), rng.uniform(20, 40)
    for angle in range(0, 360, rng.choice([45, 60])):
        cv2.ellipse(image, (60, 60), (54, 54), angle, 0, 18, trim, 12)
    cv2.circle(image, (60, 60), 36, trim, rng.choice([-1, 2]))
    value = brush.words(rng.choice(material.fonts), rng.choice(["5", "10", "25", "A", "2"]), size)
    stamp(image, value if rng.random() < 0.7 else _motif(rng, material, 36), 60, 60, colour(rng, 0, 120))
    return Sprite(image, brush.rounded(120, 120, 59), None, [Mark(60, 60, size, size, NOT_AN_INDEX)])


def _keys(rng: Random, material: Material) -> Sprite:
    """A keyboard, a calculator or a remote control."""
    columns, rows, font = rng.randint(2, 5), rng.randint(2, 5), rng.choice(material.fonts)
    key, ink = rng.choice([((235, 235, 235), (30, 30, 30)), ((50, 50, 50), (235, 235, 235))])
    image, size = blank(50 * columns, 50 * rows, near(rng, (60, 60, 60), 50)), rng.uniform(14, 26)
    for x in range(25, 50 * columns, 50):
        for y in range(25, 50 * rows, 50):
            stamp(image, brush.rounded(42, 42, 6), x, y, key)
            stamp(image, brush.words(font, rng.choice(_LOOKALIKES), size), x, y, ink)
    return Sprite(image, brush.rounded(50 * columns, 50 * rows, 8), None, [Mark(25, 25, size, size, NOT_AN_INDEX)])


def _thing(rng: Random, material: Material) -> Sprite:
    """A phone, a coaster, a plate, a pen: any shape in any finish."""
    width, height = 160, rng.choice([12, 30, 100, 160, 230, 320])
    plain = blank(width, height, rng.choice([colour(rng), near(rng, (20, 20, 20), 10), near(rng, (240, 240, 240), 10)]))
    image = plain if rng.random() < 0.4 else resized(decode(rng.choice(material.textures)), width, height)
    if rng.random() < 0.4:  # a phone's lenses sit just where an index would
        rim = colour(rng, 90, 255)
        for lens in range(rng.randint(1, 3)):
            cv2.circle(image, (24, 24 + 26 * lens), rng.randint(4, 12), rim, rng.choice([-1, 2]), cv2.LINE_AA)
    return Sprite(
        image, brush.rounded(width, height, rng.choice([2, min(width, height) // 12, min(width, height) // 2 - 1]))
    )


def _cable(rng: Random, _material: Material) -> Sprite:
    xs = np.arange(0, 257, 8)
    path = np.stack([xs, 64 + rng.uniform(5, 55) * np.sin(xs / rng.uniform(25, 90) + rng.uniform(0, 6))], axis=1)
    alpha = cv2.polylines(
        np.zeros((128, 256), np.uint8), [path.astype(np.int32)], False, 255, rng.randint(2, 7), cv2.LINE_AA
    )
    return Sprite(blank(256, 128, rng.choice([colour(rng, 0, 50), colour(rng)])), alpha)
