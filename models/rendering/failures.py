"""Renders the deals that the reader cannot read, marked with what it makes of them, for the model card."""

from dataclasses import replace
from pathlib import Path
from random import Random

import cv2
import numpy as np

from companion.game.profile import TableProfile
from companion.vision.annotate import annotate
from companion.vision.live.watcher import Watcher
from companion.wording.advice import advice
from models.rendering.deals import deal_places
from models.rendering.material import Image, Material
from models.rendering.samples import ASPECT, PUBLISHED, photo, printed

_SIZE = 1280, 720


def render_failures(cc0: Material, path: Path) -> None:
    rng, pack = Random(4), printed(cc0, 0)
    cards, places = [pack[card] for card in PUBLISHED], deal_places(rng, "row", ASPECT, "above")
    beneath = replace(places[6], x=places[6].x + 0.04)
    pictures = [
        photo(rng, "felt", [pack["2", "C"], *cards], [beneath, *places], _SIZE, 70),
        photo(rng, "felt", cards, places, (320, 180), 60),
        photo(rng, "felt", cards, places, (960, 540), 13),
        cv2.blur(photo(rng, "felt", cards, places, _SIZE, 70), (27, 3)),
    ]
    marked = [_marked(picture, number) for number, picture in enumerate(pictures, start=1)]
    cv2.imwrite(str(path), np.vstack([np.hstack(marked[:2]), np.hstack(marked[2:])]), [cv2.IMWRITE_JPEG_QUALITY, 80])


def _marked(picture: Image, number: int) -> Image:
    sight = Watcher(TableProfile()).look_once(picture)
    print(number, advice(sight.problem) if sight.problem else "A round.")
    panel = cv2.resize(annotate(picture, sight), (640, 360), interpolation=cv2.INTER_AREA)
    return cv2.putText(panel, str(number), (10, 34), cv2.FONT_HERSHEY_SIMPLEX, 1.1, (255, 255, 255), 2, cv2.LINE_AA)
