import json
from pathlib import Path

import pytest

from companion.game.errors import BadInputError
from companion.referee import events, saving
from companion.referee.action_table import action_from_json
from companion.referee.state import Options
from tests.referee.driver import Table
from tests.referee.sights import EMPTY, OTHER, TURNED, sight


def resumed(saved):
    table = Table()
    table.state, table.log = saving.from_json(json.loads(json.dumps(saved)), Options()), []
    return table.send(events.Resumed())


def test_a_saved_round_goes_on_with_its_scores_clock_calls_and_cards():
    before = Table("Ann", "Ben").show(OTHER).do("call Ann", "agree").dealt().wait(30).do("call Ben", "concede")
    table = resumed(saving.to_json(before.state)).show(EMPTY, 4).show(sight())
    assert (table.view.scores, table.view.clock.left, table.view.called) == ({"Ann": 1, "Ben": 0}, 150, ("Ben",))
    assert (table.targets, table.view.round_id, table.show(TURNED, 1).phase) == ([], 2, "declaring")


def test_a_round_that_was_over_is_not_played_again():
    assert resumed(saving.to_json(Table().dealt().until("waiting").state)).show(sight(), 10).targets == []


def test_a_game_saved_in_version_1_still_resumes():
    table = resumed(json.loads((Path(__file__).parent / "saved-v1.json").read_text()))
    assert table.said[-1] == "Ben, show how you make 960."
    assert table.do("agree").view.scores == {"Ann": 1, "Ben": 1}


@pytest.mark.parametrize(
    "change", [{"version": 4}, {"game": "chess"}, {"version": 1}, {"version": 2}, {"results": 7}, {"round": {"id": 1}}]
)
def test_a_saved_game_that_is_damaged_or_newer_is_not_resumed(change):
    assert saving.from_json(saving.to_json(Table().dealt().state) | change, Options()) is None


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ([], "an object"),
        ({"action": "tick", "t": 999}, "no action called 'tick'"),
        ({"action": "call", "who": "Ann"}, "no field called 'who'"),
        ({"action": "declare"}, "number"),
        ({"action": "declare", "number": "950"}, "number"),
        ({"action": "declare", "number": 0}, "number must be at least 1"),
        ({"action": "call", "ago": float("nan")}, "ago"),
        ({"action": "working", "text": "1" * 5000}, "text has more than 2000 characters"),
    ],
)
def test_json_that_is_no_action_is_refused_with_the_cause(given, words):
    with pytest.raises(BadInputError, match=words):
        action_from_json(given)
