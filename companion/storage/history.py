"""Writes a game down as it is played. Nothing here raises for trouble with the disk: it warns, and play goes on."""

import json
import time
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace

import msgspec

from companion.camera.frames import Pixels
from companion.game.players import Roster
from companion.game.round import Round
from companion.game.rules import RULE_SETS, RuleSet
from companion.game.sight import Corners
from companion.storage import practice
from companion.storage.age import age_of, this_boot
from companion.storage.database import Database, Statement
from companion.storage.pictures import PictureStore
from companion.storage.records import BAD_CELL, StoredGame, StoredRound, VerdictRecord, published, to_cell

Statements = dict[Hashable, Statement]


class History:
    """Changes are gathered, and `commit` writes them all or none."""

    def __init__(
        self, database: Database, pictures: PictureStore, warn: Callable[[str], None], *, fast: bool, resumable: bool
    ) -> None:
        self._database, self._pictures, self._warn = database, pictures, warn
        self._fast, self._resumable, self._boot = fast, resumable, this_boot()
        self._games: dict[int, StoredGame] = {}  # as last written or read
        self._changes: Statements = {}
        self._damaged: set[int] = set()
        rows = database.read("SELECT player, rules, kind, value FROM bests WHERE value BETWEEN 0 AND 1e9")
        self._bests: dict[tuple[str, ...], float] = {tuple(row[:3]): row[3] for row in rows}

    @property
    def has_rounds(self) -> bool:
        return bool(self._database.read("SELECT 1 FROM rounds LIMIT 1"))

    def held(self, id: int) -> StoredGame | None:
        """A game that has been written or read since the start."""
        return self._games.get(id)

    def put(self, game: StoredGame, ended: bool | None = None) -> None:
        """Only the rounds that differ are written. With `ended` None, only its players and rounds are."""
        written = old.rounds if (old := self._games.get(game.id)) else ()
        self._games[game.id] = game
        insert = """INSERT INTO games (game, started, rules, roster, result_count) VALUES (?, ?, ?, ?, ?)
            ON CONFLICT (game) DO UPDATE SET roster = excluded.roster, result_count = excluded.result_count"""
        self._changes[game.id] = insert, (game.id, time.time(), game.rules, to_cell(game.roster), len(game.results))
        self._changes[game.id, "number"] = "INSERT OR IGNORE INTO game_numbers (game) VALUES (?)", (game.id,)
        if ended is not None:
            update = """UPDATE games SET ended = CASE WHEN ?1 THEN coalesce(ended, ?2) END, saved = ?2, state = ?3,
                boot = ?4, fast = ?5 WHERE game = ?6"""
            state = to_cell(game.state) if self._resumable else None
            self._changes[game.id, "state"] = update, (ended, time.time(), state, self._boot, self._fast, game.id)
        for number, round in enumerate(game.rounds, 1):
            if number > len(written) or round is not written[number - 1]:
                self._changes[game.id, number] = _put_round(game, number, round)

    def add_verdict(self, game: int, verdict: VerdictRecord) -> None:
        value = None if verdict.value is None else str(verdict.value)  # it may be too large for SQLite's integers
        ruling = (verdict.valid, verdict.message or "", value, verdict.points or 0, verdict.kind)
        values = (game, verdict.round, verdict.player, verdict.working, *ruling)
        self._changes[object()] = "INSERT INTO verdicts VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)", values

    def forget(self, id: int) -> None:
        """For a game whose start was undone."""
        if self._games.pop(id, None):
            for table in ("games", "game_numbers", "rounds", "verdicts"):
                self._changes[object()] = f"DELETE FROM {table} WHERE game = ?", (id,)

    def set_best(self, player: str, rules: str, kind: str, value: float) -> None:
        key = (player.casefold(), rules, kind)
        self._bests[key] = value
        self._changes[key] = "REPLACE INTO bests VALUES (?, ?, ?, ?)", (*key, value)

    def commit(self) -> None:
        """It is on the disk before this returns."""
        changes, self._changes, replacements = self._changes, {}, self._database.replacements
        self._database.write(changes)
        if replacements != self._database.replacements:  # the earlier rounds went with the damaged file
            for id in self._games.keys() & changes.keys():
                self.put(self._games.pop(id))
            self.commit()

    def save_picture(self, game: int, round_number: int, image: Pixels, corners: Sequence[Corners]) -> None:
        self._pictures.keep(game, round_number, image, corners)

    def unfinished(self, *, live_only: bool = False) -> StoredGame | None:
        """The last game that was saved, unless it was played to its end. `live_only` passes over fast games."""
        query = """SELECT game, state, saved, boot, ended FROM games
            WHERE state IS NOT NULL AND NOT (fast AND ?) ORDER BY position DESC LIMIT 1"""
        for id, state, saved, boot, ended in self._database.read(query, live_only):
            try:
                if not ended:
                    self._games[id] = replace(self._read(id), state=json.loads(state), age_seconds=age_of(saved, boot))
                    return self._games[id]
            except BAD_CELL:
                if id not in self._damaged:
                    self._damaged.add(id)
                    self._warn("The unfinished game in the history is damaged, so it cannot be resumed.")
        return None

    def numbered(self, number: int) -> StoredGame | None:
        """None if there is no such game, or if it is damaged."""
        try:
            [(id,)] = self._database.read("SELECT game FROM game_numbers WHERE number = ?", number)
            return self.held(id) or self._read(id)
        except BAD_CELL:
            return None

    def due_rounds(self, player: str, rules: RuleSet) -> list[Round]:
        return practice.due_rounds(self._database, player, rules)

    def best(self, player: str, rules: str, kind: str) -> float | None:
        return self._bests.get((player.casefold(), rules, kind))

    def close(self) -> None:
        self._database.close()

    def _read(self, id: int) -> StoredGame:
        """A game with a round missing would have wrong scores, so it raises."""
        [(rules, roster, count)] = self._database.read(
            "SELECT rules, roster, result_count FROM games WHERE game = ?", id
        )
        rows = dict(self._database.read("SELECT number, record FROM rounds WHERE game = ?", id))
        rounds = [msgspec.json.decode(rows[number], type=StoredRound) for number in range(1, len(rows) + 1)]
        game = StoredGame(id, rules, msgspec.json.decode(roster, type=Roster), rounds)
        whole = rounds and len(game.results) >= (count or 0) and all(round.result for round in rounds[:-1])
        if not whole or rules not in RULE_SETS:
            raise ValueError("The game is damaged.")
        self._games[id] = game
        return game


def open_history(
    warn: Callable[[str], None], picture_megabytes: float = 200, *, fast: bool = False, resumable: bool = True
) -> History:
    """A game that runs beside another is not `resumable`, so that it never takes the other's place."""
    return History(Database(warn), PictureStore(picture_megabytes, warn), warn, fast=fast, resumable=resumable)


def _put_round(game: StoredGame, number: int, round: StoredRound) -> Statement:
    upsert = """INSERT INTO rounds VALUES (?, ?, ?, ?, ?)
        ON CONFLICT (game, number) DO UPDATE SET practice = excluded.practice, record = excluded.record"""
    variant = (
        None if round.practiser is None else practice.variant_of(published(game.rules) | (round.house_rules or {}))
    )
    return upsert, (game.id, number, time.time(), variant, to_cell(round))
