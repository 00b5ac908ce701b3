"""What a card is, from all its indices and from the other cards on the table."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from companion.game.cards import RANKS, SUITS, Rank, Suit
from companion.game.packs import PACKS
from companion.game.sight import Doubt
from companion.vision.cards.classifier import ReadIndex, normalised
from companion.vision.cards.index_pairs import corners_of, members
from companion.vision.cards.networks import GLYPHS, JOKER, KINDS, UNKNOWN, kind_of
from companion.vision.shapes import Array

TEMPERATURE = 0.45  # `python -m models.training calibrate` checks it against real photos
SURE = 0.95
_MOST_CAUTION = 3.3  # times the temperature
_SECOND_PACK = 0.03  # the odds of a card lying on the table twice
_NO_CLAIM = 1e-3  # a chance of being a card that is too small to matter to any other
_MIRROR_ODDS = -2.0  # in logs, before any card is read

_MEANINGS = {kind_of(letter): RANKS.index(rank) for pack in PACKS.values() for letter, rank in pack.items()}
RANK_OF_GLYPH = [len(RANKS) if glyph == "V" else _MEANINGS.get(kind, kind) for kind, glyph in enumerate(GLYPHS)]


@dataclass(frozen=True)
class Found:
    """A face-up card in one picture."""

    corners: Array
    chances: Array  # in logs, for each kind of index and each suit
    real: float  # the chance that there is a card here
    indices: int
    hindrance: Doubt = "unclear"  # what to blame if it is unsure
    frames: tuple[Array, ...] = ()  # of its indices, the likeliest first
    crops: tuple[Array, ...] = ()  # of those, if it is unsure
    clearest: float = 1.0  # the greatest chance that any one of them gave its own reading

    @cached_property
    def kinds(self) -> Array:
        return np.asarray(np.exp(self.chances).sum(axis=1))

    @cached_property
    def kind(self) -> int:
        return int(self.kinds.argmax())

    @cached_property
    def ranks(self) -> Array:
        """The chance of each rank, whichever glyph shows it, and last that of a V."""
        return np.bincount(RANK_OF_GLYPH, self.kinds[: len(GLYPHS)])

    @cached_property
    def confidence(self) -> float:
        return float(self.ranks.max()) * self.real

    @cached_property
    def rank(self) -> Rank | None:
        best = int(self.ranks.argmax())
        return RANKS[best] if self.indices and self.kind < len(GLYPHS) and best < len(RANKS) else None

    @cached_property
    def suit(self) -> Suit | None:
        return SUITS[self.chances[self.kind].argmax()] if self.indices and self.kind != JOKER else None

    @property
    def doubt(self) -> Doubt | None:
        if self.confidence >= SURE:
            return None
        if self.kinds[JOKER] > 0.6:
            return "joker"
        legible = self.indices and self.hindrance not in ("too_small", "cut_by_edge")
        return "unknown_index" if legible and self.kinds[UNKNOWN] > 0.6 else self.hindrance


def is_mirrored(read: Sequence[ReadIndex]) -> bool:
    if not read:
        return False
    printed, mirrored = np.logaddexp.reduce([one.kinds for one in read], axis=2).T
    return bool((mirrored - printed).clip(-5, 5).sum() + _MIRROR_ODDS > 0)


def caution(read: Sequence[ReadIndex]) -> float:
    """In a picture so poor that few indices are plain, even the likelier readings are often wrong."""
    plain = [one.plain for one in read if one.real > 0.9]
    return float(np.interp(np.mean(plain or [True]), (0.2, 0.7), (_MOST_CAUTION, 1)))


def weigh(cards: Sequence[Sequence[ReadIndex]], mirrored: bool, caution: float = 1.0) -> list[Found]:
    if not (read := [one for card in cards for one in card]):
        return []
    real = members(cards) * [one.real for one in read]
    # A card's indices share one typeface and so share their mistakes: two are worth less than twice one.
    weights = real / real.max(axis=1, keepdims=True)
    weights /= TEMPERATURE * caution * weights.sum(axis=1, keepdims=True) ** 0.3
    both = np.array([one.kinds for one in read])
    kinds = weights @ normalised(np.logaddexp(both[:, int(mirrored)], both[:, 1 - mirrored] - 6))
    for row, card in zip(kinds, cards, strict=True):
        if len(rivals := _plain_kinds(card)) > 1:  # they may be of two overlapping cards, so neither can outvote
            row[rivals] = row.max()
    chances = normalised(kinds)[..., None] + normalised(weights @ np.array([one.suits for one in read]))[:, None]
    there = (1 - (1 - real).prod(axis=1)).tolist()
    return [_found(*parts) for parts in zip(cards, corners_of(cards), chances, there, strict=True)]


def _found(card: Sequence[ReadIndex], corners: Array, chances: Array, real: float) -> Found:
    frames = tuple(one.index.frame for one in card)
    return Found(corners, chances, real, len(card), frames=frames, clearest=max(one.chance for one in card))


def _plain_kinds(card: Sequence[ReadIndex]) -> list[int]:
    votes = [one.kind for one in card if one.plain]
    if votes.count(UNKNOWN) < len(votes) / 2:  # it stands for anything, a spoilt view of the same index included
        votes = [kind for kind in votes if kind != UNKNOWN]
    return sorted(set(votes))


def joint(logs: Array) -> Array:
    """Log chances that add up to one over every kind and suit of a card, or of each of many."""
    return normalised(logs.reshape(*logs.shape[:-2], -1)).reshape(logs.shape)


def doubted(card: Found, rival: int, share: float = 0.7) -> Found:
    """The card with this share of its chance given to another kind of index, so that the table is asked."""
    chances = card.chances + np.log(1 - share)
    chances[rival] = np.logaddexp(chances[rival], card.chances[card.kind] + np.log(share))
    return replace(card, chances=joint(chances))


def unread(corners: Array, real: float, joker: bool = False) -> Found:
    """A card whose outline is seen, and no index."""
    kinds = normalised(np.eye(KINDS)[JOKER] * (8 if joker else -8))
    return Found(corners, kinds[:, None] + normalised(np.zeros(len(SUITS))), real, 0)


def prefer_one_pack(cards: Sequence[Found]) -> list[Found]:
    """A card that is plainly elsewhere on the table is unlikely to be here too."""
    own = np.array([card.chances for card in cards])
    if len(cards) < 2 or np.sort(np.exp(own), axis=0)[-2].max() < _NO_CLAIM:
        return list(cards)
    claims = np.zeros_like(own)
    for _ in range(4):
        # Each card's claim on a name leaves out what the others have said about that same name.
        others = claims.sum(axis=0) - claims
        chances = joint(own + np.maximum(others, np.log(_SECOND_PACK)))
        for_it = np.exp(own + (chances - own).max(axis=(1, 2), keepdims=True))
        share = for_it / (for_it + (1 - np.exp(chances)).clip(0, None) + 1e-12)
        claims = np.log1p(-share * (1 - _SECOND_PACK))
        claims[:, len(GLYPHS) :] = 0
    return [replace(card, chances=one) if card.indices else card for card, one in zip(cards, chances, strict=True)]
