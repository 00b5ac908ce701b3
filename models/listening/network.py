"""Whisper in PyTorch, with its published weights held still and an adapter added to them (LoRA; Hu and others, 2021).

The utterances of a batch lie end to end, so that no work is spent on padding.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import onnx
import torch
from torch import Tensor, nn
from torch.nn import functional

from companion.listening.whisper.speller import LETTERS

_LAYERS, _HEADS, _WIDTH = 6, 8, 512
_RANKS = {"encoder": 28, "decoder": 8}
_SPELLER_WIDTH = 192


class _Fixed(torch.autograd.Function):
    """A product with weights that do not learn, given both ways round. oneDNN is a third faster here than MKL."""

    @staticmethod
    def forward(context: Any, x: Tensor, matrix: Tensor, turned: Tensor) -> Tensor:
        context.turned = turned
        return _product(x, matrix)

    @staticmethod
    def backward(context: Any, slope: Tensor) -> tuple[Tensor, None, None]:
        return _product(slope, context.turned), None, None


def _product(x: Tensor, matrix: Tensor) -> Tensor:
    if not torch.backends.mkldnn.is_available():
        return x @ matrix.T
    return torch.ops.mkldnn._linear_pointwise(x.contiguous(), matrix, None, "none", [], "")


class Adapted:
    def __init__(self, published: Mapping[str, Tensor]) -> None:
        self._published = published
        self.adapter: dict[str, Tensor] = {}
        matrices = {name: weights.flatten(1) for name, weights in published.items() if weights.ndim > 1}
        self._fixed = {name: (matrix, matrix.T.contiguous()) for name, matrix in matrices.items()}
        for name, weights in published.items():
            if weights.ndim == 1 or name == "encoder.conv1.weight":
                self.adapter[name] = torch.zeros_like(weights, requires_grad=True)
            elif "embed" not in name:
                (rows, columns), rank = matrices[name].shape, _RANKS[name.split(".")[0]]
                self.adapter[f"{name}.down"] = (torch.randn(rank, columns) / columns**0.5).requires_grad_()
                self.adapter[f"{name}.up"] = torch.zeros(rows, rank, requires_grad=True)

    def encode(self, mels: Sequence[Tensor]) -> list[Tensor]:
        sizes = [mel.shape[1] // 2 for mel in mels]
        weight, bias = (self._whole(f"encoder.conv1.{part}") for part in ("weight", "bias"))
        spread = (functional.gelu(functional.conv1d(mel, weight, bias, padding=1)) for mel in mels)
        x = torch.cat([functional.pad(one, (1, 1)).unfold(1, 3, 2).transpose(0, 1).flatten(1) for one in spread])
        x = functional.gelu(self._linear(x, "encoder.conv2")) + self._places("encoder", sizes)
        for layer in (f"encoder.layers.{number}" for number in range(_LAYERS)):
            x = self._feed_forward(self._attend(x, f"{layer}.self_attn", sizes), layer)
        return list(self._norm(x, "encoder.layer_norm").split(sizes))

    def decode(self, frames: Sequence[Tensor], tokens: Sequence[list[int]], asked: Tensor) -> Tensor:
        """The logits of what follows each token that is `asked`."""
        sizes, embeddings = [len(one) for one in tokens], self._published["decoder.embed_tokens.weight"]
        x = embeddings[[token for one in tokens for token in one]] + self._places("decoder", sizes)
        heard = torch.cat([*frames]), [len(one) for one in frames]
        for layer in (f"decoder.layers.{number}" for number in range(_LAYERS)):
            x = self._attend(x, f"{layer}.self_attn", sizes)
            x = self._feed_forward(self._attend(x, f"{layer}.encoder_attn", sizes, heard), layer)
        return _Fixed.apply(self._norm(x[asked], "decoder.layer_norm"), *self._fixed["decoder.embed_tokens.weight"])

    def _places(self, half: str, sizes: list[int]) -> Tensor:
        return torch.cat([self._published[f"{half}.embed_positions.weight"][:size] for size in sizes])

    def _whole(self, name: str) -> Tensor:
        return self._published[name] + self.adapter[name]

    def _linear(self, x: Tensor, layer: str) -> Tensor:
        name = f"{layer}.weight"
        y = _Fixed.apply(x, *self._fixed[name]).addmm_(x @ self.adapter[f"{name}.down"].T, self.adapter[f"{name}.up"].T)
        return y.add_(self._whole(f"{layer}.bias")) if f"{layer}.bias" in self._published else y

    def _norm(self, x: Tensor, layer: str) -> Tensor:
        return functional.layer_norm(x, (_WIDTH,), self._whole(f"{layer}.weight"), self._whole(f"{layer}.bias"))

    def _attend(self, x: Tensor, layer: str, sizes: list[int], heard: tuple[Tensor, list[int]] | None = None) -> Tensor:
        normal = self._norm(x, f"{layer}_layer_norm")
        sources = {"q": (normal, sizes), "k": heard or (normal, sizes), "v": heard or (normal, sizes)}
        parts = (
            self._linear(source, f"{layer}.{part}_proj").view(-1, _HEADS, _WIDTH // _HEADS).split(lengths)
            for part, (source, lengths) in sources.items()
        )
        causal = layer.startswith("decoder") and not heard
        mixed = [
            functional.scaled_dot_product_attention(*(one.transpose(0, 1)[None] for one in three), is_causal=causal)
            for three in zip(*parts, strict=True)
        ]
        return x + self._linear(torch.cat([one[0].transpose(0, 1).flatten(1) for one in mixed]), f"{layer}.out_proj")

    def _feed_forward(self, x: Tensor, layer: str) -> Tensor:
        hidden = functional.gelu(self._linear(self._norm(x, f"{layer}.final_layer_norm"), f"{layer}.fc1"))
        return x + self._linear(hidden, f"{layer}.fc2")


class Speller(nn.Module):
    """It works on pairs of frames, and sees 0.4 s to each side."""

    def __init__(self) -> None:
        super().__init__()
        width = _SPELLER_WIDTH
        self.first, self.last = nn.Linear(2 * _WIDTH, width), nn.Linear(width, 2 * len(LETTERS))
        self.spreads = nn.ModuleList(nn.Conv1d(width, width, 7, padding=3, groups=width) for _ in range(3))
        self.mixes = nn.ModuleList(
            nn.Sequential(nn.LayerNorm(width), nn.Linear(width, 2 * width), nn.ReLU(), nn.Linear(2 * width, width))
            for _ in range(3)
        )
        self.norm = nn.LayerNorm(width)

    def forward(self, frames: Tensor) -> Tensor:
        x = self.first(frames.reshape(frames.shape[0], -1, 2 * _WIDTH))
        for spread, mix in zip(self.spreads, self.mixes, strict=True):
            x = x + mix(spread(x.transpose(1, 2)).transpose(1, 2))
        return self.last(self.norm(x)).reshape(frames.shape[0], -1, len(LETTERS)).log_softmax(-1)

    def restore(self, file: Path) -> None:
        """From its ONNX file, in which the matrices are turned, and have lost their names but not their order."""
        stored = {
            one.name.removesuffix(".half"): torch.tensor(onnx.numpy_helper.to_array(one))
            for one in onnx.load(file).graph.initializer
        }
        matrices = (weights.T for name, weights in stored.items() if "MatMul" in name)
        linears = [self.first, *(layer for layer in self.mixes.modules() if isinstance(layer, nn.Linear)), self.last]
        for linear, matrix in zip(linears, matrices, strict=True):
            linear.weight.data.copy_(matrix)
        self.load_state_dict(stored, strict=False)
