import json

import pytest

from companion.game.rules import JUNIOR, TV
from companion.referee import effects, saving
from tests.referee.driver import Table
from tests.referee.sights import WORKING


@pytest.fixture
def table():
    return Table("North", "South").dealt()


@pytest.fixture
def tv():
    return Table("North", "South", rules=TV, camera=False).do("deal 502 100 25 5 2 6 1")


def test_typed_working_can_go_a_step_at_a_time(table):
    table.do("step North: 6^5 = 7776")
    assert (table.said[-1], table.view.working) == (
        "7776. Go on.",
        {"steps": ("6^5 = 7776",), "value": 7776, "values": [7776]},
    )
    assert table.do("step / 8 = 972", "step 972 - 5").view.winners == ("North",)
    assert table.view.verdict["working"] == "6^5 = 7776\n/ 8 = 972\n972 - 5"


def test_a_total_with_an_open_ace_has_both_its_values():
    table = Table("North", "South", camera=False).do("deal 260 5 A 10 2 3 4 9", "step North: 5 squared is 25")
    assert table.do("step plus the ace").view.working["values"] == [26, 36]
    assert "26 or 36" in table.said[-1]
    assert table.do("step times ten").view.winners == ("North",)


def test_talk_is_refused_and_not_listed_as_a_step(table):
    table.do("step North: 6^5 = 7776", "step banana")
    assert table.view.working["steps"] == ("6^5 = 7776",) and "banana" in table.said[-1]


def test_a_loose_working_is_said_back_with_its_verdict(table):
    table.do("working North: five factorial, eight of those, then queen and jack less the six for the seven")
    assert table.view.winners == ("North",) and any("5 factorial is 120" in line for line in table.said)


def test_working_is_still_a_whole_working(table):
    assert table.do("working North: 6^5 = 7776").view.verdict["accepted"] is False


@pytest.mark.parametrize("again", ["step", "working"])
def test_a_player_may_begin_again_with_the_whole_working(table, again):
    assert table.do("step North: 6^5 = 7776", f"{again} {WORKING}").view.winners == ("North",)


def test_a_step_can_be_undone_and_one_that_fails_loses_the_call(table):
    assert table.do("step North: 6^5", "step + 8", "undo").view.working["value"] == 7776
    assert table.do("step 7776 / 9").view.called == ("North",)


def test_steps_last_through_a_restart(table):
    table.do("step North: 6^5").restart(json.loads(json.dumps(saving.to_json(table.state))))
    assert table.do("step / 8 - 5").view.winners == ("North",)


def test_early_tv_working_stands_as_the_declaration_and_the_working(tv):
    tv.do("working North: 100 x 5", "working North: 100 x 5 + 1", "working North: 100 x 6")
    assert (tv.view.kept, "501" in f"{tv.said} {tv.view}") == (("North",), False)
    tv.until("declaring").do("declare South 475")
    assert (tv.view.scores, tv.heard("North's working makes 501"), tv.heard("show how")) == (
        {"North": 7, "South": 0},
        1,
        0,
    )


def test_early_working_that_fails_is_not_kept_and_the_player_is_told(tv):
    assert (tv.do("working North: 100 x 7").view.kept, len(tv.all(effects.Refused))) == ((), 1)


def test_early_working_loses_to_a_closer_declaration(tv):
    assert tv.do("working North: 100 x 5", "time", "declare South 502", "agree").view.scores == {
        "North": 0,
        "South": 10,
    }


def test_working_that_just_misses_the_clock_is_the_declaration(tv):
    assert tv.do("time", "working North: 100 x 5 + 2", "declare South 500").view.winners == ("North",)


def test_the_first_to_declare_cannot_close_the_declarations_with_working():
    table = Table().do("join North", "join South").dealt().do("time", "declare North 960", "working North: J! x 8")
    assert (table.phase, table.view.yet_to_declare) == ("declaring", ("South",))


def test_a_new_deal_leaves_a_tied_player_the_point_already_proved(table):
    table.do("time", "declare North 960", "declare South 960", "working J! x 8", "deal 600 6 10 K 2 3 4 5")
    assert table.view.scores == {"North": 1, "South": 0}


def test_a_working_checked_after_the_round_leaves_the_verdict(table):
    view = table.do(f"working North: {WORKING}", "working South: 6 x 6").view
    assert (view.verdict["player"], view.check["player"], view.check["basis"]) == ("North", "South", "checked")


def test_a_junior_slip_gets_one_second_try():
    table = Table("North", "South", rules=JUNIOR).do("deal 42 6 7 2 3 K", "working North: 6 x 7 = 41")
    assert table.said[-1].startswith("Not quite.") and table.said[-1].endswith("Have another try.")
    assert table.do("working 6 x 7 = 43").view.called == ("North",)
    assert table.do("working South: 6 + 7", "working 6 x 7").view.winners == ("South",)


def test_where_no_answer_is_exact_the_table_is_told_and_the_closest_possible_wins():
    table = Table("North", "South", rules=JUNIOR).do("deal 99 2 2 2 2 3")
    assert table.said[-1] == "There's no exact answer this time. The closest you can get is 51 away."
    assert table.do("working North: 2 x 2 x 2 x 2 x 3").view.winners == ("North",)


def test_a_miss_that_rests_on_a_guess_at_the_phrasing_is_asked_about(table):
    table.do("working North: 6! = 720, plus 5, I mean plus 10")
    assert (table.phase, table.heard("not sure that I followed")) == ("hearing", 1)
