"""What a release offered, every later one offers."""

import json
import shutil
from pathlib import Path

import pytest

from tests.released.surface import PARTS, run

HERE = Path(__file__).parent
RELEASED = (HERE / "surface.txt").read_text("utf-8").splitlines()


def test_every_line_of_the_released_surface_is_checked():
    beginnings = tuple(beginning for part in PARTS.values() for beginning in part)
    assert [line for line in RELEASED if not line.startswith(beginnings)] == []


@pytest.mark.parametrize("part", PARTS, ids=lambda part: part.__name__)
def test_the_released_surface_is_still_there(part):
    released = {line for line in RELEASED if line.startswith(PARTS[part])}
    assert released and sorted(released - part()) == []


def test_a_game_that_the_release_saved_resumes(home):
    """Ann has won a round. In the second she has lost her call, and Ben's 960 is being heard, against her 950."""
    shutil.copytree(HERE / "home", home)
    told = run("play", "--source", "none", "--fast", "--json", "--resume", typed="working 5! x 8\n@60 game over")
    events = {event["event"]: event for event in map(json.loads, told.splitlines())}
    assert (events["verdict"]["player"], events["round_ended"]["round_id"]) == ("Ben", 2)
    assert events["game_over"]["scores"] == {"Ann": 1, "Ben": 1}
    [game] = map(json.loads, run("history", "--json").splitlines())
    assert [(round["target"], round["winners"]) for round in game["rounds"]] == [(600, ["Ann"]), (967, ["Ben"])]
    assert [verdict["player"] for verdict in game["rounds"][1]["verdicts"]] == ["Ann", "Ben"]
