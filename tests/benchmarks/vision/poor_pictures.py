"""Whether pictures far below the limits give a wrong round: `python -m tests.benchmarks.vision.poor_pictures FOLDER`.

Each labelled deal is read twice: with its cards shrunk to 26 or 30 pixels, and at 60 pixels but out of focus or shaken.
"""

import json
import sys
from collections import Counter
from pathlib import Path

import cv2

from companion.camera.pictures import load_picture
from companion.game.profile import TableProfile
from companion.vision.cards.reader import read_cards
from companion.vision.live.watcher import Watcher


def spoilt(picture, odd):
    width = read_cards(picture, 10).card_width
    small, soft = (
        cv2.resize(picture, None, fx=wanted / width, fy=wanted / width, interpolation=cv2.INTER_AREA)
        for wanted in (30 if odd else 26, 60)
    )
    return small, cv2.GaussianBlur(soft, (0, 0), 1.8) if odd else cv2.blur(soft, (8, 2))


def outcome(picture, dealt):
    if not (deal := Watcher(TableProfile()).look_once(picture).deal):
        return "refused"
    return "right" if (deal.target, sorted(deal.hand)) == (dealt["target"], sorted(dealt["hand"])) else "wrong"


def main(folder):
    labels = map(json.loads, (folder / "labels.jsonl").read_text().splitlines())
    counts = Counter(
        outcome(picture, label["round"])
        for number, label in enumerate(label for label in labels if label.get("round"))
        for picture in spoilt(load_picture(folder / label["file"]), number % 2)
    )
    print(
        f"{counts.total()} poor pictures: {counts['right']} right, {counts['refused']} refused, {counts['wrong']} wrong"
    )
    return counts["wrong"] > 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
