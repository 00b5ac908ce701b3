"""Turns frames into events, and keeps the last of them for the history and for bug reports."""

import math
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, cast

from companion.app.inbox import Inbox
from companion.camera.frames import Frame, Pixels
from companion.camera.replay import Recorder
from companion.game.cards import Rank
from companion.game.profile import FILES, PackMemory, TableProfile
from companion.game.rules import CARDS, RuleSet
from companion.game.sight import Sight
from companion.referee.actions import Sender
from companion.referee.events import Noticed, Photographed, Seen
from companion.wording.advice import TABLE_LOST, about_direction

if TYPE_CHECKING:
    from companion.vision.live.watcher import Watcher

_DARK = 12  # grey levels: the lamp is off or the lens is covered, so the cards cannot be said to have gone
_LOST_FOR = 2.0  # seconds, before it is said; someone may only be leaning across
_REST = 0.5  # of the time that a look took, so that speech, listening and the clock get a third of the time at least
_LONGEST_REST = 1.0  # seconds; a look that met a sleep or a stall says nothing about the next


def open_reader(profile: TableProfile, rules: RuleSet, ids: Iterator[int], pack: str | None) -> "Watcher":
    from companion.vision.live.watcher import Watcher  # typed rounds need no models

    return Watcher(profile, rules, ids, pack)


class TableReader:
    def __init__(self, profile: TableProfile, inbox: Inbox, pack: str | None = None) -> None:
        self.profile = profile  # as it is to be saved
        self.camera: str | None = FILES  # None for one that is placed anew each time
        self._inbox, self._rules, self._ids, self._pack = inbox, CARDS, count(1), pack
        self.newest: Pixels | None = None
        self.last_read: Pixels | None = None  # the frame of the latest sight
        self._live: Watcher | None = None
        self._photos: Watcher | None = None  # apart, so that they neither use nor disturb the camera's direction
        self._lock = threading.Lock()  # frames come on the camera's thread, and requests on others
        self._recorder = Recorder()
        self._sight: Sight | None = None
        self._told: set[str] = set()
        self._table_seen_at = math.inf

    @property
    def target_to_come(self) -> bool:
        """The order in which its cards are laid tells which way it reads, so every moment counts."""
        sight = self._sight
        return sight is not None and sum(card.sure for card in sight.cards) < self._rules.target_size

    def look(self, frame: Frame, t: float, sender: Sender | None = None) -> None:
        self.newest = frame.image
        with self._lock:
            if frame.still:
                self._photos = self._photos or self._open(self.profile.without_direction())
                sight = self._photos.look_once(frame.image)
            else:
                self._live = self._live or self._open(self._cameras_profile())
                sight = self._live.look(frame.image, t)
            self._recorder.add_frame(frame.image, t, still=frame.still)
            if not frame.still:
                self._mention_lost_table(sight, t)
            if sight is self._sight:
                return
            self._sight, self.last_read = sight, frame.image
            dark = not sight.cards and frame.image[::8, ::8].mean() < _DARK
            seen = Seen(None if dark or sight.table_lost else sight)
            self._inbox.post(Photographed(sight, sender) if frame.still else seen)
            if not frame.still and (caution := about_direction(sight)) and caution not in self._told:
                self._told.add(caution)
                self._inbox.post(Noticed(caution))

    def _mention_lost_table(self, sight: Sight, t: float) -> None:
        if not sight.table_lost:
            self._table_seen_at = t
        elif t - self._table_seen_at > _LOST_FOR:
            self._table_seen_at = math.inf
            self._inbox.post(Noticed(TABLE_LOST))

    def look_at_photo(self, image: Pixels, t: float, sender: Sender | None = None) -> None:
        """It waits while the photo is read."""
        self.look(Frame(image, t, still=True), t, sender)

    def use_camera(self, identity: str | None) -> None:
        """Starts afresh. With no identity, what is learnt of the target's direction lasts only until the next call."""
        with self._lock:
            self.camera, self._live, self._sight, self._told = identity, None, None, set()

    def use_profile(self, profile: TableProfile) -> None:
        """Takes a calibration, which is to be saved unless it is of a camera with no identity."""
        with self._lock:
            if profile.camera is not None:
                self.profile = profile
            if self._live and profile.camera == self.camera:
                self._told = set()
                self._live.use_profile(profile)

    def use_rules(self, rules: RuleSet) -> None:
        if rules.dealt_on_table and rules != self._rules:
            with self._lock:
                self._rules = rules
                for reader in self._readers():
                    reader.use_rules(rules)

    def teach(self, id: int, rank: str) -> TableProfile | None:
        """A player has said what a card is. Returns the profile that is to be saved, if anything was learnt."""
        with self._lock:
            memories = (reader.teach(id, cast(Rank, rank)) for reader in self._readers())
            learnt = next((memory for memory in memories if memory != self.profile.learnt), None)
            return self._remember(learnt) if learnt else None

    def forget_letters(self) -> TableProfile:
        with self._lock:
            return self._remember(PackMemory())

    def _remember(self, learnt: PackMemory) -> TableProfile:
        self.profile = replace(self.profile, learnt=learnt)
        for reader in self._readers():
            reader.use_memory(learnt)
        return self.profile

    def _readers(self) -> list["Watcher"]:
        return [reader for reader in (self._live, self._photos) if reader]

    def _open(self, profile: TableProfile) -> "Watcher":
        return open_reader(profile, self._rules, self._ids, self._pack)

    def _cameras_profile(self) -> TableProfile:
        return self.profile.without_direction() if self.camera is None else self.profile.for_camera(self.camera)

    def lose_sight(self) -> None:
        self._sight = self.newest = None
        self._inbox.post(Seen(None))

    def reverse(self) -> TableProfile | None:
        """Returns the profile that is to be saved, if a fixed camera has learnt something."""
        with self._lock:
            reads = self._live.reverse().target_reads if self._live else None
            if reads is None or self.camera is None:
                return None
            self.profile = replace(self._cameras_profile(), target_reads=reads)
            return self.profile

    def note(self, t: float, event: object) -> None:
        self._recorder.add_event(t, event)

    def save_replay(self, folder: Path) -> Path:
        with self._lock:
            return self._recorder.save(folder)


class Pace:
    """A slow computer reads the table less often, and never less carefully."""

    def __init__(self, table_reader: TableReader, now: Callable[[], float] = time.monotonic) -> None:
        self._table_reader, self._now = table_reader, now
        self.rest = 0.0  # seconds, after the last look
        self.next_at = -math.inf  # on the time of the looks

    def look(self, frame: Frame, t: float) -> None:
        began = self._now()
        self._table_reader.look(frame, t)
        took = self._now() - began
        self.rest = 0 if self._table_reader.target_to_come else min(took * _REST, _LONGEST_REST)
        self.next_at = t + min(took, _LONGEST_REST / _REST) + self.rest
