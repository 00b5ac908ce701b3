import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.web import running
from tests.web.running import DEAL, NAME, PHONE, eventually, tap

HANGING = "window.WebSocket = class { static OPEN = 1; static CLOSING = 2; readyState = 0; close() {} }"
REFUSED = "window.WebSocket = class extends WebSocket { constructor(url) { super(`${url}/nowhere`); } }"


def join(page, name):
    page.get_by_label("Your name").fill(name)
    tap(page, "Play")


def accessible(page):
    return Axe().run(page).response["violations"] == []


@pytest.mark.parametrize("sockets", [HANGING, REFUSED], ids=["hanging", "refused"])
def test_a_whole_round_is_played_with_sockets_blocked(start, visit, sockets):
    game = start("--lan", "--no-clock", "--players", "Ben")
    phone = visit(game.link, PHONE, script=sockets)
    join(phone, "Ann")
    game.view(players=["Ben", "Ann"])
    game.act("deal", **DEAL)
    tap(phone, "Got it!")
    game.view(phase="hearing")
    phone.get_by_label("Type a step").fill("6^5 / 8 - 5")
    tap(phone, "Hand it in")
    game.view(winners=["Ann"])
    expect(phone.locator(".scores li")).to_have_text(["Ben 0", "Ann 1"])
    [paired] = game.request("/api/phones").json["phones"]
    assert paired["connected"]
    game.request(f"/api/phones/{paired['id']}", method="DELETE")
    expect(phone.get_by_role("alert")).to_contain_text("forgotten this device")


def test_a_name_is_corrected_taken_over_on_purpose_and_removed_for_good(start, visit):
    game = start("--lan")
    first, second = visit(game.link, PHONE), visit(game.link, PHONE)
    join(first, "Anm")
    tap(first, "Playing as Anm")
    first.get_by_label("Correct your name").fill("Ann")
    tap(first, "Change")
    game.view(players=["Ann"])
    join(second, "ann")
    expect(second.get_by_text("Ann is already playing on another device.")).to_be_visible()
    assert accessible(second)
    tap(second, "That’s me: play here")
    expect(first.get_by_text("Ann is now playing on another device.")).to_be_visible()
    expect(second.get_by_role("button", name="Playing as Ann")).to_be_visible()
    game.act("leave", player="Ann")
    expect(second.get_by_text("Ann is no longer in the game.")).to_be_visible()
    second.reload()
    expect(second.get_by_label("Your name")).to_be_visible()
    assert game.view()["players"] == []


def test_the_welcome_has_the_screen_goes_back_outlasts_a_reload_and_keeps_a_typed_name(start, visit):
    game = start()
    page, skipping = visit(game.link, welcome=True), visit(game.link, welcome=True)
    tap(skipping, "Skip")
    skipping.reload()
    expect(skipping.get_by_role("button", name="Menu")).to_be_visible()
    tap(page, "The junior game")
    expect(page.get_by_role("button", name="Menu")).to_have_count(0)
    page.get_by_label("Add a player").fill("Ann")
    tap(page, "Next")
    game.view(players=["Ann"], rules="junior")
    page.reload()
    tap(page, "Choose a camera")
    expect(page.get_by_role("button", name="No camera", pressed=True)).to_be_visible()
    tap(page, "Use a phone", "Turn phones on")
    expect(page.get_by_role("img", name="The QR code for joining")).to_be_visible()
    expect(page.locator("dialog li")).to_contain_text(["this device"])
    tap(page, "Back", "Close", "Back")
    expect(page.get_by_role("button", name="Remove Ann")).to_be_visible()
    page.evaluate("import('/static/js/link.js').then(({ act }) => act('deal_for_me'))")
    expect(page.get_by_role("button", name="Got it!")).to_be_visible()
    page.evaluate("import('/static/js/link.js').then(({ act }) => act('new_game'))")
    expect(page.locator(".target-box .number")).to_have_text("??")
    expect(page.locator(".welcome")).to_have_count(0)


def test_a_phones_ruling_for_itself_waits_for_the_table_and_every_screen_says_who_made_it(start, visit):
    game = start("--lan", "--no-clock", "--players", "Ann,Ben")
    table, phone = visit(game.link), visit(game.link, PHONE, user_agent="Mozilla/5.0 (iPhone) Mobile Safari")
    tap(phone, "Ann")
    game.act("deal", **DEAL)
    tap(phone, "Got it!", "Give up")
    overrule = phone.get_by_role("button", name="Overrule")
    expect(overrule).to_contain_text("967")
    overrule.click()
    expect(phone.locator(".asking button")).to_have_text(["Never mind"])
    tap(table, "Menu", "No")  # a sheet does not hide the question
    expect(phone.locator(".asking")).to_have_count(0)
    assert game.view()["scores"] == {"Ann": 0, "Ben": 0}
    overrule.click()
    tap(table, "Yes", "Phones")
    game.view(scores={"Ann": 1, "Ben": 0})
    for page in (table, phone):
        expect(page.locator(".change")).to_contain_text("Ann's phone")
    tap(phone, "Menu", "Phones")
    expect(phone.locator("dialog li")).to_have_count(2)
    expect(phone.locator("dialog li button")).to_have_count(1)  # it can forget only itself
    tap(table, "Turn phones off")
    expect(table.get_by_role("button", name="Turn phones on")).to_be_visible()


def test_a_game_that_was_left_long_ago_is_offered_on_the_page(start, visit, monkeypatch):
    first = start("--players", "Ann,Ben")
    first.act("deal", **DEAL)
    first.act("working", player="Ann", text="6^5 / 8 - 5")
    first.view(winners=["Ann"])
    first.stop()
    long_ago = "from companion.app.startup import new_or_resume\nnew_or_resume.RESUME_WITHIN = -1"
    monkeypatch.setattr(running, "_ON_LOOPBACK", long_ago + running._ON_LOOPBACK)
    page = visit(start().link)
    expect(page.get_by_role("button", name="Start a new game")).to_be_visible()
    tap(page, "Go on with that game")
    expect(page.locator(".scores li")).to_have_text(["Ann 1", "Ben 0"])


def test_a_tap_keeps_the_screen_awake_with_the_wake_lock_or_over_plain_http_with_a_video(start, visit):
    game = start("--lan")
    only_after_a_tap = """navigator.wakeLock.request = async () => {
        if (!window.tapped) throw new DOMException("", "NotAllowedError");
        return (window.lock = { released: false });
    }; addEventListener("pointerdown", () => (window.tapped = true));"""
    secure = visit(game.link, PHONE, script=only_after_a_tap)
    plain = visit(game.link.replace("127.0.0.1", NAME), PHONE)
    for page, awake in [(secure, "window.lock"), (plain, "document.querySelector('video')?.currentTime > 0")]:
        assert not page.evaluate(awake)
        tap(page, "Everyone shares this screen")
        eventually(lambda page=page, awake=awake: page.evaluate(awake))


def test_a_photo_of_the_deal_asks_for_the_camera_and_a_saved_one_does_not(start, visit):
    page = visit(start().link, PHONE)
    for path, capture in [
        (["Deal a round", "Photo of the deal"], "environment"),
        (["Other ways to deal", "A saved photo"], None),
    ]:
        with page.expect_file_chooser() as chooser:
            tap(page, *path)
        assert chooser.value.element.get_attribute("capture") == capture
