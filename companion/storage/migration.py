"""Brings games of the history's versions 1 and 2, which referred to players by name, into version 3."""

import json
import re
import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import msgspec

from companion.game.players import SOMEONE, Player, Roster, roster_of
from companion.referee import saving
from companion.referee.session.scores import Result
from companion.referee.state import Options, State
from companion.storage.records import BAD_CELL, StoredRound, changes_in, to_cell

Row = dict[str, Any]


def rewrite_games(connection: sqlite3.Connection) -> None:
    """A round that cannot be read is kept without a record, so that the reader still names it."""
    for game in _rows(connection, "SELECT * FROM games"):
        id = game["game"]
        saved = _saved(game, _rows(connection, "SELECT * FROM results WHERE game = ? ORDER BY position", id))
        state = saving.from_json(saved and saved.get("game"), Options())
        roster = state.roster if state else _roster(game)
        count = len(state.results) if state else game["result_count"]
        update = "UPDATE games SET roster = ?, result_count = ?, state = coalesce(?, state) WHERE game = ?"
        connection.execute(update, (to_cell(roster), count, saved and json.dumps(saved), id))
        verdicts = _rows(connection, "SELECT * FROM verdicts WHERE game = ? ORDER BY position", id)
        rows = _rows(connection, "SELECT * FROM old_rounds WHERE game = ? ORDER BY number", id)
        for row in rows:
            record = None
            with suppress(*BAD_CELL):
                if row["points"] is None:
                    row |= _from_version_1(row, [one for one in verdicts if one["round"] == row["number"]])
                record = to_cell(_round(row, game, roster, state, last=row is rows[-1]))
            cells = (id, row["number"], row["dealt"], row["variant"] if row["practice"] else None, record)
            connection.execute("INSERT INTO rounds VALUES (?, ?, ?, ?, ?)", cells)
        ids = {player.name: player.id for player in roster.players}
        named = [(ids[one["player"]], one["position"]) for one in verdicts if one["player"] in ids]
        connection.executemany("UPDATE verdicts SET player = ? WHERE position = ?", named)
    connection.execute("INSERT OR IGNORE INTO rounds (game, number) SELECT game, number FROM old_rounds")


def _rows(connection: sqlite3.Connection, query: str, *values: object) -> list[Row]:
    found = connection.execute(query, values)
    return [dict(zip([column[0] for column in found.description], row, strict=True)) for row in found]


def _saved(game: Row, results: Sequence[Row]) -> Row | None:
    """The game to resume, with the results that version 2 kept apart from it."""
    with suppress(*BAD_CELL):
        saved: Row = json.loads(game["state"])
        if (count := game["result_count"]) is not None:
            saved["game"]["results"] = [json.loads(results[position]["result"]) for position in range(count)]
        return {**saved}
    return None


def _roster(game: Row) -> Roster:
    with suppress(*BAD_CELL):
        return Roster(
            tuple(replace(one, played=True) for one in msgspec.json.decode(game["roster"], type=list[Player]))
        )
    for column in ("scores", "players"):
        with suppress(*BAD_CELL):
            if players := roster_of(list(json.loads(game[column]))).players:
                return Roster(tuple(replace(one, played=True) for one in players))
    return Roster()


def _round(row: Row, game: Row, roster: Roster, state: State | None, last: bool) -> StoredRound:
    """Where the copies of a result disagree, the one that the table was told is kept."""
    points = dict.fromkeys(json.loads(row["winners"]), 0) | json.loads(row["points"])
    result: Result | None = Result(row["number"]).scored(points).rekeyed(roster.id_of)
    told = state.results[row["number"] - 1 :][:1] if state else ()
    if told and told[0].target in (None, row["target"]):
        result = told[0]
    elif last and not (points or row["answer"] or row["thinking"] is not None):
        result = None
    if result:
        result = replace(result, target=row["target"], seconds=row["seconds"])
    if result and row["solved"] is not None:
        result = replace(result, exact=bool(row["solved"]), possible=result.possible or 1)
    house_rules = None
    with suppress(*BAD_CELL):
        house_rules = changes_in(json.loads(game["rule_set"]))
    cells = row | {"hand": row["hand"].split(), "result": msgspec.to_builtins(result), "house_rules": house_rules}
    cells["declarations"] = [(roster.id_of(name), number) for name, number in json.loads(row["declarations"])]
    cells["practiser"] = roster.id_of(row["player"]) if row["practice"] else None
    return msgspec.convert(cells, StoredRound)


def _from_version_1(row: Row, verdicts: Sequence[Row]) -> Row:
    """It kept a round's points only in its verdicts, and the answer's value only in its last step."""
    counted = [verdict for verdict in verdicts if verdict["kind"] != "checked"]
    accepted = [verdict for verdict in counted if verdict["valid"]]
    unnamed_win = (
        row["answer"] and counted and counted[-1]["valid"] and counted[-1]["points"] and not counted[-1]["player"]
    )
    winners = json.loads(row["winners"]) or ([SOMEONE] if unnamed_win else [])
    reached = re.search(r"(?:^|= )(\d{1,9})$", (row["answer"] or "").replace(",", ""))
    points = dict.fromkeys(winners, accepted[-1]["points"]) if accepted else {}
    return {"points": json.dumps(points), "distance": abs(int(reached[1]) - row["target"]) if reached else None}
