"""Gives a rank to the cards that only this table can name: a V, and a letter that the players have taught.

A taught letter is kept as a few small pictures, and known again by their embeddings.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np

from companion.game.cards import RANKS, Rank
from companion.game.packs import PACKS
from companion.game.profile import LearntLetter, PackMemory
from companion.vision.cards.classifier import PLAIN, embeddings
from companion.vision.cards.cues import is_unknown_letter
from companion.vision.cards.evidence import Found
from companion.vision.cards.networks import CROP_HEIGHT, CROP_WIDTH, GLYPHS, V
from companion.vision.live.tracker import Track
from companion.vision.shapes import Array

_ALIKE, _SAME = 0.68, 0.85  # cosines between embeddings. Two letters of one script can be alike
_LEAD = 0.08  # over a letter of any other rank
_MOST_PICTURES, _MOST_LETTERS = 6, 24

Letters = tuple[LearntLetter, ...]


class Match(NamedTuple):
    letter: LearntLetter
    plain: bool  # if not, it may be a like letter that has not been taught


def _recognised(crops: Sequence[Array], letters: Letters) -> Match | None:
    if not (scores := _scores(crops, letters)):
        return None
    best = max(scores, key=scores.__getitem__)
    rival = max((score for letter, score in scores.items() if letter.rank != best.rank), default=0.0)
    return Match(best, scores[best] >= _SAME) if scores[best] >= max(_ALIKE, rival + _LEAD) else None


def _taught(crops: Sequence[Array], rank: Rank, letters: Letters) -> Letters:
    """Naming a letter that is known confirms it. If it was known by another rank, that was a mistake and is dropped."""
    pictures = tuple(cv2.imencode(".png", grey)[1].tobytes() for grey in _greys(crops))
    scores = _scores(crops, letters)
    alike = sorted((letter for letter in scores if scores[letter] >= _ALIKE), key=lambda letter: -scores[letter])
    known = next((letter for letter in alike if letter.rank == rank), None)
    mistaken = [one for one in alike if one.rank != rank and scores[one] >= (scores[known] if known else _SAME)]
    new = LearntLetter(rank, (*pictures, *(known.pictures if known else ()))[:_MOST_PICTURES], bool(known))
    return (*(letter for letter in letters if letter not in (known, *mistaken)), new)[-_MOST_LETTERS:]


def _scores(crops: Sequence[Array], letters: Letters) -> dict[LearntLetter, float]:
    if not letters:
        return {}
    seen = _mean(_greys(crops))
    return {letter: float(seen @ stored) for letter in letters if (stored := _stored(letter.pictures)) is not None}


def _greys(crops: Sequence[Array]) -> list[Array]:
    """Red ink and black are both dark in the green channel."""
    return [crop[..., 1] for crop in crops[:2]]


def _mean(greys: Sequence[Array]) -> Array:
    total = embeddings(np.array(greys)).sum(axis=0)
    return np.asarray(total / max(np.linalg.norm(total), 1e-6))


@lru_cache(_MOST_LETTERS)
def _stored(pictures: tuple[bytes, ...]) -> Array | None:
    """A damaged picture is left out."""
    images = (cv2.imdecode(np.frombuffer(picture, np.uint8), cv2.IMREAD_GRAYSCALE) for picture in pictures if picture)
    sound = [image for image in images if image is not None and image.shape == (CROP_HEIGHT, CROP_WIDTH)]
    return _mean(sound) if sound else None


class Namer:
    def __init__(self, memory: PackMemory, pack: str | None) -> None:
        self.memory, self.pack = memory, pack
        self._v_shown: Rank | None = None  # by the other letters, when they last showed it
        self._in_view: dict[int, Found] = {}
        self._read: set[Rank | None] = set()  # without being taught
        self._taught_by: set[int] = set()  # cards that a player has named, and that cannot confirm their own letter

    def name(self, tracks: Sequence[Track], still: bool) -> None:
        self._in_view = {track.id: track.found for track in tracks if track.found and track.face_up}
        self._read |= {found.rank for found in self._in_view.values() if found.doubt is None}
        shown = _meanings_of_v(list(self._in_view.values()))
        if shown or still:
            self._v_shown = next(iter(shown)) if len(shown) == 1 else None
        stated = PACKS[self.pack].get("V") if self.pack else None
        meanings = shown | {stated} if stated else shown  # a named pack that the cards contradict is asked about
        v_means = self._v_shown or self.memory.v_means
        if meanings:
            v_means = next(iter(meanings)) if len(meanings) == 1 else None
        for track in tracks:
            track.named, found = None, self._in_view.get(track.id)
            if found and found.kind == V and found.doubt is None:
                track.named = (v_means, None) if v_means else ("J", "ambiguous_letter")
            elif found and (match := self._learnt(found)):
                sure = match.letter.confirmed and self._settles(match, found)
                track.named = match.letter.rank, None if sure or track.id in self._taught_by else "unconfirmed"

    def teach(self, id: int, rank: Rank) -> None:
        """Nothing is learnt from a card that could be read, or from a poor view of a letter that is known."""
        if (found := self._in_view.get(id)) is None or found.doubt == "blurred":
            return
        if found.kind == V and found.doubt is None:
            if rank in ("J", "Q"):
                self.memory, self._v_shown = replace(self.memory, v_means=rank), None
        elif (match := self._learnt(found)) or (_may_be_learnt(found) and not _reads_as(rank, found)):
            letters = self.memory.letters
            if match and id in self._taught_by:  # a second thought about the same card
                letters = tuple(letter for letter in letters if letter is not match.letter or letter.confirmed)
            self.memory = replace(self.memory, letters=_taught(found.crops, rank, letters))
            self._taught_by.add(id)

    def remember(self, memory: PackMemory) -> None:
        if memory != self.memory:
            self.memory, self._v_shown, self._taught_by = memory, None, set()

    def _settles(self, match: Match, found: Found) -> bool:
        """A taught letter never overrules an index that plainly shows a known one; the table is asked for a yes."""
        if found.rank not in (None, match.letter.rank) and found.clearest > PLAIN:
            return False
        return match.plain or (is_unknown_letter(found) and self._knows_every_letter())

    def _knows_every_letter(self) -> bool:
        """Until then, a card that is only like a taught letter may be one that has not been met."""
        return {"A", "J", "Q", "K"} <= self._read | {letter.rank for letter in self.memory.letters}

    def _learnt(self, found: Found) -> Match | None:
        """A letter may be known again in a picture that is too blurred to teach it."""
        usable = _may_be_learnt(found) or (found.crops and found.doubt == "blurred")
        return _recognised(found.crops, self.memory.letters) if usable else None


def _may_be_learnt(found: Found) -> bool:
    return bool(found.crops) and found.legible and found.doubt not in (None, "joker")


def _reads_as(rank: Rank, found: Found) -> bool:
    return found.doubt != "unknown_index" and bool(found.ranks[RANKS.index(rank)] >= 0.5)


def _meanings_of_v(cards: Sequence[Found]) -> set[Rank]:
    """What V is in the packs that the other letters in view belong to.

    An A says nothing, although it is Dutch, since some packs with French courts have it too.
    """
    shown = {GLYPHS[card.kind] for card in cards if card.doubt is None} - {"A", "V"}
    return {pack["V"] for pack in PACKS.values() if "V" in pack and shown & pack.keys()}
