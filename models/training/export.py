"""Writes trained networks as ONNX files."""

import io
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

from companion.vision.cards.networks import CROP_HEIGHT, CROP_WIDTH
from models.training.nets import Classifier, Detector


class _FromPixels(nn.Module):
    """Takes pictures as OpenCV holds them."""

    def __init__(self, net: nn.Module) -> None:
        super().__init__()
        self.net = net

    def forward(self, pixels: Tensor) -> Tensor:
        return self.net(pixels.permute(0, 3, 1, 2).float())


def export(checkpoint: Path, folder: Path) -> None:
    weights = torch.load(checkpoint, map_location="cpu")
    detector, classifier = Detector(), Classifier()
    detector.load_state_dict(weights["detector"])
    classifier.load_state_dict(weights["classifier"])
    write_net(detector, (1, 64, 64, 3), {1: "height", 2: "width"}, ["cells"], folder / "detector.onnx")
    outputs = ["kind", "suit", "letter"]
    write_net(classifier, (2, CROP_HEIGHT, CROP_WIDTH, 3), {0: "crops"}, outputs, folder / "classifier.onnx")


def write_net(net: nn.Module, shape: tuple[int, ...], free: dict[int, str], outputs: list[str], path: Path) -> None:
    write_halved(_FromPixels(net), torch.zeros(shape, dtype=torch.uint8), "pixels", free, outputs, path)


def write_halved(
    net: nn.Module, example: Tensor, name: str, free: dict[int, str], outputs: list[str], path: Path
) -> None:
    """`name` is its one input, whose `free` axes may have any size."""
    file = io.BytesIO()
    torch.onnx.export(
        net.eval(),
        (example,),
        file,
        input_names=[name],
        output_names=outputs,
        dynamic_axes={name: free},
        opset_version=17,
        dynamo=False,
    )
    model = onnx.load_from_string(file.getvalue())
    halve(model.graph)
    onnx.save(model, path)


def halve(graph: onnx.GraphProto) -> None:
    """Stores the weights in half precision. onnxruntime widens them once, as it loads."""
    for weights in graph.initializer:
        if weights.data_type == TensorProto.FLOAT and len(weights.dims) > 1:
            name = weights.name
            weights.CopyFrom(numpy_helper.from_array(numpy_helper.to_array(weights).astype(np.float16), f"{name}.half"))
            graph.node.insert(0, helper.make_node("Cast", [weights.name], [name], to=TensorProto.FLOAT))
