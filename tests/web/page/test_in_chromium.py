import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from companion.game.round import Round
from companion.game.rules import RULE_SETS
from companion.working import judge
from tests.web.page import tour
from tests.web.page.fingers import seen
from tests.web.running import DEAL, LAPTOP, PHONE, SAMPLES, eventually, tap
from tests.working.rounds import with_strict_powers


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
    tap(page, "Give the answer", "Give the answer")
    together = """() => [".now b", ".mark.lit text", ".card.lit .rank", ".latest"].map(
        (part) => [...document.querySelectorAll(part)].map((node) => node.textContent).join())"""
    for result, on_picture, in_hand in [("120", "J♣", "J"), ("960", "8♠", "8")]:
        caption = eventually(lambda r=result: (now := page.evaluate(together))[0] == r and r in now[3] and now)
        assert caption[1:3] == [on_picture, in_hand]
    felt = page.evaluate("[...document.querySelector('canvas').getContext('2d').getImageData(20, 20, 1, 1).data]")
    assert felt[1] > felt[0] + 30
    tap(page, "Back")
    game.view(phase="waiting")
    steps = page.locator(".answer li")
    for way, first_line in [("Shortest", "6^5 = 7776"), ("Another way", re.compile(r"^(?!.*7776).*="))]:
        tap(page, way)
        expect(steps.first).to_contain_text(first_line)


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
    tap(table, "Everyone shares this screen")
    ann, ben = join(visit, game, "Ann"), join(visit, game, "Ben")
    assert "token" not in ann.url
    game.act("deal", **DEAL)
    tap(ben, "Got it!")
    for page in (table, ann):
        seen(page, "Ben says 967")
    tap(ann, "Got it!")
    seen(ann, "You are next")
    ben.get_by_label("Or type it").fill("5! = 120, 120 x 8 = 940, + 27")
    tap(ben, "Judge it")
    for page in (table, ben):
        expect(page.locator(".verdict mark")).to_have_text("120 x 8 = 940")

    sheet = ann.locator("dialog")
    tap(ann, "5, the jack")
    expect(sheet.get_by_role("button", name="square root")).to_be_disabled()
    expect(sheet.get_by_role("button", name="minus")).to_be_disabled()  # nothing in the hand is below five
    tap(ann, "factorial", "divided by")
    expect(sheet.get_by_role("button", name="5, the jack", disabled=False)).to_have_count(1)
    tap(ann, "times", "8", "plus", "8, the queen", "minus", "6", "plus", "5, the jack", "Judge it")
    for page in (table, ann, ben):
        expect(page.locator(".scores li")).to_have_text(["Ann 1", "Ben 0"])


def test_a_tv_round_is_dealt_declared_and_scored(start, visit):
    game = start("--rules", "tv", "--players", "Ann", "--target-range", "1-1", "--seed", 1)
    page = visit(game.link)
    tap(page, "4 large")
    tiles = eventually(lambda: game.told("round_started"))[0]["hand"]
    expect(page.locator(".tile")).to_have_text(tiles)
    tap(page, "Time’s up", "Declare Ann", "2", "Declare", "Show working: Ann")
    expect(page.locator(".operations button")).to_have_count(4)
    tap(page, "100", "divided by", "50", "Judge it")
    expect(page.locator(".scores")).to_have_text("Ann 7")
    expect(page.locator(".tile.lit").first).to_be_visible()


def test_a_phone_takes_up_the_round_again_after_a_restart_and_is_asked_to_join_when_forgotten(start, visit):
    first = start("--lan")
    phone = visit(first.address, PHONE)
    phone.get_by_role("textbox").fill(first.code)
    tap(phone, "Join")
    phone.get_by_label("Your name").fill("Ann")
    tap(
        phone,
        "Play",
        "Tap the cards in",
        *["9", "6", "7", "jack", "jack", "6", "8", "queen", "10", "10"],
        "Start the round",
    )
    first.view(target=967)
    first.stop()
    seen(phone, "Trying again")
    game = start("--lan", port=first.port)
    expect(phone.locator(".lost")).to_have_count(0)
    expect(hand_on(phone)).to_have_text(DEAL["hand"].split())
    game.act("resume")
    tap(phone, "Got it!")
    assert eventually(lambda: game.told("called"))[0]["player"] == "Ann"
    tap(phone, "Close", "Menu", "Phones", "Forget Ann")
    seen(phone, "Join the table")


