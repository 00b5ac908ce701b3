"""What a card is, from all its indices and from the other cards on the table.

Only its indices give a card its rank. Every other cue goes through `revised` or `doubted`, so it can confirm that rank
or raise a question, and a question that has been raised stays.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from companion.game.cards import RANKS, SUITS, Rank, Suit
from companion.game.packs import PACKS
from companion.game.sight import Doubt
from companion.vision.cards.classifier import PLAIN, ReadIndex, normalised
from companion.vision.cards.index_pairs import corners_of, members
from companion.vision.cards.networks import GLYPHS, JOKER, KINDS, UNKNOWN, kind_of
from companion.vision.shapes import Array

TEMPERATURE = 0.45  # `python -m models.training calibrate` checks it against real photos
SURE = 0.95
_OBJECTED = 0.7  # the share of its confidence that an objection leaves a card
_MOST_CAUTION = 3.3  # times the temperature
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
    objection: Doubt | None = None  # raised by another cue, whatever the chances say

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
        return float(self.ranks.max()) * self.real * (_OBJECTED if self.objection else 1)

    @cached_property
    def rank(self) -> Rank | None:
        best = int(self.ranks.argmax())
        return RANKS[best] if self.indices and self.kind < len(GLYPHS) and best < len(RANKS) else None

    @cached_property
    def suit(self) -> Suit | None:
        return SUITS[self.chances[self.kind].argmax()] if self.indices and self.kind != JOKER else None

    @property
    def legible(self) -> bool:
        """Whether its letter can be called unknown, and taught."""
        poor_view = self.hindrance in ("too_small", "cut_by_edge", "blurred") or self.objection == "covered"
        return bool(self.indices) and not poor_view

    @property
    def doubt(self) -> Doubt | None:
        if self.confidence >= SURE:
            return None
        if self.kinds[JOKER] > 0.6 and self.hindrance != "blurred":
            return "joker"
        unknown = self.kinds[UNKNOWN] > 0.6 or self.objection == "unknown_index"
        return "unknown_index" if unknown and self.legible else self.hindrance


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
    chances = normalised(kinds)[..., None] + normalised(weights @ np.array([one.suits for one in read]))[:, None]
    there = (1 - (1 - real).prod(axis=1)).tolist()
    return [_found(*parts) for parts in zip(cards, corners_of(cards), chances, there, strict=True)]


def _found(card: Sequence[ReadIndex], corners: Array, chances: Array, real: float) -> Found:
    frames, clearest = tuple(one.index.frame for one in card), max(one.chance for one in card)
    found = Found(corners, chances, real, len(card), frames=frames, clearest=clearest)
    votes = [one.kind for one in card if one.plain]
    if votes.count(UNKNOWN) < len(votes) / 2:  # it stands for anything, a spoilt view of the same index included
        votes = [kind for kind in votes if kind != UNKNOWN]
    # Indices that differ may be of two overlapping cards, so none can outvote a plain one.
    return doubted(found) if set(votes) - {found.kind} else found


def joint(logs: Array) -> Array:
    """Log chances that add up to one over every kind and suit of a card, or of each of many."""
    return normalised(logs.reshape(*logs.shape[:-2], -1)).reshape(logs.shape)


def doubted(card: Found, objection: Doubt = "unclear") -> Found:
    return replace(card, objection=card.objection or objection)


def revised(card: Found, chances: Array) -> Found:
    """The card with the chances that another cue gives it. If those favour another rank, the table is asked."""
    other = replace(card, chances=joint(chances))
    outvoted = card.clearest > PLAIN and other.rank != card.rank  # as a plain unknown letter would be
    return doubted(card) if outvoted or other.ranks.argmax() != card.ranks.argmax() else other


def unread(corners: Array, real: float, joker: bool = False) -> Found:
    """A card whose outline is seen, and no index."""
    kinds = normalised(np.eye(KINDS)[JOKER] * (8 if joker else -8))
    return Found(corners, kinds[:, None] + normalised(np.zeros(len(SUITS))), real, 0)
