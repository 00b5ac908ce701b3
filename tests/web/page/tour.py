"""Takes the page through every state: `python -m tests.web.page.tour FOLDER` saves each, at three sizes."""

import contextlib
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect

from tests.web.page.fingers import seen
from tests.web.running import LAPTOP, PHONE, SAMPLES, TELEVISION, Game, chromium, send_photo, tap, visit

SIZES = (PHONE, LAPTOP, TELEVISION)


def dealing(game, page):
    seen(page, "Step 1 of")
    yield "welcome"
    tap(page, "Skip")
    seen(page, "No camera is needed")
    yield "no-camera"
    tap(page, "Tap the cards in", "9", "6", "7", "jack")
    yield "tap-in"
    tap(page, "Close")
    send_photo(page, SAMPLES / "joker.jpg")
    expect(page.locator(".mark.unsure").first).to_be_visible()
    yield "unsure"
    send_photo(page, SAMPLES / "deal.jpg")
    game.view(phase="thinking")
    game.act("players", names=["Ann", "Ben", "Grandad"])
    seen(page, "Grandad")
    yield "thinking"
    tap(page, "Hand card 3: 6, worth 6")
    yield "correction"
    tap(page, "Remove this card")
    seen(page, "or a gap to add one")
    yield "mending"
    game.act("add_card", part="hand", rank="6", place=3)
    tap(page, "Pause")
    seen(page, "Paused.")
    yield "paused"
    tap(page, "Resume")


def disputing(game, page):
    tap(page, "Got it! Ben")
    seen(page, "Ben says")
    game.act("wait")
    yield "hearing"
    tap(page, "Show working: Ben", "5, the jack", "factorial", "times", "8", "plus")
    yield "working"
    game.act("working", player="Ben", text="5! = 120, 120 x 8 = 940, 940 + 27 = 967")
    seen(page, "Not accepted")
    yield "verdict"
    tap(page, "Time’s up")
    game.act("declare", player="Ben", number=960)
    seen(page, "7 away")
    game.act("wait")
    yield "declaring"
    tap(page, "Declare Ann", "9", "6", "8")
    game.act("wait")
    yield "keypad"
    tap(page, "Declare", "That’s everyone")
    seen(page, "Ann says 968")
    game.act("wait")
    yield "agreeing"
    tap(page, "We agree: Ann’s 968")
    seen(page, "Round won by")
    for action in ["back"] * 5 + ["forward"] * 2:
        game.act(action)
    expect(page.locator(".now .badge")).to_have_text("3")
    expect(page.locator(".captions")).to_contain_text(page.locator(".now b").inner_text())
    yield "answer"


def sheets(game, page):
    tap(page, "Menu")
    yield "menu"
    ready = {"Players": "Remove", "Rules": "Arnold", "Settings": "Voice speed", "History": "Round 1", "Phones": "Scan"}
    for name, text in (ready | {"Calibrate": "The target reads"}).items():
        tap(page, name)
        seen(page, text)
        yield name.lower()
        tap(page, "Close", "Menu")
    tap(page, "Change a result", "Change round 1")
    yield "result"
    tap(page, "Close", "Menu", "Players", "Edit Ann")
    yield "handicaps"
    tap(page, "Close", "Menu", "Settings", "House rules")
    yield "house-rules"
    tap(page, "Close", "Menu", "End the game", "End the game")
    seen(page, "Ann wins the game")
    yield "game-over"


def television(game, page):
    game.act("new_game", rules="tv")
    game.act("length", seconds=600)
    game.act("wait")
    expect(page.get_by_role("button", name="2 large")).to_be_visible()
    yield "tv-choosing"
    tap(page, "2 large", "Menu", "Play on this device", "Ann")
    seen(page, "Work it out here")
    yield "tv-thinking"
    game.act("time")
    seen(page, "The number that you made")
    game.act("wait")
    yield "own-keypad"
    game.act("time")
    tap(page, "Forward")
    expect(page.locator(".tile.lit").first).to_be_visible()
    yield "tv-answer"
    game.act("new_game", rules="cards")
    game.act("deal", target="A 10 9", hand="A K 2 3 Q 9 4")
    seen(page, "Got it!")
    game.act("length", seconds=10)
    game.act("repeat")
    yield "own-buzzer"
    game.act("new_game", rules="junior")
    game.act("deal", target="4 8", hand="A 6 2 Q 3")
    expect(page.locator(".target-box .number")).to_have_text("48")
    tap(page, "Got it!", "6", "times", "8, the queen", "4")
    yield "totals"
    tap(page, "Close")


def states(browser, home):
    """Gives each state's name, and the page in that state."""
    game = Game("--lan", "--seed", 3, home=home)
    with contextlib.ExitStack() as held:
        held.callback(game.stop)
        page = visit(browser, game.address)
        held.callback(page.context.close)
        yield "join-form", page
        page.goto(game.link)
        seen(page, "Who are you?")
        yield "name", page
        tap(page, "Everyone shares this screen")
        for part in (dealing, disputing, sheets, television):
            yield from ((name, page) for name in part(game, page))
        game.stop()
        seen(page, "Trying again")
        yield "lost", page


def main(folder):
    with chromium() as browser, tempfile.TemporaryDirectory() as home:
        for name, page in states(browser, home):
            for width, height in SIZES:
                page.set_viewport_size({"width": width, "height": height})
                page.screenshot(path=folder / f"{name}-{width}.png")
            page.set_viewport_size({"width": LAPTOP[0], "height": LAPTOP[1]})
            print(name, *page.faults)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
