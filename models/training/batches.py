"""Turns a batch of scenes into what each network sees, and marks its answers."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn.functional import (
    affine_grid,
    binary_cross_entropy_with_logits,
    cross_entropy,
    grid_sample,
    max_pool2d,
)

from companion.vision.cards import networks
from companion.vision.cards.networks import CELL, CROP_HEIGHT, CROP_WIDTH, KINDS, NOT_AN_INDEX, RANK_CENTRE, RANK_HEIGHT
from models.rendering.scenes import CARD_IN_VIEW, CATEGORY, IN_VIEW, KIND, SIDE, SUIT

VIEW = 288
_LEGIBLE = 0.6  # the share of an index that must be in view for the detector to owe it
_TRUE_CROPS, _FOUND_CROPS, _FALSE_CROPS = 11, 5, 3  # for each scene


@dataclass
class Views:
    """What the detector sees of each scene: a turned, perhaps mirrored, zoomed part."""

    pictures: Tensor
    to_scene: Tensor  # 2x2, from a step in the view to a step in the scene
    origin: Tensor  # the view's top left, in the scene
    mirrored: Tensor

    def steps(self, in_scene: Tensor) -> Tensor:
        # The matrix is a scaled turn or reflection, so its inverse is its scaled transpose.
        return in_scene @ (self.to_scene / self.to_scene.square().sum((1, 2), keepdim=True) * 2)

    def points(self, in_scene: Tensor) -> Tensor:
        return self.steps(in_scene - self.origin[:, None])


def views_of(scenes: Tensor, cards: Tensor) -> Views:
    count, device = len(scenes), scenes.device
    # Most views show cards from 36 to 105 pixels wide, which is how the reader scales them.
    diagonal = (cards[:, 0, 0:2] - cards[:, 0, 4:6]).norm(dim=1)
    wanted = 58 * 2.9 ** _random(count, like=scenes) * (1 + 1.5 * (_random(count, like=scenes) < 0.15))
    shrink = (diagonal / wanted).clamp(0.9, 2.3)[:, None, None]
    angle = torch.randint(4, (count,), device=device) * (torch.pi / 2)
    mirrored = _random(count, like=scenes) < 0.2
    flip = 1 - 2.0 * mirrored
    turn = torch.stack([angle.cos() * flip, -angle.sin(), angle.sin() * flip, angle.cos()], 1).view(-1, 2, 2)
    to_scene = turn * shrink
    slack = (SIDE - VIEW * shrink[:, 0]).abs() / 2 + 12
    towards = (
        cards[:, 0, :8].view(-1, 4, 2).mean(1) - SIDE / 2 + (_random(count, 2, like=scenes) - 0.5) * VIEW * shrink[:, 0]
    )
    centre = SIDE / 2 + torch.maximum(torch.minimum(towards, slack), -slack)
    theta = torch.cat([to_scene * (VIEW / SIDE), (centre * (2 / SIDE) - 1)[..., None]], 2)
    pictures = grid_sample(scenes, affine_grid(theta, [count, 3, VIEW, VIEW], align_corners=False), align_corners=False)
    return Views(recoloured(pictures), to_scene, centre - to_scene.sum(2) * (VIEW / 2), mirrored)


def detector_loss(cells: Tensor, views: Views, indices: Tensor, cards: Tensor) -> tuple[Tensor, Tensor]:
    """The four parts of the loss, and which cells are far from every index."""
    cells = cells.flatten(2).transpose(1, 2)
    centres = _cell_centres(cells)
    index_parts, clear = _index_loss(cells, centres, views, indices)
    return torch.stack([*index_parts, *_card_loss(cells, centres, views, cards)]), clear


def _index_loss(cells: Tensor, centres: Tensor, views: Views, indices: Tensor) -> tuple[list[Tensor], Tensor]:
    at, right, down = views.points(indices[..., 0:2]), views.steps(indices[..., 2:4]), views.steps(indices[..., 4:6])
    corners = views.points(indices[..., 6:14].reshape(len(cells), -1, 2)).view(len(cells), -1, 4, 2) - at[:, :, None]
    # In a mirrored view the frame stays right-handed, so it is the crop that comes out mirrored.
    right = torch.where(views.mirrored[:, None, None], -right, right)
    corners = torch.where(views.mirrored[:, None, None, None], corners.flip(2).roll(2, 2), corners)
    size = (right.norm(dim=2) + down.norm(dim=2)) / 2
    real = (indices[..., IN_VIEW] > 0) & (indices[..., KIND] != NOT_AN_INDEX)
    owed = real & (indices[..., IN_VIEW] >= _LEGIBLE) & ((at - VIEW / 2).abs().amax(2) < VIEW / 2 - size * 0.15)

    nearest, reach = _nearest(centres, at, (size * 0.4).clamp(6, 11), real)
    positive = (reach <= 1) & owed.gather(1, nearest)
    score = _score_loss(cells[..., networks.INDEX_SCORE], positive, reach > 1.5)
    truth = _pick(torch.cat([at, right, down, corners.flatten(2)], 2), nearest)
    truth = torch.cat([truth[..., :2] - centres, truth[..., 2:]], 2)
    error = (cells[..., networks.INDEX_SHAPE] - truth).abs()
    card_size = (corners[:, :, 0] - corners[:, :, 2]).norm(dim=2).gather(1, nearest)
    shape = error[..., :6].sum(2) / (size.gather(1, nearest) + 2) + 1.5 * error[..., 6:].sum(2) / (card_size + 2)
    return [score, _mean_where(shape, positive)], reach > 1.8


def _card_loss(cells: Tensor, centres: Tensor, views: Views, cards: Tensor) -> list[Tensor]:
    corners = views.points(cards[..., :8].reshape(len(cells), -1, 2)).view(len(cells), -1, 4, 2)
    a, b, c, d = corners.unbind(2)
    at, across, along = corners.mean(2), (b + c - a - d) / 4, (c + d - a - b) / 4
    size = torch.minimum(across.norm(dim=2), along.norm(dim=2)) * 2
    inside = ((at - VIEW / 2).abs().amax(2) < VIEW / 2 - size * 0.1) & (cards[..., CARD_IN_VIEW] >= 0.6)
    nearest, reach = _nearest(centres, at, (size * 0.16).clamp(6, 20), cards[..., CARD_IN_VIEW] >= 0.35)
    positive = (reach <= 1) & inside.gather(1, nearest)
    category = cards[..., CATEGORY].gather(1, nearest)[..., None] == torch.arange(3, device=cells.device)
    others = (reach > 1.6)[..., None] | (positive[..., None] & ~category)
    score = _score_loss(cells[..., networks.CARD_SCORES], positive[..., None] & category, others)
    truth = _pick(torch.cat([at, _doubled(across), _doubled(along)], 2), nearest)
    truth = torch.cat([truth[..., :2] - centres, truth[..., 2:]], 2)
    shape = (cells[..., networks.CARD_SHAPE] - truth).abs().sum(2) / (size.gather(1, nearest) + 2)
    return [0.6 * score, _mean_where(shape, positive)]


def crops_of(scenes: Tensor, indices: Tensor, views: Views, cells: Tensor, clear: Tensor) -> tuple[Tensor, ...]:
    """Crops with their kinds and suits: true indices, and the detector's finds and false alarms."""
    frames = torch.cat([_true_frames(indices), _found_frames(views, cells, clear)], 1)
    kind, suit = _labels_for(frames, indices)
    mirrored = _random(*kind.shape, like=scenes) < 0.25
    kind = torch.where(mirrored & (kind >= 0) & (kind < KINDS), kind + KINDS, kind)
    at, right, down = (frames[:, :, None, None, part : part + 2] for part in (0, 2, 4))
    right = torch.where(mirrored[..., None, None, None], -right, right)
    xs = (torch.arange(CROP_WIDTH, device=scenes.device) - RANK_CENTRE[0]) / RANK_HEIGHT
    ys = (torch.arange(CROP_HEIGHT, device=scenes.device) - RANK_CENTRE[1]) / RANK_HEIGHT
    grid = (at + right * xs[:, None] + down * ys[:, None, None]) * (2 / SIDE) - 1
    strips = grid_sample(scenes, grid.flatten(1, 2), align_corners=False)
    crops = strips.view(len(scenes), 3, -1, CROP_HEIGHT, CROP_WIDTH).transpose(1, 2).flatten(0, 1)
    return recoloured(crops), kind.flatten(), suit.flatten()


