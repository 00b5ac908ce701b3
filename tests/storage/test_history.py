import contextlib
import json
import math
import os
import random
import sqlite3
import subprocess
import sys
import time
from dataclasses import replace

import numpy as np
import pytest

from companion.camera.pictures import load_picture
from companion.game.errors import BadInputError
from companion.game.rules import TV
from companion.referee.session.scores import Result
from companion.storage import age
from companion.storage.export import game_json, games_csv
from companion.storage.history import open_history
from companion.storage.history_reader import past_games
from companion.storage.home import only_copy
from companion.storage.pictures import table_area
from companion.storage.practice import progress
from companion.storage.records import RoundRecord, StoredRound, VerdictRecord
from tests.storage.evening import (
    ACCEPTED,
    CARD,
    HAND,
    REFUSED,
    new_game,
    play_a_tv_game,
    play_an_evening,
    practised,
    restore_version_1,
    save,
    sql,
)

on_posix = pytest.mark.skipif(os.name != "posix", reason="needs fork or resource limits")


@pytest.fixture
def warnings():
    return []


@pytest.fixture
def opened(warnings):
    with contextlib.ExitStack() as histories:
        yield lambda *args, **kinds: histories.enter_context(
            contextlib.closing(open_history(warnings.append, *args, **kinds))
        )


def run_python(script, *args):
    return subprocess.run([sys.executable, "-c", script, *map(str, args)], capture_output=True, text=True, timeout=300)


@pytest.mark.parametrize("written_by", ["this version", "version 1"])
def test_an_evening_is_read_back_and_resumed(home, opened, warnings, written_by):
    restore_version_1(home) if written_by == "version 1" else play_an_evening(opened())
    (game,) = past_games()
    assert (game.rules, game.players, game.scores, game.finished) == (
        "cards",
        ["Zoë", "Ben"],
        {"Zoë": 1, "Ben": 0},
        False,
    )
    first, second = game.rounds
    assert first.record == RoundRecord(1, 967, HAND, "6^5 ÷ 8 − 5", ("Zoë",), 41.5, True, {"Zoë": 1})
    assert first.verdicts == [REFUSED, ACCEPTED]
    assert load_picture(first.picture).shape == (53, 39, 3)
    assert (second.verdicts, second.picture) == ([], None)

    history = opened()
    assert history.has_rounds
    assert (history.best("ZOË", "cards", "seconds"), history.best("Zoë", "tv", "seconds")) == (41.5, None)
    saved = history.unfinished()
    assert saved.state == {"round": 2}
    save(history, saved, ended=True)
    assert history.unfinished() is None
    assert [(game.finished, game.winners) for game in past_games()] == [(True, ["Zoë"])]
    assert warnings == []


def test_a_saved_game_knows_its_age(opened, monkeypatch):
    play_an_evening(opened())
    later = time.time() + 2000
    monkeypatch.setattr(time, "time", lambda: later)
    assert 2000 <= opened().unfinished().age_seconds < 2100


@pytest.mark.parametrize(
    ("moved", "boot", "clock_is_set", "known"),
    [(20, "same", False, True), (20, "next", False, False), (20, "next", True, True), (-3000, "same", True, False)],
)
def test_a_clock_that_stood_still_or_went_back_gives_no_age(opened, monkeypatch, moved, boot, clock_is_set, known):
    play_an_evening(opened())
    sql("UPDATE games SET boot = 'same', saved = saved - ?", moved)
    monkeypatch.setattr(age, "this_boot", lambda: boot)
    monkeypatch.setattr(age, "clock_is_set", lambda: clock_is_set)
    assert math.isfinite(opened().unfinished().age_seconds) is known


def test_a_fast_game_does_not_hide_the_live_one(opened):
    live = play_an_evening(opened())
    play_an_evening(opened(fast=True, resumable=False))
    assert opened().unfinished().id == live.id
    fast = play_an_evening(opened(fast=True))
    assert (opened().unfinished().id, opened().unfinished(live_only=True).id) == (fast.id, live.id)
    assert len(past_games()) == 3


def test_only_the_rounds_that_have_changed_are_written(opened):
    history = opened()
    game = play_a_tv_game(history)
    sql("UPDATE rounds SET record = replace(record, '988', '989')")
    save(history, replace(game, rounds=[game.rounds[0], replace(game.rounds[1], target=103)]))
    assert [round.target for round in opened().unfinished().rounds] == [989, 103]


def test_a_rename_reaches_all_of_one_game_and_no_other(opened):
    history = opened()
    _, game = save(history, play_a_tv_game(history), ended=True), play_a_tv_game(history)
    ann, ben = game.roster.players
    roster = game.roster.changed(ann, name='Zoë "Ben" \\').changed(ben, name="Ann")
    save(history, replace(game, roster=roster), ended=True)
    before, after = (json.dumps(game_json(past) | dict.fromkeys(["game", "id", "started"])) for past in past_games())
    assert after == before.replace('"Ann"', json.dumps('Zoë "Ben" \\')).replace(' "Ben"', ' "Ann"')


