"""What practice remembers: the missed rounds that should come back, and progress by the week."""

import contextlib
import json
import statistics
import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from typing import Any

from companion.game.errors import BadInputError
from companion.game.round import Round
from companion.game.rules import RuleSet
from companion.storage.database import Database
from companion.storage.history_reader import reading
from companion.storage.records import Progress, Week

WEEKS = 26
REMEMBERED_ROUNDS = 1000
FIRST_GAP = 3  # rounds before a missed one comes back; not days, since a Pi may not know the date
_WEEK_SECONDS = 7 * 24 * 3600

Attempt = tuple[bool, object]  # whether it was solved, and the seconds that it took


def variant_of(rule_set: Mapping[str, Any]) -> str:
    """Rounds can be swapped between rule sets that agree in these, whatever their clocks and their scoring."""
    sizes = [rule_set.get(name) for name in ("name", "target_size", "hand_size")]
    return json.dumps([*sizes, *sorted(rule_set.get("operations", ()))])


def due_rounds(database: Database, player: str, rules: RuleSet) -> list[Round]:
    """The longest overdue first. Each further miss doubles the gap, so that a few hard rounds do not fill an hour."""
    query = """SELECT player, target, hand, solved FROM rounds
        WHERE practice AND variant = ? AND solved IN (0, 1) ORDER BY rowid DESC LIMIT ?"""
    rows = database.read(query, variant_of(rules.to_json()), REMEMBERED_ROUNDS)
    own = [row[1:] for row in reversed(rows) if str(row[0]).casefold() == player.casefold()]
    missed: dict[tuple[object, ...], tuple[int, int, Round]] = {}  # when it is due, its last gap, and the round
    for played, (target, written, solved) in enumerate(own, 1):
        hand = tuple(str(written).split())
        key = (target, *sorted(hand))
        earlier = missed.pop(key, None)
        if not solved:
            gap = earlier[1] * 2 if earlier else FIRST_GAP
            with contextlib.suppress(BadInputError):  # a damaged cell
                missed[key] = (played + gap, gap, Round(rules, target, hand))
    return [round for due, _, round in sorted(missed.values(), key=lambda entry: entry[0]) if due <= len(own)]


def progress() -> list[Progress]:
    """The `WEEKS` weeks up to the latest practice. Whoever practised last comes first."""
    latest_query = "SELECT max(dealt) FROM rounds WHERE practice AND dealt BETWEEN 1 AND ?"
    query = """SELECT player, rules, dealt, solved, thinking FROM rounds JOIN games USING (game)
        WHERE practice AND dealt BETWEEN ? AND ? AND solved IN (0, 1) ORDER BY dealt DESC"""
    names: dict[str, str] = {}
    series: dict[tuple[str, str], dict[date, list[Attempt]]] = defaultdict(lambda: defaultdict(list))
    with reading() as connection:
        if not (latest := connection.execute(latest_query, (time.time(),)).fetchone()[0]):
            return []
        first, since = _monday(latest) - timedelta(weeks=WEEKS - 1), latest - (WEEKS + 1) * _WEEK_SECONDS
        for player, rules, dealt, solved, thinking in connection.execute(query, (max(since, 1), latest)):
            if (monday := _monday(dealt)) >= first:
                name = names.setdefault(str(player).casefold(), str(player))
                series[name, str(rules)][monday].append((solved, thinking))
    return [Progress(*key, [_week(*week) for week in sorted(weeks.items())]) for key, weeks in series.items()]


def _monday(when: float) -> date:
    day = date.fromtimestamp(when)
    return day - timedelta(days=day.weekday())


def _week(monday: date, attempts: Sequence[Attempt]) -> Week:
    times = [seconds for solved, seconds in attempts if solved and isinstance(seconds, float) and seconds < 1e9]
    mean = round(statistics.fmean(times), 1) if times else None
    return Week(monday, len(attempts), sum(solved for solved, _ in attempts), mean)
