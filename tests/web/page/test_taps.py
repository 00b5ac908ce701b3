"""A tap does what the player saw. These tap by position, 100 to 400 ms apart on the page's own clock."""

import itertools

import pytest
from playwright.sync_api import expect

from tests.web.page.fingers import SMALL_LAPTOP, SMALL_PHONE, controls, named, press, seen, sent, spot
from tests.web.running import DEAL, PHONE, eventually, tap

TWO = ["North", "South"]
SIX = ["Bartholomew Featherstonehaugh", "Great-Aunt Wilhelmina", "Jo", "Maximiliana-Alexandrina", "W" * 40, "Li"]
TABLES = [(PHONE, TWO), (PHONE, SIX), (SMALL_PHONE, TWO), (SMALL_PHONE, SIX), (SMALL_LAPTOP, TWO), (SMALL_LAPTOP, SIX)]
GAPS = (100, 250, 400)
LONG_AND_WRONG = ", ".join(["5! = 120, 120 x 8 = 940"] + ["940 + 27 = 967"] * 30)

tables = pytest.mark.parametrize(("size", "players"), TABLES, ids=[f"{size[0]}-{len(names)}" for size, names in TABLES])
screens = pytest.mark.parametrize("size", [PHONE, SMALL_LAPTOP], ids=["phone", "laptop"])


@tables
def test_late_buzzes_queue_in_order_and_a_long_verdict_moves_nothing(game, screen, size, players):
    game.begin(players)
    page = screen(size)
    buzzers = [spot(page, f"Got it! {name}") for name in players]
    press(page, buzzers[0])
    spot(page, "Give up")
    for buzzer, gap in zip(buzzers[1:], itertools.cycle(GAPS)):
        press(page, buzzer, gap)
    assert game.view(next_callers=players[1:])["hearing"]["player"] == players[0]
    assert spot(page, f"Next {players[1]}") == buzzers[1]
    turn = [spot(page, name) for name in (f"We agree: {players[0]}’s 967", "Give up", "Hand it in")]

    game.act("working", player=players[0], text=LONG_AND_WRONG)
    assert spot(page, f"Being heard {players[1]}") == buzzers[1]
    expect(page.locator(".verdict")).to_contain_text("Not accepted")
    assert turn == [spot(page, name) for name in (f"We agree: {players[1]}’s 967", "Give up", "Hand it in")]
    if len(players) == 2:
        expect(page.locator(".verdict .reason")).to_be_in_viewport(ratio=0.9)
    assert spot(page, f"Undo {game.view()['undo']['label']}")
    press(page, turn[0])
    game.view(winners=[players[1]])


def changes(game, players):
    """Each thing that can happen under a finger, and some words that show that it has."""
    first, second = players[:2]
    yield lambda: game.act("call", player=first), "Being heard"
    yield lambda: game.act("call", player=second), "Next"
    yield lambda: game.act("concede"), "Has called"
    yield lambda: game.act("concede"), "Hint"
    yield lambda: game.act("pause"), "Resume"
    yield lambda: game.act("resume"), "Hint"
    yield lambda: (game.act("time"), game.act("wait")), "Declare"
    yield lambda: game.act("declare", player=first, number=960), "That’s everyone"
    yield lambda: (game.act("declare", player=second, number=950), game.act("time")), "We agree"
    yield lambda: game.act("agree"), "Round won by"
    yield lambda: game.act("deal", **DEAL), "Round 2"


@pytest.mark.parametrize(("size", "players"), [(PHONE, [*TWO, "East"]), (SMALL_LAPTOP, SIX)], ids=["phone", "laptop"])
def test_whatever_has_just_appeared_under_a_finger_ignores_it(game, screen, size, players):
    game.begin(players)
    page = screen(size)
    page.evaluate("setPace(1000)")
    tried = set()
    for (happen, words), gap in zip(changes(game, players), itertools.cycle(GAPS)):
        before = [(one["name"], one["spot"]) for one in controls(page)]
        press(page, (1, 1))  # time passes
        happen()
        seen(page, words)
        new = [
            one for one in controls(page) if one["on"] and one["in_view"] and (one["name"], one["spot"]) not in before
        ]
        # A card that has only been lit is the same card.
        new = [one for one in new if "card" not in one["name"].split()]
        for n, control in enumerate(new):
            press(page, control["spot"], 0 if n else gap)
            assert (sent(page), page.locator("dialog[open]").count()) == ([], 0), (words, control["name"])
        tried |= {one["name"].split()[0] for one in new}
    assert tried >= {"We", "Give", "End", "Undo", "Resume", "Declare", "That’s", "Got", "Overrule"}


@screens
def test_a_sheet_keeps_the_buzzers_and_the_deadline_in_view(game, screen, size):
    game.begin(TWO)
    page = screen(size)
    tap(page, "Menu", "Choose a game", "House rules and the clock")
    press(page, spot(page, "Got it! South"))
    seen(page, "South’s working")
    tap(page, "Menu")
    assert spot(page, "More time")
    press(page, spot(page, "Got it! North"))
    game.view(next_callers=["North"])


