"""Past games as JSON and as CSV."""

import csv
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from datetime import datetime
from typing import Any, get_args

from companion.game.players import SOMEONE
from companion.game.steps import Op, json_number
from companion.storage.records import PastGame, PastRound, Progress, VerdictRecord, published

_ROUND_COLUMNS = ("game", "started", "rules", "round", "target", "hand", "winners", "seconds", "answer", "picture")
_VERDICT_COLUMNS = ("player", "working", "kind", "valid", "value", "points", "message")
# These come last, so that a spreadsheet that was built on the first release finds its columns where they were.
_LATER_COLUMNS = ("won", "round_points", "distance", "declarations", "house_rules", "handicaps", "practice", "solved")
_FREE_TEXT = {
    "player",
    "winners",
    "working",
    "answer",
    "message",
    "picture",
    "declarations",
    "handicaps",
    "round_points",
}
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*+"
# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
_NOT_PLAIN_TEXT = re.compile(
    rf"\s*([-=+@#'＝＋－＠].*|true|false|(?=.*\d)([-+\d\s.,:/%$£€()e]|{_MONTH}|[ap]m)++)\s*",
    re.IGNORECASE | re.DOTALL | re.ASCII,
)


def started_at(game: PastGame) -> datetime | None:
    return None if game.started is None else datetime.fromtimestamp(game.started).astimezone()


def house_rules_text(house_rules: Mapping[str, Any] | None) -> str:
    rules = dict(house_rules or {})
    rules.pop("calls_stop_the_clock", None)  # which only says that it is practice
    if isinstance(allowed := rules.get("operations"), list):
        rules["operations"] = [operation for operation in get_args(Op) if operation in allowed]
    return _described(rules)


def handicaps_text(game: PastGame) -> str:
    """As the settings file takes them."""
    given = {one.name: {kind: n for kind, n in asdict(one.handicap).items() if n} for one in game.roster}
    return "; ".join(f"{name}: {_described(handicap)}" for name, handicap in given.items() if handicap)


def printable(text: str) -> str:
    """Names and working are typed by anyone at the table, and must not steer a terminal."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", " ", text)


def by_player(numbers: Sequence[tuple[str, int]]) -> str:
    return ", ".join(f"{player} {number}".strip() for player, number in numbers)


def game_json(game: PastGame) -> dict[str, Any]:
    started = started_at(game)
    return {
        "game": game.number,
        "id": game.id,
        "started": started and started.isoformat(timespec="seconds"),
        "finished": game.finished,
        "practice": game.practice,
        "rules": game.rules,
        "rule_set": None if game.house_rules is None else published(game.rules) | dict(game.house_rules),
        "house_rules": game.house_rules or {},
        "players": game.players,
        "roster": [
            {
                "id": one.id,
                "name": one.name,
                "left": one.left,
                "points": game.scores[one.name],
                "handicap": asdict(one.handicap),
            }
            for one in game.roster
        ],
        "scores": game.scores,
        "total": game.total,
        "winners": game.winners,
        "rounds": [_round_json(round) for round in game.rounds],
    }


def progress_json(progress: Progress) -> dict[str, Any]:
    weeks = [
        {"week": week.monday.isoformat(), "played": week.played, "solved": week.solved, "seconds": week.seconds}
        for week in progress.weeks
    ]
    return {"player": progress.player or None, "rules": progress.rules, "weeks": weeks}


def games_csv(games: Sequence[PastGame]) -> bytes:
    """A row for each verdict, and one for a round that had none."""
    return _csv(_ROUND_COLUMNS + _VERDICT_COLUMNS + _LATER_COLUMNS, (row for game in games for row in _rows(game)))


def progress_csv(everyone: Sequence[Progress]) -> bytes:
    rows = (series | week for series in map(progress_json, everyone) for week in series["weeks"])
    return _csv(("player", "rules", "week", "played", "solved", "seconds"), rows)


def _csv(columns: Sequence[str], rows: Iterator[Mapping[str, object]]) -> bytes:
    """The byte order mark tells Excel that it is UTF-8."""
    text = io.StringIO()
    table = csv.writer(text, quoting=csv.QUOTE_ALL)
    table.writerow(columns)
    table.writerows([_cell(column, row.get(column)) for column in columns] for row in rows)
    return text.getvalue().encode("utf-8-sig", errors="replace")


def _described(fields: Mapping[str, object]) -> str:
    def in_words(value: object) -> str:
        if isinstance(value, bool):
            return "on" if value else "off"
        return " ".join(map(str, value)) if isinstance(value, list) else str(value)

    return ", ".join(f"{name.replace('_', ' ')} {in_words(value)}" for name, value in fields.items())


def _round_json(round: PastRound) -> dict[str, Any]:
    facts = asdict(round.record)
    return {
        "round": facts.pop("number"),
        **facts,
        "player": round.record.player or None,
        "house_rules": round.record.house_rules or {},
        "declarations": [{"player": name or None, "number": number} for name, number in round.record.declarations],
        "picture": round.picture and str(round.picture),
        "verdicts": list(map(_verdict_json, round.verdicts)),
    }


def _verdict_json(verdict: VerdictRecord) -> dict[str, object]:
    facts = {column: getattr(verdict, column) for column in _VERDICT_COLUMNS}
    return facts | {"value": None if verdict.value is None else json_number(verdict.value)}


def _rows(game: PastGame) -> Iterator[dict[str, object]]:
    started = started_at(game)
    shared: dict[str, Any] = {
        "game": game.number,
        "started": started and f"{started:%Y-%m-%d %H:%M:%S}",
        "rules": game.rules,
        "handicaps": handicaps_text(game),
    }
    for round in game.rounds:
        record = round.record
        row: dict[str, Any] = _round_json(round) | shared | {"house_rules": house_rules_text(record.house_rules)}
        row |= {"hand": " ".join(record.hand), "winners": ", ".join(record.winners), "points": None}
        row |= {"round_points": _numbers(list(record.points.items())), "declarations": _numbers(record.declarations)}
        for verdict in row["verdicts"] or [{}]:
            yield row | verdict


def _numbers(numbers: Sequence[tuple[str, int]]) -> str | int:
    """A lone number with no name stays a number, so that a spreadsheet can add it up."""
    return numbers[0][1] if [player for player, _ in numbers] == [SOMEONE] else by_player(numbers)


def _cell(column: str, value: object) -> object:
    """An apostrophe in front keeps a cell as text."""
    value = printable(value) if isinstance(value, str) else value
    risky = column in _FREE_TEXT and isinstance(value, str) and _NOT_PLAIN_TEXT.fullmatch(value)
    return f"'{value}" if risky else value
