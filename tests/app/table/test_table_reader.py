"""A remembered direction belongs to the fixed camera that taught it."""

from itertools import count
from unittest.mock import Mock

import numpy as np
import pytest

from companion.app.inbox import Inbox
from companion.app.page_game import PageGame
from companion.app.table import calibration
from companion.app.table.table_reader import TableReader
from companion.camera.frames import Frame
from companion.game.profile import TableProfile
from companion.game.rules import JUNIOR
from companion.referee.actions import Reverse
from companion.referee.events import Noticed, Seen
from companion.referee.state import State
from companion.storage.profiles import load_profile, profile_path
from companion.vision.live import watcher
from tests.vision.tables import DEAL, reading, row

PICTURE = np.full((36, 64, 3), 128, np.uint8)


class Room:
    def __init__(self, monkeypatch):
        self.inbox, self.seen, self.clock, self.said = Inbox(), reading(DEAL), count(), []
        self.reader = TableReader(TableProfile(), self.inbox)
        monkeypatch.setattr(watcher, "read_cards", lambda *_: self.seen)

    def watch(self, camera="as before"):
        if camera != "as before":
            self.reader.use_camera(camera)
        for _ in range(3):
            self.reader.look(Frame(PICTURE, 0), next(self.clock))
        return self._target()

    def photograph(self):
        self.reader.look_at_photo(PICTURE, 0)
        return self._target()

    def _target(self):
        events = list(self.inbox.drain())
        self.said += [event.sentence for event in events if isinstance(event, Noticed)]
        self.sight = [event.sight for event in events if hasattr(event, "sight")][-1]
        return self.sight.deal.target


@pytest.fixture
def room(monkeypatch):
    return Room(monkeypatch)


def test_a_direction_holds_for_its_own_camera_alone(room):
    room.watch("webcam")
    assert room.reader.reverse().camera == "webcam"
    assert (room.photograph(), room.watch(None), room.watch("lid"), room.watch("webcam")) == (967, 967, 967, 769)


def test_teaching_a_second_camera_leaves_the_first_as_it_was(room):
    room.watch("webcam")
    room.reader.reverse()
    room.watch("lid")
    room.reader.reverse()
    room.reader = TableReader(room.reader.reverse(), room.inbox)
    assert (room.watch("webcam"), room.watch("lid")) == (769, 967)


def test_a_photo_teaches_nothing(room):
    room.photograph()
    assert (room.reader.reverse(), room.photograph()) == (None, 967)


def test_a_phone_keeps_its_direction_only_until_it_is_placed_again(room):
    room.watch(None)
    assert (room.reader.reverse(), room.watch(), room.watch(None)) == (None, 769, 967)


def test_a_table_that_names_no_camera_is_taken_up_by_a_fixed_one(room):
    room.reader = TableReader(TableProfile(dealer_side="top"), room.inbox)
    assert (room.watch("webcam"), room.photograph(), room.watch(None)) == (769, 967, 967)


def test_no_two_cameras_give_the_same_id(room):
    ids = []
    for look in (room.watch, room.photograph, lambda: room.watch("lid")):
        look()
        ids += [card.id for card in room.sight.cards]
    assert len(set(ids)) == 30


def test_a_change_of_rules_reaches_a_table_that_lies_still(room):
    room.watch()
    room.seen = reading(row(2, y=-1.3) + row(5, y=1.3))
    room.reader.use_rules(JUNIOR)
    assert (room.watch(), room.photograph()) == (96, 96)


@pytest.mark.parametrize(("tilt", "cautions"), [(22, 1), (70, 0)])
def test_a_low_camera_says_once_that_it_guessed_the_order(room, tilt, cautions):
    room.seen = reading(DEAL, tilt=tilt)
    room.watch("lid")
    assert sum("backwards" in sentence for sentence in room.said) == cautions


@pytest.mark.parametrize(
    ("shade", "seconds", "lost", "notices"),
    [(131, 9, False, 0), (139, 9, True, 1), (235, 1, True, 0), (235, 9, True, 1)],
)
def test_cards_are_gone_only_if_their_table_is_still_in_view(room, shade, seconds, lost, notices):
    room.watch(None)
    room.seen = reading([])
    for _ in range(seconds):
        room.reader.look(Frame(np.full_like(PICTURE, shade), 0), next(room.clock))
    events = list(room.inbox.drain())
    assert {event.sight is None for event in events if isinstance(event, Seen)} == {lost}
    assert sum(isinstance(event, Noticed) for event in events) == notices
    room.seen = reading(DEAL)
    assert room.watch() == 967


@pytest.fixture
def page(room, monkeypatch):
    monkeypatch.setattr(calibration, "fault_in", lambda *_: None)
    room.watch("webcam")
    page = PageGame(Mock(table_reader=room.reader, inbox=room.inbox), practice=False)
    page.state = State().with_table(sight=room.sight)
    return page


@pytest.mark.parametrize(
    ("dealer", "reverse", "target"),
    [(None, False, 967), (None, True, 769), ("top", False, 769), ("top", True, 967), ("left", False, 967)],
)
def test_the_dealers_side_turns_the_target_and_only_saving_keeps_it(room, page, dealer, reverse, target):
    assert page.check_camera(dealer, reverse)["target"] == target
    assert not profile_path("default").exists() and not list(room.inbox.drain())
    assert page.save_table(dealer, reverse)["target"] == target
    assert list(room.inbox.drain()) == [Reverse()] * (target == 769)
    room.reader = TableReader(load_profile(), room.inbox)
    assert (room.watch("webcam"), room.watch("lid")) == (target, 967)
