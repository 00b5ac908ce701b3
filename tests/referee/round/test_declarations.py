import pytest

from companion.game.rules import TV
from companion.referee import effects
from tests.referee.driver import Table


@pytest.fixture
def table():
    return Table("Ann", "Ben", "Cat").dealt().until("declaring")


def test_if_nobody_declares_it_warns_and_answers_within_twenty_seconds(table):
    table.until("explaining")
    asked, warned, answered = map(table.time_of, ("Who is closest?", "the answer is coming", "Here's how"))
    assert asked < warned < answered <= asked + 20


def test_wait_holds_the_answer_but_not_for_ever(table):
    assert table.wait(15).do("wait").wait(55).phase == "declaring"
    assert table.until("explaining", 20).heard("answer is coming") == 2


def test_all_declarations_are_taken_before_any_working(table):
    table.do("declare Ann 960", "working Ann: J! x 8")
    assert (table.phase, table.all(effects.VerdictGiven)) == ("declaring", [])


def test_declarations_are_final(table):
    table.do("declare Ann 900", "declare Ann 960")
    assert [claim.number for claim in table.view.declarations] == [900]


def test_the_closest_above_or_below_shows_working_and_the_answer_follows(table):
    table.do("declare Ann 960", "declare Ben 968", "declare Cat 900")
    assert table.said[-1] == "Ben, show how you make 968."
    assert (table.do("working J! x 8 + Q").view.winners, table.phase) == (("Ben",), "explaining")


def test_working_must_reach_the_declared_number_or_the_chance_passes_on(table):
    table.do("declare Ann 960", "declare Ben 966", "done", "working J! x 8 + Q")
    assert table.do("working J! x 8").view.scores == {"Ann": 1, "Ben": 0, "Cat": 0}


@pytest.mark.parametrize("ending", [("done", "agree"), ("pass Cat", "agree")])
def test_players_who_tie_for_closest_each_get_the_point(table, ending):
    table.do("declare Ann 966", "declare Ben 968", *ending)
    assert (table.view.scores, table.heard("Ann and Ben tie")) == ({"Ann": 1, "Ben": 1, "Cat": 0}, 1)


def test_a_tie_is_broken_by_failed_working(table):
    assert table.do("declare Ann 966", "declare Ben 968", "done", "concede", "agree").view.winners == ("Ben",)


def test_a_player_who_stays_silent_holds_nobody_up(table):
    table.do("declare Ann 960").until("hearing", 25).until("explaining", 35)
    assert table.heard("No points this round") == 1


def test_a_call_just_after_time_declares_the_target(table):
    assert table.do("call Cat").view.declarations[0].number == 967


def test_alone_only_the_target_wins_a_round_of_cards():
    assert Table("Ann").dealt().do("time", "declare 960").view.scores == {"Ann": 0}


def tv(*players, **options):
    return Table(*players, rules=TV, camera=False, **options)


@pytest.mark.parametrize("large", range(5))
def test_tv_deals_as_many_large_tiles_as_were_chosen(large):
    table = tv().do(f"large {large}")
    assert sum(int(card.rank) > 10 for card in table.view.hand) == large
    assert f"The target is {table.view.target}" in table.said[-2]


def test_tv_has_thirty_seconds_one_warning_and_calls_do_not_stop_its_clock():
    table = tv("Ann", "Ben").do("large 1").wait(10).do("call Ann").until("declaring")
    assert table.time_of("Time's up") == 34
    assert [say.line.seconds for say in table.all(effects.Say) if say.urgent] == [10]


@pytest.mark.parametrize(("away", "points"), [(0, 10), (1, 7), (-5, 7), (6, 5), (-10, 5), (11, 0)])
def test_tv_scores_ten_seven_or_five_for_the_closest_only(away, points):
    table = tv("Ann", "Ben").do("deal 500 100 25 1 2 3 4", "time", f"declare Ann {500 + away}", "declare Ben 300")
    assert table.do("agree").view.scores == {"Ann": points, "Ben": 0}


@pytest.mark.parametrize(
    ("deal", "words"),
    [
        ("500 100 25 1 2 3 4", "It could be done"),
        ("999 1 1 2 2 3 3", "It couldn't be done exactly. Here's how to make 81, which is 918 away."),
    ],
)
def test_tv_says_whether_it_could_be_done(deal, words):
    assert tv().do(f"deal {deal}").until("explaining").heard(words)


def test_tv_deals_by_itself_and_stops_when_the_room_is_empty():
    assert len(tv(seconds=1).until("asleep", 600).targets) == 5