def test_writes_that_had_to_wait_keep_their_order(home, opened):
    home.write_text("in the way")
    history = opened()
    game, undone = play_a_tv_game(history), play_an_evening(history)
    history.forget(undone.id)
    save(history, replace(game, rounds=[game.rounds[0], StoredRound(102, HAND, result=Result(2, ("b",), 1))]))
    home.unlink()
    history.close()
    assert [round.record.points for [past] in [past_games()] for round in past.rounds] == [
        {"Ann": 7, "Ben": 5},
        {"Ben": 1},
    ]


def test_a_page_of_games_is_the_last_few_before_a_number(opened):
    history = opened(0)
    ids = [play_an_evening(history).id for _ in range(5)]
    assert [(game.number, game.id) for game in past_games(before=5, most=2)] == [(3, ids[2]), (4, ids[3])]
    assert past_games(before=1, most=2) == []


def test_a_damaged_cell_costs_only_what_holds_it_and_is_named(opened, warnings):
    game = play_an_evening(opened())
    sql("UPDATE rounds SET record = '[oops' WHERE number = 2")
    sql("UPDATE verdicts SET message = CAST(x'ff' AS TEXT) WHERE player = 'ben'")
    sql("UPDATE games SET started = 'x'")
    skipped = []
    (past,) = past_games(skipped.append)
    assert (past.id, past.players, [round.verdicts for round in past.rounds]) == (game.id, ["Zoë", "Ben"], [[ACCEPTED]])
    parts = ["the field `started`", "a verdict of round 1", "round 2"]
    assert skipped == [f"In game 1, {part} is damaged, and was skipped." for part in parts]
    assert opened().unfinished() is None and "cannot be resumed" in warnings[0]


def test_a_round_or_verdict_that_has_lost_its_game_is_named(opened):
    play_an_evening(opened())
    sql("UPDATE rounds SET game = 'junk' WHERE number = 2")
    sql("UPDATE verdicts SET game = 7 WHERE player = 'ben'")
    skipped = []
    assert len(past_games(skipped.append)[0].rounds) == 1
    assert [sentence.partition(" is so damaged")[0] for sentence in skipped] == ["A round", "A verdict"]


@pytest.mark.parametrize("junk", ["CAST(x'ff00' AS TEXT)", "9e999", """'[{"handicap": 1}]'"""])
def test_no_one_cell_stops_the_reader_or_the_game(home, opened, junk):
    with contextlib.closing(open_history(pytest.fail)) as history:
        game = play_a_tv_game(history)
        history.set_best("Ann", "tv", "streak", 2)
        save(history, replace(game, rounds=[*game.rounds, practised(100, "a", thinking=3.0)]))
    sound = (home / "history.sqlite").read_bytes()
    query = "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table'"
    for table, column in sql(query):
        (home / "history.sqlite").write_bytes(sound)
        with contextlib.suppress(sqlite3.IntegrityError):  # a row's id can only be a number
            sql(f"UPDATE {table} SET {column} = {junk} WHERE rowid = (SELECT max(rowid) FROM {table})")
        games = past_games()
        json.dumps([game_json(past) for past in games], allow_nan=False), games_csv(games), progress()
        assert sum(len(past.rounds) for past in games) >= 2 or column == "game" or table == "game_numbers"
        with contextlib.closing(open_history(lambda _: None)) as history:
            history.due_rounds("", TV), int(history.best("Ann", "tv", "streak") or 0)
            if saved := history.unfinished() or history.numbered(1):
                save(history, saved)
        assert not list(home.glob("history-damaged-*")), (table, column)


def test_huge_values_and_broken_text_are_kept(opened, warnings):
    history = opened()
    history.add_verdict(play_an_evening(history).id, VerdictRecord(2, "Zo\udceb'; --", "20!", True, "", 10**30))
    history.commit()
    (verdict,) = past_games()[0].rounds[1].verdicts
    assert (verdict.player, verdict.value, warnings) == ("Zo?'; --", 10**30, [])


KILLS = """
import os, random, signal, time
from companion.storage.history import open_history
from companion.storage.records import *
from companion.game.players import Roster
random.seed(0)
for kill in range(100):
    if not (child := os.fork()):
        history = open_history(lambda warning: os.write(1, warning.encode()))
        saved = history.unfinished()
        game, said = (saved.id, saved.state) if saved else (1, 0)
        while True:
            said += 1
            verdict = VerdictRecord(1, "Ann", "x" * 3000, True, str(said))
            history.put(StoredGame(game, "cards", Roster(), [StoredRound(100, ("A",))], said), False)
            history.add_verdict(game, verdict)
            history.commit()
            os.write(1, b"%d " % said)
    time.sleep(random.uniform(0, 0.06))
    os.kill(child, signal.SIGKILL)
    os.waitpid(child, 0)
"""


@on_posix
def test_a_hundred_kills_lose_no_announced_verdict(opened, warnings):
    announced = run_python(KILLS).stdout.split()
    kept = [verdict.message for verdict in past_games()[0].rounds[0].verdicts]
    assert announced and set(announced) <= set(kept)
    assert kept == [str(number) for number in range(1, opened().unfinished().state + 1)]
    assert warnings == []