def test_markup_in_a_name_or_a_working_stays_text(start, visit):
    name, working = "<img src=x onerror=alert(1)>", "<b id=injected>6</b> x <script>alert(1)</script>"
    game = start("--lan")
    phone = join(visit, game, name)
    game.act("deal", **DEAL)
    game.act("working", player=name, text="J! x 8 + 8 - 6 + 5")
    game.view(winners=[name])
    game.act("back")
    game.act("working", player=name, text=working)
    expect(phone.locator(".working").first).to_have_text(working)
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

    press("Tap the cards in")
    for name in ["9", "6", "7", "jack", "jack", "6", "8", "queen", "10", "2", "Start the round"]:
        press(name)
    for name in ["Hand card 7: 2, worth 2", "10", "Menu"]:
        press(name)
    page.keyboard.press("Escape")
    expect(hand_on(page)).to_have_text(DEAL["hand"].split())
    page.keyboard.press("2")
    for name in ["Show working: Ben", "6", "to the power of", "5, the jack", "divided by", "8", "minus"]:
        press(name)
    press("5, the jack")
    press("Judge it")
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
    tap(page, "Menu", "Settings")
    page.get_by_role("group", name="Speak on this device").get_by_text("Yes").click()
    tap(page, "Close")
    game.act("deal", **DEAL)
    assert eventually(lambda: page.evaluate("window.played")) > 0.2


_RANDOM_WORKINGS = """async ([hand, strict, operations]) => {
    const { move, operandsOf, takesTwo, written } = await import("/static/js/working/moves.js");
    let seed = 1;
    const any = (items) => items[(seed = (seed * 48271) % 2147483647) % items.length];
    return Array.from({ length: 60 }, () => {
        const steps = [];
        for (let tries = 0; tries < 30 && steps.length < 8; tries++) {
            const [op, numbers] = [any(operations), operandsOf(hand, steps).flat()];
            const step = move(op, takesTwo(op) ? [any(numbers), any(numbers)] : [any(numbers)], strict);
            if (step) steps.push(step);
        }
        return [written(steps), String(steps.at(-1)?.result)];
    }).filter(([text]) => text);
}"""


def test_the_judge_accepts_whatever_can_be_tapped_in(start, visit):
    page = visit(start().link)
    deals = [("cards", "A A 2 3 4 Q K", False), ("cards", "2 2 3 4 J 8 9", True), ("tv", "100 25 1 2 5 5", False)]
    for rules, hand, strict in deals:
        round = Round(RULE_SETS[rules], 500, tuple(hand.split()))
        workings = page.evaluate(_RANDOM_WORKINGS, [list(round.hand), strict, sorted(round.rules.operations)])
        assert len(workings) > 50
        for text, result in workings:
            assert judge(with_strict_powers(round, strict), text).value == int(result), text


def test_every_state_passes_axe_and_fits_its_screen(browser, home):
    axe, faults = Axe(), []
    overflow = (
        "[document.documentElement, ...document.querySelectorAll('dialog')].some((n) => n.scrollWidth > n.clientWidth)"
    )
    for name, page in tour.states(browser, home):
        for width, height in (PHONE, LAPTOP):
            page.set_viewport_size({"width": width, "height": height})
            faults += [(name, width, "too wide")] * page.evaluate(overflow)
        found = axe.run(page).response["violations"]
        faults += [(name, each["id"], each["nodes"][0]["html"]) for each in found]
    assert faults + page.faults == []
