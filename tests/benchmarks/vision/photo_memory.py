"""The memory that large photos take: `python -m tests.benchmarks.vision.photo_memory [NAME...]`, on Linux.

The sample deal is enlarged and saved in each format. Each file is given to `read`, and is then uploaded twice at once
to one game that is watching a 720p stream. The figure is the peak resident size.
"""

import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pillow_heif
from PIL import Image

from companion.camera.pictures import load_picture
from tests.camera import fakes
from tests.web import running
from tests.web.running import SAMPLES, Game

READ_GOAL, GAME_GOAL = 300, 700  # megabytes; the first is for the JPEG of a 48-megapixel phone
SIZES = {21: (5600, 3750), 48: (8000, 6000), 85: (11300, 7500), 99: (11500, 8600)}
PHOTOS = {  # those of 21 and 85 megapixels are the largest of their kind that the page takes
    "48.jpg": {},
    "48-progressive.jpg": {"progressive": True},
    "48.heic": {"quality": 40, "enc_params": {"preset": "ultrafast"}},
    "48-tiled.heic": {"quality": 40, "enc_params": {"preset": "ultrafast"}, "tile_size": 512},  # as a phone saves it
    "48.png": {"compress_level": 1},
    "48.webp": {"method": 0},
    "21.avif": {"speed": 10},
    "21.tif": {"compression": "jpeg"},
    "99.jpg": {},
    "99-progressive.jpg": {"progressive": True},
    "99.webp": {"method": 0},
    "85.png": {"compress_level": 1},
}
# A child's ru_maxrss starts from its parent's, so it reports its own high-water mark.
_READ = """
import atexit, sys
atexit.register(lambda: print(open("/proc/self/status").read(), file=sys.stderr))
from companion.cli.main import main
main()
"""


def peak(status):
    return round(int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * 1024 / 1e6)


def made(folder, name):
    with Image.open(SAMPLES / "deal.jpg") as deal:
        deal.resize(SIZES[int(name[:2])], Image.Resampling.BILINEAR).save(folder / name, **PHOTOS[name])
    return folder / name


def read(photo):
    done = subprocess.run([sys.executable, "-c", _READ, "read", photo], capture_output=True, text=True)
    assert "Target 967" in done.stdout, done.stderr
    return peak(done.stderr)


def upload_twice(game, photo):
    with ThreadPoolExecutor(2) as senders:
        replies = list(senders.map(lambda body: game.request("/api/photo", body), [photo.read_bytes()] * 2))
    return replies[0].json.get("message", "taken"), peak(Path(f"/proc/{game.process.pid}/status").read_text())


def main():
    pillow_heif.register_heif_opener()
    running.PATIENCE = 600
    table = load_picture(SAMPLES / "deal.jpg")
    fakes.scene = lambda _: table
    with tempfile.TemporaryDirectory() as folder, fakes.MjpegServer() as camera:
        os.environ |= {"COMPANION_HOME": folder, "no_proxy": "127.0.0.1"}
        game, reads = Game(source=f"{camera.url}/video"), {}
        try:
            for name in dict.fromkeys(["48.jpg", *(sys.argv[1:] or PHOTOS)]):
                reads[name] = read(photo := made(Path(folder), name))
                outcome, most = upload_twice(game, photo)
                print(f"  {name:20} read {reads[name]:4} MB; the game so far {most} MB; {outcome}", flush=True)
        finally:
            game.stop()
            camera.mode = "drop"
    usual = reads["48.jpg"]
    print(f"read: {usual} MB, {usual / READ_GOAL:.2f} of its goal")
    print(f"the game: {most} MB, {most / GAME_GOAL:.2f} of its goal")
    return int(usual > READ_GOAL or most > GAME_GOAL)


if __name__ == "__main__":
    sys.exit(main())
