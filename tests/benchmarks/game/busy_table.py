"""The share of one core that a whole game takes while 720p frames arrive at 30 a second.

    python -m tests.benchmarks.game.busy_table VIDEO [--as webcam|file] [--slower N] [--listen]

The video is first made into 30 frames a second, each with its own sensor noise. It is then played in real time, once
as a webcam's MJPG through a fake of OpenCV's driver, and once as a file. The game runs with its page, history, recorder
and speech (to a file), pinned to one core with its children. CPU is counted from the first frame to the last.
`--slower N` makes each reading take N times as long, to show what a slow computer would do. It needs Linux.
`--listen` has it hear unbroken talk too, from `speech` in COMPANION_SHARED. The talk and the speech go through a
private PulseAudio server, so that the echo canceller and the listening process are counted.
"""

import argparse
import contextlib
import json
import os
import pickle
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import cv2
import numpy as np

from companion.camera.frames import as_jpeg
from companion.camera.sources import open_source
from tests.benchmarks.vision import deals

FPS, SIZE, GOAL = 30, (1280, 720), 1 / 3
LISTENING_GOAL, MEGABYTES = 1 / 2, 650
MJPG = cv2.VideoWriter.fourcc(*"MJPG")


def film(video, folder):
    """Writes the frames as a webcam would send them, and as a video. Returns their length in seconds."""
    noise = np.random.default_rng(0).normal(0, 1.5, (7, SIZE[1], SIZE[0], 1)).repeat(3, axis=3).astype(np.int16)
    writer, jpegs = cv2.VideoWriter(str(folder / "film.mp4"), cv2.VideoWriter.fourcc(*"mp4v"), FPS, SIZE), []
    for frame in open_source(str(video)).frames():
        while len(jpegs) <= frame.t * FPS + 1e-6:
            image = cv2.add(cv2.resize(frame.image, SIZE), noise[len(jpegs) % len(noise)], dtype=cv2.CV_8U)
            jpegs.append(as_jpeg(image, 85))
            writer.write(image)
    writer.release()
    (folder / "jpegs").write_bytes(pickle.dumps(jpegs))
    return len(jpegs) / FPS


class Webcam:
    """Stands in for `cv2.VideoCapture`. Like a driver, it holds four frames for a reader that is late."""

    def __init__(self, jpegs):
        self.jpegs, self.began, self.next = jpegs, None, 0

    def grab(self):
        self.began = self.began or time.monotonic()
        self.next = max(self.next + 1, int((time.monotonic() - self.began) * FPS) - 4)
        time.sleep(max(0, self.began + self.next / FPS - time.monotonic()))
        return True

    def retrieve(self):
        return True, np.frombuffer(self.jpegs[min(self.next, len(self.jpegs) - 1)], np.uint8)[None].copy()

    def get(self, what):
        return MJPG if what == cv2.CAP_PROP_FOURCC else FPS

    isOpened = set = release = lambda *_: True


def be_the_game(folder, kind, slower, listen):
    """The real command, which also reports each reading."""
    from companion.cli.main import main
    from companion.vision.live import watcher

    def read_cards(*arguments, read=watcher.read_cards):
        began, cpu = time.perf_counter(), time.thread_time()  # on one core, the models run on this thread
        reading = read(*arguments)
        seconds = (time.thread_time() - cpu) * slower
        time.sleep(max(0, began + seconds - time.perf_counter()))
        os.write(1, json.dumps({"event": "reading", "seconds": seconds}).encode() + b"\n")
        return reading

    watcher.read_cards = read_cards
    if kind == "webcam":
        webcam = Webcam(pickle.loads((folder / "jpegs").read_bytes()))
        cv2.VideoCapture = lambda *_: webcam
    source = "0" if kind == "webcam" else str(folder / "film.mp4")
    sys.argv[1:] = ["play", "--source", source, "--json", "--port", "0"]
    sys.argv += ["--listen"] if listen else ["--no-listen", "--audio-out", str(folder / "speech.wav")]
    main()


