import re
import statistics

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.web.page import tour
from tests.web.page.fingers import SMALL_PHONE, seen
from tests.web.running import DEAL, LAPTOP, PHONE, SAMPLES, eventually, tap


def hand_on(page):
    return page.locator(".part.hand .rank")


def join(visit, game, name):
    phone = visit(game.link, PHONE)
    phone.get_by_label("Your name").fill(name)
    tap(phone, "Play")
    return phone


def test_a_video_is_played_to_the_demonstration_which_lights_the_real_cards_as_each_step_is_said(start, visit):
    game = start("--seconds", 2, source=SAMPLES / "demo.mp4")
    page = visit(game.link)
    expect(hand_on(page)).to_have_text(DEAL["hand"].split())
    expect(page.locator(".target-box .number")).to_have_text("967")
    expect(page.locator(".part.hand .worth")).to_have_text(["5", "5", "6", "8", "8", "10", "10"])
    expect(page.locator(".mark")).to_have_count(10)
    seen(page, "Declare a number")
    tap(page, "End the round", "End it now")
    together = """() => [".now b", ".mark.lit text", ".card.lit .rank", ".latest"].map(
        (part) => [...document.querySelectorAll(part)].map((node) => node.textContent).join())"""
    for result, on_picture, in_hand in [("120", "J♣", "J"), ("960", "8♠", "8")]:
        caption = eventually(lambda r=result: (now := page.evaluate(together))[0] == r and r in now[3] and now)
        assert caption[1:3] == [on_picture, in_hand]
    felt = page.evaluate("[...document.querySelector('canvas').getContext('2d').getImageData(20, 20, 1, 1).data]")
    assert felt[1] > felt[0] + 30
    tap(page, "Step back")
    game.view(phase="waiting")
    first = page.locator(".answer li").first
    tap(page, "Ask", "Show the shortest answer")
    expect(first).to_contain_text("6^5 = 7776")
    tap(page, "Another way")
    expect(first).to_contain_text(re.compile(r"^(?!.*7776).*="))


def test_a_card_is_corrected_in_two_taps_and_a_missed_one_added_in_two(start, visit):
    game = start()
    page = visit(game.link)
    tour.send_photo(page, SAMPLES / "one-short.jpg")
    expect(hand_on(page)).to_have_count(6)
    tap(page, "Add hand card 7", "ace")
    expect(hand_on(page).last).to_have_text("A")
    before = game.view(phase="thinking")
    page.locator(".mark").nth(4).click()
    tap(page, "3")
    expect(hand_on(page).nth(1)).to_have_text("3")
    expect(page.locator(".mark text").nth(4)).to_contain_text("3")
    ranks = [card["rank"] for card in before["hand"]]
    assert eventually(lambda: game.told("round_corrected"))[0]["hand"] == [ranks[0], "3", *ranks[2:]]


def test_a_dispute_is_settled_from_phones_and_every_screen_agrees(start, visit):
    game = start("--lan")
    table = visit(game.link)
    ann, ben = join(visit, game, "Ann"), join(visit, game, "Ben")
    assert "token" not in ann.url
    game.act("deal", **DEAL)
    tap(ben, "Got it!")
    seen(table, "Ben’s working")
    seen(ann, "Ben says 967")
    tap(ann, "Got it!")
    seen(ann, "You are next")
    assert [page.locator(".agree").count() for page in (table, ann, ben)] == [1, 1, 0]
    game.act("working", player="Ben", text="5! = 120, 120 x 8 = 940, + 27")
    for page in (table, ben):
        expect(page.locator(".verdict mark")).to_have_text("120 x 8 = 940")
    tap(ann, "5, the jack", "factorial", "times", "8", "plus", "8, the queen", "minus", "6", "plus", "5, the jack")
    tap(ann, "Hand it in")
    for page in (table, ann, ben):
        expect(page.locator(".scores li")).to_have_text(["Ann 1", "Ben 0"])


def test_a_phone_takes_up_the_round_again_after_a_restart_and_is_asked_to_join_when_forgotten(start, visit):
    first = start("--lan")
    phone = visit(first.address, PHONE)
    phone.get_by_role("textbox").fill(first.code)
    tap(phone, "Join")
    phone.get_by_label("Your name").fill("Ann")
    tap(
        phone,
        "Play",
        "Deal a round",
        "Tap the cards in",
        *["9", "6", "7", "jack", "jack", "6", "8", "queen", "10", "10"],
        "Start the round",
    )
    first.view(target=967)
    tap(phone, "Menu")
    first.stop()
    expect(phone.locator("dialog")).to_contain_text("Trying again")
    tap(phone, "Close")
    game = start("--lan", "--resume", port=first.port)
    expect(phone.locator(".lost")).to_have_count(0)
    expect(hand_on(phone)).to_have_text(DEAL["hand"].split())
    game.act("resume")
    tap(phone, "Got it!")
    assert eventually(lambda: game.told("called"))[0]["player"] == "Ann"
    expect(phone.get_by_role("button", name="Hand it in")).to_be_visible()  # opening the working closes any sheet
    tap(phone, "Menu", "Phones")
    phone.locator("li", has_text="this device").get_by_role("button", name="Forget").click()
    seen(phone, "Join the table")


