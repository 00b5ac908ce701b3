"""Prints the cards of a made-up pack: faces, jokers and backs."""

from dataclasses import replace
from random import Random

import cv2
import numpy as np

from companion.game.cards import SUITS
from companion.vision.cards.networks import BACK, FACE, JOKER, JOKER_FACE, kind_of
from models.rendering import brush
from models.rendering.brush import Mark, Sprite, blank, resized, stamp, turned
from models.rendering.material import FACE_HEIGHT, FACE_WIDTH, DrawnPack, Image, Material, decode
from models.rendering.style import Style

W, H = FACE_WIDTH, FACE_HEIGHT

# Each pip's column and row, from -1 to 1. A rank's first arrangement is the usual one.
_CORNERS = [(x, y) for x in (-1.0, 1.0) for y in (-1.0, 1.0)]
_SIX = [*_CORNERS, (-1, 0), (1, 0)]
_EIGHT = [*_CORNERS, *((x, y / 3) for x, y in _CORNERS)]
_RING = [(0, -1), (0, 1), *((x, y / 2) for x, y in _CORNERS)]
_PIPS: dict[str, list[list[tuple[float, float]]]] = {
    "2": [[(0, -1), (0, 1)], [(0, -0.6), (0, 0.6)]],
    "3": [[(0, -1), (0, 0), (0, 1)], [(0, -1), (0, 0), (0, 1)], [(-1, -1), (0, 0), (1, 1)]],
    "4": [_CORNERS],
    "5": [[*_CORNERS, (0, 0)]],
    "6": [_SIX],
    "7": [[*_SIX, (0, -0.5)], [*_SIX, (0, 0)], [*_SIX, (0, 0.5)], [*_RING, (0, 0)]],
    "8": [[*_SIX, (0, -0.5), (0, 0.5)], _EIGHT, _EIGHT, [*_SIX, (0, -1), (0, 1)]],
    "9": [
        [*_EIGHT, (0, 0)],
        *([*_EIGHT, (0, y)] for y in (-0.66, -0.6, -0.45, 0.66)),
        [*_SIX, (0, -1), (0, 0), (0, 1)],
        [*_SIX, (0, -0.6), (0, 0), (0, 0.6)],
    ],
    "10": [
        [*_EIGHT, (0, -0.66), (0, 0.66)],
        [*_EIGHT, (0, -0.55), (0, 0.55)],
        [*_SIX, *((x, y / 2) for x, y in _CORNERS)],
        [*((x, y * 0.7) for x, y in _SIX), *((0, y) for y in (-1, -1 / 3, 1 / 3, 1))],
    ],
}


def face(rng: Random, material: Material, style: Style, rank: str, suit: str, middle: str | None = None) -> Sprite:
    """`middle` is another rank whose pips or picture it shows, so that each network learns only its own part."""
    if style.as_drawn:
        return _as_drawn(rng, style, rank, suit)
    ink = style.rank_ink(rank)
    pip = style.pip_ink(suit, style.rank_height * style.pip_size, min(1.0, style.stretch + 0.15))
    column = max(style.rank_height * 0.62 * style.stretch, pip.shape[1])
    column = max(column, ink.shape[1] * 0.9)
    souvenir = rank not in "JQK" and not middle and rng.random() < 0.05  # has a picture where the pips would be
    image = _body(rng, material, style, middle or rank, suit, style.margin[0] + column, souvenir)
    x = style.margin[0] + column / 2
    y = style.margin[1] + style.rank_height / 2
    pip_y = y + style.rank_height * (0.5 + style.pip_gap) + len(pip) / 2
    marks = []
    for upside_down in (False, True):
        for at in (x, W - x) if style.four_index else (x,):
            if (middle or rank) in "JQK" or rank == "A":  # the picture makes room for the index
                reach = max(ink.shape[1], pip.shape[1]) / 2 + 1
                cv2.rectangle(
                    image, (int(at - reach), 0), (int(at + reach), int(pip_y + len(pip) / 2)), style.paper, -1
                )
            stamp(image, ink, at, y + (len(ink) - style.rank_height * 1.08) / 2, style.inks[suit])
            stamp(image, pip, at, pip_y, style.inks[suit])
            kind = kind_of(style.letters[rank][0] if rank in style.letters else rank)
            marks.append(_mark(at, y, ink.shape[1], style.rank_height, kind, SUITS.index(suit), upside_down))
        image = turned(image)
    return _finished(rng, style, image, FACE, marks)


