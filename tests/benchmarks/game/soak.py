"""Ten game nights, and a still table: `python -m tests.benchmarks.game.soak [FOLDER]`. Linux only.

The frames are the labelled deals in FOLDER, or in sample_images. Everything after the camera is the real thing: the
reader, the solver, the judge, speech synthesis and the history.
"""

import contextlib
import itertools
import json
import os
import sys
import tempfile
import time
from pathlib import Path
from unittest import mock

import cv2
import numpy as np

from companion.app.addons import AddOn
from companion.app.startup import start
from companion.app.startup.new_or_resume import Request
from companion.camera.footage import Footage
from companion.camera.frames import Frame
from companion.camera.live import Live
from companion.camera.pictures import load_picture
from companion.game.profile import TableProfile
from companion.vision.live.watcher import Watcher

ROUNDS, NIGHT, ROUND_SECONDS = 200, 20, 20
STILL_SECONDS = 30


def readable_deals(folder, most=25):
    """Kept as paths, so that the benchmark's own pictures do not hide the game's memory."""
    labels = map(json.loads, (folder / "labels.jsonl").read_text().splitlines())
    paths = (folder / label["file"] for label in labels if label.get("round"))
    return list(
        itertools.islice((path for path in paths if Watcher(TableProfile()).look_once(load_picture(path)).deal), most)
    )


def megabytes():
    """Resident memory of the game, and of its speech engine."""
    children = [pid for path in Path("/proc/self/task").glob("*/children") for pid in path.read_text().split()]
    pages = [int(Path(f"/proc/{pid}/statm").read_text().split()[1]) for pid in ("self", *children)]
    return sum(pages) * os.sysconf("SC_PAGE_SIZE") / 2**20


def play(source, commands, hear, **options):
    """`hear` gets each event, and the means to stop the game."""

    def plug(services):
        listener = AddOn()
        listener.tell = lambda event: hear(event, services.stop)
        return contextlib.nullcontext(listener)

    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryFile("w+") as stdin:
        stdin.write("\n".join(commands))
        stdin.seek(0)
        os.environ["COMPANION_HOME"] = home
        request = Request({"players": "Ann,Ben"}, audio_out=Path(home, "speech.wav"), **options)
        with (
            mock.patch.multiple(start, open_source=lambda _: source, has_keyboard=lambda: False),
            mock.patch("sys.stdin", stdin),
            Path(os.devnull).open("w") as nowhere,
            contextlib.redirect_stdout(nowhere),
        ):
            start.play(request, [plug])


def soak(deals):
    def reel():
        for number, path in zip(range(ROUNDS), itertools.cycle(deals)):
            image = load_picture(path)
            yield from (Frame(image, number * ROUND_SECONDS + tenths / 10) for tenths in range(30))

    commands, memory = [], []
    for number in range(ROUNDS):
        turns = ["hint", "working Ann: 99 x 99", "time", "declare Ann 500", "declare Ben 501", "agree", "another"]
        commands += [f"@{number * ROUND_SECONDS + 3 + turn} {command}" for turn, command in enumerate(turns)]
        if number % NIGHT == NIGHT - 1:
            commands.append(f"@{(number + 1) * ROUND_SECONDS - 1} new game")

    def hear(event, _):
        if event["event"] == "round_ended":
            memory.append(megabytes())

    play(Footage(reel(), "soak"), commands, hear, fast=True)
    print(f"{len(memory)} rounds: {memory[NIGHT - 1]:.0f} MB at round {NIGHT}, {memory[-1]:.0f} MB at the end")
    print(f"{max(memory):.0f} MB at most, with {len(deals)} different deals", flush=True)
    return len(memory) == ROUNDS and memory[-1] < min(1.1 * memory[NIGHT - 1], 400)


class StillCamera:
    """Thirty frames a second of one deal at 720p, with a sensor's noise."""

    def __init__(self, image):
        noise = np.random.default_rng(0)
        self.frames = [np.clip(image + noise.normal(0, 2, image.shape), 0, 255).astype(np.uint8) for _ in range(5)]
        self._frames = itertools.cycle(self.frames)

    def connect(self):
        for frame in self._frames:
            time.sleep(1 / 30 - time.monotonic() % (1 / 30))
            yield frame


def still_table(path):
    camera, marks = StillCamera(cv2.resize(load_picture(path), (1280, 720), interpolation=cv2.INTER_AREA)), []

    def hear(event, stop):
        if event["event"] == "said" and event["text"].startswith("Welcome"):
            marks.append((time.process_time(), time.monotonic()))
            if len(marks) == 2:
                stop()

    play(Live(camera.connect(), camera.connect), ["@15 join Cat", f"@{15 + STILL_SECONDS} join Dan"], hear)
    watching = (marks[1][0] - marks[0][0]) / (marks[1][1] - marks[0][1])
    watcher, began = Watcher(TableProfile()), time.process_time()
    for image in camera.frames * 4:
        watcher.look_once(image)
    reading = (time.process_time() - began) / 20
    print(f"A still table costs {watching:.0%} of a core: {watching / reading:.2f} full readings a second")
    return watching < 2 * reading


if __name__ == "__main__":
    deals = readable_deals(Path(sys.argv[1] if sys.argv[1:] else "sample_images"))
    sys.exit(not all([soak(deals), still_table(deals[0])]))
