"""Games, written as the referee writes them. `version-1/` holds the first as the first release stored it."""

import contextlib
import shutil
import sqlite3
from dataclasses import replace
from pathlib import Path

import numpy as np

from companion.game.rules import TV
from companion.storage.database import history_path
from companion.storage.records import RoundRecord, VerdictRecord

HAND = ("J", "J", "6", "8", "Q", "10", "10")
CARD = ((40, 40), (70, 40), (70, 80), (40, 80))
REFUSED = VerdictRecord(1, "Ben", "10 / 8", False, "Step 1: 10 does not divide by 8.")
ACCEPTED = VerdictRecord(1, "Zoë", "6^5 = 7776\n7776 / 8 - 5", True, "That makes 967.", 967, 1)


def play_an_evening(history):
    game = history.start_game("cards", ["Zoë", "Ben"])
    history.save(game, round=RoundRecord(1, 967, HAND))
    history.save_picture(game, 1, np.full((120, 160, 3), 200, np.uint8), [CARD])
    history.save(game, verdict=REFUSED)
    won = RoundRecord(1, 967, HAND, "6^5 ÷ 8 − 5", ("Zoë",), 41.5, True, {"Zoë": 1})
    history.save(game, verdict=ACCEPTED, round=won, scores={"Zoë": 1, "Ben": 0})
    history.set_best("Zoë", "cards", "seconds", 41.5)
    history.save(game, round=RoundRecord(2, 100, HAND), state={"round": 2})
    return game


def restore_version_1(home):
    shutil.copytree(Path(__file__).with_name("version-1"), home)


def play_a_tv_game(history):
    """Ann has a handicap, Ben has left, and the table took the second round from him and gave it to Ann."""
    game, tiles = history.start_game("tv", ["Ann", "Ben"]), ("1", "1", "2", "2", "10", "100")
    roster = [
        {"id": "a", "name": "Ann", "left": False, "points": 17, "handicap": {"head_start": 0, "allowance": 5}},
        {"id": "b", "name": "Ben", "left": True, "points": 5, "handicap": {"head_start": 0, "allowance": 0}},
    ]
    history.save(game, rule_set=replace(TV, everyone_scores=True).to_json(), roster=roster)
    first = RoundRecord(1, 988, tiles, "100 × 10 = 1000", ["Ann"], None, True, {"Ann": 7, "Ben": 5}, 12)
    history.save(game, round=replace(first, declarations=[("Ann", 990), ("Ben", 980)]))
    history.save(game, round=RoundRecord(2, 102, tiles, "100 + 2 = 102", ["Ben"], 4.0, True, {"Ben": 10}, 0))
    history.save(game, rescored=(2, [], {}), verdict=VerdictRecord(2, "Ben", None, False, "", kind="taken"))
    given = VerdictRecord(2, "Ann", None, True, "", points=10, kind="given")
    history.save(game, rescored=(2, ["Ann"], {"Ann": 10}), verdict=given, scores={"Ann": 17, "Ben": 5})
    history.save(game, state={"round": 3}, results=["first", "second"])
    return game


def sql(statement, *values):
    with contextlib.closing(sqlite3.connect(history_path(), isolation_level=None)) as connection:
        return connection.execute(statement, values).fetchall()
