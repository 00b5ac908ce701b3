"""Undo takes back the last move and nothing else, and names it."""

import pytest

from companion.referee import effects, events
from companion.referee.action_table import ACTION_TABLE
from companion.wording.moves import MOVES
from tests.referee.driver import Table
from tests.referee.sights import EMPTY, SPREAD, TURNED, sight


@pytest.fixture
def table():
    return Table("North", "South").dealt()


def test_every_move_has_a_name():
    assert {kind.wire_name for kind, entry in ACTION_TABLE.items() if entry.undoable} <= set(MOVES)


def test_undo_after_a_change_of_length_leaves_the_win(table):
    assert table.do("call North", "agree", "length 60").view.undo == {"move": "length", "label": "the change of length"}
    assert (table.do("undo").view.scores["North"], table.state.options.length) == (1, 180)
    assert (table.said[-1], table.view.undo["label"]) == ("Undone: the change of length.", "agreeing with North")


def test_undoing_a_change_of_length_gives_back_no_time(table):
    assert table.wait(10).do("length 100").wait(32).do("undo").view.clock.left == 140


def test_undo_after_a_timeout_takes_back_the_timeout(table):
    table.do("change hand 3 to 9", "call North").until("thinking").do("undo")
    assert (table.heard("Undone: North's timeout."), table.view.hearing.player, table.view.hand[2].rank) == (
        1,
        "North",
        "9",
    )


def test_undo_after_the_clock_has_run_out_gives_ten_more_seconds(table):
    table.do("change hand 3 to 9").until("declaring").do("undo")
    assert (table.phase, table.view.clock.left, table.view.hand[2].rank) == ("thinking", 10, "9")


@pytest.mark.parametrize("cards", [EMPTY, TURNED])
def test_time_that_the_cards_called_stays_undone(table, cards):
    assert table.show(cards, 4).do("undo").wait(10).phase == "thinking"


@pytest.mark.parametrize("move", ["call North", "players North, East", "leave South"])
def test_undo_passes_over_a_join_and_leaves_it_standing(table, move):
    assert table.do(move, "join West", "undo").view.players == ("North", "South", "West")
    assert (table.phase, table.view.undo) == ("thinking", None)


@pytest.mark.parametrize(
    "deal",
    [
        lambda table: table.do("deal 502 2 3 4 5 6 7 8"),
        lambda table: table.send(events.Photographed(sight())),
        lambda table: table.send(events.Photographed(sight())).show(sight()),
        lambda table: table.show(SPREAD).do("draw"),
    ],
    ids=["typed", "photo", "photo beside a camera", "drawn"],
)
def test_only_a_deal_that_the_camera_read_teaches_it_a_direction(deal):
    table = deal(Table()).do("reverse", "undo")
    assert (len(table.all(effects.RoundCorrected)), table.all(effects.FlipTarget)) == (2, [])
