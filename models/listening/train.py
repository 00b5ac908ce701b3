"""Trains the adapter and the speller together, and writes both."""

import os
import time
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import torch
from safetensors.numpy import load_file, save_file
from torch import Tensor, nn
from torch.nn import functional

from companion.listening.whisper.speller import LETTERS
from models.listening.augment import Lesson
from models.listening.network import Adapted, Speller
from models.training.export import write_halved
from models.training.muon import Muon

_HALF_BATCH = 1200  # hundredths of a second
_RATES = {"encoder": 3e-4, "decoder": 4e-4, "speller": 6e-4}  # at 2e-3 the encoder forgets more than it learns
_KEPT = 0.5  # of what a run changes; the whole hears children a little better, and workings in a room worse
_WARMING, _SAVED = 20, 50  # steps: at first, and between checkpoints


class Pupil:
    def __init__(self, published: Mapping[str, Tensor]) -> None:
        torch.manual_seed(0)
        self.whisper, self.speller, self.step = Adapted(published), Speller(), 0
        self.weights = self.whisper.adapter | {f"speller.{name}": one for name, one in self.speller.named_parameters()}

    def losses(self, batch: Sequence[Lesson]) -> tuple[Tensor, Tensor]:
        """For each token by the decoder, and for each letter by the speller."""
        frames = self.whisper.encode([torch.from_numpy(lesson.mel) for lesson in batch])
        given = [lesson.start + lesson.answer[:-1] for lesson in batch]
        asked = [at >= len(one.start) - 1 for one, row in zip(batch, given, strict=True) for at in range(len(row))]
        answers = torch.tensor([token for lesson in batch for token in lesson.answer])
        written = functional.cross_entropy(self.whisper.decode(frames, given, torch.tensor(asked)), answers)
        padded = nn.utils.rnn.pad_sequence(frames, batch_first=True)
        if torch.is_grad_enabled():
            padded = padded * (torch.rand(len(batch), 1, padded.shape[2]) > 0.1) / 0.9
        letters = torch.tensor([LETTERS.index(letter) for lesson in batch for letter in lesson.letters])
        lengths = [len(one) for one in frames], [len(lesson.letters) for lesson in batch]
        odds = self.speller(padded).transpose(0, 1)
        spelled = functional.ctc_loss(odds, letters, *lengths, reduction="sum", zero_infinity=True)
        return written, spelled / max(len(letters), 1)

    def slopes(self, batch: Sequence[Lesson]) -> tuple[list[float], Sequence[Tensor]]:
        losses = self.losses(batch)
        return [loss.item() for loss in losses], torch.autograd.grad(sum(losses), [*self.weights.values()])

    def restore(self, folder: Path) -> None:
        """From what `export` wrote."""
        self.speller.restore(folder / "speller.onnx")
        for name, weights in load_file(folder / "adapter.safetensors").items():
            self.weights[name].data.copy_(torch.from_numpy(weights).float())
        self._began = {name: weights.detach().clone() for name, weights in self.weights.items()}

    def load(self, checkpoint: Path) -> None:
        saved = torch.load(checkpoint)
        self.step = saved["step"]
        for name, weights in self.weights.items():
            weights.data.copy_(saved[name])

    def save(self, checkpoint: Path) -> None:
        torch.save({"step": self.step, **self.weights}, draft := checkpoint.with_suffix(".part"))
        draft.replace(checkpoint)

    def export(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        for name, weights in self.weights.items():
            weights.data.lerp_(self._began[name], 1 - _KEPT)
        adapter = {name: one.detach().half().numpy() for name, one in self.whisper.adapter.items()}
        save_file(adapter, folder / "adapter.safetensors")
        write_halved(self.speller, torch.zeros(1, 20, 512), "frames", {1: "time"}, ["odds"], folder / "speller.onnx")


def train(pupil: Pupil, lessons: Iterator[Lesson], steps: int, checkpoint: Path) -> None:
    rates, muons, groups = {}, [], []
    for part in _RATES:
        own = {name: one for name, one in pupil.weights.items() if name.startswith(part)}
        matrices = [one for name, one in own.items() if one.ndim == 2 and "last" not in name]
        rates[part] = torch.tensor(0.0)
        muons.append(Muon(matrices, rates[part]))
        groups.append({"params": [one for one in own.values() if all(one is not matrix for matrix in matrices)]})
    adam, first, began, seen = torch.optim.Adam(groups, betas=(0.9, 0.98)), pupil.step, time.monotonic(), []
    torch.set_num_threads(max(1, (os.cpu_count() or 1) // 2))
    pool = ThreadPoolExecutor(2)  # two halves side by side keep the cores busier than one batch on all of them
    while pupil.step < steps:
        share = min((pupil.step - first + 1) / _WARMING, 1, 1.3 * (1 - pupil.step / steps))
        for (part, rate), group in zip(_RATES.items(), adam.param_groups, strict=True):
            group["lr"] = rates[part].fill_(rate * share).item() * (1 if part == "speller" else 0.15)
        losses, slopes = zip(*pool.map(pupil.slopes, _halves(lessons)), strict=True)
        for weights, *halves in zip(pupil.weights.values(), *slopes, strict=True):
            weights.grad = sum(halves)
        nn.utils.clip_grad_norm_(pupil.weights.values(), 1.0)
        for optimiser in (*muons, adam):
            optimiser.step()
        pupil.step += 1
        seen += losses
        if pupil.step % _SAVED == 0 or pupil.step == steps:
            pupil.save(checkpoint)
            lately = np.mean(seen[-2 * _SAVED :], axis=0).round(3)
            print(f"step {pupil.step} of {steps}: losses {lately}, {time.monotonic() - began:.0f} s", flush=True)


def _halves(lessons: Iterator[Lesson]) -> list[list[Lesson]]:
    def length(half: list[Lesson]) -> int:
        return sum(lesson.mel.shape[1] for lesson in half)

    batch: list[Lesson] = []
    while length(batch) < 2 * _HALF_BATCH:
        batch.append(next(lessons))
    halves: list[list[Lesson]] = [[], []]
    for lesson in sorted(batch, key=lambda lesson: -lesson.mel.shape[1]):
        min(halves, key=length).append(lesson)
    return halves
