"""Watches a table frame by frame, reading it only when something has changed."""

from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np

from companion.camera.frames import thumbnail
from companion.game.cards import Rank
from companion.game.profile import PackMemory, TableProfile
from companion.game.rules import CARDS, RuleSet
from companion.game.sight import Sight
from companion.vision import shapes
from companion.vision.cards.reader import Reading, read_cards
from companion.vision.deal.proposal import Proposer
from companion.vision.live.landmarks import GRADUAL, JOLTED, SUDDEN, UNTOUCHED, View, has_moved, same_table, view_of
from companion.vision.live.naming import Namer
from companion.vision.live.tracker import Tracker
from companion.vision.shapes import Array

# Seconds.
_BETWEEN_READINGS = 0.29
_STEADY_AFTER = 0.55
_RETRY = 1.0  # between readings of a still table with an unsure card
_REFRESH = 5.0  # between readings of any still table
_GATHERED = 3.0

_LIVE_SEARCH = 0.7  # the scale that shows the smallest cards that can be read; more would stall a small computer
_NUDGE = 0.12  # card widths
_FEW = 2  # cards; with no more than these in view, the camera may be looking at something else
_CHANGE, _JOLT = 14, 40  # grey levels, in a thumbnail


class Watcher:
    def __init__(
        self, profile: TableProfile, rules: RuleSet = CARDS, ids: Iterator[int] | None = None, pack: str | None = None
    ) -> None:
        self._proposer, self._tracker, self._namer = Proposer(profile, rules), Tracker(ids), Namer(profile.learnt, pack)
        self._sight: Sight | None = None
        self._settled: Sight | None = None  # the table as it has been since `_changed_at`
        self._thumbnail = thumbnail(np.zeros((1, 1, 3), np.uint8))
        self._read_at = self._changed_at = self._searched_at = self._cards_at = -np.inf
        self._camera_moved = False
        self._table: View | None = None  # as it last lay still
        self._likeness = GRADUAL  # that shows it to be still in view, once its cards are not

    def look(self, image: Array, t: float) -> Sight:
        """The same object comes back for as long as the table is not read again."""
        summary = thumbnail(image)
        if self._sight:
            change = cv2.absdiff(summary, self._thumbnail).max(axis=2)
            if len(self._sight.cards) > _FEW and (change > _JOLT).mean() > 0.5:  # a fall may be over between readings
                self._likeness = JOLTED
            if not self._due(self._sight, change, t):
                return self._sight
        thorough = not 0 <= t - self._searched_at < _REFRESH
        # Cards that only a search could find need one every time.
        searching = thorough or bool(self._sight and any(card.sure for card in self._sight.cards))
        reading = read_cards(image, self._proposer.rules.deal_size, _LIVE_SEARCH if searching else 0, self._namer.pack)
        self._thumbnail, self._read_at = summary, t
        view = view_of(image, reading.outlines)
        if thorough:
            self._searched_at, self._camera_moved = t, has_moved(self._proposer.profile.landmarks, view)
        lost = self._has_lost_table(reading, view)
        if reading.cards or lost:
            self._cards_at = t
        elif t - self._cards_at > _GATHERED:
            self._proposer.forget_target()
        sight = replace(self._interpret(reading, t, still=False), camera_moved=self._camera_moved, table_lost=lost)
        if not (self._settled and _alike(self._settled, sight)) or t < self._changed_at:
            self._settled, self._changed_at = sight, t
        steady = t - self._changed_at >= _STEADY_AFTER
        if steady and not lost and (thorough or not (self._sight and self._sight.steady)):
            self._remember_table(reading, view)
        self._sight = replace(sight, steady=steady)
        return self._sight

    def look_once(self, image: Array) -> Sight:
        """Reads a still picture, which has nothing to do with any frame before it."""
        reading = read_cards(image, self._proposer.rules.deal_size, None, self._namer.pack)
        self._tracker.forget()
        self._proposer.forget_target()
        landmarks = self._proposer.profile.landmarks
        moved = bool(landmarks) and has_moved(landmarks, view_of(image, reading.outlines))
        self._sight = replace(self._interpret(reading, 0, still=True), camera_moved=moved)
        self._tracker.forget()
        self._settled, self._read_at = None, -np.inf
        return self._sight

    def use_profile(self, profile: TableProfile) -> None:
        """A target that is on the table keeps its order."""
        self._proposer.profile, self._searched_at, self._camera_moved = profile, -np.inf, False

    def use_rules(self, rules: RuleSet) -> None:
        self._proposer.rules, self._sight = rules, None

    def reverse(self) -> TableProfile:
        """Turns the present target round, and returns the profile that remembers which way that is."""
        self._proposer.reverse(bool(self._sight and self._sight.mirrored))
        if self._sight and (deal := self._sight.deal):
            groups = (self._sight.groups[0][::-1], *self._sight.groups[1:])
            self._sight = replace(self._sight, deal=deal.reversed(), groups=groups)
        return self._proposer.profile

    def teach(self, id: int, rank: Rank) -> PackMemory:
        """A player has said what a card is. Returns all that is now known of the pack."""
        self._namer.teach(id, rank)
        self._read_at = -np.inf
        return self._namer.memory

    def use_memory(self, memory: PackMemory) -> None:
        self._namer.remember(memory)
        self._read_at = -np.inf

    def _interpret(self, reading: Reading, t: float, still: bool) -> Sight:
        tracks = self._tracker.follow(reading, t)
        self._namer.name(tracks, still)
        return self._proposer.propose(tracks, reading)

    def _has_lost_table(self, reading: Reading, view: View) -> bool:
        """Cards that are gathered go a few at a time, and leave their table in view."""
        if len(reading.cards) > _FEW or not (self._table and self._sight):
            self._likeness = GRADUAL
            return False
        seen, dealt = len(self._sight.cards), self._proposer.rules.deal_size
        if seen > dealt / 2 or self._sight.table_lost:
            self._likeness = min(self._likeness, UNTOUCHED if seen >= dealt and self._sight.steady else SUDDEN)
        if same_table(self._table, view, self._likeness):
            self._likeness = GRADUAL
            return False
        return True

    def _remember_table(self, reading: Reading, view: View) -> None:
        if self._table is None:
            self._table = view if len(reading.cards) > _FEW else None
        elif same_table(view, self._table) or not same_table(self._table, view):  # or else it only adds arms to it
            self._table = view

    def _due(self, sight: Sight, change: Array, t: float) -> bool:
        if 0 <= t - self._read_at < _BETWEEN_READINGS:
            return False
        wait = _REFRESH if all(card.sure for card in sight.cards) else _RETRY
        if not sight.steady or not 0 <= t - self._read_at < wait:
            return True
        return bool((change > _CHANGE).sum() > 1)


def _alike(then: Sight, now: Sight) -> bool:
    """The same face-up cards, read the same way, in the same places."""
    before = {card.id: card for card in then.cards}
    return before.keys() == {card.id for card in now.cards} and all(
        (card.sure and card.rank) == (before[card.id].sure and before[card.id].rank)
        and shapes.distance(np.array(card.corners), np.array(before[card.id].corners))
        < _NUDGE * (1 if card.sure else 3)
        for card in now.cards
    )
