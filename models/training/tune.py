"""Tunes the classifier alone, on crops that are cut once. One processor core is enough for that."""

import time
from pathlib import Path
from random import Random

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, normalize

from companion.game.cards import RANKS
from companion.vision.cards.networks import JOKER, KINDS, UNKNOWN
from models.rendering.corners import CROPS_A_PACK, pack_crops
from models.rendering.material import Material
from models.rendering.scenes import scene
from models.training import batches
from models.training.muon import Muon
from models.training.nets import Classifier, Detector

_BUNDLES_A_FILE = 16
_SCENES, _PACKS = 8, 28  # in a bundle; whole scenes give the jokers, the overlaps and what is no index
_FROZEN = 4  # layers. They find strokes and edges, which every alphabet shares
_PACKS_A_BATCH = 12
_KEEP = 0.5  # the share of the loss that holds the answers for English indices to what they were
_GREY = 0.2  # the share of crops that are seen as taught letters are stored
_LIKENESS = 0.1  # the temperature of the contrastive loss


def cut_crops(material: Material, checkpoint: Path, folder: Path, files: int) -> None:
    """Each file has crops, their kinds, suits and letters, and the checkpoint's answers. One that is there is kept."""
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
    kept = (kinds >= 0).nonzero()[:, 0]
    kept = kept[torch.randperm(len(kept))[: len(kept) // CROPS_A_PACK * CROPS_A_PACK]]
    alone = [one for _ in range(_PACKS) for one in pack_crops(rng, material)]
    more = [torch.from_numpy(np.stack(part)) for part in zip(*alone, strict=True)]
    crops = torch.cat([crops[kept].round(), more[0].permute(0, 3, 1, 2)])
    truths = map(torch.cat, zip((kinds[kept], suits[kept], torch.full_like(kept, -1)), more[1:], strict=True))
    return [crops.byte(), *truths, *classifier(crops.contiguous(memory_format=torch.channels_last))[:2]]


def tune(checkpoint: Path, folder: Path, epochs: float, rate: float) -> None:
    columns = [torch.cat(column) for column in zip(*map(torch.load, sorted(folder.glob("*.pt"))), strict=True)]
    net = _load(checkpoint)[1]  # left in evaluation mode, so the batch norms keep what a far larger run gave them
    net.path[:_FROZEN].requires_grad_(False)
    learnt = [weights for weights in (*net.path.parameters(), *net.letter.parameters()) if weights.requires_grad]
    now = torch.tensor(0.0)
    heads = [*net.kind.parameters(), *net.suit.parameters()]
    adam = torch.optim.Adam([*(weights for weights in learnt if weights.dim() == 1), *heads], betas=(0.9, 0.98))
    optimisers = Muon([weights for weights in learnt if weights.dim() > 1], now), adam
    packs = torch.arange(len(columns[0])).view(-1, CROPS_A_PACK)  # a pack's crops stay together, to be compared
    order = torch.cat([packs[torch.randperm(len(packs))] for _ in range(int(epochs) + 1)])
    steps, losses = order[: int(epochs * len(packs))].flatten().split(_PACKS_A_BATCH * CROPS_A_PACK), []
    for step, chosen in enumerate(steps, 1):
        now.fill_(rate * min(step / 30, 1 - step / len(steps)))
        adam.param_groups[0]["lr"] = 5 * float(now)
        net.zero_grad()
        loss = _loss(net, *(column[chosen] for column in columns))
        loss.sum().backward()
        torch.nn.utils.clip_grad_norm_(net.parameters(), 5)
        for optimiser in optimisers:
            optimiser.step()
        losses.append(loss.tolist())
        if step % 100 == 0 or step == len(steps):
            means = np.mean(losses[-100:], axis=0).round(4)
            print(f"{step} of {len(steps)}, {time.process_time():.0f} s: losses {means}", flush=True)
            torch.save(torch.load(checkpoint) | {"classifier": net.state_dict()}, checkpoint)


def _loss(
    net: Classifier,
    crops: Tensor,
    kinds: Tensor,
    suits: Tensor,
    letters: Tensor,
    kinds_were: Tensor,
    suits_were: Tensor,
) -> Tensor:
    crops, grey = batches.varied(crops.float()), torch.rand(len(crops)) < _GREY
    crops[grey] = crops[grey, 1:2]
    kind, suit, letter = net(crops.contiguous(memory_format=torch.channels_last))
    suit, suits, suits_were = suit[~grey], suits[~grey], suits_were[~grey]
    foreign = (kinds % KINDS >= len(RANKS)) & (kinds % KINDS < JOKER)
    keep = _KEEP * ~foreign[:, None]
    kinds_were = kinds_were.index_fill(1, torch.tensor([UNKNOWN, KINDS + UNKNOWN]), -100)  # no doubt of that is kept
    truth = torch.eye(kind.shape[1])[kinds] * (1 - keep) + kinds_were.softmax(1) * keep
    suit_loss = cross_entropy(suit, suits, ignore_index=-1).lerp(cross_entropy(suit, suits_were.softmax(1)), _KEEP)
    letter_loss = _contrastive_loss(letter[letters >= 0], letters[letters >= 0])
    return torch.stack([cross_entropy(kind, truth, label_smoothing=0.001), 0.5 * suit_loss, 0.5 * letter_loss])


def _contrastive_loss(embeddings: Tensor, letters: Tensor) -> Tensor:
    """Each other crop of the same letter must be more alike than any crop of another letter."""
    unit, same = normalize(embeddings), letters[:, None] == letters
    likeness = unit @ unit.T / _LIKENESS
    rivals = likeness.masked_fill(same, -100).logsumexp(1, keepdim=True)
    pairs = same & ~torch.eye(len(same), dtype=torch.bool)
    return (((likeness.logaddexp(rivals) - likeness) * pairs).sum(1) / pairs.sum(1)).sum() / max(len(same), 1)


def _load(checkpoint: Path) -> tuple[Detector, Classifier]:
    weights, detector, classifier = torch.load(checkpoint), Detector(), Classifier()
    detector.load_state_dict(weights["detector"])
    classifier.load_state_dict(weights["classifier"])
    for net in (detector, classifier):
        net.eval().to(memory_format=torch.channels_last)
    return detector, classifier
