"""Training scenes: cards lying any way on any table, with every index and card labelled."""

from collections.abc import Iterator
from math import cos, radians, sin
from random import Random

import numpy as np

from companion.game.cards import RANKS, SUITS
from companion.game.packs import PACKS
from companion.vision.cards.networks import NOT_AN_INDEX
from models.rendering import brush, clutter, faces, lens
from models.rendering.brush import Sprite
from models.rendering.canvas import Canvas, Place, project, slant, turn, zoom
from models.rendering.material import Image, Material
from models.rendering.style import Style, random_style

SIDE = 512
MOST_INDICES, MOST_CARDS = 80, 32
# A row of index labels: the rank's centre, its right and down vectors, the card's corners, and then these.
KIND, SUIT, IN_VIEW = 14, 15, 16
# A row of card labels: the four corners, and then these.
CATEGORY, CARD_IN_VIEW = 8, 9
_UNCERTAIN = 0.55  # a share in view at which the classifier learns a mark and the detector is not marked on it


def scene(rng: Random, material: Material) -> tuple[Image, Image, Image]:
    card_width = brush.log_uniform(rng, 50, 160) if rng.random() < 0.85 else brush.log_uniform(rng, 150, 360)
    tilt = brush.log_uniform(rng, 16, 50) if rng.random() < 0.45 else rng.uniform(50, 90)
    reach = SIDE / 2 / card_width
    roll = rng.uniform(0, 360) if rng.random() < 0.4 else rng.gauss(0, 6)
    camera = zoom(card_width, card_width, SIDE / 2, SIDE / 2) @ turn(roll)
    if rng.random() < 0.5:  # a scene is often an off-centre part of a wide picture
        camera[:, :2] = camera[:, :2] @ np.array([(1, rng.gauss(0, 0.2)), (0, 1)])
    camera = camera @ slant(tilt, max(2.2, reach * rng.uniform(2.6, 7) / sin(radians(tilt)) ** 0.5))
    canvas = set_table(rng, material, (SIDE, SIDE), camera, card_width)
    for _ in range(rng.choice([0, 1, 1, 2, 4])):
        lay_oddment(rng, material, canvas, _anywhere(rng, canvas))
    if rng.random() < 0.95:
        _lay_cards(rng, material, canvas, reach)
    for _ in range(rng.choice([0, 0, 0, 1, 2])):
        lay_oddment(rng, material, canvas, _anywhere(rng, canvas))
    if rng.random() < 0.15:
        canvas.lay(clutter.hand(rng), _anywhere(rng, canvas), 1.9, 4.4)

    image, shine = lens.light(rng, canvas.image, rng.uniform(0.3, 1)), np.zeros((SIDE, SIDE), np.uint8)
    if rng.random() < 0.3:
        shine = lens.glare(rng, (SIDE, SIDE), card_width, 1.25)
        brush.blend(image, brush.blank(SIDE, SIDE, brush.near(rng, (248, 248, 248), 7)), shine)
    blur = min(3.5, brush.log_uniform(rng, 0.25, 0.4 + card_width / 95))
    return lens.photograph(rng, image, blur, rng.random()), _index_labels(canvas, shine), _card_labels(canvas)


def set_table(rng: Random, material: Material, size: tuple[int, int], camera: Image, card_width: float) -> Canvas:
    grain = brush.log_uniform(rng, 0.6, 3.5) / card_width
    cloth_to_table = turn(rng.choice([0, 90, rng.uniform(0, 360)])) @ zoom(
        grain, grain, -rng.uniform(0, 4), -rng.uniform(0, 4)
    )
    canvas = Canvas(size, camera, clutter.cloth(rng, material), cloth_to_table)
    lift = min(2.0, card_width / 110)
    canvas.shadow = (rng.gauss(0, lift), rng.gauss(0, lift), rng.uniform(0.08, 0.6))
    return canvas


def lay_oddment(rng: Random, material: Material, canvas: Canvas, place: Place) -> None:
    sprite, width = clutter.oddment(rng, material)
    canvas.lay(sprite, place, width, width * sprite.alpha.shape[0] / sprite.alpha.shape[1])


def _anywhere(rng: Random, canvas: Canvas, border: float = 0.05) -> Place:
    pixel = [SIDE * rng.uniform(border, 1 - border) for _ in range(2)]
    x, y = project(np.linalg.inv(canvas.camera), np.array(pixel))[0]
    return Place(x, y, rng.uniform(0, 360) if rng.random() < 0.6 else rng.gauss(0, 5))