def cpu_seconds(pid):
    """Of a process and all its children, living or ended."""
    try:
        fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
        children = " ".join(path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/children")).split()
    except OSError:
        return 0
    return sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK") + sum(map(cpu_seconds, children))


def megabytes(pid):
    """Of a process and its children, with shared pages counted once."""
    try:
        own = int(Path(f"/proc/{pid}/smaps_rollup").read_text().split("Pss:")[1].split()[0]) / 1000
        children = " ".join(path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/children")).split()
    except (OSError, IndexError):
        return 0
    return own + sum(map(megabytes, children))


@contextlib.contextmanager
def talkative_room(home):
    """Gives the environment in which meetings, as loud as a player, are played into the microphone."""
    from companion.listening.whisper import download
    from tests.listening import real_people
    from tests.listening.conftest import STORE
    from tests.speaking.recording import PulseServer

    home.mkdir()
    (home / "listening").symlink_to(download.prepared_model(None, STORE, print).parent)
    room, rng = real_people.Room(Path(os.environ["COMPANION_SHARED"], "speech"), "test"), np.random.default_rng(0)
    np.concatenate([room.talk(30 * 16_000, "sparse", rng, first=n) for n in range(10)]).tofile(home / "talk")
    command = ["pacat", "--format=float32le", "--rate=16000", "--channels=1", home / "talk"]
    with PulseServer() as server, subprocess.Popen(command, env=os.environ | server.environment) as talk:
        yield server.environment
        talk.kill()


def play(folder, kind, slower, length, sound):
    """The events, each with the second at which it came; the CPU seconds from first frame to last; the peak MB."""
    command = [sys.executable, "-m", __spec__.name, str(folder), "--as", kind, "--slower", str(slower), "--be-the-game"]
    command += ["--listen"] * bool(sound)
    environment, peak = os.environ | sound | {"COMPANION_HOME": str(folder / kind)}, 0
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, env=environment) as game:
        events = [json.loads(game.stdout.readline())]  # the game's first turn, in which it starts to take frames
        began, before, pending = time.monotonic(), cpu_seconds(game.pid), b""
        os.set_blocking(game.stdout.fileno(), False)
        while (now := time.monotonic() - began) < length:
            *lines, pending = (pending + (game.stdout.read() or b"")).split(b"\n")
            events += [json.loads(line) | {"t": now} for line in lines]
            peak = max(peak, megabytes(game.pid)) if now % 1 < 0.1 else peak
            time.sleep(0.05)
        used = cpu_seconds(game.pid) - before
        game.terminate()
        os.set_blocking(game.stdout.fileno(), True)
        game.stdout.read()
    return events, used, peak


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("video", type=Path, help="one of the labelled videos, beside its labels.jsonl")
    parser.add_argument("--as", dest="kind", choices=["webcam", "file"])
    parser.add_argument("--slower", type=float, default=1)
    parser.add_argument("--listen", action="store_true")
    parser.add_argument("--be-the-game", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.be_the_game:
        return be_the_game(options.video, options.kind, options.slower, options.listen)
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    labelled, met = deals.videos(options.video.parent)[options.video.name], True
    with tempfile.TemporaryDirectory() as folder:
        length = film(options.video, Path(folder))
        for kind in [options.kind] if options.kind else ["webcam", "file"]:
            with talkative_room(Path(folder, kind)) if options.listen else contextlib.nullcontext({}) as sound:
                events, used, peak = play(Path(folder), kind, options.slower, length, sound)
            goal = LISTENING_GOAL if options.listen else GOAL
            readings = [event["seconds"] for event in events if event["event"] == "reading"]
            delays = deals.delays(events, labelled)
            started = "NOT the labelled rounds" if delays is None else f"the right round began after {max(delays)} s"
            print(
                f"As a {kind}: {used / length:.2f} of one core for {length:.0f} s (goal: under {goal:.2f}); {started}; "
                f"{len(readings)} readings of {1000 * np.mean(readings):.0f} ms; {peak:.0f} MB (goal: {MEGABYTES})."
            )
            met &= peak <= MEGABYTES
            met &= delays is not None and (options.slower > 1 or (used / length < goal and max(delays) <= deals.LIMIT))
    return int(not met)


if __name__ == "__main__":
    sys.exit(main())
