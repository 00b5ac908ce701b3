"""Writes a game down as it is played. Nothing here raises for trouble with the disk: it warns, and play goes on."""

import json
import secrets
import time
from collections.abc import Callable, Hashable, Mapping, Sequence

from companion.camera.frames import Pixels
from companion.game.sight import Corners
from companion.storage.database import Database, Statement
from companion.storage.pictures import PictureStore
from companion.storage.records import RoundRecord, SavedGame, VerdictRecord


class History:
    def __init__(self, database: Database, pictures: PictureStore) -> None:
        self._database, self._pictures = database, pictures
        self._games: dict[int, tuple[float, str, str]] = {}  # when each began, its rules and its players
        rows = database.read("SELECT player, rules, kind, value FROM bests")
        self._bests: dict[tuple[str, ...], float] = {tuple(row[:3]): row[3] for row in rows}

    @property
    def has_rounds(self) -> bool:
        return bool(self._database.read("SELECT 1 FROM rounds LIMIT 1"))

    def start_game(self, rules: str, players: Sequence[str]) -> int:
        game = secrets.randbits(48)  # not the file's to give, since the file may be out of reach
        self._games[game] = (time.time(), rules, json.dumps(list(players)))
        self._write(game, {})
        return game

    def save(
        self,
        game: int,
        *,
        state: object = None,
        round: RoundRecord | None = None,
        verdict: VerdictRecord | None = None,
        scores: Mapping[str, int] | None = None,
    ) -> None:
        """All or nothing, and on the disk before it returns. A round replaces the one of the same number."""
        statements: dict[Hashable, Statement] = {}
        if state is not None:
            statements[game, "state"] = _update(game, state=json.dumps(state), saved=time.time())
        if scores is not None:
            statements[game, "scores"] = _update(game, scores=json.dumps(dict(scores)))
        if round:
            statements[game, round.number] = _put_round(game, round)
        if verdict:
            statements[object()] = _add_verdict(game, verdict)
        self._write(game, statements)

    def save_picture(self, game: int, round_number: int, image: Pixels, corners: Sequence[Corners]) -> None:
        self._pictures.keep(game, round_number, image, corners)

    def end_game(self, game: int, winners: Sequence[str]) -> None:
        self._write(game, {(game, "end"): _update(game, ended=time.time(), winners=json.dumps(list(winners)))})

    def reopen_game(self, game: int) -> None:
        self._write(game, {(game, "end"): _update(game, ended=None, winners="[]")})

    def unfinished(self) -> SavedGame | None:
        """The last game that was saved, unless it was played to its end."""
        query = "SELECT game, state, saved, ended, started, rules, players FROM games WHERE state IS NOT NULL"
        for game, state, saved, ended, *beginning in self._database.read(f"{query} ORDER BY position DESC LIMIT 1"):
            try:
                resumed = SavedGame(game, json.loads(state), max(0.0, time.time() - saved))
            except (TypeError, ValueError):
                return None
            self._games[game] = tuple(beginning)
            return None if ended else resumed
        return None

    def best(self, player: str, rules: str, kind: str) -> float | None:
        return self._bests.get((player.casefold(), rules, kind))

    def set_best(self, player: str, rules: str, kind: str, value: float) -> None:
        key = (player.casefold(), rules, kind)
        self._bests[key] = value
        self._database.write({key: ("REPLACE INTO bests VALUES (?, ?, ?, ?)", (*key, value))})

    def close(self) -> None:
        self._database.close()

    def _write(self, game: int, statements: Mapping[Hashable, Statement]) -> None:
        # The game is named in every write, since a damaged file may have been replaced since the last.
        beginning = self._games.get(game) or (None, None, None)
        insert = "INSERT OR IGNORE INTO games (game, started, rules, players) VALUES (?, ?, ?, ?)"
        self._database.write({game: (insert, (game, *beginning)), **statements})


def open_history(warn: Callable[[str], None], picture_megabytes: float = 200) -> History:
    return History(Database(warn), PictureStore(picture_megabytes, warn))


def _update(game: int, **columns: object) -> Statement:
    return f"UPDATE games SET {', '.join(f'{name} = ?' for name in columns)} WHERE game = ?", (*columns.values(), game)


def _put_round(game: int, round: RoundRecord) -> Statement:
    hand, winners = " ".join(round.hand), json.dumps(list(round.winners))
    values = (game, round.number, round.target, hand, round.answer, winners, round.seconds)
    return "REPLACE INTO rounds VALUES (?, ?, ?, ?, ?, ?, ?)", values


def _add_verdict(game: int, verdict: VerdictRecord) -> Statement:
    value = None if verdict.value is None else str(verdict.value)  # it may be too large for SQLite's integers
    ruling = (verdict.valid, verdict.message or "", value, verdict.points or 0, verdict.kind)
    values = (game, verdict.round, verdict.player, verdict.working, *ruling)
    return "INSERT INTO verdicts VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)", values
