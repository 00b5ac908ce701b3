"""Games, written as the referee writes them. `version-1/` and `version-2/` hold them as those releases stored them."""

import contextlib
import secrets
import shutil
import sqlite3
from dataclasses import replace
from pathlib import Path

import numpy as np

from companion.game.players import Handicap, Player, Roster
from companion.referee.session.scores import Result
from companion.storage.database import history_path
from companion.storage.records import StoredGame, StoredRound, VerdictRecord

HAND = ("J", "J", "6", "8", "Q", "10", "10")
CARD = ((40, 40), (70, 40), (70, 80), (40, 80))
REFUSED = VerdictRecord(1, "Ben", "10 / 8", False, "Step 1: 10 does not divide by 8.")
ACCEPTED = VerdictRecord(1, "Zoë", "6^5 = 7776\n7776 / 8 - 5", True, "That makes 967.", 967, 1)


def players(*names):
    """Each one's id is the name in lower case."""
    return Roster(tuple(Player(name.lower(), name, played=True) for name in names))


def new_game(*rounds, rules="cards", roster=None, state=None):
    return StoredGame(secrets.randbits(48), rules, roster or Roster(), rounds, state)


def save(history, game, *verdicts, ended=False):
    history.put(game, ended)
    for verdict in verdicts:
        history.add_verdict(game.id, replace(verdict, player=game.roster.id_of(verdict.player)))
    history.commit()
    return game


def play_an_evening(history):
    result = Result(1, ("zoë",), 1, True, 41.5)
    won = StoredRound(967, HAND, result=result, answer="6^5 ÷ 8 − 5")
    game = new_game(won, StoredRound(100, HAND), roster=players("Zoë", "Ben"), state={"round": 2})
    history.set_best("Zoë", "cards", "seconds", 41.5)
    save(history, game, REFUSED, ACCEPTED)
    history.save_picture(game.id, 1, np.full((120, 160, 3), 200, np.uint8), [CARD])
    return game


def restore_version_1(home):
    shutil.copytree(Path(__file__).with_name("version-1"), home)


def play_a_tv_game(history):
    """Ann has a handicap, Ben has left, and the table took the second round from him and gave it to Ann."""
    tiles, house = ("1", "1", "2", "2", "10", "100"), {"everyone_scores": True}
    ann, ben = Player("a", "Ann", played=True, handicap=Handicap(allowance=5)), Player("b", "Ben", True, True)
    shared, declared = Result(1, ("a",), 7, others=(("b", 5),)), (("a", 990), ("b", 980))
    first = StoredRound(988, tiles, house, shared, "100 × 10 = 1000", 12, declared)
    second = StoredRound(102, tiles, house, Result(2, ("a",), 10), "100 + 2 = 102", 0)
    taken = VerdictRecord(2, "Ben", None, False, "", kind="taken")
    given = VerdictRecord(2, "Ann", None, True, "", points=10, kind="given")
    game = new_game(first, second, rules="tv", roster=Roster((ann, ben)), state={"round": 3})
    return save(history, game, taken, given)


def practised(target, player="zoë", solved=True, **fields):
    result = Result(1, exact=bool(solved), possible=int(solved is not None))
    return replace(StoredRound(target, HAND, {}, result, practiser=player), **fields)


def sql(statement, *values):
    with contextlib.closing(sqlite3.connect(history_path(), isolation_level=None)) as connection:
        return connection.execute(statement, values).fetchall()
