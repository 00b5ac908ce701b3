"""Trains the detector and the classifier together, so that the classifier learns the detector's own mistakes."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import torch
from torch import Tensor, nn

from models.rendering.material import Material
from models.training import batches
from models.training.muon import Muon
from models.training.nets import Classifier, Detector
from models.training.scene_pool import Stock

_REPORT_SECONDS = 30
_VIEWS_A_SCENE = 5  # rendering faster would take a small machine's time from learning


def train(material: Material, checkpoint: Path, seconds: float, rate: float, seed: int) -> None:
    """Goes on from the checkpoint if there is one, and saves to it as it goes."""
    end = time.monotonic() + seconds
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    torch.manual_seed(seed)
    torch.set_num_threads(max(1, torch.get_num_threads() // 2))  # each network has a thread of its own
    torch.backends.cudnn.benchmark = True
    torch.backends.cuda.matmul.allow_tf32 = True
    stock = Stock(material, seed, device)
    nets = nn.ModuleDict({"detector": Detector(), "classifier": Classifier()})
    if checkpoint.exists():
        for name, weights in torch.load(checkpoint, map_location="cpu").items():
            nets[name].load_state_dict(weights)
    nets.to(device, memory_format=torch.channels_last)
    batch = 96 if device.type == "cuda" else 16
    learning_rate = torch.tensor(0.0, device=device)
    stock.restock(batch * 8, 0)
    step = _training_step(nets, stock, batch, learning_rate)

    start = reported = time.monotonic()
    steps, losses = 0, []
    while (now := time.monotonic()) < end:
        progress = (now - start) / (end - start)
        learning_rate.fill_(rate * min((steps + 1) / 60, 1, (1 - progress) / 0.8))
        stock.restock(0, 500 + steps * batch / _VIEWS_A_SCENE)
        losses.append(step().tolist())
        steps += 1
        if now - reported > _REPORT_SECONDS:
            means = " ".join(f"{loss:.4f}" for loss in torch.tensor(losses).mean(0))
            print(f"{progress:4.0%}: {steps * batch} views of {stock.rendered} scenes, losses {means}", flush=True)
            reported, losses = now, []
            _save(nets, checkpoint)
    _save(nets, checkpoint)


class _Learner:
    def __init__(self, net: nn.Module, rate: Tensor) -> None:
        self._net, self._on_gpu = net, rate.is_cuda
        # Muon suits the hidden layers, and not the first, the last or the scales.
        hidden = [
            layer.weight
            for layer in net.modules()
            if isinstance(layer, nn.Conv2d | nn.Linear) and layer.bias is None and layer.weight.shape[1] > 3
        ]
        rest = [weights for weights in net.parameters() if all(weights is not matrix for matrix in hidden)]
        adam = torch.optim.AdamW(rest, rate, betas=(0.9, 0.98), weight_decay=0, fused=True, capturable=self._on_gpu)
        self._optimisers = Muon(hidden, rate), adam

    def answer(self, pictures: Tensor) -> Tensor:
        # Many processors are far slower in half precision.
        with torch.autocast("cuda", torch.bfloat16, enabled=self._on_gpu, cache_enabled=False):
            return self._net(pictures.contiguous(memory_format=torch.channels_last))

    def learn(self, losses: Tensor) -> Tensor:
        self._net.zero_grad()
        losses.sum().backward()
        nn.utils.clip_grad_norm_(self._net.parameters(), 5)
        for optimiser in self._optimisers:
            optimiser.step()
        return losses.detach()


def _training_step(nets: nn.ModuleDict, stock: Stock, batch: int, rate: Tensor) -> Callable[[], Tensor]:
    detector, classifier = _Learner(nets["detector"], rate), _Learner(nets["classifier"], rate)

    def teach_detector() -> tuple[Tensor, tuple[Tensor, ...]]:
        scenes, indices, cards = stock.draw(batch)
        views = batches.views_of(scenes, cards)
        cells = detector.answer(views.pictures)
        losses, clear = batches.detector_loss(cells, views, indices, cards)
        return detector.learn(losses), (scenes, indices, views, cells.detach(), clear)

    def teach_classifier(seen: tuple[Tensor, ...]) -> Tensor:
        crops, *truths = batches.crops_of(*seen)
        return classifier.learn(batches.classifier_loss(classifier.answer(crops)[:2], truths))

    def in_turn() -> Tensor:
        losses, seen = teach_detector()
        return torch.cat([losses, teach_classifier(seen)])

    if rate.is_cuda:
        return _recorded(in_turn)
    beside, last_seen = ThreadPoolExecutor(1), teach_detector()[1]

    def side_by_side() -> Tensor:
        nonlocal last_seen
        classifying = beside.submit(teach_classifier, last_seen)
        losses, last_seen = teach_detector()
        return torch.cat([losses, classifying.result()])

    return side_by_side


def _recorded(step: Callable[[], Tensor]) -> Callable[[], Tensor]:
    """The networks are so small that a GPU would wait for Python, unless the whole step is replayed as one graph."""
    warm_up = torch.cuda.Stream()
    warm_up.wait_stream(torch.cuda.current_stream())
    with torch.cuda.stream(warm_up):
        for _ in range(3):
            step()
    torch.cuda.current_stream().wait_stream(warm_up)
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph, capture_error_mode="thread_local"):
        losses = step()

    def replay() -> Tensor:
        graph.replay()
        return losses

    return replay


def _save(nets: nn.ModuleDict, checkpoint: Path) -> None:
    draft = checkpoint.with_suffix(".draft")
    torch.save({name: net.state_dict() for name, net in nets.items()}, draft)
    draft.replace(checkpoint)
