"""How soon a round starts when a phone is the camera: `python -m tests.benchmarks.game.phone_camera DEALS`.

Chromium plays each composed video as its camera, over HTTPS on loopback. A mark in the corner changes when the dealer's
hand has left the last card, and the time runs from when the page shows that until the game reports the round.
Then the videos' frames are turned at random, to count the turns that are undone.
"""

import json
import random
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from statistics import median

import cv2
import numpy as np

from companion.camera.orientation import Orientation
from tests.web import fake_phone
from tests.web.running import Game, tap

VIDEOS = ("plain.mp4", "slow_dealer.mp4", "facing_the_dealer.mp4", "time_called.mp4")
SECONDS, BYTES_A_SECOND = 1.5, 1e6
PATIENCE = 15

_WATCH = """() => {
    const [video, pen, send] = [document.querySelector("video"), new OffscreenCanvas(1, 1).getContext("2d"), fetch];
    Object.assign(window, { marks: [], sent: [] });
    window.fetch = (path, options) => {
        if (options.body?.size) sent.push([Date.now(), options.body.size]);
        return send(path, options);
    };
    setInterval(() => {
        pen.drawImage(video, 24, 8, 1, 1, 0, 0, 1, 1);
        if (video.videoWidth && pen.getImageData(0, 0, 1, 1).data[0] > 128 != marks.length % 2) marks.push(Date.now());
    }, 30);
}"""


def marked(path, rounds, fps):
    for number, frame in enumerate(fake_phone.frames_of(path)):
        frame[:16, 16:32] = 255 * (sum(number / fps >= round["clear_at"] for round in rounds) % 2)
        yield frame


def play(path, rounds, folder):
    """Each round's delay, or None if it was missed or misread, and the times and sizes of the frames."""
    fps = cv2.VideoCapture(str(path)).get(cv2.CAP_PROP_FPS)
    film = fake_phone.write_film(folder / "film.mjpeg", marked(path, rounds, fps), fps)
    game, started = Game("--lan", "--no-clock", source="phone", home=folder / path.stem), []
    try:
        with fake_phone.phone(game, film) as page:
            page.goto(f"{page.url}camera")
            fake_phone.go_through_the_warning(page)
            page.get_by_role("button", name="Start the camera").wait_for()
            page.evaluate(_WATCH)
            tap(page, "Start the camera")
            end = time.time() + rounds[-1]["clear_at"] + PATIENCE
            while len(started) < len(rounds) and time.time() < end:
                page.wait_for_timeout(10)
                started += [(time.time(), event["target"]) for event in game.told("round_started")[len(started) :]]
            page.wait_for_timeout(1000)
            marks, sent = page.evaluate("[marks, sent]")
    finally:
        game.stop()
    found = zip(started, marks, rounds, strict=False)
    delays = [at - mark / 1000 if target == round["target"] else None for (at, target), mark, round in found]
    return delays + [None] * (len(rounds) - len(delays)), sent


def turn_at_random(path, luck):
    """One frame in five is turned. A doubt is said aloud; a wrong frame would be a silent fault."""
    orientation, turns, offset, counts = Orientation(), 0, 0, Counter()
    for number, frame in enumerate(fake_phone.frames_of(path)):
        if number and luck.random() < 0.2:
            turns, counts["turns"] = (turns + luck.randrange(1, 4)) % 4, counts["turns"] + 1
        followed = orientation.follow(np.ascontiguousarray(np.rot90(frame, turns)))
        before, offset = offset, (turns + orientation.turns) % 4
        counts.update(frames=1, doubts=not followed, wrong=followed and offset != before)
    return counts


def main(deals):
    turned = sum((turn_at_random(path, random.Random(1)) for path in sorted(deals.glob("*.mp4"))), Counter())
    print(", ".join(f"{turned[what]:d} {what}" for what in ("frames", "turns", "doubts", "wrong")))
    labels = {line["file"]: line for line in map(json.loads, (deals / "labels.jsonl").read_text().splitlines())}
    delays, rates = [], []
    with tempfile.TemporaryDirectory() as folder:
        for name in VIDEOS:
            found, sent = play(deals / name, labels[name]["rounds"], Path(folder))
            seconds = (sent[-1][0] - sent[0][0]) / 1000
            delays += found
            rates.append(sum(size for _, size in sent[:-1]) / seconds)
            shown = ", ".join("missed" if delay is None else f"{delay:.2f} s" for delay in found)
            print(f"  {name}: {shown}; {(len(sent) - 1) / seconds:.1f} frames and {rates[-1] / 1e6:.2f} MB a second")
    right = [delay for delay in delays if delay is not None] or [float("inf")]
    print(f"{len(delays) - delays.count(None)} of {len(delays)} rounds were read rightly")
    print(f"Seconds after the last card: {median(right):.2f} at the median, {max(right):.2f} at most (goal {SECONDS})")
    print(f"MB a second: {max(rates) / 1e6:.2f} at most (goal {BYTES_A_SECOND / 1e6})")
    return int(turned["wrong"] > 0 or None in delays or max(right) > SECONDS or max(rates) >= BYTES_A_SECOND)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
