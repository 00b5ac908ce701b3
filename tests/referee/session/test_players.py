import pytest

from companion.game.rules import TV
from companion.referee import effects
from tests.referee.driver import Table
from tests.referee.sights import OTHER, WORKING


@pytest.fixture
def table():
    return Table("North", "South", "East").dealt()


@pytest.mark.parametrize("removal", ["leave North", "players South, East"])
def test_a_removed_caller_cannot_win(table, removal):
    table.do("call North", "call South", removal, "call North", "agree")
    assert table.view.winners == ("South",)


def test_a_leavers_declaration_is_dropped_and_nobody_waits_for_them(table):
    table.do("time", "declare North 967", "declare South 900", "leave North", "leave East")
    assert table.view.hearing.player == "South"


def test_a_leaver_keeps_the_points_and_has_them_on_coming_back(table):
    table.do("call North", "agree", "leave North")
    assert (table.view.players, table.view.roster[0]["points"]) == (("South", "East"), 1)
    assert table.do("game over").all(effects.GameEnded)[0].winners == ("North",)
    assert table.do("undo", "join north").view.scores["North"] == 1


def test_a_corrected_name_keeps_the_players_id_points_and_turn(table):
    before = table.do("call North", "agree").show(OTHER).do("call North").view.roster[0]
    view = table.do("rename North to Nord").view
    assert (view.roster[0]["id"], view.scores, view.hearing.player) == (
        before["id"],
        {"Nord": 1, "South": 0, "East": 0},
        "Nord",
    )
    assert table.do("rename Nord to south").said[-1] == "There is already a player called South."


def test_any_round_can_be_given_shared_or_taken_after_the_next_deal(table):
    table.do("call North", "agree").show(OTHER, 10)
    assert table.do("give round 1 to South").view.scores == {"North": 0, "South": 1, "East": 0}
    assert table.do("share round 1 with East").said[-2] == "Round 1 goes to South and East."
    assert table.do("take round 1 from South").view.scores == {"North": 0, "South": 0, "East": 1}
    assert (table.do("undo", "undo", "undo").view.scores["North"], table.phase) == (1, "thinking")


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("give round 5 to South", "Round 5 has not been played."),
        ("take round 1 from South", "South did not score in round 1."),
        ("give round 1", "Who should have the round? Give the name as well."),
    ],
)
def test_a_round_that_cannot_be_given_or_taken_says_why(table, command, said):
    assert table.do("call North", "agree", command).said[-1] == said


def test_the_open_round_can_be_given(table):
    assert (table.do("give round 1 to East").view.winners, table.phase) == (("East",), "explaining")


def tv(*players):
    return Table(*players, rules=TV, camera=False).do("deal 500 100 25 5 2 6 1")


def test_a_tv_round_is_given_for_what_the_player_declared():
    table = tv("North", "South").do("time", "declare North 500", "declare South 498", "agree", "give round 1 to South")
    assert table.view.scores == {"North": 0, "South": 7}


def test_a_tv_game_with_no_names_has_a_total():
    assert (
        tv().do("time", "declare 502", "time", "agree", "game over").said[-1] == "Game over. You scored seven points."
    )


def test_everyone_can_score_by_their_own_distance():
    table = tv("North", "South", "East", "West").do("house rules everyone scores", "time")
    table.do("declare North 494", "declare South 500", "declare East 498", "declare West 400")
    table.do("working 100 x 5", "working 100 x 5 - 2", "working 100 x 5 - 6")
    assert table.view.scores == {"North": 5, "South": 10, "East": 7, "West": 0}
    assert table.heard("South scores ten points. East scores seven. North scores five.")


def test_in_a_head_start_the_others_cannot_call(table):
    table.do("handicap East: head start 20").wait(10)
    assert table.said[-1] == "East has a head start of 20 seconds."
    assert (table.do("call North").phase, table.view.roster[0]["calls_in"]) == ("thinking", 10)
    assert table.do(f"working East: {WORKING}").heard("That was within East's head start.")
    assert table.do("undo").wait(20).do("call North").phase == "hearing" and table.heard("Everyone can call now.")


def test_a_result_within_an_allowance_counts_as_on_target(table):
    table.do("handicap East: allowance 10", "working North: J! x 8", "working East: J! x 8")
    assert (table.view.winners, table.view.verdict["helped_by"], table.phase) == (("East",), "allowance", "explaining")
    assert table.heard("Correct. That makes 960. With East's allowance, that counts as on target.")


def test_an_allowance_beats_a_closer_declaration(table):
    table.do("handicap East: allowance 10", "time", "declare North 966", "declare East 960", "time", "agree")
    assert table.view.winners == ("East",)


@pytest.mark.parametrize(("idle", "helped"), [(10, None), (45, "extra_time")])
def test_extra_time_is_named_only_when_it_was_needed(table, idle, helped):
    table.do("handicap East: extra time 30", "call East").wait(idle).do(f"working {WORKING}")
    assert (table.view.winners, table.view.verdict.get("helped_by")) == (("East",), helped)


def test_a_held_answer_is_given_only_when_asked_for(table):
    table.do("house rules hold answer").until("waiting").wait(30)
    assert (table.heard("Here's how"), table.view.demonstration, table.heard("the round will end")) == (0, None, 1)
    assert table.do("answer").heard("Here's how") == 1


def test_house_rules_hold_for_the_open_round_and_a_change_of_size_can_be_undone(table):
    assert table.do("house rules operations + - x /", f"working North: {WORKING}").view.verdict["accepted"] is False
    assert table.do("house rules hand size 5; target cards 2").view.hand != () and table.phase == "waiting"
    assert (table.do("undo").phase, table.view.rule_set.hand_size, table.view.target) == ("thinking", 7, 967)


def test_a_prompt_that_comes_in_every_round_is_shorter_after_the_first(table):
    table.do("call North", "agree").show(OTHER).do("call North", "agree")
    assert [table.heard(words) for words in ("starting now", "clock is stopped", "when you're ready")] == [1, 1, 1]
    assert (table.heard("working"), table.heard("eal again")) == (2, 2)
