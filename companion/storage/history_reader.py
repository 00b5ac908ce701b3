"""Reads past games back from the history. A damaged cell costs only the round or the verdict that holds it."""

import contextlib
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import msgspec

from companion.game.errors import BadInputError
from companion.game.players import Roster
from companion.referee.session.scores import Result
from companion.storage.database import FAULTS, NewerHistoryError, connect_to_read, history_path, is_damage
from companion.storage.home import home
from companion.storage.records import BAD_CELL, PastGame, PastRound, RoundRecord, StoredRound, VerdictRecord

Skipped = Callable[[str], None]

_GAME_CELLS: dict[str, tuple[Any, Any]] = {  # each one's type, and what stands for it when it is damaged
    "started": (Annotated[float, msgspec.Meta(ge=0, lt=3e10)], None),
    "rules": (str, "unknown"),
    "roster": (Roster, Roster()),
}


def picture_path(game: int, round_number: int) -> Path:
    return home() / "pictures" / f"{game:012x}-round-{round_number}.jpg"


@contextlib.contextmanager
def reading() -> Iterator[sqlite3.Connection]:
    path = history_path()
    try:
        with contextlib.closing(connect_to_read(path)) as connection:
            connection.row_factory = sqlite3.Row
            yield connection
    except NewerHistoryError:
        raise BadInputError(f"{path} was written by a newer companion; upgrade this one to read it.") from None
    except FAULTS as error:
        if is_damage(error):
            raise BadInputError(f"{path} is damaged; move it elsewhere, and the next game begins a new one.") from None
        raise BadInputError(f"{path} cannot be read ({error}); check its permissions, and try again.") from None


def past_games(skipped: Skipped = lambda _: None, *, before: int = 2**62, most: int = -1) -> list[PastGame]:
    """The games in which a round was dealt, the oldest first: all, or the last `most` before the one of that number."""
    with reading() as connection:
        query = "SELECT number, game FROM game_numbers WHERE number < ? ORDER BY number DESC LIMIT ?"
        numbers = connection.execute(query, (before, most)).fetchall()
        if most < 0:  # for a page of games, this search would cost more than the page
            _report_orphans(connection, skipped)
        return [game for number, id in reversed(numbers) if (game := _game(connection, number, id, skipped))]


def _report_orphans(connection: sqlite3.Connection, skipped: Skipped) -> None:
    games = "SELECT game FROM games UNION SELECT game FROM game_numbers"
    for part in ("round", "verdict"):
        for _ in connection.execute(f"SELECT 1 FROM {part}s WHERE game NOT IN ({games})").fetchall():
            skipped(f"A {part} is so damaged that its game is not known, and was skipped.")


def game_count() -> int:
    with reading() as connection:
        return int(connection.execute("SELECT max(number) FROM game_numbers").fetchone()[0] or 0)


def picture_of(game_number: int, round_number: int) -> Path | None:
    with reading() as connection:
        row = connection.execute("SELECT game FROM game_numbers WHERE number = ?", (game_number,)).fetchone()
    return _picture(row[0], round_number) if row and isinstance(row[0], int) else None


def _picture(game: int, round_number: int) -> Path | None:
    return path if (path := picture_path(game, round_number)).is_file() else None


def _game(connection: sqlite3.Connection, number: int, id: int, skipped: Skipped) -> PastGame | None:
    def skip(part: str) -> None:
        skipped(f"In game {number}, {part} is damaged, and was skipped.")

    with connection:  # one moment's game; a longer transaction would hold up a game that is being played
        connection.execute("BEGIN")
        games, rounds, verdicts = (
            connection.execute(f"SELECT * FROM {table} WHERE game = ? ORDER BY {order}", (id,)).fetchall()
            for table, order in (("games", "game"), ("rounds", "number"), ("verdicts", "position"))
        )
    if not games:
        skip("the whole record")
        return None
    started, rules, roster = (_game_cell(name, games[0][name], skip) for name in _GAME_CELLS)
    past, points = _rounds(id, roster, rounds, verdicts, skip), Counter[str]()
    for round in past:
        points.update(round.record.points)
    players = [player for player in roster.players if player.played] or roster.playing
    scores = {player.name: points[player.name] for player in players}
    return PastGame(number, started, bool(games[0]["ended"]), rules, players, scores, past, id)


def _game_cell(name: str, cell: Any, skip: Skipped) -> Any:
    kind, default = _GAME_CELLS[name]
    try:
        return msgspec.json.decode(cell, type=kind) if kind is Roster else msgspec.convert(cell, kind)
    except BAD_CELL:
        skip(f"the field `{name}`")
        return default


def _rounds(
    game: int, roster: Roster, rows: Sequence[sqlite3.Row], verdict_rows: Sequence[sqlite3.Row], skip: Skipped
) -> list[PastRound]:
    verdicts, rounds = defaultdict(list), []
    for row in verdict_rows:
        try:
            verdicts[row["round"]].append(_verdict(dict(row), roster))
        except BAD_CELL:
            skip(f"a verdict of {_round_name(row['round'])}")
    for row in rows:
        try:
            record = _round(
                msgspec.convert(row["number"], int), msgspec.json.decode(row["record"], type=StoredRound), roster
            )
        except BAD_CELL:
            skip(_round_name(row["number"]))
        else:
            rounds.append(PastRound(record, verdicts[record.number], _picture(game, record.number)))
    return rounds


def _round_name(number: object) -> str:
    return f"round {number}" if isinstance(number, int) else "a round"


def _verdict(cells: dict[str, Any], roster: Roster) -> VerdictRecord:
    cells["value"] = None if cells["value"] is None else int(cells["value"])
    verdict = msgspec.convert(cells, VerdictRecord, strict=False)
    return replace(verdict, player=verdict.player and roster.name_of(verdict.player))


def _round(number: int, stored: StoredRound, roster: Roster) -> RoundRecord:
    result = (stored.result or Result(0)).rekeyed(roster.name_of)
    return RoundRecord(
        number,
        stored.target,
        stored.hand,
        answer=stored.answer,
        winners=tuple(filter(None, result.winners)),
        seconds=result.seconds,
        won=bool(result.winners),
        points=result.won,
        distance=stored.distance,
        declarations=tuple((roster.name_of(player), number) for player, number in stored.declarations),
        practice=stored.practiser is not None,
        thinking=stored.thinking,
        solved=stored.solved,
        player=roster.name_of(stored.practiser or ""),
        house_rules=stored.house_rules,
    )
