"""Turns frames into events, and keeps the last of them for the history and for bug reports."""

import threading
from pathlib import Path
from typing import Protocol

from companion.app.inbox import Inbox
from companion.camera.frames import Frame, Pixels
from companion.camera.recorder import Recorder
from companion.game.profile import TableProfile
from companion.game.rules import CARDS, RuleSet
from companion.game.sight import Sight
from companion.referee.events import Noticed, Photographed, Seen
from companion.wording.advice import CAMERA_MOVED

_DARK = 12  # grey levels: the lamp is off or the lens is covered, so the cards cannot be said to have gone


class Reader(Protocol):
    def look(self, image: Pixels, t: float) -> Sight: ...
    def look_once(self, image: Pixels) -> Sight: ...
    def use_rules(self, rules: RuleSet) -> None: ...
    def reverse(self) -> TableProfile: ...


def open_reader(profile: TableProfile, rules: RuleSet) -> Reader:
    from companion.vision.live.watcher import Watcher  # typed rounds need no models

    return Watcher(profile, rules)


class TableReader:
    def __init__(self, profile: TableProfile, inbox: Inbox) -> None:
        self.profile, self._inbox, self._rules = profile, inbox, CARDS
        self.newest: Pixels | None = None
        self.last_read: Pixels | None = None  # the frame of the latest sight
        self._reader: Reader | None = None
        self._lock = threading.Lock()  # frames come on the camera's thread, and requests on others
        self._recorder = Recorder()
        self._sight: Sight | None = None
        self._told_of_move = False

    @property
    def target_to_come(self) -> bool:
        """The order in which its cards are laid tells which way it reads, so every moment counts."""
        sight = self._sight
        return sight is not None and sum(card.sure for card in sight.cards) < self._rules.target_size

    def look(self, frame: Frame, t: float) -> None:
        self.newest = frame.image
        with self._lock:
            reader = self._reader = self._reader or open_reader(self.profile, self._rules)
            sight = reader.look_once(frame.image) if frame.still else reader.look(frame.image, t)
            self._recorder.add_frame(frame.image, t, still=frame.still)
            if sight is self._sight:
                return
            self._sight, self.last_read = sight, frame.image
            dark = not sight.cards and frame.image[::8, ::8].mean() < _DARK
            self._inbox.post(Photographed(sight) if frame.still else Seen(None if dark else sight))
        if sight.camera_moved and not frame.still and not self._told_of_move:
            self._told_of_move = True
            self._inbox.post(Noticed(CAMERA_MOVED))

    def look_at_photo(self, image: Pixels, t: float) -> None:
        """It waits while the photo is read."""
        self.look(Frame(image, t, still=True), t)

    def use_profile(self, profile: TableProfile) -> None:
        with self._lock:
            self.profile, self._reader, self._told_of_move = profile, None, False
            self._sight = None

    def use_rules(self, rules: RuleSet) -> None:
        if rules.dealt_on_table and rules != self._rules:
            with self._lock:
                self._rules = rules
                if self._reader:
                    self._reader.use_rules(rules)

    def lose_sight(self) -> None:
        self._sight = self.newest = None
        self._inbox.post(Seen(None))

    def reverse(self) -> TableProfile | None:
        """The profile that is to be saved, if any cards have been seen."""
        with self._lock:
            if self._reader is None:
                return None
            self.profile = self._reader.reverse()
            return self.profile

    def note(self, t: float, event: object) -> None:
        self._recorder.add_event(t, event)

    def save_replay(self, folder: Path) -> Path:
        with self._lock:
            return self._recorder.save(folder)
