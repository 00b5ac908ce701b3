import json

import pytest

from tests.app.fake_camera import of


def test_rounds_that_are_dealt_to_an_empty_room_are_not_misses(play, companion):
    events = play(practice=True, seed=1, rounds=6, settings={"seconds": 20, "rules": "junior"})
    assert len(set(of(events, "round_started", "target"))) == 6
    assert companion("history", "--progress", "--json").stdout == ""


def test_a_missed_round_comes_back_and_the_week_is_counted(play, companion):
    present = [f"@{second} time" for second in range(30, 600, 30)]
    events = play(commands=present, practice=True, seed=1, rounds=6, settings={"seconds": 100, "rules": "junior"})
    targets = of(events, "round_started", "target")
    assert targets[0] in targets[4:] and len(set(targets[:4])) == 4
    assert "You have met this one before." in of(events, "said", "text")
    [progress] = map(json.loads, companion("history", "--progress", "--json").stdout.splitlines())
    assert [(week["played"] > 0, week["solved"]) for week in progress["weeks"]] == [(True, 0)]


@pytest.mark.parametrize(
    ("options", "flag"),
    [
        ({"targets": "1-999"}, "--target-range"),
        ({"large": 2}, "--large"),
        ({"drill": "squares"}, "--drill"),
        ({"settings": {"everyone_scores": True}}, "--everyone-scores"),
        ({"settings": {"rules": "junior", "strict_powers": True}}, "--strict-powers"),
        ({"settings": {"players": "Ann", "handicaps": ["Ben: allowance 2"]}}, "--handicap"),
    ],
)
def test_an_option_that_does_not_apply_is_named_and_the_game_still_runs(play, options, flag):
    events = play(commands=["deal for me"], **options)
    assert [flag in message for message in of(events, "warning", "message")] == [True]
    assert len(of(events, "round_ended")) == 1
