import numpy as np
import pytest

from companion.game.profile import TableProfile
from companion.vision.live import watcher
from companion.vision.live.watcher import Watcher
from tests.vision.tables import DEAL, NAMES, found, outline, reading


class Film:
    """Shows a watcher frames at ten a second, each standing for a given reading."""

    def __init__(self, monkeypatch):
        self.watcher, self.t, self.readings, self.shade, self.seen = Watcher(TableProfile()), 0.0, 0, 0, None
        monkeypatch.setattr(watcher, "read_cards", self._read)

    def _read(self, image, *_):
        self.readings += 1
        return self.seen

    def show(self, seen, seconds=1.2):
        self.seen, self.shade = seen, (self.shade + 40) % 240
        for _ in range(round(seconds * 10)):
            sight = self.watcher.look(np.full((36, 64, 3), self.shade, np.uint8), self.t)
            self.t += 0.1
        return sight

    def deal(self, **camera):
        for count in range(10):
            self.show(reading(DEAL[:count], **camera), 0.5)
        return self.show(reading(DEAL, **camera))


@pytest.fixture
def film(monkeypatch):
    return Film(monkeypatch)


def ids(sight):
    return {card.label: card.id for card in sight.cards}


def test_cards_are_steady_only_after_lying_still(film):
    assert not film.show(reading(DEAL), 0.4).steady
    assert film.show(reading(DEAL), 0.5).steady


def test_a_phantom_of_one_frame_is_never_steady(film):
    film.show(reading(DEAL[:9]))
    assert not film.show(reading(DEAL), 0.3).steady


def test_a_still_table_is_hardly_read(film):
    film.show(reading(DEAL), 30)
    assert film.readings <= 9


@pytest.mark.parametrize("roll", [0, 90, 180, 270])
def test_target_and_hand_read_from_the_first_card_laid(film, roll):
    deal = film.deal(roll=roll).deal
    assert (deal.target, deal.hand) == (967, ("J", "J", "6", "8", "Q", "10", "10"))


def test_a_card_uncovered_late_does_not_turn_the_target_round(film):
    film.show(reading(DEAL[1:], NAMES[1:]))
    assert film.show(reading(DEAL)).deal.target == 967


def test_a_bumped_camera_changes_neither_ids_nor_the_target(film):
    before = film.deal(roll=180)
    after = film.show(reading([(x + 1.2, y + 0.5) for x, y in DEAL], roll=175))
    assert (ids(after), after.deal.target) == (ids(before), 967)


def test_ids_last_when_cards_are_hidden_or_change_places(film):
    before = film.deal()
    film.show(reading([]), 2)
    assert ids(film.show(reading([*DEAL[:3], *DEAL[:2:-1]]))) == ids(before)


def test_another_card_in_the_same_place_has_another_id(film):
    before = film.deal()
    assert ids(film.show(reading(DEAL, ["KS", *NAMES[1:]])))["KS"] not in ids(before).values()


def test_a_card_turned_over_keeps_its_id(film):
    target = film.deal().deal.target_cards
    sight = film.show(reading(DEAL[3:], NAMES[3:], backs=DEAL[:3]))
    assert [back.id for back in sight.face_down] == [card.id for card in target]


def test_one_poor_frame_does_not_unsettle_a_card_that_was_clear(film):
    film.deal()
    seen = reading(DEAL)
    seen.cards[0] = found("9H", outline(DEAL[0]), or_else="8H", chance=0.6)
    assert film.show(seen, 0.3).deal.target == 967


def test_reverse_holds_and_is_remembered_for_deals_whose_laying_was_not_seen(film):
    film.show(reading(DEAL))
    profile = film.watcher.reverse()
    assert film.show(reading(DEAL)).deal.target == 769
    assert Watcher(profile).look_once(np.zeros((36, 64, 3), np.uint8)).deal.target == 769
