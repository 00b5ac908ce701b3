import cv2
import numpy as np
import pytest

from companion.game.profile import TableProfile
from companion.vision.live import watcher
from companion.vision.live.landmarks import SUDDEN, has_moved, landmarks_of, same_table, view_of
from tests.vision.tables import DEAL, reading


def room(seed):
    blots = np.random.default_rng(seed).integers(0, 256, (30, 50, 3), np.uint8)
    return cv2.resize(blots, (1500, 900), interpolation=cv2.INTER_NEAREST)


VIEW = room(0)[:720, :1280]


@pytest.mark.parametrize(
    ("now", "moved"),
    [
        (VIEW, False),
        (VIEW // 3, False),
        (room(0)[8:728, 8:1288], False),
        (room(0)[100:820, 150:1430], True),
        (cv2.rotate(VIEW, cv2.ROTATE_180), True),
        (room(1)[:720, :1280], True),
    ],
    ids=["same", "dimmer", "nudged", "shifted", "turned", "elsewhere"],
)
def test_a_moved_camera_is_noticed(now, moved):
    assert has_moved(landmarks_of(VIEW, []), view_of(now, [])) == moved


def test_a_plain_table_reports_no_movement():
    plain = np.full((720, 1280, 3), 200, np.uint8)
    assert not has_moved(landmarks_of(plain, []), view_of(plain // 2, []))


def plain(*colour):
    return (np.random.default_rng(colour).normal(0, 6, VIEW.shape) + colour).clip(0, 255).astype(np.uint8)


def with_arms(table):
    return cv2.polylines(table.copy(), np.array([[(200, 720), (640, 200), (1080, 720)]]), False, (120, 150, 205), 170)


FELT, CEILING = plain(50, 110, 40), plain(205, 210, 215)


@pytest.mark.parametrize("table", [VIEW, FELT, plain(230, 230, 230)], ids=["patterned", "felt", "white"])
def test_arms_and_a_change_of_exposure_leave_the_same_table(table):
    assert same_table(view_of(table, []), view_of(with_arms(table), []), SUDDEN)
    assert same_table(view_of(table, []), view_of(cv2.multiply(table, (0.75,) * 3), []))


@pytest.mark.parametrize("table", [VIEW, FELT, plain(90, 90, 90)], ids=["patterned", "felt", "grey"])
@pytest.mark.parametrize(
    "now", [CEILING, room(1)[:720, :1280], plain(3, 3, 3), VIEW[:, :400]], ids=["ceiling", "room", "covered", "upright"]
)
def test_anything_else_is_not_the_table(table, now):
    assert not same_table(view_of(table, []), view_of(now, []))


@pytest.mark.parametrize(
    ("scenes", "lost"),
    [
        ([(FELT, 10), (with_arms(FELT), 10), (FELT, 0)], False),
        ([(with_arms(FELT), 10), (FELT, 10), (FELT, 0)], False),
        ([(FELT, 10), (with_arms(FELT), 4), (plain(62, 135, 50), 0)], False),
        ([(FELT, 10), (CEILING, 0)], True),
        ([(FELT, 10), (CEILING, 0), (FELT, 10), (FELT, 0)], False),
        ([(FELT, 10), (CEILING, 0), (FELT, 0)], True),
        ([(VIEW, 10), (CEILING, 0), (VIEW, 0)], False),
        ([(plain(213, 218, 223), 10), (CEILING, 0)], True),
        ([(plain(213, 218, 223), 10), (with_arms(CEILING), 7), (CEILING, 0)], False),
        ([(plain(240, 240, 240), 10), (CEILING, 0)], True),
    ],
    ids=[
        "arms last",
        "arms first",
        "brighter when bare",
        "knocked over",
        "stood up again",
        "stood up facing a plain part with no cards",
        "stood up facing the bare table's landmarks",
        "from a table of nearly the ceiling's colour",
        "swept from that table",
        "from a white table",
    ],
)
def test_gathered_cards_are_told_from_a_camera_that_is_knocked_over(monkeypatch, scenes, lost):
    camera, seconds = watcher.Watcher(TableProfile()), iter(range(99))
    for image, cards in scenes:
        monkeypatch.setattr(watcher, "read_cards", lambda *_, cards=cards: reading(DEAL[:cards]))
        sights = [camera.look(image, next(seconds)) for _ in range(7)]
    assert {sight.table_lost for sight in sights} == {lost}


@pytest.mark.parametrize(("between", "lost"), [(room(1)[:720, :1280], True), (with_arms(CEILING), False)])
def test_one_frame_of_the_fall_tells_a_ceiling_from_a_table_just_like_it(monkeypatch, between, lost):
    camera = watcher.Watcher(TableProfile())
    for t, image, cards in [(0, CEILING, 10), (1, CEILING, 10), (6, CEILING, 10), (6.1, between, 0), (12, CEILING, 0)]:
        monkeypatch.setattr(watcher, "read_cards", lambda *_, cards=cards: reading(DEAL[:cards]))
        sight = camera.look(image, t)
    assert (sight.cards, sight.table_lost) == ((), lost)
