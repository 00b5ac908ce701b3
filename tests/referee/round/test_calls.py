import pytest

from companion.game.rules import rules_named
from companion.referee import actions, effects
from companion.referee.session.scores import Bests
from tests.referee.driver import Table
from tests.referee.sights import OTHER, WORKING, sight


@pytest.fixture
def table():
    return Table("Ann", "Ben").dealt().wait(20)


def test_a_call_stops_the_clock(table):
    assert table.do("call Ann").wait(10).view.clock.left == 160


def test_the_clock_stops_when_the_call_was_spoken(table):
    assert table.send(actions.Call("Ann", ago=2)).view.clock.left == 162


def test_whoever_first_reaches_the_target_wins_the_round(table):
    table.do("call ann", f"working {WORKING}")
    assert table.view.scores == {"Ann": 1, "Ben": 0}
    verdict, winner, _praise, scores = table.said[-5:-1]
    assert (verdict, winner, scores) == (
        "Correct. That makes 967.",
        "Ann wins the round.",
        "Ann has 1 and Ben has none.",
    )


@pytest.mark.parametrize(
    ("working", "reason"), [("6 x 6", "uses the 6 a second time"), ("6 x 8", "That makes 48, not 967")]
)
def test_working_that_fails_or_misses_lets_the_clock_go_on_for_the_others(table, working, reason):
    table.do("call Ann", f"working {working}")
    assert (table.heard(reason), table.phase, table.view.scores["Ann"]) == (1, "thinking", 0)
    assert table.wait(14).view.clock.left == 150


def test_each_player_has_one_call_and_can_still_declare(table):
    table.do("call Ann", "concede", "call Ann")
    assert table.phase == "thinking"
    assert table.do("time", "declare Ann 960", "declare Ben 900", "agree").view.winners == ("Ann",)


def test_a_caller_is_warned_after_fifteen_idle_seconds_and_loses_the_call_after_fifteen_more(table):
    assert table.do("call Ann").wait(2 + 14).send(actions.Busy()).wait(14.5).heard("you have") == 0
    assert table.wait(1).said[-1] == "Ann, you have 15 seconds to go on with your working."
    assert table.wait(2 + 14).phase == "hearing"
    assert table.wait(1).view.called == ("Ann",)


def test_working_that_cannot_be_read_costs_nothing(table):
    assert table.do("call Ann", "working banana").do(f"working {WORKING}").view.winners == ("Ann",)


def test_a_refusal_does_not_tell_the_others_how_to_mend_it():
    table = Table("Ann", "Ben").do("deal 600 6 10 K 2 3 4 5", "working Ann: 6 x 10 x 9")
    assert table.state.play.ruling.verdict.suggestion
    assert "squared" not in f"{table.said} {table.view.to_json()}"


def test_an_unnamed_call_asks_who_and_nobody_goes_on_without_penalty(table):
    assert table.do("call").said[-1].endswith("Who called?")
    assert (table.do("nobody").phase, table.view.called) == ("thinking", ())
    assert table.do("call", "call Ben", "agree").view.winners == ("Ben",)


def test_two_who_call_together_are_heard_in_turn(table):
    table.do("call Ann", "call Ben", "working Ben: 6 x 8")
    assert table.said[-1] == "It is Ann's turn to show working."
    assert table.do("concede", "agree").view.winners == ("Ben",)


def test_a_name_that_is_not_playing_is_refused(table):
    assert (table.do("call Cat").phase, table.view.players) == ("thinking", ("Ann", "Ben"))


def test_where_nobody_was_named_whoever_gives_a_name_joins():
    table = Table().dealt().do("time", "declare Ann 950", "declare Ben 960").until("hearing").do("agree")
    assert table.view.scores == {"Ann": 0, "Ben": 1}


def test_the_table_can_overrule_either_way(table):
    assert table.do("working Ann: 6 x 6").wait(30).do("overrule").view.scores["Ann"] == 1
    assert (table.do("overrule").view.scores["Ann"], table.phase, table.view.clock.left) == (0, "thinking", 160)


def test_undo_takes_back_one_action_at_a_time(table):
    table.do("call Ann", "agree", "undo")
    assert (table.phase, table.view.scores["Ann"], len(table.all(effects.VerdictUndone))) == ("hearing", 0, 1)
    assert (table.do("undo").phase, table.view.called, table.view.clock.left) == ("thinking", (), 160)
    assert table.do("undo").said[-1] == "There is nothing to undo in this round."


def test_undo_does_not_reach_into_the_round_before(table):
    assert table.do("call Ann", "agree").show(OTHER).do("undo", "overrule").view.scores["Ann"] == 1


def test_working_checked_after_the_round_does_not_score(table):
    table.until("waiting").do(f"working Ben: {WORKING}")
    assert (table.said[-1], table.view.scores["Ben"]) == ("That works, and makes 967, the target.", 0)


@pytest.mark.parametrize("then", ["game over", "deal 600 6 10 K 2 3 4 5", "new game"])
def test_working_is_judged_before_whatever_follows_it(table, then):
    table.slow_jobs = []
    table.do(f"working Ann: {WORKING}", then)
    assert [ended.result.winners for ended in table.all(effects.RoundEnded)] == [("Ann",)]


def test_strict_powers_reach_the_judge():
    for strict in (False, True):
        table = Table(rules=rules_named("cards", strict_powers=strict)).do("deal 128 2 3 4 9 9 K K", "working 2^(3+4)")
        assert table.view.verdict["accepted"] is not strict


def test_solo_play_counts_streaks_and_personal_bests():
    table = Table("Ann")
    table.bests = Bests(streak=1, seconds=30)
    table.dealt().wait(40).do("call", "agree").show(OTHER, 4 + 12).do("call", "agree")
    assert table.said[-3:-1] == ["That's two in a row, a personal best.", "That took 12 seconds, your fastest yet."]
    assert table.show(sight()).until("waiting").view.streak == 0


def test_a_hinted_round_sets_no_record_for_speed():
    table = Table("Ann")
    table.bests = Bests(seconds=30)
    assert table.dealt().wait(5).do("hint", "call", "agree").heard("fastest") == 0
