"""The three networks. Plain 3x3 convolutions, since onnxruntime runs those fastest on small processors."""

import torch
from torch import Tensor, nn
from torch.nn.functional import interpolate, relu

from companion.game.cards import SUITS
from companion.vision.cards.networks import CROP_HEIGHT, CROP_WIDTH, NOT_AN_INDEX, PICTURE

_SHARED = 7  # of the classifier's layers, which the embedding also uses
_LETTER_ROWS = 4  # of their output; the suit lies below


def _conv(inputs: int, outputs: int, stride: int = 1, size: int = 3) -> nn.Sequential:
    return nn.Sequential(nn.Conv2d(inputs, outputs, size, stride, size // 2, bias=False), nn.BatchNorm2d(outputs))


def _layer(inputs: int, outputs: int, stride: int = 1, size: int = 3) -> nn.Sequential:
    return nn.Sequential(*_conv(inputs, outputs, stride, size), nn.ReLU(inplace=True))


class _Residual(nn.Module):
    def __init__(self, channels: int, layers: int = 2) -> None:
        super().__init__()
        self.path = nn.Sequential(*(_layer(channels, channels) for _ in range(layers - 1)), _conv(channels, channels))

    def forward(self, x: Tensor) -> Tensor:
        return relu(self.path(x) + x)


class Detector(nn.Module):
    """For each cell: is an index here, and which way up; is a card's middle here, and what shape. See `networks`."""

    def __init__(self) -> None:
        super().__init__()
        fine, middle, coarse, merged = 64, 96, 160, 64
        self.fine = nn.Sequential(_layer(3, 16, 2), _layer(16, 32, 2), _layer(32, fine, 2), _Residual(fine))
        self.middle = nn.Sequential(_layer(fine, middle, 2), _Residual(middle))
        self.coarse = nn.Sequential(_layer(middle, coarse, 2), _Residual(coarse), _Residual(coarse))
        self.from_coarse, self.merge_middle = _conv(coarse, middle, size=1), _Residual(middle, 1)
        self.from_middle, self.from_fine = _conv(middle, merged, size=1), _conv(fine, merged, size=1)
        self.merge_fine = nn.Sequential(_layer(merged, 64), _layer(64, 96, size=1))
        self.head = nn.Conv2d(96, 26, 1)
        nn.init.normal_(self.head.weight, std=0.01)
        with torch.no_grad():
            self.head.bias.zero_()[[0, 15, 16, 17]] = -4

    def forward(self, pictures: Tensor) -> Tensor:
        fine = self.fine(pictures * (1 / 64) - 2)
        middle = self.middle(fine)
        middle = self.merge_middle(middle + interpolate(self.from_coarse(self.coarse(middle)), scale_factor=2))
        features = self.merge_fine(relu(self.from_fine(fine) + interpolate(self.from_middle(middle), scale_factor=2)))
        with torch.autocast(pictures.device.type, enabled=False):  # half precision is too coarse for positions
            raw = self.head(features.float())
        # Shapes are learnt in units of a learnt size, so that one head serves small cards and large.
        index_size, card_size = raw[:, 24:25].clamp(-3, 3).exp() * 12, raw[:, 25:].clamp(-3, 3).exp() * 40
        parts = raw[:, :1], raw[:, 1:7] * index_size, raw[:, 7:15] * card_size, raw[:, 15:18], raw[:, 18:24] * card_size
        return torch.cat(parts, dim=1)


class Classifier(nn.Module):
    """From an upright crop to the logits of its kind of index and its suit, and an embedding of its letter."""

    def __init__(self) -> None:
        super().__init__()
        self.path = nn.Sequential(
            *(_layer(3, 16), _layer(16, 48, 2), _Residual(48, 1), _layer(48, 80, 2), _Residual(80)),
            *(_layer(80, 128, 2), _Residual(128, 1), _layer(128, 96, size=1), nn.Flatten()),
            *(nn.Linear(96 * CROP_HEIGHT * CROP_WIDTH // 64, 192, bias=False), nn.BatchNorm1d(192), nn.ReLU()),
        )
        self.kind, self.suit = nn.Linear(192, NOT_AN_INDEX + 1), nn.Linear(192, len(SUITS))
        self.letter = nn.Sequential(
            nn.Conv2d(128, 128, 1), nn.ReLU(), nn.Flatten(), nn.Linear(128 * _LETTER_ROWS * CROP_WIDTH // 8, 96)
        )

    def forward(self, crops: Tensor) -> tuple[Tensor, ...]:
        cells = self.path[:_SHARED](_standardised(crops))
        features = self.path[_SHARED:](cells)
        return self.kind(features).float(), self.suit(features).float(), self.letter(cells[:, :, :_LETTER_ROWS]).float()


class PipCounter(nn.Module):
    """From a whole face, 40 pixels by 58, to the logits of what its middle shows."""

    def __init__(self) -> None:
        super().__init__()
        self.path = nn.Sequential(
            *(_layer(3, 16, 2), _layer(16, 32, 2), _Residual(32, 1), _layer(32, 48, 2), _Residual(48, 1)),
            *(_layer(48, 64, 2), nn.Flatten(), nn.Linear(64 * 4 * 3, PICTURE + 1)),
        )

    def forward(self, faces: Tensor) -> Tensor:
        return self.path(_standardised(faces))


def _standardised(pictures: Tensor) -> Tensor:
    centred = pictures - pictures.mean((1, 2, 3), keepdim=True)
    return centred / ((centred * centred).mean((1, 2, 3), keepdim=True) + 16).sqrt()
