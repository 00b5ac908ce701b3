"""Nobody runs out of time unwarned."""

import pytest

from companion.game.rules import TV
from companion.referee import actions
from tests.referee.driver import Table

WAITS = {
    "working": (("call North",), "North, you have 15 seconds to go on with your working."),
    "name": (("call",), "Who called? The clock goes on in 15 seconds."),
    "answer": (("time",), "Nobody? Then the answer is coming, unless you ask me to wait."),
    "declaring": (
        ("time", "declare North 950"),
        "I have no number from South and East. Declarations close in ten seconds.",
    ),
    "correcting": (("remove hand 1",), "I'll drop that correction in 15 seconds, unless you finish it."),
    "deal": (("new game tv",), "I'll deal in five seconds."),
}


@pytest.fixture(params=WAITS)
def waiting(request):
    table = Table("North", "South", "East").dealt().do(*WAITS[request.param][0]).wait(8)
    assert table.view.deadline.kind == request.param
    return table


def run_out(table):
    """The seconds shown, at each second until the wait is over."""
    moment, shown = table.view.moment, []
    while table.view.moment == moment:
        shown.append(table.view.deadline.left)
        table.wait(1)
    return shown


def test_each_deadline_counts_down_and_is_warned_of_aloud(waiting):
    warning, shown = WAITS[waiting.view.deadline.kind][1], run_out(waiting)
    assert shown == sorted(shown, reverse=True) and shown[-1] == 1 and len(shown) >= shown[0] - 1
    assert waiting.heard(warning) == 1 and waiting.state.t - waiting.time_of(warning) >= 5


def test_nobody_is_timed_out_while_tapping(waiting):
    moment = waiting.view.moment
    for _ in range(40):
        waiting.send(actions.Busy()).wait(5)
    assert waiting.view.moment == moment


def test_wait_holds_any_deadline_for_a_minute_and_never_shortens_it(waiting):
    left = waiting.view.deadline.left
    assert waiting.do("wait").view.deadline.left >= max(left, 60) and waiting.view.deadline.held
    assert 60 < len(run_out(waiting)) < 90


def test_wait_outlasts_a_declaration():
    table = Table("North", "South").dealt().do("time", "wait", "declare North 950").wait(59)
    assert table.do("declare South 960").view.hearing.player == "South"


def test_wait_holds_the_tv_deal_from_before_the_answer_has_ended():
    table = Table(rules=TV, large=1).until("thinking").do("time", "time", "wait")
    assert len(table.wait(60).targets) == 1


def test_the_time_to_show_working_is_a_setting():
    table = Table("North").dealt().do("house rules working seconds 40", "call").wait(75)
    assert (table.phase, table.wait(15).phase) == ("hearing", "thinking")


def test_a_correction_that_is_dropped_loses_no_declaration():
    table = Table("North", "South").dealt().do("time", "declare North 950", "remove hand 1").until("declaring", 70)
    assert table.view.yet_to_declare == ("South",)
