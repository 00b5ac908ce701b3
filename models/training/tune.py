"""Tunes the classifier alone, on crops that are cut once. One processor core is enough for that."""

import time
from pathlib import Path
from random import Random

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import affine_grid, cross_entropy, grid_sample

from companion.game.cards import RANKS
from companion.vision.cards.labels import JOKER, KINDS
from models.rendering.corners import index_crops
from models.rendering.material import Material
from models.rendering.scenes import scene
from models.training import batches
from models.training.muon import Muon
from models.training.nets import Classifier, Detector

_BUNDLES_A_FILE = 16
_SCENES, _CARDS = 8, 140  # in a bundle; whole scenes give the jokers, the overlaps and what is no index
_FROZEN = 4  # layers. They find strokes and edges, which every alphabet shares
_BATCH = 160
_KEEP = 0.5  # the share of the loss that holds the answers for English indices to what they were


def cut_crops(material: Material, checkpoint: Path, folder: Path, files: int) -> None:
    """Each file has crops, their kinds and suits, and the checkpoint's answers. A file that is there is kept."""
    cv2.setNumThreads(1)
    detector, classifier = _load(checkpoint)
    folder.mkdir(exist_ok=True)
    for number in range(files):
        if not (path := folder / f"{number}.pt").exists():
            rng = Random(f"crops {number}")
            torch.manual_seed(number)
            with torch.no_grad():
                parts = [_crops(rng, material, detector, classifier) for _ in range(_BUNDLES_A_FILE)]
            torch.save([torch.cat(column) for column in zip(*parts, strict=True)], path)


def _crops(rng: Random, material: Material, detector: Detector, classifier: Classifier) -> list[Tensor]:
    rendered = [scene(rng, material) for _ in range(_SCENES)]
    scenes, indices, cards = (torch.from_numpy(np.stack(part)) for part in zip(*rendered, strict=True))
    scenes = scenes.permute(0, 3, 1, 2).float()
    views = batches.views_of(scenes, cards)
    cells = detector(views.pictures)
    clear = batches.detector_loss(cells, views, indices, cards)[1]
    crops, kinds, suits = batches.crops_of(scenes, indices, views, cells, clear)
    crops, kinds, suits = crops[kinds >= 0].round(), kinds[kinds >= 0], suits[kinds >= 0]
    alone = [one for _ in range(_CARDS) for one in index_crops(rng, material)]
    more = [torch.from_numpy(np.stack(part)) for part in zip(*alone, strict=True)]
    crops = torch.cat([crops, more[0].permute(0, 3, 1, 2)])
    kinds, suits = torch.cat([kinds, more[1]]), torch.cat([suits, more[2]])
    return [crops.byte(), kinds, suits, *classifier(crops.contiguous(memory_format=torch.channels_last))]


def tune(checkpoint: Path, folder: Path, epochs: float, rate: float) -> None:
    columns = [torch.cat(column) for column in zip(*map(torch.load, sorted(folder.glob("*.pt"))), strict=True)]
    net = _load(checkpoint)[1]  # left in evaluation mode, so the batch norms keep what a far larger run gave them
    net.path[:_FROZEN].requires_grad_(False)
    hidden = [weights for weights in net.path.parameters() if weights.requires_grad and weights.dim() > 1]
    scales = [weights for weights in net.path.parameters() if weights.requires_grad and weights.dim() == 1]
    now = torch.tensor(0.0)
    heads = [*net.kind.parameters(), *net.suit.parameters()]
    adam = torch.optim.Adam([*scales, *heads], betas=(0.9, 0.98))
    optimisers = Muon(hidden, now), adam
    order = torch.cat([torch.randperm(len(columns[0])) for _ in range(int(epochs) + 1)])
    steps, losses = order[: int(epochs * len(columns[0]))].split(_BATCH), []
    for step, chosen in enumerate(steps, 1):
        now.fill_(rate * min(step / 30, 1 - step / len(steps)))
        adam.param_groups[0]["lr"] = 5 * float(now)
        net.zero_grad()
        loss = _loss(net, *(column[chosen] for column in columns))
        loss.backward()
        torch.nn.utils.clip_grad_norm_(net.parameters(), 5)
        for optimiser in optimisers:
            optimiser.step()
        losses.append(loss.item())
        if step % 100 == 0 or step == len(steps):
            print(f"{step} of {len(steps)}, {time.process_time():.0f} s: loss {np.mean(losses[-100:]):.4f}", flush=True)
            torch.save(torch.load(checkpoint) | {"classifier": net.state_dict()}, checkpoint)


def _loss(
    net: Classifier, crops: Tensor, kinds: Tensor, suits: Tensor, kinds_were: Tensor, suits_were: Tensor
) -> Tensor:
    kind, suit = net(_varied(crops.float()).contiguous(memory_format=torch.channels_last))
    foreign = (kinds % KINDS >= len(RANKS)) & (kinds % KINDS < JOKER)
    keep = _KEEP * ~foreign[:, None]
    truth = torch.eye(kind.shape[1])[kinds] * (1 - keep) + kinds_were.softmax(1) * keep
    suit_loss = cross_entropy(suit, suits, ignore_index=-1).lerp(cross_entropy(suit, suits_were.softmax(1)), _KEEP)
    return cross_entropy(kind, truth, label_smoothing=0.001) + 0.5 * suit_loss


def _varied(crops: Tensor) -> Tensor:
    """Each epoch sees a crop a little moved, and in other colours."""
    theta = torch.eye(2, 3) * 0.97 + torch.randn(len(crops), 2, 3) * 0.025
    grid = affine_grid(theta, list(crops.shape), align_corners=False)
    return batches.recoloured(grid_sample(crops, grid, "bicubic", "border", align_corners=False).clamp(0, 255))


def _load(checkpoint: Path) -> tuple[Detector, Classifier]:
    weights, detector, classifier = torch.load(checkpoint), Detector(), Classifier()
    detector.load_state_dict(weights["detector"])
    classifier.load_state_dict(weights["classifier"])
    for net in (detector, classifier):
        net.eval().to(memory_format=torch.channels_last)
    return detector, classifier
