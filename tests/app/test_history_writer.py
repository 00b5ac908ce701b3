"""What a game leaves in the history."""

import json

import pytest

from tests.app.fake_camera import of, on_each_line

FIRST, SECOND = "deal 600 6 10 K 2 3 4 5", "deal 967 J J 6 8 Q 10 10"
WON = [FIRST, "call North", "agree"]


@pytest.fixture
def history(play, companion):
    def after(*commands, **settings):
        play(commands=commands, settings={"players": "North,South"} | settings)
        return [json.loads(line) for line in companion("history", "--json").stdout.splitlines()]

    return after


def test_a_change_of_players_leaves_the_game_that_was_played_as_it_was(history):
    first, second = history(*WON, "players East, West", "new game", SECOND, "call East", "agree")
    assert (first["scores"], first["winners"]) == ({"North": 1, "South": 0}, ["North"])
    assert second["scores"] == {"East": 1, "West": 0}


def test_a_round_that_is_given_is_stored_as_a_further_verdict_even_after_the_game(history):
    [game] = history(*WON, SECOND, "game over", "give round 1 to South")
    assert (game["scores"], game["winners"], game["rounds"][0]["winners"]) == (
        {"North": 0, "South": 1},
        ["South"],
        ["South"],
    )
    assert [(one["player"], one["kind"]) for one in game["rounds"][0]["verdicts"]] == [
        ("North", "agreed"),
        ("South", "given"),
    ]


def test_a_corrected_name_is_corrected_throughout(history):
    [game] = history(*WON, SECOND, "rename North to Nord")
    assert (game["players"], game["rounds"][0]["winners"]) == (["Nord", "South"], ["Nord"])


def test_early_working_is_scored_and_stored_when_a_new_game_follows_it(history):
    game = history("deal 500 100 25 5 2 6 1", "working North: 100 x 5", "new game cards", rules="tv")[0]
    assert (game["scores"], game["rounds"][0]["points"], game["rules"]) == (
        {"North": 10, "South": 0},
        {"North": 10},
        "tv",
    )


def test_a_win_with_no_name_is_a_win(history):
    [game] = history(FIRST, "working 6 x 10 x 10", players=None)
    assert (game["rounds"][0]["won"], game["total"]) == (True, 1)


def test_a_pause_a_handicap_and_house_rules_last_through_a_restart(play):
    stop = on_each_line(lambda text, services: text == "Paused." and services.stop())
    first = [SECOND, "handicap North: allowance 10", "house rules strict powers", "@20 pause"]
    play(commands=first, settings={"players": "North,South"}, plugs=stop)
    events = play(commands=["@400 working South: 10^(8-5) - 6", "working North: J! x 8"])
    assert [(one["accepted"], one.get("problem")) for one in of(events, "verdict")] == [
        (False, "operation_not_allowed"),
        (True, None),
    ]
