"""Writes a game down as it is played. Nothing here raises for trouble with the disk: it warns, and play goes on."""

import dataclasses
import json
import secrets
import time
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec

from companion.camera.frames import Pixels
from companion.game.round import Round
from companion.game.rules import RuleSet
from companion.game.sight import Corners
from companion.storage import practice
from companion.storage.age import age_of, this_boot
from companion.storage.database import Database, Statement
from companion.storage.pictures import PictureStore
from companion.storage.records import RoundRecord, SavedGame, VerdictRecord

Rescored = tuple[int, Sequence[str], Mapping[str, int]]  # a round's number, its winners, and the points by name
Statements = dict[Hashable, Statement]

_JSON_WITH_NAMES = {
    "games": ("players", "scores", "winners"),
    "rounds": ("winners", "points", "declarations"),
}


@dataclass(slots=True)
class _OpenGame:
    first_columns: Sequence[object]  # when it began, its rules and its players
    rule_set: Mapping[str, Any] = dataclasses.field(default_factory=dict)
    results: Sequence[object] = ()  # as last written
    replacements: int = 0  # the database's, when they were


class History:
    def __init__(
        self, database: Database, pictures: PictureStore, warn: Callable[[str], None], *, fast: bool, resumable: bool
    ) -> None:
        self._database, self._pictures, self._warn = database, pictures, warn
        self._fast, self._resumable, self._boot = fast, resumable, this_boot()
        self._games: dict[int, _OpenGame] = {}
        self._damaged: set[int] = set()
        rows = database.read("SELECT player, rules, kind, value FROM bests WHERE value BETWEEN 0 AND 1e9")
        self._bests: dict[tuple[str, ...], float] = {tuple(row[:3]): row[3] for row in rows}

    @property
    def has_rounds(self) -> bool:
        return bool(self._database.read("SELECT 1 FROM rounds LIMIT 1"))

    def start_game(self, rules: str, players: Sequence[str]) -> int:
        game = secrets.randbits(48)  # not the file's to give, since the file may be out of reach
        self._games[game] = _OpenGame((time.time(), rules, _json(players)))
        self._write(game, {})
        return game

    def save(
        self,
        game: int,
        *,
        state: object = None,
        results: Sequence[object] | None = None,
        round: RoundRecord | None = None,
        verdict: VerdictRecord | None = None,
        rescored: Rescored | None = None,
        scores: Mapping[str, int] | None = None,
        rule_set: Mapping[str, Any] | None = None,
        roster: Sequence[Mapping[str, Any]] | None = None,
    ) -> None:
        """All or nothing, and on the disk before it returns. A round replaces the one of the same number.

        `results` is the part of the state that grows: immutable values, of which only the new ones are written.
        """
        statements: Statements = {}
        opened = self._games[game]
        opened.rule_set = rule_set or opened.rule_set
        if state is not None and self._resumable:
            when = {"saved": time.time(), "boot": self._boot, "fast": self._fast}
            count = None if results is None else len(results)
            statements[game, "state"] = _update(game, state=_json(state), result_count=count, **when)
            if results is not None and results is not opened.results:
                statements |= _put_results(game, results, opened.results)
                opened.results = tuple(results)
        for column, value in (("scores", scores), ("rule_set", rule_set), ("roster", roster)):
            if value is not None:
                statements[game, column] = _update(game, **{column: _json(value)})
        if round:
            statements[game, "number"] = ("INSERT OR IGNORE INTO game_numbers (game) VALUES (?)", (game,))
            statements[game, round.number] = _put_round(game, round, practice.variant_of(opened.rule_set))
        if rescored:
            statements[game, "rescored", rescored[0]] = _rescore(game, *rescored)
        if verdict:
            statements[object()] = _add_verdict(game, verdict)
        self._write(game, statements)
        if opened.replacements != self._database.replacements:  # the earlier results went with the damaged file
            opened.replacements = self._database.replacements
            self._write(game, _put_results(game, opened.results, ()))

    def rename(self, game: int, old: str, new: str) -> None:
        """Throughout the game. What was said at the time stays as it was said."""
        statements: Statements = {}
        for table, columns in _JSON_WITH_NAMES.items():
            changes = ", ".join(f"{column} = renamed(CAST({column} AS BLOB), ?1, ?2)" for column in columns)
            statements[object()] = (f"UPDATE {table} SET {changes} WHERE game = ?3", (old, new, game))
        for table in ("rounds", "verdicts"):
            statements[object()] = (f"UPDATE {table} SET player = ?2 WHERE game = ?3 AND player = ?1", (old, new, game))
        self._write(game, statements)

    def save_picture(self, game: int, round_number: int, image: Pixels, corners: Sequence[Corners]) -> None:
        self._pictures.keep(game, round_number, image, corners)

    def end_game(self, game: int, winners: Sequence[str]) -> None:
        self._write(game, {(game, "end"): _update(game, ended=time.time(), winners=_json(winners))})

    def reopen_game(self, game: int) -> None:
        self._write(game, {(game, "end"): _update(game, ended=None, winners="[]")})

    def unfinished(self, *, live_only: bool = False) -> SavedGame | None:
        """The last game that was saved, unless it was played to its end. `live_only` passes over fast games."""
        query = """SELECT game, state, result_count, saved, boot, ended, started, rules, players FROM games
            WHERE state IS NOT NULL AND NOT (fast AND ?) ORDER BY position DESC LIMIT 1"""
        for game, state, count, saved, boot, ended, *first_columns in self._database.read(query, live_only):
            if ended:
                return None
            try:
                resumed = SavedGame(game, json.loads(state), age_of(saved, boot), self._results(game, count))
            except (TypeError, ValueError, RecursionError):
                if game not in self._damaged:
                    self._damaged.add(game)
                    self._warn("The unfinished game in the history is damaged, so it cannot be resumed.")
                return None
            self._games[game] = _OpenGame(first_columns)
            return resumed
        return None

    def due_rounds(self, player: str, rules: RuleSet) -> list[Round]:
        return practice.due_rounds(self._database, player, rules)

    def best(self, player: str, rules: str, kind: str) -> float | None:
        return self._bests.get((player.casefold(), rules, kind))

    def set_best(self, player: str, rules: str, kind: str, value: float) -> None:
        key = (player.casefold(), rules, kind)
        self._bests[key] = value
        self._database.write({key: ("REPLACE INTO bests VALUES (?, ?, ?, ?)", (*key, value))})

    def close(self) -> None:
        self._database.close()

    def _results(self, game: int, count: int | None) -> list[Any] | None:
        if count is None:
            return None
        query = "SELECT result FROM results WHERE game = ? AND position < ? ORDER BY position"
        rows = self._database.read(query, game, count)
        if len(rows) != count:
            raise ValueError("Some results are missing.")
        return [json.loads(result) for (result,) in rows]

    def _write(self, game: int, statements: Statements) -> None:
        # The game is named in every write, since a damaged file may have been replaced since the last.
        insert = "INSERT OR IGNORE INTO games (game, started, rules, players) VALUES (?, ?, ?, ?)"
        self._database.write({game: (insert, (game, *self._games[game].first_columns)), **statements})


