import pytest

from companion.referee import effects, events
from tests.referee.driver import Table
from tests.referee.sights import EMPTY, OTHER, sight


def test_the_clock_starts_when_the_deal_has_been_announced():
    table = Table().show(sight(), 3.75)
    assert not table.view.clock.running
    assert table.wait(0.25).view.clock.running


def test_time_is_called_at_two_minutes_one_minute_thirty_seconds_and_the_last_ten():
    table = Table().dealt()
    start = table.state.t
    calls = [(180 - (t - start), say) for t, say in table.until("declaring").log if getattr(say, "urgent", False)]
    assert [left for left, _ in calls] == [say.line.seconds for _, say in calls] == [120, 60, 30, *range(10, 0, -1)]
    assert table.time_of("Time's up") - start == 180


def test_a_short_round_has_no_call_for_time_that_it_never_had():
    table = Table(seconds=30).dealt().until("declaring")
    assert [say.line.seconds for say in table.all(effects.Say) if say.urgent] == list(range(10, 0, -1))


def test_a_pause_stops_the_clock_and_the_cards_as_a_control():
    table = Table().dealt().wait(10).do("pause").show(EMPTY, 100).show(sight()).do("resume")
    assert (table.phase, table.said[-1]) == ("thinking", "Play on, with two minutes and 50 seconds left.")
    assert table.wait(12).view.clock.left == 160


def test_a_new_deal_ends_a_pause():
    assert Table().dealt().do("pause").show(OTHER, 14).view.clock.left == 170


def test_a_laptops_sleep_pauses_the_round_but_not_an_idle_table():
    table = Table().send(events.Slept())
    assert not table.view.paused
    assert table.dealt().send(events.Slept()).wait(60).view.clock.left == 180


def test_a_pause_that_is_walked_away_from_ends_without_giving_the_answer():
    table = Table().dealt().do("pause").wait(1805, by=5)
    assert (table.phase, table.view.paused, table.heard("Here's how")) == ("waiting", False, 0)


def test_with_no_clock_nothing_is_called_until_the_dealer_does():
    table = Table(clock=False).dealt().wait(1000, by=5)
    assert (table.phase, table.view.clock.left, table.said[-1]) == ("thinking", None, "There's no clock. Off you go.")
    assert table.do("time").phase == "declaring"


@pytest.mark.parametrize(("length", "left"), [(60, 20), (300, 260), (20, 20)])
def test_another_length_holds_for_the_running_round(length, left):
    table = Table().dealt().wait(40).do(f"length {length}")
    assert table.view.clock.left == left
    assert table.wait(5).heard("seconds left") == 0


def test_a_speaker_that_never_reports_back_does_not_stop_the_game():
    table = Table().show(sight())
    for t in range(400):
        table.send(events.Tick(t))
    assert table.heard("Here's how to make 967")
