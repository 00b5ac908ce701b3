import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.app.terminal.commands import action_from_text
from companion.app.terminal.script import Script
from companion.game.errors import BadInputError
from companion.referee import actions as a
from companion.referee.action_table import ACTIONS
from tests.referee.driver import Table


@pytest.mark.parametrize(
    ("line", "action"),
    [
        ("Got it!", a.Call()),
        ("call Mary Ann", a.Call("Mary Ann")),
        ("declare Mary Ann 950", a.Declare(950, "Mary Ann")),
        ("DECLARE 950, Zoë", a.Declare(950, "Zoë")),
        ("declare Player 2 950", a.Declare(950, "Player 2")),
        ("time's up", a.Time()),
        ("time left", a.AskTimeLeft()),
        ("working Ann: 6 x 5", a.Working("6 x 5", "Ann")),
        ("working Step 1: 6 x 5", a.Working("Step 1: 6 x 5")),
        ("working 30 : 5", a.Working("30 : 5")),
        ("deal 967 J J 6 8 Q 10 10", a.EnterDeal("967", "J J 6 8 Q 10 10")),
        ("deal K 5 9 from jj68qtt", a.EnterDeal("K 5 9", "jj68qtt")),
        ("change Target 2 to queen", a.ChangeCard("target", 2, "queen")),
        ("add 10 at 1", a.AddCard("hand", "10", 1)),
        ("remove card 8", a.RemoveCard("hand", 8)),
        ("players Ann, Ben and Cat", a.Players(("Ann", "Ben", "Cat"))),
        ("new game tv", a.NewGame("tv")),
        ('{"action": "declare", "number": 950}', a.Declare(950)),
    ],
)
def test_commands_as_people_type_them(line, action):
    assert action_from_text(line) == action


@given(
    st.sampled_from([*ACTIONS, "", "{"]),
    st.text(max_size=30) | st.from_regex(r"(hand )?\d{0,12} \w{0,3}", fullmatch=True),
)
def test_whatever_is_typed_is_an_action_that_the_referee_can_take_or_a_sentence(name, rest):
    try:
        action = action_from_text(f"{name} {rest}")
    except BadInputError as error:
        assert str(error)[-1] in ".?" or "like this" in str(error)
    else:
        assert Table().do("deal 967 J J 6 8 Q 10 10").send(action).view.waiting_for


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_script_may_come_from_any_editor(encoding, newline):
    reading, writing = os.pipe()
    os.write(writing, newline.join(["call Zoë", "", "  @2.5\thint  "]).encode(encoding))
    os.close(writing)
    script = Script()
    script.follow(reading, head_start=30)
    os.close(reading)
    assert [script.take(t, pytest.fail) for t in (0, 2, 3)] == [a.Call("Zoë"), None, a.GiveHint()]


@pytest.mark.parametrize(
    ("line", "action"),
    [
        ("declare South 1,050", a.Declare(1050, "South")),
        ("declare 1,050", a.Declare(1050)),
        ("declare 1,050, South", a.Declare(1050, "South")),
        ("declare Seat 2 950", a.Declare(950, "Seat 2")),
        ("declare South, 950", a.Declare(950, "South")),
        ("declare South 960.", a.Declare(960, "South")),
        ("scores.", a.Scores()),
        ("give round 2 to Ann Lee for 7 points", a.GiveRound("Ann Lee", 2, points=7)),
        ("give the round to Ann", a.GiveRound("Ann")),
        ("share round 2 with Ann", a.GiveRound("Ann", 2, shared=True)),
        ("take round 2 away from Ann", a.TakeRound("Ann", 2)),
        ("take round 3", a.TakeRound(None, 3)),
        ("house rules strict powers off; operations + - x /", a.SetHouseRules(False, frozenset("+-*/"))),
    ],
)
def test_commands_as_people_write_them(line, action):
    assert action_from_text(line) == action
