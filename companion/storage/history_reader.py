"""Reads past games back from the history."""

import contextlib
import json
import sqlite3
from collections import defaultdict
from pathlib import Path

from companion.game.errors import BadInputError
from companion.storage.database import FAULTS, NewerHistoryError, connect, history_path, is_damage
from companion.storage.home import home
from companion.storage.records import PastGame, PastRound, RoundRecord, VerdictRecord


def picture_path(game: int, round_number: int) -> Path:
    return home() / "pictures" / f"{game:012x}-round-{round_number}.jpg"


def past_games() -> list[PastGame]:
    """Every game in which a round was dealt, the oldest first."""
    path = history_path()
    try:
        if not path.exists() or not path.stat().st_size:
            return []
        with contextlib.closing(connect(path)) as connection:
            connection.execute("BEGIN")  # one moment's history, though a game may be going on
            return _games(connection)
    except NewerHistoryError:
        raise BadInputError(f"{path} was written by a newer companion; upgrade this one to read it.") from None
    except (*FAULTS, TypeError) as error:
        if is_damage(error) or isinstance(error, TypeError):
            raise BadInputError(f"{path} is damaged; move it elsewhere, and the next game begins a new one.") from None
        raise BadInputError(f"{path} cannot be read ({error}); check its permissions, and try again.") from None


def _games(connection: sqlite3.Connection) -> list[PastGame]:
    rounds = _rounds(connection)
    rows = connection.execute(
        "SELECT game, started, ended, rules, players, scores, winners FROM games ORDER BY position"
    )
    games: list[PastGame] = []
    for game, started, ended, rules, *as_json in rows:
        if game in rounds:
            players, scores, winners = map(json.loads, as_json)
            players = list(scores) or players  # they may have been named after the game began
            games.append(PastGame(len(games) + 1, started, bool(ended), rules, players, scores, winners, rounds[game]))
    return games


def _rounds(connection: sqlite3.Connection) -> dict[int, list[PastRound]]:
    verdicts = _verdicts(connection)
    rounds = defaultdict(list)
    for game, number, target, hand, answer, winners, seconds in connection.execute(
        "SELECT * FROM rounds ORDER BY number"
    ):
        record = RoundRecord(number, target, tuple(hand.split()), answer, tuple(json.loads(winners)), seconds)
        picture = picture_path(game, number)
        rounds[game].append(PastRound(record, verdicts[game, number], picture if picture.exists() else None))
    return rounds


def _verdicts(connection: sqlite3.Connection) -> defaultdict[tuple[int, int], list[VerdictRecord]]:
    verdicts = defaultdict(list)
    for row in connection.execute("SELECT * FROM verdicts ORDER BY position"):
        _, game, round, player, working, valid, message, value, points, kind = row
        reached = None if value is None else int(value)
        verdicts[game, round].append(VerdictRecord(round, player, working, bool(valid), message, reached, points, kind))
    return verdicts