def spoilt(rng: Random, card: Sprite) -> Sprite:
    """The card smeared, or with its corners hidden. It cannot be read, and must still be counted."""
    if rng.random() < 0.45:
        smeared = cv2.blur(cv2.blur(card.image, (rng.randint(9, 45),) * 2), (rng.randint(9, 45), 9))
        return replace(card, image=smeared, marks=[replace(mark, certain=False) for mark in card.marks])
    image, cover = (
        card.image.copy(),
        rng.choice([(255, 255, 255), brush.near(rng, (120, 150, 205), 40), brush.colour(rng)]),
    )
    for mark in card.marks:
        reach = int(mark.height * rng.uniform(1.3, 1.9))
        blot = cv2.blur(np.pad(brush.rounded(2 * reach, 2 * reach, reach - 1), 12), (rng.randint(1, 24),) * 2)
        stamp(image, blot, mark.x, mark.y, cover)
    return replace(card, image=image, marks=[])


def wreathed(rng: Random, material: Material, ace: Sprite) -> Sprite:
    """An ace whose pip is lost in an engraving, as the ace of spades often is."""
    width, height = round(W * rng.uniform(0.45, 0.75)), round(H * rng.uniform(0.4, 0.62))
    engraving = resized(_kaleidoscope(rng, material), width, height)[..., 1]
    oval = resized(brush.rounded(99, 99, 49), width, height)
    ink = np.where(engraving > np.percentile(engraving, rng.uniform(35, 70)), 0, oval)
    stamp(image := ace.image.copy(), ink, W / 2, H * rng.uniform(0.45, 0.52), brush.colour(rng, 0, 50))
    return replace(ace, image=image)


def joker(rng: Random, material: Material, style: Style) -> Sprite:
    picture = decode(rng.choice(rng.choice([pack for pack in material.packs if pack.jokers]).jokers))
    if style.as_drawn or rng.random() < 0.35:
        marks = [_mark(22, 26, 20, 28, JOKER, -1, upside_down, certain=False) for upside_down in (False, True)]
        return _finished(rng, style, _on_paper(style, picture), JOKER_FACE, marks)
    if rng.random() < 0.4:
        picture = _without_indices(rng.choice(material.packs), "J", rng.choice(SUITS))
    image = _on_paper(style, _inset(picture[40:-40, 36:-36], rng.uniform(28, 45), rng.uniform(25, 60)))
    height, ink = rng.uniform(14, 30), style.inks[rng.choice("SH")]
    letters = [brush.words(style.font, letter, height) for letter in "JOKER"]
    letters = rng.choice([letters, letters, [brush.star(int(height)), *letters], [brush.star(int(height * 1.3))]])
    x, y = style.margin[0] + height * 0.55, style.margin[1] + height / 2
    marks = []
    for upside_down in (False, True):
        for row, letter in enumerate(letters):
            stamp(image, letter, x, y + row * height * 1.15, ink)
        marks.append(_mark(x, y, height * 0.7, height, JOKER, -1, upside_down))
        image = turned(image)
    return _finished(rng, style, image, JOKER_FACE, marks)


