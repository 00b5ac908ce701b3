"""Guides someone through setting up a table: watches a practice deal, and says what to fix."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from companion.camera.footage import Footage
from companion.camera.frames import Frame, Pixels
from companion.camera.live import Live
from companion.game.profile import Side, TableProfile
from companion.game.sight import Deal, Problem, Sight
from companion.vision.deal.order import DEALERS_WAY, SIDEWAYS, way_between
from companion.vision.live.landmarks import landmarks_of
from companion.vision.live.placement import dealers_side, fault_in
from companion.vision.live.watcher import Watcher

_PATIENCE = 300.0  # seconds to wait at a live camera
_DEALERS_PAUSE = 3.0  # seconds that a fault must last before it is mentioned


@dataclass(frozen=True, slots=True)
class PracticeDeal:
    image: Pixels
    sight: Sight

    def target(self, reverse: bool) -> int:
        return self._read(reverse).target

    def backwards_for(self, dealer: Side) -> bool | None:
        """Whether the target was read from that dealer's right. None if the dealer sits at the end of its row."""
        along = np.dot(self._way(False), DEALERS_WAY[dealer])
        return None if abs(along) < SIDEWAYS else bool(along < 0)

    def profile(self, table: TableProfile, reverse: bool, dealer: Side | None = None) -> TableProfile:
        way = self._way(reverse)
        cards = [np.array(card.corners) for card in self.sight.cards]
        cards += [np.array(back.corners) for back in self.sight.face_down]
        landmarks = landmarks_of(self.image, cards)
        return replace(table, dealer_side=dealer or dealers_side(way), target_reads=way, landmarks=landmarks)

    def _way(self, reverse: bool) -> tuple[float, float]:
        first, *_, last = (np.array(card.corners) for card in self._read(reverse).target_cards)
        return way_between(first, last, self.sight.mirrored)

    def _read(self, reverse: bool) -> Deal:
        assert self.sight.deal
        return self.sight.deal.reversed() if reverse else self.sight.deal


def watch_practice_deal(
    source: Footage | Live,
    watcher: Watcher,
    advise: Callable[[Problem, Pixels, Sight], None],
    meanwhile: Callable[[], None],
) -> PracticeDeal | Problem:
    """Returns the first deal that leaves nothing to fix, or the last fault if none comes."""
    fault, advised, since, last = Problem("no_picture"), None, 0.0, None
    for frame in _frames(source, meanwhile):
        sight = watcher.look_once(frame.image) if frame.still else watcher.look(frame.image, frame.t)
        if not sight.steady:
            since = frame.t
            continue
        if sight is not last:
            if (found := fault_in(frame.image, sight)) is None:
                return PracticeDeal(frame.image, sight)
            fault, last = found, sight
        news = fault if fault.code == "short_deal" else fault.code
        if news != advised and (frame.still or frame.t - since > _DEALERS_PAUSE):
            advise(fault, frame.image, sight)
            advised = news
    return fault


def _frames(source: Footage | Live, meanwhile: Callable[[], None]) -> Iterator[Frame]:
    if isinstance(source, Footage):
        yield from source.frames()
        return
    end = time.monotonic() + _PATIENCE
    while time.monotonic() < end:
        meanwhile()
        source.notices()  # also restarts a camera that has hung
        if frame := source.take(0.05):
            yield frame
