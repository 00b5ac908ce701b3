"""Gives a rank to the cards that only this table can name: a V, and a letter that the players have taught."""

from collections.abc import Sequence
from dataclasses import replace

from companion.game.cards import RANKS, Rank
from companion.game.packs import PACKS
from companion.game.profile import PackMemory
from companion.vision.cards import learning
from companion.vision.cards.classifier import PLAIN
from companion.vision.cards.evidence import ILLEGIBLE, Found
from companion.vision.cards.letters import is_unknown_letter, meanings_of_v
from companion.vision.cards.networks import V
from companion.vision.live.tracker import Track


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
        shown = meanings_of_v(list(self._in_view.values()))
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
                no_other = is_unknown_letter(found) and self._knows_every_letter()
                sure = match.letter.confirmed and (match.plain or no_other) and not _outvotes(match.letter.rank, found)
                track.named = match.letter.rank, None if sure or track.id in self._taught_by else "unconfirmed"

    def teach(self, id: int, rank: Rank) -> None:
        """Nothing is learnt from a card that could be read, or from a poor view of a letter that is known."""
        if (found := self._in_view.get(id)) is None:
            return
        if found.kind == V and found.doubt is None:
            if rank in ("J", "Q"):
                self.memory, self._v_shown = replace(self.memory, v_means=rank), None
        elif (match := self._learnt(found)) or (_may_be_learnt(found) and not _reads_as(rank, found)):
            letters = self.memory.letters
            if match and id in self._taught_by:  # a second thought about the same card
                letters = tuple(letter for letter in letters if letter is not match.letter or letter.confirmed)
            self.memory = replace(self.memory, letters=learning.taught(found.crops, rank, letters))
            self._taught_by.add(id)

    def remember(self, memory: PackMemory) -> None:
        if memory != self.memory:
            self.memory, self._v_shown, self._taught_by = memory, None, set()

    def _knows_every_letter(self) -> bool:
        """Until then, a card that is only like a taught letter may be one that has not been met."""
        return {"A", "J", "Q", "K"} <= self._read | {letter.rank for letter in self.memory.letters}

    def _learnt(self, found: Found) -> learning.Match | None:
        return learning.recognised(found.crops, self.memory.letters) if _may_be_learnt(found) else None


def _may_be_learnt(found: Found) -> bool:
    return bool(found.crops) and found.doubt not in (None, "joker", *ILLEGIBLE)


def _reads_as(rank: Rank, found: Found) -> bool:
    return found.doubt != "unknown_index" and bool(found.ranks[RANKS.index(rank)] >= 0.5)


def _outvotes(rank: Rank, found: Found) -> bool:
    """Whether a taught letter would overrule an index that plainly shows a known one."""
    return found.doubt != "unknown_index" and found.rank not in (None, rank) and found.clearest > PLAIN
