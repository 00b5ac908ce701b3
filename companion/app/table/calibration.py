"""Setting up a table from a practice deal, for `companion calibrate` and for the page."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from companion.camera.footage import Footage
from companion.camera.frames import Frame, Pixels
from companion.camera.listing import turn_run_loop
from companion.camera.live import Live
from companion.game.profile import Side, TableProfile
from companion.game.sight import Deal, Problem, Sight
from companion.storage.profiles import save_profile
from companion.storage.settings import remember
from companion.vision.deal.order import DEALERS_WAY, SIDEWAYS, dealers_side, way_between
from companion.vision.live.landmarks import landmarks_of
from companion.vision.live.watcher import Watcher
from companion.vision.placement import fault_in

_PATIENCE = 300.0  # seconds to wait at a live camera
_DEALERS_PAUSE = 3.0  # seconds that a fault must last before it is mentioned


@dataclass(frozen=True, slots=True)
class PracticeDeal:
    image: Pixels
    sight: Sight
    deal: Deal  # the way round that it is taken to read
    dealer: Side | None = None  # if someone has said

    @property
    def dealer_side(self) -> Side:
        return self.dealer or dealers_side(self._way)

    def turned(self, reverse: bool) -> "PracticeDeal":
        return replace(self, deal=self.deal.reversed()) if reverse else self

    def dealt_from(self, dealer: Side) -> "PracticeDeal":
        """The target reads from the dealer's left. A dealer who sits at the end of its row leaves it as it is."""
        return replace(self, dealer=dealer).turned(bool(np.dot(self._way, DEALERS_WAY[dealer]) <= -SIDEWAYS))

    def to_json(self) -> dict[str, Any]:
        return {"target": self.deal.target, "dealer_side": self.dealer_side}

    def save(self, table: TableProfile, camera: str | None, warn: Callable[[str], None]) -> TableProfile:
        """Makes it the table that `play` uses. Nothing is stored for a phone, which has no `camera` identity."""
        cards = [np.array(card.corners) for card in self.sight.cards]
        cards += [np.array(back.corners) for back in self.sight.face_down]
        table = replace(
            table.for_camera(camera) if camera else replace(table, camera=None),
            dealer_side=self.dealer_side,
            target_reads=self._way,
            landmarks=landmarks_of(self.image, cards),
        )
        if camera:
            save_profile(table)
            remember(warn, profile=table.name)
        return table

    @property
    def _way(self) -> tuple[float, float]:
        first, *_, last = (np.array(card.corners) for card in self.deal.target_cards)
        return way_between(first, last, self.sight.mirrored)


def practice_deal(image: Pixels | None, sight: Sight | None) -> PracticeDeal | Problem:
    """The deal, if it leaves nothing to fix."""
    if image is None or sight is None:
        return Problem("no_picture")
    if fault := fault_in(image, sight):
        return fault
    return PracticeDeal(image, sight, sight.deal) if sight.deal and sight.steady else Problem("unsteady")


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
            if isinstance(found := practice_deal(frame.image, sight), PracticeDeal):
                return found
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
        turn_run_loop()
        if frame := source.take(0.05):
            yield frame