def classifier_loss(logits: Sequence[Tensor], truths: Sequence[Tensor]) -> Tensor:
    parts = zip((1, 0.7), logits, truths, strict=True)
    return torch.stack(
        [weight * cross_entropy(*part, ignore_index=-1, label_smoothing=0.002) for weight, *part in parts]
    )


def _some(allowed: Tensor, count: int) -> Tensor:
    """Random allowed rows of each scene. A scene with few gives each of them more than once."""
    order = (_random(*allowed.shape, like=allowed) + allowed).argsort(1, descending=True)
    return order.gather(1, torch.arange(count, device=allowed.device) % allowed.sum(1, keepdim=True).clamp(min=1))


def _true_frames(indices: Tensor) -> Tensor:
    chosen = _pick(indices, _some(indices[..., IN_VIEW] >= 0.5, _TRUE_CROPS))
    at, axes = chosen[..., :2], chosen[..., 2:6].unflatten(2, (2, 2))
    angle = torch.randn_like(at[..., 0]) * 0.09
    wrong_way = _random(*angle.shape, like=angle) < 0.05
    angle = torch.where(wrong_way, torch.randint_like(angle, 1, 4) * (torch.pi / 2), angle)
    turn = torch.stack([angle.cos(), angle.sin(), -angle.sin(), angle.cos()], 2).unflatten(2, (2, 2))
    zoom = (torch.randn_like(angle) * 0.11).exp()[..., None, None]
    axes = (turn + torch.randn_like(turn) * 0.06) @ axes * zoom
    return torch.cat([at + (torch.randn_like(at)[..., None] * 0.11 * axes).sum(2), axes.flatten(2)], 2)


