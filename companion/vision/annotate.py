"""Draws what was seen on the picture."""

import cv2
import numpy as np

from companion.game.sight import Corners, Sight
from companion.vision import shapes
from companion.vision.shapes import Array

_HAND, _TARGET, _UNSURE, _BACK = (90, 210, 60), (250, 190, 60), (40, 150, 255), (170, 170, 170)
_FONT = cv2.FONT_HERSHEY_SIMPLEX


def annotate(image: Array, sight: Sight) -> Array:
    """Each card is outlined and named. An unsure one has a question mark, so that colour is never the only sign."""
    marked = image.copy()
    target = sight.deal.target_cards if sight.deal else ()
    marks = [(back.corners, "back", _BACK) for back in sight.face_down]
    for card in sight.cards:
        marks.append((card.corners, card.label, _TARGET if card in target else _HAND if card.sure else _UNSURE))
    for corners, _, colour in marks:
        cv2.polylines(
            marked,
            [np.array(corners).round().astype(np.int32)],
            True,
            colour,
            max(2, round(_size(corners) / 10)),
            cv2.LINE_AA,
        )
    for corners, name, colour in marks:
        x, y = np.mean(corners, axis=0)
        _label(marked, name, x, y, _size(corners), colour)
    if deal := sight.deal:
        height = max(marked.shape) / 55
        _label(
            marked, f"Target {deal.target}    Hand {' '.join(deal.hand)}", marked.shape[1] / 2, height, height, _TARGET
        )
    return marked


def _size(corners: Corners) -> float:
    return max(9.0, float(shapes.width(np.array(corners))) / 6)


def _label(image: Array, text: str, x: float, y: float, height: float, colour: tuple[int, int, int]) -> None:
    stroke, pad = max(1, round(height / 9)), round(height / 3)
    scale = cv2.getFontScaleFromHeight(_FONT, round(height), stroke)
    (width, tall), _ = cv2.getTextSize(text, _FONT, scale, stroke)
    left, bottom = round(x - width / 2), round(y + tall / 2)
    cv2.rectangle(image, (left - pad, bottom - tall - pad), (left + width + pad, bottom + pad), colour, -1)
    cv2.putText(image, text, (left, bottom), _FONT, scale, (0, 0, 0), stroke, cv2.LINE_AA)