def test_markup_in_a_name_or_a_working_stays_text(start, visit):
    name, working = "<img src=x onerror=alert(1)>", "<b id=injected>6</b> x <script>alert(1)</script>"
    game = start("--lan")
    phone = join(visit, game, name)
    game.act("deal", **DEAL)
    game.act("working", player=name, text="J! x 8 + 8 - 6 + 5")
    game.view(winners=[name])
    game.act("working", player=name, text=working)
    expect(phone.locator(".written").first).to_have_text(working)
    expect(phone.locator(".scores bdi")).to_have_text(name)
    for sheet in ("Players", "History", "Phones"):
        tap(phone, "Menu", sheet)
        expect(phone.locator("dialog")).to_contain_text(name)
        expect(phone.locator("img[src=x], #injected, body script")).to_have_count(0)
        tap(phone, "Close")


def test_a_round_can_be_played_by_keyboard_alone(start, visit):
    game = start("--players", "Ann,Ben")
    page = visit(game.link)

    def press(name):
        expect(page.get_by_role("button", name=name, exact=True, disabled=False).last).to_be_visible()
        label = "[document.activeElement].map((node) => !node.ariaDisabled && (node.ariaLabel ?? node.textContent))[0]"
        assert any(page.evaluate(label) == name or page.keyboard.press("Tab") for _ in range(80)), name
        page.keyboard.press("Enter")

    for name in [
        "Deal a round",
        "Tap the cards in",
        "9",
        "6",
        "7",
        "jack",
        "jack",
        "6",
        "8",
        "queen",
        "10",
        "2",
        "Start the round",
    ]:
        press(name)
    for name in ["Hand card 7: 2, worth 2", "10", "Menu"]:
        press(name)
    page.keyboard.press("Escape")
    expect(hand_on(page)).to_have_text(DEAL["hand"].split())
    page.keyboard.press("2")
    for name in ["6", "to the power of", "5, the jack", "divided by", "8", "minus"]:
        press(name)
    press("5, the jack")
    press("Hand it in")
    game.view(winners=["Ben"])
    eventually(lambda: page.keyboard.press("ArrowRight") or page.locator(".now b").all_inner_texts() == ["967"])


def test_a_buzzer_key_counts_in_the_moment_after_escape(start, visit):
    game = start("--players", "Ann,Ben")
    page = visit(game.link)
    game.act("deal", **DEAL)
    expect(hand_on(page)).to_have_count(7)
    tap(page, "Menu")
    page.evaluate("addEventListener('close', (event) => event.stopPropagation(), true)")  # as if it came late
    page.keyboard.press("Escape")
    page.keyboard.press("2")
    assert eventually(lambda: game.told("called"))[0]["player"] == "Ben"


def test_a_device_can_play_the_speech_itself(start, visit):
    game = start()
    page = visit(game.link)
    page.evaluate("""() => { const start = AudioBufferSourceNode.prototype.start;
        AudioBufferSourceNode.prototype.start = function () { window.played = this.buffer.duration; start.call(this) }
    }""")
    tap(page, "Menu", "Sound and screen")
    page.get_by_role("group", name="Speak on this device").get_by_text("Yes").click()
    tap(page, "Close")
    game.act("deal", **DEAL)
    assert eventually(lambda: page.evaluate("window.played")) > 0.2


_CROWDING = """() => {
    const keys = ".buzzers *, .cards *, .keys *, .answer *";
    const shown = [...document.querySelectorAll("body:not(:has([open])) .table button")].filter((n) => n.offsetParent);
    const main = new Set(shown.filter((n) => n.matches(".gold, .buzzer:not(.working *)")).map((n) => n.parentNode));
    return [main.size, shown.filter((n) => !n.matches(`${keys}, .buzzer`)).map((n) => n.textContent)];
}"""
_OVERFLOW = """[...document.querySelectorAll('html, .sheet, .numbers button, .buzzers button, .waiting')]
    .filter((n) => n.scrollWidth > n.clientWidth || (!n.matches('html, .sheet') && n.scrollHeight > n.clientHeight + 2))
    .map((n) => n.innerText.slice(0, 40))"""


def test_every_state_passes_axe_fits_its_screen_and_has_few_controls(browser, home):
    axe, faults, counts = Axe(), [], []
    for name, page in tour.states(browser, home):
        for width, height in (SMALL_PHONE, LAPTOP):
            page.set_viewport_size({"width": width, "height": height})
            faults += [(name, width, "cut off", text) for text in page.evaluate(_OVERFLOW)]
        main, others = page.evaluate(_CROWDING)
        if main > 1 or len(others) > 8:
            faults.append((name, main, others))
        if others:
            counts.append(len(others))
        found = axe.run(page).response["violations"]
        faults += [(name, each["id"], each["nodes"][0]["html"]) for each in found]
    assert faults + page.faults == []
    assert statistics.median(counts) <= 6