def back(rng: Random, material: Material, style: Style) -> Sprite:
    drawn = decode(rng.choice(rng.choice([pack for pack in material.packs if pack.backs]).backs))
    chance = rng.random()
    if chance < 0.35 or not material.textures:
        return _finished(rng, style, np.ascontiguousarray(drawn[..., rng.sample(range(3), 3)]), BACK, [])
    if chance < 0.8:
        tile = drawn[20:-20, 20:-20] if chance < 0.55 else _kaleidoscope(rng, material)
        ink = cv2.equalizeHist(resized(np.ascontiguousarray(tile[..., rng.randrange(3)]), W, H))
        pattern = blank(W, H, rng.choice([(30, 25, 180), (130, 50, 20), (25, 25, 25), brush.colour(rng, 0, 170)]))
        brush.blend(pattern, blank(W, H, (245, 245, 245)), cv2.multiply(ink, ink, scale=1 / 255))
    else:
        pattern = _kaleidoscope(rng, material)
    border = rng.uniform(7, 18) if chance > 0.8 or rng.random() < 0.85 else 0
    return _finished(rng, style, _inset(pattern, border, border), BACK, [])


def _kaleidoscope(rng: Random, material: Material) -> Image:
    court = decode(rng.choice(material.packs).faces["K", "S"])[70:220, 50:150]
    tile = rng.choice([court, decode(rng.choice(material.textures))])
    for _ in range(rng.randint(1, 3)):
        tile = resized(tile, W / 2, H / 2)
        tile = np.hstack([tile, tile[:, ::-1]])
        tile = np.vstack([tile, tile[::-1]])
    return tile


def _as_drawn(rng: Random, style: Style, rank: str, suit: str) -> Sprite:
    pack = style.artwork
    left, top, right, bottom = pack.rank_box
    x, y = (left + right) / 2, (top + bottom) / 2
    kind = kind_of(pack.letters.get(rank, rank))
    marks = [
        _mark(at, y, right - left, bottom - top, kind, SUITS.index(suit), upside_down)
        for upside_down in (False, True)
        for at in ((x, W - x) if pack.four_index else (x,))
    ]
    image = _on_paper(style, decode(pack.faces[rank, suit]))
    return _finished(rng, style, image, FACE, marks)


def _body(
    rng: Random, material: Material, style: Style, rank: str, suit: str, index_reach: float, souvenir: bool
) -> Image:
    """All but the indices."""
    if rank in "JQK":
        # Any court will do: only the index may say which card this is.
        picture = _without_indices(style.artwork, rng.choice("JQK"), suit)
        side = max(0.0, index_reach - rng.uniform(22, 36))
        picture = _inset(picture[:, ::-1] if rng.random() < 0.3 else picture, side, side * rng.uniform(0.5, 1.4))
        image = _on_paper(style, picture, style.inks[suit])
        if style.frame:
            corner = int(index_reach + 3), int(style.margin[1] + rng.uniform(0, 14))
            cv2.rectangle(image, corner, (W - corner[0], H - corner[1]), style.frame, 1, cv2.LINE_AA)
        return image
    image = blank(W, H, style.paper)
    if souvenir:
        left, top = int(index_reach + 8), rng.randint(15, 60)
        image[top:-top, left:-left] = resized(decode(rng.choice(material.textures)), W - 2 * left, H - 2 * top)
    elif rank == "A":
        _ace(rng, material, style, suit, image)
    else:
        _pips(style, rank, suit, index_reach, image)
    return image


def _pips(style: Style, rank: str, suit: str, index_reach: float, image: Image) -> None:
    pip = style.pip_ink(suit, style.body_pip)
    across = max(pip.shape[1] * 0.6, min(47, W / 2 - index_reach - pip.shape[1] / 2 - 1))
    down = min(H / 2 - style.margin[1] - style.body_pip * 0.75, style.body_pip * 2.2)
    if style.four_index and style.body_pip < 42:
        down *= 0.85
    of_pack = Random(style.body_pip)  # so that a pack's cards agree with each other
    down *= min(1, of_pack.uniform(0.75, 1.25))
    all_upright, usual = of_pack.random() < 0.15, of_pack.random() < 0.5
    for x, y in _PIPS[rank][0] if usual else Random(style.body_pip * int(rank)).choice(_PIPS[rank]):
        ink = turned(pip) if y > 0 and not all_upright else pip
        stamp(image, ink, W / 2 + x * across, H / 2 + y * down, style.inks[suit])


