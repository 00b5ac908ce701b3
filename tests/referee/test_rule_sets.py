"""A variant is made in one line, and every part follows it."""

import json
from dataclasses import replace
from typing import get_args

import pytest

from companion.game.rules import CARDS
from companion.referee import actions, events, saving
from companion.referee.action_table import ACTION_TABLE
from companion.referee.lines import Objection
from companion.referee.state import Options
from companion.wording.refusals import REFUSALS
from tests.referee.driver import Table
from tests.referee.sights import WORKING, sight

NO_FACTORIALS = replace(CARDS, operations=CARDS.operations - {"!"})


def test_the_card_rules_without_factorials_are_played_from_a_photo_to_a_restart():
    table = Table("Ann", "Ben", rules=NO_FACTORIALS, teach=True).send(events.Photographed(sight()))
    assert "Squares and square roots are free. The first to call it wins, or else the closest." in table.said
    assert "Target 967. Your cards are jack, jack, six, eight, queen, ten, ten." in table.said
    assert table.do("change hand 7 to 9").state.present.round.rules == NO_FACTORIALS
    assert table.do(f"working Ann: {WORKING}").view.verdict["problem"] == "operation_not_allowed"
    assert "factorial" in table.view.verdict["message"].lower() and "TV" not in table.view.verdict["message"]
    assert "!" not in [*table.view.rule_set.operations, *(step.op for step in table.state.present.answer.steps)]
    resumed = saving.from_json(json.loads(json.dumps(saving.to_json(table.state))), Options())
    assert resumed.rules == resumed.present.round.rules == NO_FACTORIALS


def test_every_action_is_in_the_table_and_one_that_is_not_is_an_error():
    assert set(ACTION_TABLE) == {
        kind for kind in actions.Action.__subclasses__() if kind.__module__ == actions.__name__
    }

    class Unlisted(actions.Action, name="unlisted"): ...

    with pytest.raises(KeyError):
        Table().send(Unlisted())


def test_every_objection_has_its_sentence():
    assert set(REFUSALS) == set(get_args(Objection))
