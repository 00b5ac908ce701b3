"""What practice remembers: the missed rounds that should come back, and progress by the week."""

import contextlib
import json
import statistics
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date, timedelta
from typing import Any

import msgspec

from companion.game.errors import BadInputError
from companion.game.players import Roster
from companion.game.round import Round
from companion.game.rules import RuleSet
from companion.storage.database import Database
from companion.storage.history_reader import reading
from companion.storage.records import BAD_CELL, Progress, StoredRound, Week

WEEKS = 26
REMEMBERED_ROUNDS = 1000
FIRST_GAP = 3  # rounds before a missed one comes back; not days, since a Pi may not know the date
_WEEK_SECONDS = 7 * 24 * 3600


def variant_of(rule_set: Mapping[str, Any]) -> str:
    """Rounds can be swapped between rule sets that agree in these, whatever their clocks and their scoring."""
    sizes = [rule_set.get(name) for name in ("name", "target_size", "hand_size")]
    return json.dumps([*sizes, *sorted(rule_set.get("operations", ()))])


def due_rounds(database: Database, player: str, rules: RuleSet) -> list[Round]:
    """The longest overdue first. Each further miss doubles the gap, so that a few hard rounds do not fill an hour."""
    query = """SELECT record, roster FROM rounds JOIN games USING (game)
        WHERE practice = ? ORDER BY rounds.rowid DESC LIMIT ?"""
    rows = database.read(query, variant_of(rules.to_json()), REMEMBERED_ROUNDS)
    own = [round for name, round, _ in _attempts(reversed(rows)) if name.casefold() == player.casefold()]
    missed: dict[tuple[object, ...], tuple[int, int, Round]] = {}  # when it is due, its last gap, and the round
    for played, round in enumerate(own, 1):
        key = (round.target, *sorted(round.hand))
        earlier = missed.pop(key, None)
        if not round.solved:
            gap = earlier[1] * 2 if earlier else FIRST_GAP
            with contextlib.suppress(BadInputError):  # a damaged cell
                missed[key] = (played + gap, gap, Round(rules, round.target, round.hand))
    return [round for due, _, round in sorted(missed.values(), key=lambda entry: entry[0]) if due <= len(own)]


def _attempts(rows: Iterable[Sequence[Any]]) -> Iterator[tuple[str, StoredRound, Sequence[Any]]]:
    """For each round that was played to its end: who practised, the round, and the row's further cells."""
    for record, roster, *more in rows:
        with contextlib.suppress(*BAD_CELL):
            if (round := msgspec.json.decode(record, type=StoredRound)).solved is not None:
                yield msgspec.json.decode(roster, type=Roster).name_of(round.practiser or ""), round, more


def progress() -> list[Progress]:
    """The `WEEKS` weeks up to the latest practice. Whoever practised last comes first."""
    latest_query = "SELECT max(dealt) FROM rounds WHERE practice IS NOT NULL AND dealt BETWEEN 1 AND ?"
    query = """SELECT record, roster, rules, dealt FROM rounds JOIN games USING (game)
        WHERE practice IS NOT NULL AND dealt BETWEEN ? AND ? ORDER BY dealt DESC"""
    names: dict[str, str] = {}
    series: dict[tuple[str, str], dict[date, list[StoredRound]]] = defaultdict(lambda: defaultdict(list))
    with reading() as connection:
        if not (latest := connection.execute(latest_query, (time.time(),)).fetchone()[0]):
            return []
        first, since = _monday(latest) - timedelta(weeks=WEEKS - 1), latest - (WEEKS + 1) * _WEEK_SECONDS
        for player, round, (rules, dealt) in _attempts(connection.execute(query, (max(since, 1), latest))):
            if (monday := _monday(dealt)) >= first:
                name = names.setdefault(player.casefold(), player)
                series[name, str(rules)][monday].append(round)
    return [Progress(*key, [_week(*week) for week in sorted(weeks.items())]) for key, weeks in series.items()]


def _monday(when: float) -> date:
    day = date.fromtimestamp(when)
    return day - timedelta(days=day.weekday())


def _week(monday: date, attempts: Sequence[StoredRound]) -> Week:
    times = [round.thinking for round in attempts if round.solved and round.thinking is not None]
    mean = round(statistics.fmean(times), 1) if times else None
    return Week(monday, len(attempts), sum(bool(round.solved) for round in attempts), mean)
