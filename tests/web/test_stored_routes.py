"""The routes of the history and of the settings, in a running game."""

import contextlib

import pytest

from companion.storage.history import open_history
from companion.storage.settings import load_settings
from tests.storage.evening import new_game, play_an_evening, players, practised, save, sql


def test_the_history_comes_ten_games_at_a_time_and_progress_by_the_week(start):
    with contextlib.closing(open_history(pytest.fail)) as history:
        ids = [play_an_evening(history).id for _ in range(11)]
        ids.append(save(history, new_game(practised(500, thinking=12.0), roster=players("Zoë")), ended=True).id)
    sql("UPDATE rounds SET record = x'00' WHERE game = ? AND number = 2", ids[0])
    game = start()
    latest, earlier = game.request("/api/history").json, game.request("/api/history?before=3").json
    assert [past["id"] for past in latest["games"] + earlier["games"]] == ids[::-1]
    assert (latest["skipped"], earlier["skipped"]) == ([], ["In game 1, round 2 is damaged, and was skipped."])
    pictures = ["1/1", "1/2", "13/1", f"{10**30}/1"]
    assert [game.request(f"/api/history/{name}.jpg").status for name in pictures] == [200, 404, 404, 404]
    (series,) = game.request("/api/progress").json["progress"]
    assert (series["player"], [(week["solved"], week["seconds"]) for week in series["weeks"]]) == ("Zoë", [(1, 12)])


def test_a_setting_is_stored_only_if_a_game_could_start_with_it(start):
    game = start()
    stored = game.request("/api/settings", {"players": "Ann; Ben", "operations": "add and times"}).json
    assert (stored["players"], stored["operations"], stored["hand_size"]) == (["Ann", "Ben"], ["+", "*"], None)
    for names in (["A" * 41], list(map(str, range(25))), ["Ann", "ANN"], [None], [["\ud800"]]):
        refused = game.request("/api/settings", {"rate": 100, "players": names})
        assert refused.status == 400 and b"The setting players" in refused.body
    assert game.request("/api/settings", {"operations": None}).json == stored | {"operations": None}
    assert load_settings(pytest.fail).players == ("Ann", "Ben")