def _lay_cards(rng: Random, material: Material, canvas: Canvas, reach: float) -> None:
    style, wanted = (
        random_style(rng, material, _any_pack(rng)),
        min(26, 1 + int(reach**2 * rng.uniform(0.5, 2.4)) + rng.randint(0, 2)),
    )
    back, laid = None, 0
    while laid < wanted:
        if rng.random() < 0.2:
            style, back = random_style(rng, material, _any_pack(rng)), None
        face_down = rng.random() < 0.07
        for place in _group(rng, _anywhere(rng, canvas, 0.15), style.aspect, wanted - laid):
            laid += 1
            if face_down or rng.random() < 0.04:
                sprite = back = back or faces.back(rng, material, style)
            else:
                sprite = _any_face(rng, material, style)
            canvas.lay(sprite, place, 1, style.aspect, rng.uniform(0.92, 1.0))


def _any_pack(rng: Random) -> str:
    return "english" if rng.random() < 0.5 else rng.choice([*PACKS, "unknown"])


def _any_face(rng: Random, material: Material, style: Style) -> Sprite:
    chance = rng.random()
    if chance < 0.04:
        return faces.joker(rng, material, style)
    face = faces.face(rng, material, style, rng.choice(RANKS), rng.choice(SUITS))
    return faces.spoilt(rng, face) if chance > 0.94 else face


def _group(rng: Random, middle: Place, aspect: float, most: int) -> Iterator[Place]:
    """One card, a heap, a fan, a ribbon, a row or a grid."""
    chance, count = rng.random(), rng.randint(2, max(3, min(most, 9)))
    if chance < 0.33:
        spots = [(0.0, 0.0, 0.0)]
    elif chance < 0.43:
        spread = rng.uniform(0.05, 0.5)
        spots = [(rng.gauss(0, spread), rng.gauss(0, spread), rng.gauss(0, spread * 80)) for _ in range(min(count, 4))]
    elif chance < 0.52:
        step, arm = rng.uniform(8, 24) * rng.choice([1, 1, 1, -1]), rng.uniform(0.4, 1.2)
        angles = [(number - count / 2) * step for number in range(count)]
        spots = [(arm * sin(radians(angle)), arm - arm * cos(radians(angle)), angle) for angle in angles]
    elif chance < 0.74:
        step, drift = rng.uniform(0.16, 0.7) * rng.choice([1, 1, -1]), rng.gauss(0, 0.05)
        if rng.random() < 0.12:
            step, drift = drift, abs(step) + 0.15
        spots = [
            (
                (n - count / 2) * step + rng.gauss(0, 0.015),
                (n - count / 2) * drift + rng.gauss(0, 0.03),
                rng.gauss(0, 2.5),
            )
            for n in range(count)
        ]
    else:
        gap, columns = rng.uniform(-0.04, 0.35), rng.randint(2, 6)
        spots = [
            ((n % columns - (columns - 1) / 2) * (1 + gap), (n // columns - 0.5) * (aspect + gap), rng.gauss(0, 3))
            for n in range(rng.randint(count, max(count, most)))
        ]
    for x, y, angle in spots:
        across, down, _ = turn(middle.angle) @ (x, y, 1)
        yield Place(middle.x + across, middle.y + down, middle.angle + angle + rng.choice([0, 180]))


def _index_labels(canvas: Canvas, shine: Image) -> Image:
    rows = []
    for number, (sprite, matrix) in enumerate(canvas.laid):
        for mark in sprite.marks:
            in_view = canvas.share_in_view(number, mark)
            if in_view < 0.15:
                continue
            step = -mark.height if mark.upside_down else mark.height
            centre, right, down = project(matrix, np.add([(0, 0), (step, 0), (0, step)], (mark.x, mark.y)))
            x, y = centre.clip(0, SIDE - 1).astype(int)
            in_view = min(in_view, 0.3 if shine[y, x] > 238 else 1 if mark.certain else _UNCERTAIN)
            corners = np.roll(canvas.corners(number), 2 * mark.upside_down, axis=0)
            rows.append([*centre, *(right - centre), *(down - centre), *corners.flat, mark.kind, mark.suit, in_view])
    return _padded(sorted(rows, key=lambda row: row[KIND] == NOT_AN_INDEX), MOST_INDICES, IN_VIEW + 1)


def _card_labels(canvas: Canvas) -> Image:
    rows = [
        [*canvas.corners(number).flat, sprite.category, canvas.share_in_view(number)]
        for number, (sprite, _) in enumerate(canvas.laid)
        if sprite.category is not None
    ]
    return _padded(sorted(rows, key=lambda row: -row[CARD_IN_VIEW]), MOST_CARDS, CARD_IN_VIEW + 1)


def _padded(rows: list[list[float]], most: int, columns: int) -> Image:
    table = np.zeros((most, columns), np.float32)
    if rows:
        table[: min(most, len(rows))] = rows[:most]
    return table
