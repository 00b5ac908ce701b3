"""Renders the sample pictures and the demo video. They use CC0 artwork and made-up tables, and nothing else."""

import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

import cv2
import numpy as np

from models.rendering import brush, clutter, faces, lens
from models.rendering.brush import Sprite
from models.rendering.canvas import Canvas, Place, zoom
from models.rendering.deals import PACK, RenderedDeal, camera_on, deal_places
from models.rendering.material import Image, Material
from models.rendering.style import random_style

ASPECT = 1.4
PUBLISHED = [("9", "H"), ("6", "S"), ("7", "D"), ("J", "C"), ("J", "H"), ("6", "D"), ("8", "S"), ("Q", "H")]
PUBLISHED += [("10", "C"), ("10", "D")]
_FRAMES_A_SECOND, _FRAMES_A_CARD = 10, 4


def render_samples(cc0: Material, folder: Path) -> None:
    rng, labels = Random(1), []
    standard, jumbo, four_colour = (printed(cc0, number) for number in range(3))
    for name, pack, cards, table, hand, target, tilt, mirrored in [
        ("deal", standard, PUBLISHED, "felt", "row", "above", 70, False),
        ("white-table", standard, rng.sample(PACK, 10), "white", "two_rows", "beside", 85, False),
        ("jumbo-ribbon", jumbo, rng.sample(PACK, 10), "wood", "ribbon", "above", 60, False),
        ("laptop-camera", standard, rng.sample(PACK, 10), "wood", "arc", "above", 33, False),
        ("mirrored-four-colour", four_colour, rng.sample(PACK, 10), "check", "row", "below", 75, True),
    ]:
        places = deal_places(rng, hand, ASPECT, target)
        image = photo(rng, table, [pack[card] for card in cards], places, (1280, 720), tilt)
        deal = RenderedDeal(cv2.flip(image, 1) if mirrored else image, cards, tilt, mirrored)
        labels.append(_saved(folder, name, deal.image) | deal.label())

    places, ranks = deal_places(rng, "row", ASPECT, "above"), [rank for rank, _ in PUBLISHED]
    laid, joker = [standard[card] for card in PUBLISHED], standard["joker", ""]
    spread = rng.sample(PACK, 52)
    grid = [Place(number % 13 * 1.12, number // 13 * 1.55, rng.gauss(0, 1.5)) for number in range(52)]
    for name, sprites, spots, size, shown in [
        ("one-short", laid[:9], places[:9], (1280, 720), ranks[:9]),
        ("joker", [*laid[:6], joker, *laid[7:]], places, (1280, 720), ranks[:6] + ranks[7:]),
        ("whole-pack", [standard[card] for card in spread], grid, (1920, 1080), [rank for rank, _ in spread]),
    ]:
        image = photo(rng, "felt", sprites, spots, size, 80)
        labels.append(_saved(folder, name, image) | {"ranks": shown, "round": None, "tier": "table"})
    labels.append(_saved(folder, "laptop-lid", (lid := from_a_lid(standard)).image) | lid.label())
    (folder / "labels.jsonl").write_text("".join(json.dumps(label) + "\n" for label in labels))
    _film(rng, laid, places, folder / "demo.mp4")


def from_a_lid(pack: dict[tuple[str, str], Sprite]) -> RenderedDeal:
    rng, tilt = Random(2), 21
    places = deal_places(rng, "row", ASPECT, "above")
    image = photo(rng, "wood", [pack[card] for card in PUBLISHED], places, (1280, 720), tilt)
    return RenderedDeal(image, PUBLISHED, tilt, mirrored=False)


def printed(cc0: Material, number: int) -> dict[tuple[str, str], Sprite]:
    rng = Random(0)
    style = replace(random_style(rng, cc0), artwork=cc0.packs[number], paper=(244, 248, 250), wear=0, radius=13)
    pack = {card: faces.face(rng, cc0, style, *card) for card in PACK}
    return pack | {("joker", ""): faces.joker(rng, cc0, style)}


def _saved(folder: Path, name: str, image: Image) -> dict[str, object]:
    cv2.imwrite(str(folder / f"{name}.jpg"), image, [cv2.IMWRITE_JPEG_QUALITY, 85])
    return {"file": f"{name}.jpg"}


def photo(
    rng: Random, table: str, cards: Sequence[Sprite], places: list[Place], size: tuple[int, int], tilt: float
) -> Image:
    canvas = _table(table, size, camera_on(places, size, tilt, rng.uniform(-4, 4), 0.92))
    for card, place in zip(cards, places, strict=True):
        canvas.lay(card, place, 1, ASPECT)
    return cv2.GaussianBlur(lens.light(Random(table), canvas.image, 0.25), (0, 0), 0.5)


def _film(rng: Random, cards: list[Sprite], places: list[Place], path: Path) -> None:
    """A hand lays the ten cards, one at a time, and leaves."""
    size = 1280, 720
    camera, hand = camera_on(places, size, 70, 0, 0.92), clutter.hand(rng)
    video = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), _FRAMES_A_SECOND, size)
    for frame in range(-3, 7 * _FRAMES_A_SECOND):
        canvas, (number, phase) = _table("felt", size, camera), divmod(frame, _FRAMES_A_CARD)
        for card, place in zip(cards[: max(number, 0)], places, strict=False):
            canvas.lay(card, place, 1, ASPECT)
        if 0 <= number < len(cards):
            place = replace(places[number], y=places[number].y + (1.6, 0.5, 0, 0)[phase])
            canvas.lay(cards[number], place, 1, ASPECT)
            canvas.lay(hand, Place(place.x + 0.5, place.y + (2.3, 2.3, 2.3, 3.4)[phase], -10), 1.9, 4.4)
        video.write(lens.light(Random("felt"), canvas.image, 0.25))
    video.release()


def _table(kind: str, size: tuple[int, int], camera: Image) -> Canvas:
    rng = Random(kind)
    pale, dark, grain = {
        "felt": ((78, 122, 38), (62, 102, 28), (300, 300)),
        "white": ((243, 244, 244), (232, 235, 236), (12, 12)),
        "wood": ((105, 160, 205), (52, 96, 148), (260, 7)),
        "check": ((235, 238, 242), (70, 60, 190), (1, 1)),
    }[kind]
    share = cv2.resize(brush.noise(rng, *grain), (768, 768), interpolation=cv2.INTER_CUBIC).clip(0, 1)
    if kind == "check":
        band = (np.arange(768) + 24) // 48 % 2 / 2
        share = band[:, None] + band
    cloth = brush.blank(768, 768, pale)
    brush.blend(cloth, brush.blank(768, 768, dark), (share * 255).astype(np.uint8))
    canvas = Canvas(size, camera, cloth, zoom(1 / 90, 1 / 90))
    canvas.shadow = (1.0, 2.0, 0.4)
    return canvas