@screens
def test_a_double_tap_on_any_rank_does_not_buzz(game, screen, size):
    game.begin(SIX)
    page = screen(size)
    for rank, gap in zip(["ace", "5", "7", "9", "jack", "king"], itertools.cycle(GAPS)):
        page.locator(".part.hand .card").last.click()
        key = spot(page, rank)
        press(page, key)
        expect(page.get_by_label(f"Hand card 7: {rank},")).to_be_visible()
        press(page, key, gap)
        assert [one["action"] for one in sent(page)] == ["change_card"]
        assert page.locator("dialog[open]").count() == 0


@screens
def test_a_double_tap_removes_one_player_gives_one_hint_and_undoes_one_move(game, screen, size):
    game.begin(SIX)
    page = screen(size)
    eventually(lambda: "hint" in game.view()["allowed"])
    game.act("length", seconds=3000)
    undo = eventually(lambda: (view := game.view())["clock"]["length"] == 3000 and view)["undo"]["label"]
    for name, action in [(f"Undo {undo}", "undo"), ("Hint", "hint")]:
        where, moment = spot(page, name), game.view()["moment"]
        press(page, where)
        eventually(lambda moment=moment: game.view()["moment"] != moment)
        press(page, where, 300)
        assert [one["action"] for one in sent(page)] == [action]
    tap(page, "Menu", "Players")
    for gap, name in zip(GAPS, SIX, strict=False):
        remove = spot(page, f"Remove {name}")
        press(page, remove)
        expect(named(page, f"Remove {name}")).to_have_count(0)
        press(page, remove, gap)
    assert [(one["action"], one["player"]) for one in sent(page)] == [("leave", name) for name in SIX[:3]]


@screens
def test_the_keypad_stays_put_as_others_declare_and_takes_quick_digits(game, screen, size):
    game.begin(SIX)
    page = screen(size, "Li")
    game.act("time")
    game.act("wait")
    keys = {name: spot(page, name) for name in ["9", "5", "Declare"]}
    press(page, keys["9"])
    for player in SIX[:4]:
        game.act("declare", player=player, number=900)
    expect(page.locator(".declarations li")).to_have_count(4)
    for name, gap in zip(["5", "5", "Declare"], GAPS, strict=True):
        press(page, keys[name], gap)
    assert [one["number"] for one in sent(page)] == [955]
    expect(page.locator("dialog[open]")).to_have_count(0)


@pytest.mark.parametrize("size", [PHONE, SMALL_PHONE, SMALL_LAPTOP], ids=["phone", "small-phone", "laptop"])
def test_the_working_keys_stay_put_from_the_first_step_to_the_last(game, screen, size):
    game.begin(SIX)
    page = screen(size)
    tap(page, f"Got it! {SIX[0]}")
    names = ["factorial", "times", "8", "plus", "8, the queen", "minus", "6", "plus"]
    first, judge = spot(page, "5, the jack"), spot(page, "Hand it in")
    second = [one["spot"] for one in controls(page) if one["name"] == "5, the jack"][1]
    keys = [*(spot(page, name) for name in names), second, judge]
    press(page, first)
    for key, gap in zip(keys, itertools.cycle(GAPS)):
        press(page, key, gap)
    game.view(winners=[SIX[0]])


def test_two_fingers_that_come_down_together_both_call(game, screen):
    game.begin(TWO)
    page = screen(PHONE)
    points = [dict(zip("xy", spot(page, f"Got it! {name}"), strict=True), id=n) for n, name in enumerate(TWO)]
    touch = page.context.new_cdp_session(page)
    for kind, down in [("touchStart", points[:1]), ("touchStart", points), ("touchEnd", [])]:
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": down})
    assert game.view(next_callers=["South"])["hearing"]["player"] == "North"


def test_space_calls_and_never_repeats_the_last_button(game, screen):
    game.begin()
    page = screen()
    tap(page, "Hint")
    page.keyboard.press("Space")
    tap(page, "We agree: 967")
    seen(page, "Well done")
    page.locator(".tools button").last.focus()
    page.keyboard.press("Space")
    assert [one["action"] for one in sent(page)] == ["hint", "call", "agree"]


def test_a_number_key_just_after_space_is_a_later_call(game, screen):
    game.begin(["North", "South"])
    page = screen()
    page.evaluate("setPace(200)")
    page.keyboard.press("Space")
    seen(page, "Who called?")
    page.keyboard.press("2")
    assert game.view(next_callers=["South"])["hearing"]["player"] == ""


def test_the_buzzer_works_with_no_names_and_each_tap_names_its_moment(game, screen):
    moment = game.begin()["moment"]
    page = screen(PHONE)
    press(page, spot(page, "Got it!"))
    assert sent(page) == [{"action": "call", "player": None, "moment": moment}]
    tap(page, "We agree: 967")
    expect(page.locator(".scores")).to_have_text("Points 1")
