import cv2
import numpy as np
import pytest

from companion.vision.live.landmarks import has_moved, landmarks_of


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
    assert has_moved(landmarks_of(VIEW, []), now, []) == moved


def test_a_plain_table_reports_no_movement():
    plain = np.full((720, 1280, 3), 200, np.uint8)
    assert not has_moved(landmarks_of(plain, []), plain // 2, [])
