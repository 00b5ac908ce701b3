"""A tap does what the player saw."""

import pytest

from companion.referee import actions as a
from companion.referee import effects
from tests.referee.driver import Table
from tests.referee.sights import OTHER, WORKING


@pytest.fixture
def table():
    return Table("North", "South", "East").dealt().wait(20)


def test_a_late_buzz_queues_and_is_told_so(table):
    seen = table.view.moment
    table.send(a.Call("North", moment=seen)).send(a.Call("South", moment=seen)).send(a.Call("East", moment=seen))
    assert (table.view.hearing.player, table.view.next_callers) == ("North", ("South", "East"))
    assert table.said[-2:] == ["South is next.", "East is after South."]


def test_a_late_buzz_is_no_answer_to_who_called(table):
    seen = table.view.moment
    table.send(a.Call(moment=seen)).send(a.Call("South", moment=seen))
    table.send(a.Call("North", moment=table.view.moment))
    assert (table.view.hearing.player, table.view.next_callers) == ("North", ("South",))


def test_working_from_a_later_caller_queues_them(table):
    table.do("call North", f"working South: {WORKING}")
    assert (table.view.next_callers, table.all(effects.VerdictGiven)) == (("South",), [])


def test_a_label_before_a_working_brings_nobody_into_the_queue():
    assert Table().dealt().do("call North", "working first: 6 x 5").view.players == ("North",)


@pytest.mark.parametrize("kind", [a.Concede, a.Nobody, a.Undo])
def test_a_double_tap_does_not_reach_the_next_caller(table, kind):
    seen = table.do("call North", "call South").view.moment
    once = table.send(kind(moment=seen)).state.snapshot()
    assert table.send(kind(moment=seen)).state.snapshot() == once
    assert table.all(effects.Refused)[-1].why.objection == "moment_passed"


def test_a_buzz_for_the_last_deal_is_no_call_in_this_one(table):
    seen = table.view.moment
    assert table.show(OTHER).send(a.Call("North", moment=seen)).phase == "thinking"


def test_the_moment_does_not_pass_with_the_clock_or_with_a_declaration(table):
    assert table.view.moment == table.wait(30).do("join West").view.moment
    seen = table.do("time").view.moment
    table.send(a.Declare(960, "North", moment=seen)).send(a.Declare(950, "South", moment=seen))
    assert len(table.view.declarations) == 2


def test_nobody_can_agree_while_declarations_are_open(table):
    table.do("time", "declare North 940")
    assert "agree" not in table.view.allowed
    assert table.send(a.Agree(moment=table.view.moment)).do("agree").phase == "declaring"


def test_a_claimant_cannot_agree_with_their_own_claim(table):
    assert table.do("call North").send(a.Agree("North")).phase == "hearing"
    assert table.send(a.Agree("South")).view.winners == ("North",)


def test_agreeing_after_everyone_has_declared_accepts_all_who_tie(table):
    table.do("time", "declare North 966", "declare South 968", "declare East 900")
    assert [claim.player for claim in table.view.agreeing] == ["North", "South"]
    assert table.do("agree").view.winners == ("North", "South")
