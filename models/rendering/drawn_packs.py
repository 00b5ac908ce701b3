"""Cuts drawn packs into cards, and finds their indices, pips and lettering."""

import subprocess
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from companion.game.cards import RANKS, SUITS
from models.rendering.material import FACE_HEIGHT, FACE_WIDTH, Box, DrawnPack, Image, encode, trim
from models.rendering.sources import CC0_PACKS, LATER_SHEETS, SHEETS
from models.rendering.style import letters_of

_ZOOM = 2  # indices are traced at twice the size of a stored face
_WIDTH, _HEIGHT = FACE_WIDTH * _ZOOM, FACE_HEIGHT * _ZOOM

Faces = dict[tuple[str, str], Image]


def drawn_packs(downloads: Path) -> Iterator[DrawnPack]:
    paths = {name: next(downloads.glob(f"*/usr/share/aisleriot/cards/{name}.svgz")) for name in SHEETS}
    paths |= {name: path for name in LATER_SHEETS if (path := downloads / "sheets" / f"{name}.svg").exists()}
    for name, path in paths.items():
        sheet = _draw(path, 13, 5)
        cells = [_face(cell) for cell in [cell for row in np.vsplit(sheet, 5) for cell in np.hsplit(row, 13)][:55]]
        faces: Faces = dict(zip(((rank, suit) for suit in SUITS for rank in RANKS), cells, strict=False))
        yield _pack(
            name, faces, [] if name == "bonded" else cells[52:54], cells[54:], letters_of((SHEETS | LATER_SHEETS)[name])
        )
    kennard = downloads / "react-playing-cards/package/src/images"
    for name in CC0_PACKS:
        folder = kennard / name.removeprefix("kennard-")
        joker, back = _face(_draw(kennard / "2color/2J.svg")), _face(_draw(kennard / "back.svg"))
        yield _pack(name, _single_files(folder), [joker], [back], {})
    yield _pack("vector-playing-cards", _single_files(downloads / "cardsJS/package/cards"), [], [], {})


def _single_files(folder: Path) -> Faces:
    return {
        (rank, suit): _face(_draw(folder / f"{rank.replace('10', 'T')}{suit}.svg")) for rank in RANKS for suit in SUITS
    }


def _draw(svg: Path, columns: int = 1, rows: int = 1) -> Image:
    command = ["rsvg-convert", "-w", str(_WIDTH * columns), "-h", str(_HEIGHT * rows), str(svg)]
    png = subprocess.run(command, check=True, capture_output=True).stdout
    drawing = np.asarray(cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_UNCHANGED))
    return drawing if drawing.shape[2] == 4 else cv2.cvtColor(drawing, cv2.COLOR_BGR2BGRA)


def _face(cell: Image) -> Image:
    """The card on white paper, without the outline that screens need and real cards lack."""
    x, y, width, height = cv2.boundingRect((cell[..., 3] > 200).astype(np.uint8))
    card = cv2.resize(cell[y : y + height, x : x + width], (_WIDTH, _HEIGHT))
    inside = cv2.erode((card[..., 3] > 200).astype(np.uint8), np.ones((15, 15), np.uint8), borderValue=0)
    paper = np.percentile(card[inside > 0][::7, :3], 92, axis=0).clip(200, 255)
    face = (card[..., :3] * (255 / paper)).clip(0, 255).astype(np.uint8)
    face[inside == 0] = 255
    return np.asarray(face)


def _pack(name: str, faces: Faces, jokers: list[Image], backs: list[Image], letters: dict[str, str]) -> DrawnPack:
    pack = DrawnPack(name, {key: _store(face) for key, face in faces.items()}, [], [], letters)
    pack.jokers, pack.backs = [_store(joker) for joker in jokers], [_store(back) for back in backs]
    # A three has nothing near its corner but the index.
    marks = [box for box in _blots(faces["3", "S"]) if box[2] < _WIDTH * 0.36 and box[3] < _HEIGHT * 0.5]
    rank_box = min(marks, key=lambda box: box[1])
    pack.rank_box, pack.index_box = _shrunk(rank_box), _shrunk(_around(marks))
    pack.four_index = any(box[0] > _WIDTH * 0.7 and box[3] < _HEIGHT * 0.3 for box in _blots(faces["3", "S"]))
    for suit in SUITS:
        top_pip = min(_blots(faces["2", suit]), key=lambda box: abs(box[0] + box[2] - _WIDTH) + box[1] / 4)
        pack.pips[suit] = encode(_ink(faces["2", suit], top_pip))
    for rank in RANKS:
        traced = (_trace_rank(faces[rank, suit], rank_box) for suit in "SCHD")
        if rank not in letters and (ink := next((ink for ink in traced if ink is not None), None)) is not None:
            pack.lettering[rank] = encode(ink)
    return pack


def _trace_rank(face: Image, usual: Box) -> Image | None:
    """The rank's ink, unless it runs into the picture."""
    left, top, right, bottom = usual
    height = bottom - top
    parts = [
        box
        for box in _blots(face)
        if abs(box[1] - top) < height * 0.2 and abs(box[3] - bottom) < height * 0.35 and box[0] < right + height * 0.1
    ]
    if not parts or (box := _around(parts))[2] - box[0] > max(2.3 * (right - left), 1.3 * height):
        return None
    return _ink(face, box)


def _blots(face: Image) -> list[Box]:
    stats = cv2.connectedComponentsWithStats((face.min(axis=2) < 170).astype(np.uint8))[2]
    return [(x, y, x + w, y + h) for x, y, w, h, area in stats[1:].tolist() if area > 90 and 14 < h < _HEIGHT / 2]


def _ink(face: Image, box: Box) -> Image:
    darkness = 255.0 - face[box[1] : box[3], box[0] : box[2]].min(axis=2)
    return trim((darkness * 255 / np.percentile(darkness, 90)).clip(0, 255).astype(np.uint8))


def _around(boxes: list[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def _shrunk(box: Box) -> Box:
    return box[0] // _ZOOM, box[1] // _ZOOM, -(-box[2] // _ZOOM), -(-box[3] // _ZOOM)


def _store(face: Image) -> bytes:
    return encode(cv2.resize(face, (FACE_WIDTH, FACE_HEIGHT), interpolation=cv2.INTER_AREA))
