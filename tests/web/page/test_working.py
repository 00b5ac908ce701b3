"""What is judged is what the player sees, and nobody is timed out while entering it."""

from playwright.sync_api import expect

from tests.web.page.fingers import named, seen, sent
from tests.web.running import DEAL, PHONE, eventually, tap

TWO = ["North", "South"]
TO_960 = ["5, the jack", "factorial", "times", "8"]
ON_TO_967 = ["plus", "8, the queen", "minus", "6", "plus", "5, the jack"]
TILES = {"target": 527, "hand": "75 7 2 8 4 9"}


def lines(page):
    return page.locator(".paper li:not(.prompt)")


def enter(page, text):
    page.get_by_label("Or type it").fill(text)
    page.keyboard.press("Enter")


def test_typing_and_tapping_never_hide_behind_each_other(game, screen):
    game.begin(TWO)
    page = screen(PHONE, "North")
    tap(page, "Got it!")
    enter(page, "some nonsense")
    expect(page.locator("dialog .notice")).not_to_be_empty()
    expect(lines(page)).to_have_text(["1some nonsense"])
    tap(page, *TO_960)
    expect(page.get_by_label("Or type it")).to_have_value("")
    expect(named(page, "Judge it")).to_be_disabled()  # it could only lose the call
    page.get_by_label("Or type it").fill("6 x")
    expect(lines(page)).to_have_text(["16 x"])
    tap(page, "Take back", *ON_TO_967, "Judge it")
    assert game.view(winners=["North"])["verdict"]["working"].startswith("5! = 120\n120 × 8")
    tap(page, "Check a working")
    expect(lines(page)).to_have_count(0)


def test_typed_working_goes_a_step_at_a_time(game, screen):
    game.begin(TWO)
    page = screen(PHONE, "North")
    tap(page, "Got it!")
    for step, made in [("6^5 = 7776", "7776 is"), ("7776 / 8 = 972", "972 is 5 away")]:
        enter(page, step)
        seen(page, made)
        expect(page.get_by_label("Or type it")).to_have_value("")
    enter(page, "- 5")
    game.view(winners=["North"])


def test_each_player_at_a_shared_screen_has_their_own_steps_and_they_outlast_a_reload(game, screen):
    game.begin(TWO)
    page = screen()
    tap(page, "Show working", "North", *TO_960, "Close", "Got it! South", "Show working: South")
    seen(page, "South’s working")
    expect(lines(page)).to_have_count(0)
    tap(page, "6", "squared", "Close", "Give up")
    page.reload()
    tap(page, "Got it! North", "Show working: North")
    expect(lines(page)).to_have_text(["15! = 120", "2120 × 8 = 960"])


def test_a_restart_keeps_a_phones_working_and_opens_its_sheet_again(start, visit):
    first = start("--lan", "--players", "North,South")
    phone = visit(first.link, PHONE)
    first.act("deal", **DEAL)
    tap(phone, "North", "Got it!", *TO_960, "Close")
    first.stop()
    game = start("--lan", port=first.port)
    if game.view(target=967)["paused"]:
        game.act("resume")
    expect(lines(phone)).to_have_count(2)
    tap(phone, *ON_TO_967, "Judge it")
    game.view(winners=["North"])


def test_in_the_tv_game_working_is_handed_in_early_or_declared_from_its_sheet(game, screen):
    game.begin(TWO, "tv", TILES, everyone_scores=True)
    north, south = screen(PHONE, "North"), screen(PHONE, "South")
    tap(north, "Work it out here", "75", "times", "7", "plus", "2", "Hand it in")
    expect(named(north, "Handed in").last).to_be_disabled()
    tap(south, "Work it out here", "75", "times", "7")
    game.act("time")
    tap(south, "Declare 525", "Judge it")
    assert game.view(over=True)["scores"] == {"North": 10, "South": 7}
    expect(north.locator("dialog[open]")).to_have_count(0)


def test_agreeing_is_offered_to_others_once_declarations_close_and_names_the_number(game, screen):
    game.begin([*TWO, "East"])
    north, south = screen(PHONE, "North"), screen(PHONE, "South")
    game.act("time")
    game.act("wait")
    tap(north, "9", "4", "0", "Declare")
    for page in (north, south):
        expect(page.locator(".declarations li")).to_have_count(1)
        expect(page.locator(".agree")).to_have_count(0)
    game.act("declare", player="East", number=994)
    game.act("time")
    expect(south.locator("dialog[open]")).to_have_count(0)  # it has stopped asking
    expect(named(south, "We agree: North and East’s 940 and 994")).to_be_visible()
    seen(north, "Your working")
    expect(north.locator(".agree")).to_have_count(0)
    south.locator(".agree").click()
    game.view(winners=["North", "East"])


def test_a_deadline_counts_down_everywhere_and_only_the_callers_taps_put_it_off(game, screen):
    game.begin(TWO)
    north, south = screen(PHONE, "North"), screen(PHONE, "South")
    tap(north, "Got it!")
    for countdown in (north.locator("dialog .countdown b"), south.locator(".countdown b")):
        expect(countdown).not_to_have_text(countdown.inner_text())
    tap(north, "6")
    tap(south, "Menu", "Close")
    assert [[one["action"] for one in sent(page, busy=True)][-1:] for page in (north, south)] == [["busy"], []]


def test_an_open_sheet_holds_the_tv_games_own_deal(game, screen):
    game.begin(TWO, "tv", None)
    game.act("wait")
    page = screen()
    tap(page, "Menu", "Rules")
    sent(page, busy=True)
    assert eventually(lambda: sent(page, busy=True), 0.2)[0]["action"] == "busy"


def test_the_junior_keypad_asks_for_totals_and_a_slip_has_a_second_try(game, screen):
    game.begin(TWO, "junior", {"target": 48, "hand": "A 6 2 Q 7"})
    page = screen(PHONE, "North")
    tap(page, "Got it!", "6", "times", "7")
    seen(page, "6 × 7 = ?")
    tap(page, "4", "8", "OK", "Judge it")
    expect(page.locator("dialog .notice")).to_contain_text("42")
    tap(page, "Take back", "6", "times", "8, the queen")
    page.keyboard.type("48\n")
    tap(page, "Judge it")
    game.view(winners=["North"])


def test_checking_a_working_leaves_the_winners_verdict_in_place(game, screen):
    game.begin(TWO)
    game.act("working", player="North", text="6^5 / 8 - 5")
    page = screen()
    tap(page, "Check a working")
    enter(page, "6 x 8 = 49")
    expect(page.locator(".verdict h2")).to_have_text(["Does not stand", "North: Accepted"])
