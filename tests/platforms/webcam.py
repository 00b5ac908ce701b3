"""The guest's webcam: it plays the demo into v4l2loopback as MJPG. The table is bare until the file `deal` exists."""

import fcntl
import itertools
import os
import struct
import sys
import time
from pathlib import Path

FRAMES, DEAL = Path("/opt/webcam/frames"), Path("/run/deal")
_SET_FORMAT, _FORMAT_BYTES, _OUTPUT, _PROGRESSIVE = 0xC0D05605, 208, 2, 1  # from videodev2.h


def cut_frames(video):
    """Done once, outside the emulator."""
    import cv2

    FRAMES.mkdir(parents=True, exist_ok=True)
    capture = cv2.VideoCapture(video)
    for number in range(int(capture.get(cv2.CAP_PROP_FRAME_COUNT))):
        cv2.imwrite(str(FRAMES / f"{number:04}.jpg"), cv2.resize(capture.read()[1], (1280, 720)))


def shown(frames):
    """It alternates between two frames at rest, since a picture that never changes is taken for a frozen camera."""
    while True:
        yield from itertools.takewhile(lambda _: not DEAL.exists(), itertools.cycle(frames[:2]))
        yield from itertools.takewhile(lambda _: DEAL.exists(), itertools.chain(frames, itertools.cycle(frames[-2:])))


def play():
    (node,) = Path("/dev").glob("video*")
    device, wanted = os.open(node, os.O_RDWR), bytearray(_FORMAT_BYTES)
    struct.pack_into("I", wanted, 0, _OUTPUT)
    struct.pack_into("2I4s3I", wanted, 8, 1280, 720, b"MJPG", _PROGRESSIVE, 0, 1280 * 720)
    fcntl.ioctl(device, _SET_FORMAT, wanted)
    for frame in shown(sorted(FRAMES.iterdir())):
        os.write(device, frame.read_bytes())
        time.sleep(0.2)


if __name__ == "__main__":
    cut_frames(sys.argv[1]) if sys.argv[1:] else play()
