"""Times a whole reading of 720p ten-card frames against one ResNet-18 pass, in the same onnxruntime and threads.

    python -m tests.benchmarks.vision.reader_speed [--against CHECKOUT] [PICTURE...]

It needs the `onnx` package. The ResNet-18 has the published layers and random weights, which take the same time.
With `--against`, it is also timed against another checkout, by the `ms` that `companion read --json` gives.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import numpy as np
from onnx import TensorProto, helper, numpy_helper

from companion.camera.pictures import load_picture
from companion.game.profile import TableProfile
from companion.inference import READER_THREADS, session
from companion.vision.live.watcher import Watcher

ROOT = Path(__file__).parents[3]
ROUNDS, TURNS = 9, 3
GOAL = 0.6  # of the time of release 674e9f6


def resnet18():
    nodes, weights, rng = [], [], np.random.default_rng(0)

    def node(kind, *inputs, **attributes):
        nodes.append(helper.make_node(kind, inputs, [f"n{len(nodes)}"], **attributes))
        return nodes[-1].output[0]

    def weight(*shape):
        values = rng.normal(size=shape) / np.prod(shape[1:]) ** 0.5
        weights.append(numpy_helper.from_array(values.astype(np.float32), f"w{len(weights)}"))
        return weights[-1].name

    def conv(x, inputs, outputs, size, stride):
        kernel = weight(outputs, inputs, size, size)
        return node("Conv", x, kernel, weight(outputs), strides=[stride] * 2, pads=[size // 2] * 4)

    x = node("MaxPool", node("Relu", conv("x", 3, 64, 7, 2)), kernel_shape=[3, 3], strides=[2, 2], pads=[1] * 4)
    inputs = 64
    for outputs in (64, 64, 128, 128, 256, 256, 512, 512):
        stride = outputs // inputs
        path = conv(node("Relu", conv(x, inputs, outputs, 3, stride)), outputs, outputs, 3, 1)
        x = node("Relu", node("Add", path, x if stride == 1 else conv(x, inputs, outputs, 1, 2)))
        inputs = outputs
    x = node("Gemm", node("Flatten", node("GlobalAveragePool", x)), weight(1000, 512), transB=1)
    ends = [
        [helper.make_tensor_value_info(name, TensorProto.FLOAT, shape)]
        for name, shape in (("x", [1, 3, 224, 224]), (x, [1, 1000]))
    ]
    graph = helper.make_graph(nodes, "resnet18", *ends, weights)
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "resnet18.onnx")).write_bytes(model.SerializeToString())
        return session(path, READER_THREADS)


def seconds(action, *args):
    start = time.perf_counter()
    action(*args)
    return time.perf_counter() - start


def milliseconds(checkout, paths):
    command = [sys.executable, "-m", "companion", "read", "--json", paths[0], *paths]  # the first is a warm-up
    lines = subprocess.run(command, cwd=checkout, capture_output=True, text=True).stdout.splitlines()
    return [json.loads(line)["ms"] for line in lines[1:]]


def against(other, paths):
    """The two take turns, and each picture's quickest reading counts."""
    turns = [[milliseconds(checkout, paths) for checkout in (ROOT, other)] for _ in range(TURNS)]
    ours, theirs = np.percentile(np.min(turns, axis=0), (50, 95), axis=1).T
    usual, slow = ours / theirs
    print(f"It takes {usual:.2f} of the other's time at the median, and {slow:.2f} at the 95th percentile.")
    return max(usual, slow) <= GOAL


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("pictures", nargs="*", type=Path, default=sorted((ROOT / "sample_images").glob("*.jpg")))
    parser.add_argument("--against", type=Path, metavar="CHECKOUT")
    options = parser.parse_args()
    watcher, yardstick, photo = Watcher(TableProfile()), resnet18(), {"x": np.ones((1, 3, 224, 224), np.float32)}
    ratios, deals = [], []
    for path in options.pictures:
        frame = load_picture(path)
        if frame.shape[:2] == (720, 1280) and len(watcher.look_once(frame).cards) == 10:
            deals.append(path.resolve())
            pairs = [(seconds(watcher.look_once, frame), seconds(yardstick.run, None, photo)) for _ in range(ROUNDS)]
            ratios.append(median(ours for ours, _ in pairs) / median(theirs for _, theirs in pairs))
    print(
        f"{len(ratios)} frames, {READER_THREADS} threads: a reading takes {median(ratios):.2f} "
        f"times one ResNet-18 pass at the median, and {max(ratios):.2f} at worst; "
        f"{sum(ratio <= 2 for ratio in ratios)} take at most 2."
    )
    return int(not (against(options.against, deals) if options.against else median(ratios) <= 2))


if __name__ == "__main__":
    sys.exit(main())
