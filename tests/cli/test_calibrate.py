import json
from pathlib import Path

import cv2
import pytest

from companion.camera.pictures import load_picture
from companion.storage.profiles import load_profile, profile_path

SAMPLES = Path(__file__).parents[2] / "sample_images"
DEAL = load_picture(SAMPLES / "deal.jpg")


@pytest.fixture
def run(companion):
    def events(*args):
        done = companion(*args, "--json", input="")
        return done.returncode, [json.loads(line) for line in done.stdout.splitlines()]

    return events


def saved(tmp_path, image):
    cv2.imwrite(str(tmp_path / "table.png"), image)
    return tmp_path / "table.png"


def test_the_order_of_dealing_gives_the_dealers_side(run, home):
    status, events = run("calibrate", "--quiet", "--source", SAMPLES / "demo.mp4")
    assert (status, events[-1]["target"], load_profile().dealer_side) == (0, 967, "bottom")
    assert (home / "calibration.jpg").is_file()


def test_a_photo_takes_the_saved_direction_only_when_read_is_given_the_table(run, tmp_path):
    facing = saved(tmp_path, cv2.rotate(DEAL, cv2.ROTATE_180))
    _, events = run("calibrate", "--quiet", "--source", facing, "--profile", "kitchen", "--reverse")
    assert (events[-1]["target"], events[-1]["dealer_side"]) == (967, "top")
    assert run("read", facing)[1][0]["round"]["target"] == 769
    assert run("read", facing, "--profile", "kitchen")[1][0]["round"]["target"] == 967
    _, game = run("play", "--source", facing, "--fast", "--no-web")
    assert [event["target"] for event in game if event["event"] == "round_started"] == [769]


@pytest.mark.parametrize(
    ("image", "problem"),
    [
        (cv2.resize(DEAL, (440, 248), interpolation=cv2.INTER_AREA), "too_small"),
        (cv2.GaussianBlur(DEAL, (0, 0), 3), "blurred"),
        (DEAL // 6, "too_dark"),
        (DEAL[:, :1150], "cut_by_edge"),
        (cv2.resize(DEAL, (1920, 320), interpolation=cv2.INTER_AREA), "too_low"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_poor_view_is_named_and_not_saved(run, tmp_path, image, problem):
    status, events = run("calibrate", "--quiet", "--source", saved(tmp_path, image))
    assert (status, events[-1]["problem"]) == (1, problem)
    assert events[-1]["message"] in [event.get("text") for event in events]
    assert not profile_path("default").exists()