def _found_frames(views: Views, cells: Tensor, clear: Tensor) -> Tensor:
    score = cells[:, networks.INDEX_SCORE]
    score = torch.where(score == max_pool2d(score[:, None], 3, 1, 1)[:, 0], score, -20).flatten(1)
    shuffled = score.clamp(max=-1) + _random(*score.shape, like=score)
    best = torch.cat([shuffled.topk(_FOUND_CROPS)[1], torch.where(clear, score, -30).topk(_FALSE_CROPS)[1]], 1)
    cells = cells.flatten(2).transpose(1, 2)
    shape = cells[..., networks.INDEX_SHAPE]
    frames = _pick(torch.cat([shape[..., :2] + _cell_centres(cells), shape[..., 2:6]], 2), best)
    frames = (frames.reshape(len(cells), -1, 2) @ views.to_scene.transpose(1, 2)).view(len(cells), -1, 3, 2)
    flip = (1 - 2.0 * views.mirrored)[:, None, None]
    return torch.cat([frames[:, :, 0] + views.origin[:, None], frames[:, :, 1] * flip, frames[:, :, 2]], 2)


def _labels_for(frames: Tensor, indices: Tensor) -> tuple[Tensor, Tensor]:
    """A crop that is close to an index is that index, one far from all is none, and the rest are not marked."""
    size = (indices[..., 2:4].norm(dim=2) + indices[..., 4:6].norm(dim=2)) / 2
    nearest, reach = _nearest(frames[..., :2], indices[..., :2], size + 1, indices[..., IN_VIEW] > 0)
    index = _pick(indices, nearest)
    agreement = torch.cosine_similarity(frames[..., 4:6], index[..., 4:6], dim=2)
    zoom = (frames[..., 4:6].norm(dim=2) / (index[..., 4:6].norm(dim=2) + 1e-3) + 1e-3).log().abs()
    close = (reach < 0.5) & (agreement > 0.85) & (zoom < 0.55) & (index[..., IN_VIEW] >= 0.5)
    far = ((reach > 0.9) | (agreement < 0.45)) & ((index[..., KIND] != networks.JOKER) | (reach > 3))
    kind = torch.where(close, index[..., KIND], torch.where(far, NOT_AN_INDEX, -1)).long()
    return kind, torch.where(close, index[..., SUIT], -1).long()


def varied(crops: Tensor) -> Tensor:
    """Each epoch sees a crop a little moved, and in other colours."""
    theta = torch.eye(2, 3) * 0.97 + torch.randn(len(crops), 2, 3) * 0.025
    grid = affine_grid(theta, list(crops.shape), align_corners=False)
    return recoloured(grid_sample(crops, grid, "bicubic", "border", align_corners=False).clamp(0, 255))


def recoloured(pictures: Tensor) -> Tensor:
    def factors(spread: float, channels: int = 1) -> Tensor:
        return (torch.randn(len(pictures), channels, 1, 1, device=pictures.device) * spread).exp()

    grey = pictures.mean(1, keepdim=True)
    saturation = factors(0.25) * (_random(len(pictures), 1, 1, 1, like=pictures) > 0.04)
    pictures = ((grey + (pictures - grey) * saturation) / 255).clamp(1e-4, 1) ** factors(0.2)
    haze = _random(len(pictures), 1, 1, 1, like=pictures) ** 6 * 0.4
    return ((pictures * factors(0.12) * factors(0.04, 3) * (1 - haze) + haze * 0.8) * 255).clamp(0, 255)


def _score_loss(logits: Tensor, positive: Tensor, negative: Tensor) -> Tensor:
    truth = positive.float()
    focal = binary_cross_entropy_with_logits(logits, truth, reduction="none") * (logits.sigmoid() - truth).abs()
    return 2 * (focal * (positive | negative)).sum() / truth.sum().clamp(min=1)


def _nearest(points: Tensor, things: Tensor, radius: Tensor, real: Tensor) -> tuple[Tensor, Tensor]:
    """For each point, the nearest real thing, and how many of its radii away it is."""
    across, down = (points[:, :, None, axis] - things[:, None, :, axis] for axis in (0, 1))
    reach, nearest = torch.where(real[:, None], torch.hypot(across, down) / radius[:, None], 99).min(2)
    return nearest, reach


def _cell_centres(cells: Tensor) -> Tensor:
    steps = (torch.arange(VIEW // CELL, device=cells.device) + 0.5) * CELL
    return torch.stack(torch.meshgrid(steps, steps, indexing="xy"), 2).view(1, -1, 2)


def _doubled(axis: Tensor) -> Tensor:
    """An axis has no head or tail, and at twice its angle both ends give the same vector."""
    x, y = axis.unbind(2)
    return torch.stack([x * x - y * y, 2 * x * y], 2) / (axis.norm(dim=2, keepdim=True) + 1e-3)


def _pick(table: Tensor, rows: Tensor) -> Tensor:
    return table.gather(1, rows[..., None].expand(-1, -1, table.shape[2]))


def _mean_where(values: Tensor, mask: Tensor) -> Tensor:
    return (values * mask).sum() / mask.sum().clamp(min=1)


def _random(*shape: int, like: Tensor) -> Tensor:
    return torch.rand(shape, device=like.device)