def _ace(rng: Random, material: Material, style: Style, suit: str, image: Image) -> None:
    if rng.random() > (0.75 if suit == "S" else 0.15):
        stamp(image, style.pip_ink(suit, style.body_pip * rng.uniform(1, 1.5)), W / 2, H / 2, style.inks[suit])
        return
    pip = style.pip_ink(suit, rng.uniform(80, 150))
    filigree = resized(_kaleidoscope(rng, material), pip.shape[1], len(pip))[..., 1]
    stamp(
        image,
        np.where(filigree > np.percentile(filigree, rng.uniform(45, 95)), 0, pip),
        W / 2,
        H * 0.46,
        style.inks[suit],
    )
    for row in range(rng.randint(0, 3)):
        maker = "".join(rng.choices("ABCDEGIKLNOPRSTU808 ", k=rng.randint(5, 13)))
        stamp(image, brush.words(style.font, maker, rng.uniform(5, 10)), W / 2, H * 0.76 + 13 * row, style.inks[suit])


def _without_indices(pack: DrawnPack, rank: str, suit: str) -> Image:
    picture = decode(pack.faces[rank, suit]).copy()
    right, bottom = pack.index_box[2] + 5, pack.index_box[3] + 5
    picture[:bottom, :right] = picture[-bottom:, -right:] = 255
    if pack.four_index:
        picture[:bottom, -right:] = picture[-bottom:, :right] = 255
    return picture


def _inset(picture: Image, side: float, top: float) -> Image:
    x, y = int(side), int(top)
    small = resized(np.ascontiguousarray(picture), W - 2 * x, H - 2 * y)
    return cv2.copyMakeBorder(small, y, y, x, x, cv2.BORDER_CONSTANT, value=(255, 255, 255))


def _on_paper(style: Style, picture: Image, ink: brush.Colour | None = None) -> Image:
    image = blank(W, H, style.paper)
    if not style.dark:
        return cv2.multiply(picture, image, scale=1 / 255)
    brush.blend(image, blank(W, H, ink or style.inks["S"]), 255 - cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY))
    return image


def _mark(
    x: float, y: float, width: float, height: float, kind: int, suit: int, upside_down: bool, certain: bool = True
) -> Mark:
    x, y = (W - x, H - y) if upside_down else (x, y)
    return Mark(x, y, width, height, kind, suit, upside_down, certain)


def _finished(rng: Random, style: Style, image: Image, category: int, marks: list[Mark]) -> Sprite:
    if style.wear:
        scuffs = cv2.resize(brush.noise(rng, 40, 28) ** 4 * (170 * style.wear), (W, H)).astype(np.uint8)
        brush.blend(image, blank(W, H, brush.near(rng, (170, 195, 205), 25)), scuffs)
        crease = [(rng.randrange(W), rng.randrange(H)) for _ in range(2)]
        cv2.line(image, crease[0], crease[1], brush.near(rng, (190, 190, 190), 30), 1, cv2.LINE_AA)
    if category != BACK and style.radius % 4 == 0:  # a sleeve, a coloured edge, or the shadow of a bent card
        edge = np.array([(rng.randint(-3, 3) + x, rng.randint(-3, 3) + y) for x, y in ((0, 0), (W, 0), (W, H), (0, H))])
        cv2.polylines(
            image, [edge], True, brush.near(rng, rng.choice([(40, 40, 40), (170, 170, 170)]), 30), rng.randint(1, 5)
        )
    return Sprite(image, brush.rounded(W, H, style.radius), category, marks)
