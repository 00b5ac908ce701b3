"""Turns the ONNX files back into a checkpoint, so that training can go on from the models that ship."""

from collections.abc import Iterator
from pathlib import Path
from random import Random

import numpy as np
import onnx
import torch
from onnx import numpy_helper
from torch import Tensor, nn

from models.rendering.material import Material
from models.rendering.scenes import scene
from models.training import batches
from models.training.nets import Classifier, Detector

_SCENES = 128
_WEIGHT_SIZE = 0.05  # about where Muon's steps and its decay balance


def restore(models: Path, material: Material, checkpoint: Path) -> None:
    rng = Random(0)
    scenes, indices, cards = (
        torch.from_numpy(np.stack(part)) for part in zip(*(scene(rng, material) for _ in range(_SCENES)), strict=True)
    )
    scenes = scenes.permute(0, 3, 1, 2).float()
    detector, classifier, views = Detector(), Classifier(), batches.views_of(scenes, cards)
    with torch.no_grad():
        cells = fill(detector, models / "detector.onnx", views.pictures)
        clear = batches.detector_loss(cells, views, indices, cards)[1]
        fill(classifier, models / "classifier.onnx", batches.crops_of(scenes, indices, views, cells, clear)[0])
    torch.save({"detector": detector.state_dict(), "classifier": classifier.state_dict()}, checkpoint)


def fill(net: nn.Module, model: Path, pictures: Tensor) -> Tensor:
    """Export folds each batch norm into its convolution. One pass over some pictures parts them again."""
    layers, folded = _layers(model), list[Tensor]()

    def load(layer: nn.Module, inputs: tuple[Tensor]) -> None:
        if isinstance(layer, nn.BatchNorm2d):
            bias, gain = folded.pop(), folded.pop()
            variance, mean = torch.var_mean(inputs[0], (0, 2, 3))
            weights = [gain * (variance + layer.eps).sqrt(), bias + gain * mean, mean, variance]
        else:
            weights = next(layers)
        if isinstance(layer, nn.Conv2d) and layer.bias is None:
            gain = weights[0].square().mean((1, 2, 3)).sqrt().clamp(min=1e-6) / _WEIGHT_SIZE
            folded.extend([gain, weights.pop()])
            weights = [weights[0] / gain[:, None, None, None]]
        for own, given in zip(layer.state_dict().values(), weights, strict=False):
            own.copy_(given)

    for layer in net.modules():
        if isinstance(layer, nn.Conv2d | nn.Linear | nn.BatchNorm1d | nn.BatchNorm2d):
            layer.register_forward_pre_hook(load)
    return net.eval()(pictures)


def _layers(model: Path) -> Iterator[list[Tensor]]:
    """The weights of each layer, in the order that the layers run."""
    graph = onnx.load(model).graph
    stored = {one.name.removesuffix(".half"): numpy_helper.to_array(one) for one in graph.initializer}
    for node in graph.node:
        if node.op_type in ("Conv", "Gemm", "MatMul", "BatchNormalization"):
            weights = [torch.tensor(stored[name]).float() for name in node.input[1:]]
            yield [weights[0].T] if node.op_type == "MatMul" else weights