FULL_DISK = """
import resource
from companion.storage.history import open_history
from tests.storage.evening import play_an_evening
history = open_history(print)
limits = resource.getrlimit(resource.RLIMIT_FSIZE)
resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
game = play_an_evening(history)
assert history.best("Zoë", "cards", "seconds") == 41.5
resource.setrlimit(resource.RLIMIT_FSIZE, limits)
history.commit()
"""


@on_posix
def test_a_disk_that_takes_no_more_warns_once_and_loses_nothing_when_freed(pytestconfig, monkeypatch):
    monkeypatch.chdir(pytestconfig.rootpath)
    ran = run_python(FULL_DISK)
    assert ran.stderr == ""
    assert [line.partition(" cannot be saved")[0] for line in ran.stdout.splitlines()] == ["The history", "Pictures"]
    assert past_games()[0].rounds[0].verdicts == [REFUSED, ACCEPTED]


def test_a_folder_that_cannot_be_written_warns_and_play_goes_on(home, opened, warnings):
    home.write_text("in the way, even of root")
    with only_copy():
        history = opened()
        play_an_evening(history)
    assert len(warnings) == 2 and all(warning.endswith("The game goes on.") for warning in warnings)
    assert history.unfinished() is None


DAMAGE = {
    "text": lambda sound: b"not a database" * 100,
    "cut short": lambda sound: sound[:6000],
    "pages overwritten": lambda sound: sound[:4096] + random.Random(0).randbytes(len(sound) - 4096),
    "another program's": lambda sound: sound[:68] + bytes(4) + sound[72:],
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_file_is_set_aside_and_never_overwritten(home, opened, warnings, damage):
    restore_version_1(home)
    path = home / "history.sqlite"
    damaged = DAMAGE[damage](path.read_bytes())
    for _ in range(2):
        path.write_bytes(damaged)
        with pytest.raises(BadInputError, match="is damaged"):
            past_games()
        history = opened()
        play_an_evening(history)
        history.close()
    assert [aside.read_bytes() for aside in home.glob("history-damaged-*.sqlite")] == [damaged, damaged]
    assert len(warnings) == 2 and "set it aside" in warnings[0]
    assert len(past_games()) == 1


def test_damage_in_the_middle_of_a_game_keeps_the_rest_of_it(home, opened, warnings):
    history = opened()
    game = play_an_evening(history)
    (home / "history.sqlite").write_bytes(b"lost" * 5000)
    save(history, replace(game, state=2), ACCEPTED)
    assert (opened().unfinished().rounds, opened().unfinished().state) == (list(game.rounds), 2)
    assert past_games()[0].rounds[0].verdicts == [ACCEPTED]
    assert len(warnings) == 1


def test_a_newer_history_is_left_as_it_is(home, opened, warnings):
    restore_version_1(home)
    path = home / "history.sqlite"
    with contextlib.closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 99")
    newer = path.read_bytes()
    play_an_evening(opened())
    with pytest.raises(BadInputError, match="newer companion"):
        past_games()
    assert path.read_bytes() == newer
    assert len(warnings) == 1 and "newer version" in warnings[0]


def test_a_picture_shows_the_cards_and_not_the_room():
    image = np.full((300, 400, 3), 100, np.uint8)
    image[40:80, 40:70] = image[240:280, 340:370] = 255
    image[40:100, 300:370] = 7  # a player, inside the cards' bounding box
    area = table_area(image, [CARD, tuple((x + 300, y + 200) for x, y in CARD)])
    assert (area == 255).sum() == (image == 255).sum()
    assert not (area == 7).any()
    assert table_area(image, []) is None
    assert table_area(image, [tuple((x - 500, y) for x, y in CARD)]) is None


@pytest.mark.parametrize(("megabytes", "rounds_kept"), [(0.005, [8, 9]), (0, [])])
def test_the_oldest_pictures_make_room(home, opened, megabytes, rounds_kept):
    history, noise = opened(megabytes), np.random.default_rng(0).integers(0, 256, (120, 160, 3), dtype=np.uint8)
    game = save(history, new_game(*[StoredRound(100, HAND)] * 9)).id
    for number in range(1, 10):
        history.save_picture(game, number, noise, [CARD])
        time.sleep(0.02)  # a file's time is only so fine
    assert [round.record.number for round in past_games()[0].rounds if round.picture] == rounds_kept
    assert sum(path.stat().st_size for path in home.glob("pictures/*")) <= megabytes * 10**6


def test_a_second_copy_is_refused_until_the_first_has_died():
    script = "from companion.storage.home import only_copy\nwith only_copy(): print(flush=True); input()"
    with subprocess.Popen([sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as first:
        first.stdout.readline()
        with pytest.raises(BadInputError, match="already playing"), only_copy():
            pass
        first.kill()
    with only_copy():
        assert "already playing" in run_python(script).stderr
