"""What it costs to keep the recorder on: `python tests/benchmarks/vision/recorder_cost.py VIDEO...`"""

import sys
import time

import cv2

from companion.camera.replay import Recorder
from companion.camera.sources import open_source


def measure(video):
    recorder, recording, most_bytes = Recorder(), 0.0, 0
    began = time.process_time()
    for frame in open_source(video).frames():
        before = time.process_time()
        recorder.add_frame(frame.image, frame.t)
        recording += time.process_time() - before
        most_bytes = max(most_bytes, recorder.bytes_held)
    decoding = time.process_time() - began - recording
    print(
        f"{video}: {recording / decoding:.2f} times the CPU of decoding it, "
        f"{recording / frame.t:.1%} of a core, at most {most_bytes / 2**20:.1f} MB"
    )


if __name__ == "__main__":
    cv2.setNumThreads(1)
    for video in sys.argv[1:]:
        measure(video)
