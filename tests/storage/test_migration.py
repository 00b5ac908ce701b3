import contextlib
import json
import os
import shutil
from pathlib import Path

import pytest

from companion.storage import database, schema
from companion.storage.export import game_json
from companion.storage.history import open_history
from companion.storage.history_reader import past_games
from tests.storage.evening import play_a_tv_game, play_an_evening, restore_version_1, sql

TESTS = Path(__file__).parents[1]


@pytest.mark.parametrize("folder", ["storage/version-1", "storage/version-2", "released/home", "released/home-2"])
def test_an_old_history_reads_as_its_release_showed_it_and_is_copied_before_it_is_migrated(home, folder):
    """`history.jsonl` is what release 4ea23a2 printed for it."""
    path = shutil.copytree(TESTS / folder, home) / "history.sqlite"
    released, version, games = path.read_bytes(), sql("PRAGMA user_version")[0][0], past_games(pytest.fail)
    assert path.read_bytes() == released
    open_history(pytest.fail).close()
    assert (sql("PRAGMA user_version"), past_games(pytest.fail)) == ([(schema.VERSION,)], games)
    assert (home / f"history-version-{version}.sqlite").read_bytes() == released
    shown = [json.loads(line) for line in (home / "history.jsonl").read_text("utf-8").splitlines()]
    for then, game in zip(shown, games, strict=True):
        assert differences(then, json.loads(json.dumps(game_json(game)))) == []


def differences(then, now, where=""):
    """Fields may be added, a path or a time depends on the machine, and a game of version 1 gains a roster."""
    if isinstance(then, dict) and isinstance(now, dict):
        names = [name for name in then if name not in ("picture", "started") and (name != "roster" or then[name])]
        return [one for name in names for one in differences(then[name], now.get(name), f"{where}.{name}")]
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return [one for pair in zip(then, now, strict=True) for one in differences(*pair, where)]
    return [] if then == now else [(where, then, now)]


def test_a_migration_that_fails_changes_nothing_and_the_game_still_resumes(home, monkeypatch):
    def migrate_on_a_full_disk(connection):
        if connection.execute("SELECT file FROM pragma_database_list").fetchone()[0]:
            connection.execute("PRAGMA max_page_count = 1")
        schema.migrate(connection)

    restore_version_1(home)
    monkeypatch.setattr(database, "migrate", migrate_on_a_full_disk)
    released, warnings = (home / "history.sqlite").read_bytes(), []
    with contextlib.closing(open_history(warnings.append)) as history:
        assert history.unfinished().state == {"round": 2}
    assert (home / "history.sqlite").read_bytes() == released
    assert len(warnings) == 1 and "the disk is full" in warnings[0]


def test_version_2_opens(home):
    """It holds `play_a_tv_game`."""
    shutil.copytree(TESTS / "storage/version-2", home)
    with contextlib.closing(open_history(pytest.fail)) as history:
        assert [result.won for result in history.unfinished().results] == [{"a": 7, "b": 5}, {"a": 10}]
        play_a_tv_game(history)
    kept, fresh = past_games(pytest.fail)
    assert (kept.rounds, kept.roster, kept.house_rules["everyone_scores"]) == (fresh.rounds, fresh.roster, True)


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such permissions")
def test_old_replays_are_closed_to_other_accounts(home):
    restore_version_1(home)
    (home / "replays").mkdir(0o755)
    open_history(pytest.fail).close()
    assert (home / "replays").stat().st_mode & 0o777 == 0o700


def test_games_keep_their_numbers(home):
    restore_version_1(home)
    sql("INSERT INTO games (game, started, rules, players) VALUES (5, 1e9, 'tv', '[]'), (4, 1e9, 'tv', '[]')")
    sql("INSERT INTO rounds VALUES (4, 1, 500, '1 2 3 4 5 6', NULL, '[]', NULL)")
    with contextlib.closing(open_history(pytest.fail)) as history:
        play_an_evening(history)
    assert [(game.number, game.rules) for game in past_games()] == [(1, "cards"), (2, "tv"), (3, "cards")]


@pytest.mark.parametrize(
    ("verdicts", "points"),
    [
        ([(1, 7, "judged")], {"": 7}),
        ([(1, 7, "agreed"), (0, 0, "checked")], {"": 7}),
        ([(1, 7, "judged"), (0, 0, "undone")], {}),
        ([(1, 7, "judged"), (0, 0, "overruled")], {}),
        ([(0, 0, "judged"), (1, 0, "checked")], {}),
    ],
)
def test_version_1_gives_up_its_unnamed_wins_and_its_closest_answers(home, verdicts, points):
    restore_version_1(home)
    sql("INSERT INTO games (game, started, rules, players) VALUES (4, 1e9, 'tv', '[]')")
    sql("INSERT INTO rounds VALUES (4, 1, 998, '1 1 2 2 10 100', '100 × 10 = 1,000; 1,000 + 1 = 1,001', '[]', NULL)")
    for valid, scored, kind in verdicts:
        sql("INSERT INTO verdicts VALUES (NULL, 4, 1, NULL, NULL, ?, '', '1001', ?, ?)", valid, scored, kind)
    game = past_games(pytest.fail)[-1]
    record = game.rounds[0].record
    assert (record.won, record.points, record.distance, game.total) == (bool(points), points, 3, sum(points.values()))
