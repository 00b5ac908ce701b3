"""Turns the networks' convolutions into 8-bit ones, which onnxruntime runs in about two thirds of the time."""

import tempfile
from collections.abc import Iterable
from pathlib import Path
from random import Random

import numpy as np
import onnx
import onnxruntime
from onnxruntime import quantization

from companion.vision.cards.networks import CLASSIFIER, DETECTOR
from companion.vision.shapes import Array
from models.rendering.corners import pack_crops
from models.rendering.material import Material
from models.rendering.scenes import scene
from models.training.export import halve

_SCENES, _PACKS = 24, 40  # on which the range of each layer's output is measured


class _Examples:
    def __init__(self, batches: Iterable[Array]) -> None:
        self._batches = iter(batches)

    def get_next(self) -> dict[str, Array] | None:
        return next(({"pixels": batch} for batch in self._batches), None)


def quantise(unquantised: Path, material: Material, folder: Path) -> None:
    rng = Random(0)
    scenes = (scene(rng, material)[0][None] for _ in range(_SCENES))
    _write(unquantised / DETECTOR, _Examples(scenes), folder / DETECTOR)
    crops = (np.stack([crop for crop, *_ in pack_crops(rng, material)]) for _ in range(_PACKS))
    _write(unquantised / CLASSIFIER, _Examples(crops), folder / CLASSIFIER)


def _write(source: Path, examples: _Examples, path: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        options = onnxruntime.SessionOptions()  # this folds the casts from half precision into the weights
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
        options.optimized_model_filepath = folded = f"{scratch}/folded.onnx"
        onnxruntime.InferenceSession(source, options)
        quantization.quantize_static(
            folded,
            path,
            examples,
            quantization.QuantFormat.QOperator,
            nodes_to_quantize=_inner_layers(onnx.load(folded).graph),
            per_channel=True,
            reduce_range=True,  # with all eight bits in the weights, sums overflow on most x86 processors
            activation_type=quantization.QuantType.QUInt8,
            extra_options={"CalibMovingAverage": True, "CalibMovingAverageConstant": 0.1},
        )
    model = onnx.load(path)
    halve(model.graph)
    onnx.save(model, path)


def _inner_layers(graph: onnx.GraphProto) -> list[str]:
    """The first convolution is slower in 8 bits, and the heads need their precision."""
    names = [node.name for node in graph.node if node.op_type in ("Conv", "Relu", "Add", "Resize")]
    first = next(node.name for node in graph.node if node.op_type == "Conv")
    return [name for name in names[names.index(first) + 2 :] if "/head/" not in name and "/letter/" not in name]
