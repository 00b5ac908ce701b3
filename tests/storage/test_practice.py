import contextlib
import json
import time
from dataclasses import replace
from datetime import date, datetime

import pytest

from companion.game.round import Round
from companion.game.rules import CARDS, TV
from companion.storage.history import open_history
from companion.storage.practice import progress
from companion.storage.records import Progress, Week
from tests.storage.evening import HAND, new_game, players, practised, save


@pytest.fixture
def history():
    with contextlib.closing(open_history(pytest.fail)) as history:
        yield history


def practise(history, *targets, player="Zoë", **fields):
    """A negative target is missed."""
    rounds = [practised(abs(one), **{"player": player.lower(), "solved": one > 0} | fields) for one in targets]
    return save(history, new_game(*rounds, roster=players(*filter(None, [player]))))


def due(history, player="Zoë", rules=CARDS):
    return [round.target for round in history.due_rounds(player, rules)]


def test_a_missed_round_comes_back_three_rounds_later_until_it_is_solved(history):
    practise(history, -967, -500, 101)
    assert due(history) == []
    practise(history, 102)
    assert history.due_rounds("ZOË", CARDS) == [Round(CARDS, 967, HAND)]
    practise(history, 103)
    assert due(history) == [967, 500]
    practise(history, 967, hand=HAND[::-1])
    assert due(history) == [500]


def test_a_second_miss_doubles_the_gap(history):
    practise(history, -967, 101, 102, 103, -967, 104, 105, 106, 107, 108)
    assert due(history) == []
    practise(history, 109)
    assert due(history) == [967]


def test_a_miss_belongs_to_its_player_and_its_rules(history):
    practise(history, -967, 101, 102, 103)
    practise(history, 967, player="Ben")
    practise(history, -200, 101, 102, 103, practiser=None)
    practise(history, -300, 101, 102, 103, solved=None)
    assert due(history) == due(history, rules=replace(CARDS, seconds=60)) == [967]
    assert due(history, "Ben") == due(history, rules=replace(CARDS, operations=TV.operations)) == []


def test_a_miss_follows_a_rename_and_ends_when_the_round_is_given(history):
    game = practise(history, -967, 101, 102, 103)
    game = save(history, replace(game, roster=game.roster.changed(game.roster.players[0], name="Zoe")))
    assert (due(history), due(history, "Zoe")) == ([], [967])
    given = replace(game.rounds[0], result=game.results[0].scored({"zoë": 1}))
    save(history, replace(game, rounds=[given, *game.rounds[1:]]))
    assert due(history, "Zoe") == []


def test_progress_is_by_the_week_from_monday(history, monkeypatch, companion):
    assert "Nobody has practised" in companion("history", "--progress").stdout
    for when, targets, fields in [
        ("2024-01-01 12:00", [101], {}),
        ("2025-03-02 23:50", [101, -102], {"thinking": 50.0}),
        ("2025-03-03 00:10", [-101], {"player": ""}),
        ("2025-03-03 00:11", [101, 102], {"thinking": 20.0, "player": "ZOË"}),
        ("2025-03-09 12:00", [103, -104], {"thinking": 35.0}),
        ("2025-03-09 12:01", [103], {"practiser": None}),
    ]:
        with monkeypatch.context() as patch:
            patch.setattr(time, "time", datetime.fromisoformat(when).timestamp)
            practise(history, *targets, **fields)
    assert progress() == [
        Progress("Zoë", "cards", [Week(date(2025, 2, 24), 2, 1, 50), Week(date(2025, 3, 3), 4, 3, 25)]),
        Progress("", "cards", [Week(date(2025, 3, 3), 1, 0, None)]),
    ]
    assert "Week of 03 Mar 2025: solved 3 of 4 rounds, in 25 seconds" in companion("history", "--progress").stdout
    unnamed = json.loads(companion("history", "--progress", "--json").stdout.splitlines()[1])
    week = {"week": "2025-03-03", "played": 1, "solved": 0, "seconds": None}
    assert unnamed == {"player": None, "rules": "cards", "weeks": [week]}
    rows = companion("history", "--progress", "--csv", "-").stdout.splitlines()
    assert rows[1] == '"Zoë","cards","2025-02-24","2","1","50.0"'
