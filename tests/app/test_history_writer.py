"""What a game leaves in the history."""

import json
import os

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


def test_round_ids_go_on_after_a_change_of_size_and_a_restart(play, companion):
    stop = on_each_line(lambda text, services: "house rules" in text and services.stop())
    play(commands=[*WON, SECOND, *WON[1:], "house rules hand size 5"], settings={"players": "North,South"}, plugs=stop)
    events = play(commands=["deal 120 J 6 8 Q 10", "change hand 1 to 9", "game over"])
    assert (of(events, "round_started", "round_id"), of(events, "game_over", "scores")[0]["North"]) == ([3], 2)
    rows = companion("history", "--csv", "-").stdout.splitlines()[1:]
    assert ["hand size 5" in row for row in rows] == [False, False, True]


def test_to_take_a_round_and_undo_it_leaves_a_miss_a_miss(history):
    [game] = history(
        "practise as North", "deal 501 100 25 5 2 6 1", "working 100 x 5", "time", "take round", "undo", rules="tv"
    )
    assert (game["rounds"][0]["solved"], game["rounds"][0]["points"]) == (False, {"North": 7})


def test_the_history_can_change_a_result_of_any_game(history):
    first, second = history(*WON, "new game", *WON, "give round 1 of game 1 to South", "take round 1 of game 2")
    assert (first["scores"], first["winners"], first["finished"]) == ({"North": 0, "South": 1}, ["South"], True)
    assert (first["rounds"][0]["verdicts"][-1]["kind"], second["scores"]) == ("given", {"North": 0, "South": 0})


@pytest.mark.skipif(os.name != "posix", reason="needs permissions")
def test_no_other_account_can_read_the_history(history, home):
    history(*WON)
    (home / "history.sqlite").chmod(0o644)
    history(*WON)
    assert [path.stat().st_mode & 0o077 for path in (home, home / "history.sqlite")] == [0, 0]


def test_a_typed_deal_costs_no_prepared_round_and_each_keeps_its_operations(play, tmp_path):
    rounds = [{"target": 724, "hand": "3 4 J 6 Q 9 K"}, {"target": 720, "hand": "3 4 J 6 Q 9 2", "operations": "+ -"}]
    (file := tmp_path / "deals.jsonl").write_text("\n".join(map(json.dumps, rounds)))
    commands = [*WON, "deal for me", "working North: 6! + 4", "deal for me", "working North: 6!"]
    events = play(commands=commands, deals=file, settings={"players": "North,South", "source": None})
    assert of(events, "round_started", "target") == [600, 724, 720]
    assert [one.get("problem") for one in of(events, "verdict")] == [None, None, "operation_not_allowed"]
