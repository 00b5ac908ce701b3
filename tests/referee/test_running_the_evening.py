"""The moves by which a table runs its evening, and rounds that were once lost."""

import pytest

from companion.game.rules import TV
from companion.referee import effects, events
from tests.referee.driver import Table
from tests.referee.sights import WORKING, sight

D1, D2 = "deal 967 J J 6 8 Q 10 10", "deal 724 3 4 J 6 Q 9 K"
WIN = ("call North", "agree")


@pytest.fixture
def table():
    return Table("North", "South").do(D1).wait(4)


@pytest.mark.parametrize("ending", [D2, "game over", "new game", "skip", "house rules hand size 5"])
def test_a_claim_with_no_working_does_not_block_a_working_in_hand(table, ending):
    table.do("join East", "time", "working North: 6^5/8", "declare South 967", ending)
    assert table.all(effects.RoundEnded)[0].result.won == {"North": 1}


def test_nor_does_it_while_that_claim_is_being_heard():
    table = Table("North", "South", rules=TV).do("deal 501 100 25 5 2 6 1", "working North: 100 x 5", "time")
    assert table.do("declare South 501", "game over").view.scores == {"North": 7, "South": 0}


def test_a_typed_target_keeps_its_cards():
    assert Table().do("deal K 5 9 from J J 6 8 Q 10 10", "reverse").view.target == 950


def test_a_name_that_was_given_up_brings_no_used_call_with_it(table):
    table.do("working South: 6 x 8", "leave South", "rename North to South", "call South")
    assert table.view.hearing.player == "South"


def test_a_rename_reaches_the_near_miss(table):
    table.do("working North: 6^5/8", "time", "time", "rename North to Nord")
    assert table.view.finish["player"] == "Nord"


@pytest.mark.parametrize("ending", [["new game"], ["new game tv"], ["practise"], ["game over", "wake"]])
def test_undo_reopens_a_game(table, ending):
    before = table.do(*WIN, D2).view
    table.do(*ending).wait(40 if "wake" not in ending else 0).do(*["undo"] * len(ending))
    after = table.view
    assert (after.scores, after.target, after.phase, after.practice) == (before.scores, 724, "thinking", None)


def test_each_game_keeps_its_own_house_rules_and_length(table):
    table.do("house rules hand size 6; strict powers; hold answer", "length 50", "new game junior")
    view = table.view
    assert (view.rule_set.hand_size, view.rule_set.strict_powers, view.clock.length) == (5, False, 180)
    assert view.options.hold_answer
    view = table.do("new game cards").view
    assert (view.rule_set.hand_size, view.rule_set.strict_powers, view.clock.length) == (6, True, 50)


def test_more_time_is_added_to_this_round_alone(table):
    assert table.wait(100).do("more time").view.clock.left == 110
    assert table.do(D2).view.clock.left == 180


def test_more_time_reopens_a_round_until_someone_has_declared(table):
    assert (table.until("declaring").do("more time 60").phase, table.view.clock.left) == ("thinking", 60)
    assert table.do("time", "declare North 900", "more time").phase == "declaring"


def test_a_pass_closes_the_declarations_and_can_be_taken_back(table):
    table.do("time", "pass North")
    assert (table.view.yet_to_declare, table.view.passed) == (("South",), ("North",))
    assert table.do("declare North 960", "pass").view.hearing.player == "North"


@pytest.mark.parametrize("won", [[], [f"working North: {WORKING}"]])
def test_a_swapped_call_is_heard_first_and_the_other_next(table, won):
    view = table.do("call North", *won, "swap call to South").view
    assert (view.hearing.player, view.next_callers, view.scores["North"]) == ("South", ("North",), 0)
    assert table.do("concede", "agree").view.winners == ("North",)


def test_the_first_to_two_wins_the_game(table):
    assert table.do("house rules first to 2", *WIN, D2).phase == "thinking"
    assert (table.do(*WIN).phase, table.all(effects.GameEnded)[0].winners) == ("asleep", ("North",))


def test_a_second_photo_of_the_same_deal_changes_nothing():
    table = Table("North", "South").send(events.Photographed(sight())).do("change hand 1 to 9", "call North")
    assert table.state.snapshot() == table.send(events.Photographed(sight())).state.snapshot()


def test_practice_deals_with_a_camera_on_and_asks_who_it_is_for():
    table = Table("North", "South").do("practise")
    assert table.view.practice["asks_who"]
    table.do("call South").until("thinking")
    assert (table.view.practice["player"], table.state.name(table.state.play.practiser)) == ("South", "South")
    assert table.do("undo").view.practice is None


def test_the_same_slip_sent_twice_spends_only_one_try():
    table = Table("North", "South").do("new game junior", "deal 24 6 4 2 3 9", *["working North: 6 x 4 = 25"] * 2)
    assert table.do("working 6 x 4").view.winners == ("North",)
