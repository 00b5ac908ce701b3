"""A picture drawn in the terminal, two pixels to a character."""

import cv2
from rich.console import Console
from rich.text import Text

from companion.vision.cards.runtime import Array

_WIDEST = 96


def show(console: Console, image: Array) -> None:
    if not console.is_terminal or console.no_color or console.options.ascii_only:
        return
    scale = min(min(console.width, _WIDEST) / image.shape[1], 2 * max(console.height - 6, 8) / len(image))
    size = max(1, int(image.shape[1] * scale)), max(1, int(len(image) * scale / 2)) * 2
    rows = cv2.resize(image, size, interpolation=cv2.INTER_AREA)[..., ::-1].tolist()
    picture = Text()
    for upper, lower in zip(rows[::2], rows[1::2], strict=True):
        for above, below in zip(upper, lower, strict=True):
            picture.append("▀", "rgb({},{},{}) on rgb({},{},{})".format(*above, *below))
        picture.append("\n")
    console.print(picture, end="")