def open_history(
    warn: Callable[[str], None], picture_megabytes: float = 200, *, fast: bool = False, resumable: bool = True
) -> History:
    """A game that runs beside another is not `resumable`, so that it never takes the other's place."""
    return History(Database(warn), PictureStore(picture_megabytes, warn), warn, fast=fast, resumable=resumable)


def _json(value: object) -> str:
    return json.dumps(value, default=msgspec.to_builtins)


def _update(game: int, **columns: object) -> Statement:
    return f"UPDATE games SET {', '.join(f'{name} = ?' for name in columns)} WHERE game = ?", (*columns.values(), game)


def _put_results(game: int, results: Sequence[object], written: Sequence[object]) -> Statements:
    """Those that an undo took back stay in the table, past the game's `result_count`."""
    return {
        (game, "result", position): ("REPLACE INTO results VALUES (?, ?, ?)", (game, position, _json(result)))
        for position, result in enumerate(results)
        if position >= len(written) or result is not written[position]
    }


def _put_round(game: int, round: RoundRecord, variant: str) -> Statement:
    columns = {field.name: getattr(round, field.name) for field in dataclasses.fields(round)}
    columns |= {name: _json(columns[name]) for name in _JSON_WITH_NAMES["rounds"]}
    columns |= {"hand": " ".join(round.hand), "won": round.won or bool(round.winners), "variant": variant}
    columns["thinking"] = round.thinking and float(f"{round.thinking:.2f}")
    changes = ", ".join(f"{name} = excluded.{name}" for name in columns)
    insert = f"INSERT INTO rounds (game, dealt, {', '.join(columns)}) VALUES (?, ?{', ?' * len(columns)})"
    return f"{insert} ON CONFLICT (game, number) DO UPDATE SET {changes}", (game, time.time(), *columns.values())


def _rescore(game: int, number: int, winners: Sequence[str], points: Mapping[str, int]) -> Statement:
    update = """UPDATE rounds SET winners = ?1, points = ?2, won = ?3, seconds = NULL,
        solved = CASE WHEN solved IS NOT NULL THEN ?3 END WHERE game = ?4 AND number = ?5"""
    return update, (_json(list(filter(None, winners))), _json(points), bool(winners or points), game, number)


def _add_verdict(game: int, verdict: VerdictRecord) -> Statement:
    value = None if verdict.value is None else str(verdict.value)  # it may be too large for SQLite's integers
    ruling = (verdict.valid, verdict.message or "", value, verdict.points or 0, verdict.kind)
    values = (game, verdict.round, verdict.player, verdict.working, *ruling)
    return "INSERT INTO verdicts VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)", values
