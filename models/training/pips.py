"""Trains the pip counter, on faces that are rendered once. One processor core is enough for that."""

from pathlib import Path
from random import Random

import cv2
import numpy as np
import torch
from torch.nn.functional import cross_entropy

from models.rendering.corners import pack_faces
from models.rendering.material import Material
from models.training import batches
from models.training.export import write_net
from models.training.muon import Muon
from models.training.nets import PipCounter
from models.training.restore import fill

_BATCH = 128
_KEPT_OUT = 2000  # faces, on which each epoch is scored


def render(material: Material, packs: int, seed: int, path: Path) -> None:
    cv2.setNumThreads(1)
    faces = [one for number in range(packs) for one in pack_faces(Random(f"faces {seed} {number}"), material)]
    torch.save([torch.from_numpy(np.stack(part)) for part in zip(*faces, strict=True)], path)


def train(path: Path, epochs: int, top_rate: float, model: Path, start: Path | None) -> None:
    """`start` is an ONNX file to go on from. The model is written after each epoch."""
    torch.manual_seed(0)
    pixels, truths = torch.load(path)
    faces, net, rate = pixels.permute(0, 3, 1, 2), PipCounter().to(memory_format=torch.channels_last), torch.tensor(0.0)
    if start:
        with torch.no_grad():
            fill(copy := PipCounter(), start, faces[-_KEPT_OUT:].float())
        net.load_state_dict(copy.state_dict())
    muon = Muon([weights for weights in net.parameters() if weights.dim() == 4], rate)
    adam = torch.optim.Adam([weights for weights in net.parameters() if weights.dim() < 4], betas=(0.9, 0.98))
    for epoch in range(epochs):
        steps = (torch.randperm(len(faces) - _KEPT_OUT) + _KEPT_OUT).split(_BATCH)
        for step, chosen in enumerate(steps):
            done = (epoch + step / len(steps)) / epochs
            adam.param_groups[0]["lr"] = rate.fill_(top_rate * min(100 * done, 1 - done)).item()
            seen = batches.varied(faces[chosen].flip([[], [2], [3], [2, 3]][step % 4]).float())
            net.train().zero_grad()
            cross_entropy(net(seen.contiguous(memory_format=torch.channels_last)), truths[chosen]).backward()
            muon.step()
            adam.step()
        with torch.no_grad():
            logits, right = net.eval()(faces[:_KEPT_OUT].float()), truths[:_KEPT_OUT]
        share = (logits.argmax(1) == right).float().mean()
        print(f"epoch {epoch + 1} of {epochs}: {share:.1%} right, loss {cross_entropy(logits, right):.3f}", flush=True)
        write_net(net, (2, *pixels.shape[1:]), {0: "faces"}, ["middle"], model)
