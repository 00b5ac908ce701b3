"""A stock of scenes beside the networks, which the other cores keep renewing."""

import multiprocessing
import queue
import threading
from collections.abc import Iterator
from random import Random

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.utils.data import DataLoader, IterableDataset, get_worker_info

from models.rendering.material import Material
from models.rendering.scenes import scene

_BUNDLE = 16


class _Scenes(IterableDataset):
    def __init__(self, material: Material, seed: int) -> None:
        self.material, self.seed = material, seed

    def __iter__(self) -> Iterator[list[Tensor]]:
        cv2.setNumThreads(1)
        rng = Random(f"{self.seed} {get_worker_info().id}")
        while True:
            bundle = [scene(rng, self.material) for _ in range(_BUNDLE)]
            yield [torch.from_numpy(np.stack(part)) for part in zip(*bundle, strict=True)]


class Stock:
    def __init__(self, material: Material, seed: int, device: torch.device) -> None:
        on_gpu = device.type == "cuda"
        workers = max(1, multiprocessing.cpu_count() - 1)
        bundles = iter(
            DataLoader(_Scenes(material, seed), None, num_workers=workers, pin_memory=on_gpu, in_order=False)
        )
        self.capacity = 32_000 if on_gpu else 10_000
        self._shelves = [part.new_empty(self.capacity, *part.shape[1:], device=device) for part in next(bundles)]
        self._filled = torch.zeros((), device=device)
        self._fresh: queue.Queue[list[Tensor]] = queue.Queue(32 if on_gpu else 2)
        self.rendered = 0
        threading.Thread(target=self._collect, args=(bundles,), daemon=True).start()

    def restock(self, at_least: int, at_most: float) -> None:
        while self.rendered < at_least or (self.rendered < at_most and not self._fresh.empty()):
            start = self.rendered % self.capacity
            for shelf, part in zip(self._shelves, self._fresh.get(), strict=True):
                shelf[start : start + _BUNDLE].copy_(part, non_blocking=True)
            self.rendered += _BUNDLE
            self._filled.fill_(min(self.rendered, self.capacity))

    def draw(self, count: int) -> tuple[Tensor, Tensor, Tensor]:
        chosen = (torch.rand(count, device=self._filled.device) * (self._filled - 0.5)).long()
        scenes, indices, cards = (shelf[chosen] for shelf in self._shelves)
        return scenes.permute(0, 3, 1, 2).float(), indices, cards

    def _collect(self, bundles: Iterator[list[Tensor]]) -> None:
        for bundle in bundles:
            self._fresh.put(bundle)
