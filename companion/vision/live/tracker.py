"""Follows cards from one reading to the next, and gives each an id that lasts."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count

from companion.game.cards import Rank
from companion.game.sight import Doubt, FaceDown, SeenCard
from companion.vision import shapes
from companion.vision.cards.classifier import PLAIN
from companion.vision.cards.evidence import SURE, Found, joint, revised
from companion.vision.cards.reader import Reading
from companion.vision.shapes import Array

_SAME_PLACE, _NOT_MOVED = 0.5, 0.12  # card widths
_READINGS_AVERAGED = 5
_MOST_REMEMBERED = 120  # cards that are out of sight


@dataclass(slots=True)
class Track:
    id: int
    corners: Array
    found: Found | None  # None for a card that has only been seen face down
    laid_at: float | None  # when it came to this place; None if it was there from the start
    seen_at: float
    readings: int = 1  # in a row, at this very spot
    face_up: bool = True
    named: tuple[Rank, Doubt | None] | None = None  # by what this table knows, in place of the reader's own answer

    def as_card(self) -> SeenCard:
        assert self.found
        found, corners = self.found, shapes.as_corners(self.corners)
        rank, doubt = self.named or (found.rank, found.doubt)
        confidence = (0.5 if doubt else max(found.confidence, SURE)) if self.named else found.confidence
        return SeenCard(self.id, rank, found.suit, confidence, corners, doubt, self.laid_at)

    def as_back(self) -> FaceDown:
        return FaceDown(self.id, shapes.as_corners(self.corners))


class Tracker:
    def __init__(self, ids: Iterator[int] | None = None) -> None:
        self._ids = ids or count(1)
        self._tracks: list[Track] = []
        self._last: float | None = None

    def follow(self, reading: Reading, t: float) -> list[Track]:
        """The tracks of the cards in this reading, face up and face down."""
        things: list[Found | Array] = [*reading.cards, *reading.backs]
        pairs = [
            (cost, number, track)
            for number, thing in enumerate(things)
            for track in self._tracks
            if (cost := self._cost(track, thing)) is not None
        ]
        matched: dict[int, Track] = {}
        taken: set[int] = set()
        for _, number, track in sorted(pairs, key=lambda pair: pair[:2]):
            if number not in matched and track.id not in taken:
                matched[number] = track
                taken.add(track.id)
        present = [self._updated(matched.get(number), thing, t) for number, thing in enumerate(things)]
        absent = [track for track in self._tracks if track.id not in taken and self._worth_keeping(track, t)]
        self._tracks, self._last = present + absent[:_MOST_REMEMBERED], t
        return present

    def forget(self) -> None:
        """Ids are not used again, so cards seen from now on are new ones."""
        self._tracks, self._last = [], None

    def _cost(self, track: Track, thing: Found | Array) -> float | None:
        """Low for a likely match. A card is known first by its name, and failing that by its place."""
        known = track.found if track.found and track.found.doubt is None else None
        hidden_for = (self._last or 0) - track.seen_at
        if isinstance(thing, Found) and known and thing.doubt is None:
            if known.kind != thing.kind:
                return None
            apart = shapes.distance(track.corners, thing.corners)
            if known.suit == thing.suit:
                return apart / 100
        else:
            apart = shapes.distance(track.corners, thing.corners if isinstance(thing, Found) else thing)
        return 1 + apart + hidden_for / 100 if apart < _SAME_PLACE and hidden_for < 10 else None

    def _updated(self, track: Track | None, thing: Found | Array, t: float) -> Track:
        found, corners = (thing, thing.corners) if isinstance(thing, Found) else (None, thing)
        if track is None:
            return Track(next(self._ids), corners, found, None if self._last is None else t, t, face_up=bool(found))
        moved = shapes.distance(track.corners, corners)
        unbroken = track.seen_at == self._last and moved < _NOT_MOVED and track.face_up == bool(found)
        if moved > _SAME_PLACE or t - track.seen_at > 10 or (found and not track.face_up):
            track.laid_at = t
        track.readings = track.readings + 1 if unbroken else 1
        if found:
            track.found = _averaged(track.found, found, track.readings) if track.found else found
        track.corners, track.seen_at, track.face_up = corners, t, bool(found)
        return track

    @staticmethod
    def _worth_keeping(track: Track, t: float) -> bool:
        return (track.found is not None and track.found.indices > 0) or t - track.seen_at < 10


def _averaged(earlier: Found, now: Found, readings: int) -> Found:
    """Several frames of a card that has not moved even out their noise. Their errors are alike, so they do not add."""
    if not (earlier.indices and now.indices):
        return now
    share = 1 / min(readings, _READINGS_AVERAGED)
    chances = share * now.chances + (1 - share) * earlier.chances
    now = replace(now, real=share * now.real + (1 - share) * earlier.real)
    return revised(now, chances) if now.clearest > PLAIN else replace(now, chances=joint(chances))
