"""The artwork, lettering and textures that scenes are rendered from, and the one file that holds them."""

import pickle
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import numpy.typing as npt

from companion.game.cards import RANKS

Image = npt.NDArray[Any]
Box = tuple[int, int, int, int]  # left, top, right, bottom
Lettering = dict[str, bytes]  # each character's ink, cropped tight

FACE_WIDTH, FACE_HEIGHT = 200, 290


@dataclass
class DrawnPack:
    name: str
    faces: dict[tuple[str, str], bytes]  # by rank and suit
    jokers: list[bytes]
    backs: list[bytes]
    letters: dict[str, str]  # by rank, where they are not the English ones
    rank_box: Box = (0, 0, 0, 0)
    index_box: Box = (0, 0, 0, 0)  # the rank and its pip
    four_index: bool = False
    pips: dict[str, bytes] = field(default_factory=dict)
    lettering: Lettering = field(default_factory=dict)

    @property
    def fully_indexed(self) -> bool:
        """Some old patterns have no index on their courts."""
        return len(self.lettering) + len(self.letters) == len(RANKS)


@dataclass
class Material:
    packs: list[DrawnPack]
    fonts: list[Lettering]
    textures: list[bytes]
    scripts: list[Lettering] = field(default_factory=list)  # fonts of letters that the reader has no class for

    def save(self, path: Path) -> None:
        path.write_bytes(pickle.dumps(self))

    @staticmethod
    def load(path: Path) -> "Material":
        material: Material = pickle.loads(path.read_bytes())
        return material


def encode(image: Image) -> bytes:
    if image.ndim == 2:
        return cv2.imencode(".png", image)[1].tobytes()
    return cv2.imencode(".webp", image, [cv2.IMWRITE_WEBP_QUALITY, 88])[1].tobytes()


@cache
def decode(data: bytes) -> Image:
    image = np.asarray(cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_UNCHANGED))
    image.flags.writeable = False
    return image


def trim(ink: Image) -> Image:
    x, y, width, height = cv2.boundingRect((ink > 60).astype(np.uint8))
    return ink[y : y + height, x : x + width]
