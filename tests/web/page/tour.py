"""Takes the page through every state: `python -m tests.web.page.tour FOLDER` saves each, at three sizes."""

import contextlib
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect

from tests.web.page.fingers import SMALL_LAPTOP, SMALL_PHONE, seen
from tests.web.running import LAPTOP, PHONE, SAMPLES, Game, chromium, send_photo, tap, visit

SIZES = (SMALL_PHONE, PHONE[::-1], SMALL_LAPTOP)


def welcome(game, page):
    seen(page, "What shall we play?")
    yield "welcome"
    tap(page, "The card game")
    page.get_by_label("Add a player").fill("Ann, Ben, Grandad")
    tap(page, "Add")
    seen(page, "Remove Grandad")
    yield "welcome-players"
    tap(page, "Next")
    yield "welcome-camera"
    tap(page, "Next")
    yield "welcome-voice"
    tap(page, "Start playing")


def dealing(game, page):
    seen(page, "An ace is")
    yield "no-camera"
    tap(page, "Deal a round")
    yield "ways"
    tap(page, "Tap the cards in", "9", "6", "7", "jack")
    yield "tap-in"
    tap(page, "Close")
    send_photo(page, SAMPLES / "joker.jpg")
    expect(page.locator(".mark.unsure").first).to_be_visible()
    yield "unsure"
    send_photo(page, SAMPLES / "deal.jpg")
    game.view(phase="thinking")
    game.act("length", seconds=900)
    seen(page, "Got it!")
    yield "thinking"
    tap(page, "Reverse or correct")
    yield "cards"
    tap(page, "Change hand card 3: 6")
    yield "correction"
    tap(page, "Remove this card")
    seen(page, "or a gap to add one")
    yield "mending"
    game.act("add_card", part="hand", rank="6", place=3)
    tap(page, "Hint", "Pause")
    seen(page, "Resume")
    yield "paused"
    tap(page, "Resume")


def disputing(game, page):
    tap(page, "Got it! Ben")
    seen(page, "Ben’s working")
    game.act("wait")
    yield "hearing"
    tap(page, "5, the jack", "factorial", "times", "8", "plus", "Got it! Ann")
    yield "working"
    game.act("working", player="Ben", text="5! = 120, 120 x 8 = 940, 940 + 27 = 967")
    seen(page, "Ann’s working")
    game.act("wait")
    yield "verdict"
    tap(page, "Give up", "End the round")
    yield "ending"
    tap(page, "Time’s up")
    game.act("declare", player="Ben", number=960)
    seen(page, "7 away")
    game.act("wait")
    yield "declaring"
    tap(page, "Declare Ann", "9", "6", "8")
    game.act("wait")
    yield "keypad"
    tap(page, "Declare", "That’s everyone")
    seen(page, "Ann’s working")
    game.act("wait")
    yield "agreeing"
    tap(page, "We agree: Ann’s 968")
    seen(page, "Round won by")
    for action in ["back"] * 5 + ["forward"] * 2:
        game.act(action)
    expect(page.locator(".now .badge")).to_have_text("3")
    yield "answer"


def sheets(game, page):
    tap(page, "Ask", "What are the scores?")
    expect(page.locator(".reply p")).not_to_be_empty()
    yield "ask"
    tap(page, "Close", "Change a result", "Change round 1")
    yield "result"
    tap(page, "Close", "Menu")
    yield "menu"
    for name, path, text in [
        ("games", ["Choose a game"], "junior"),
        ("house-rules", ["Choose a game", "House rules and the clock"], "Length"),
        ("practice", ["Choose a game", "Practice"], "Who is practising?"),
        ("players", ["Players"], "Remove"),
        ("handicaps", ["Players", "Edit Ann"], "Head start"),
        ("phones", ["Phones"], "Scan"),
        ("calibrate", ["Camera", "Calibrate"], "The target reads"),
        ("sound", ["Sound and screen"], "Voice speed"),
        ("history", ["History"], "Round 1"),
        ("rules", ["Rules and help"], "Arnold"),
    ]:
        tap(page, *path)
        expect(page.locator("dialog")).to_contain_text(text)
        yield name
        tap(page, *["Back"] * len(path))
    tap(page, "End the game", "End the game")
    seen(page, "Ann wins the game")
    yield "game-over"


def television(game, page):
    game.act("new_game", rules="tv")
    game.act("length", seconds=600)
    game.act("wait")
    expect(page.get_by_role("button", name="2 large")).to_be_visible()
    yield "tv-choosing"
    tap(page, "2 large")
    seen(page, "Work it out")
    yield "tv-thinking"
    tap(page, "Menu", "Players", "Make this device one player’s", "Ann")
    seen(page, "Your working")
    yield "tv-own-working"
    game.act("time")
    seen(page, "The number that you made")
    game.act("wait")
    yield "own-keypad"
    game.act("time")
    game.view(over=True)
    game.act("forward")
    expect(page.locator(".tile.lit").first).to_be_visible()
    yield "tv-answer"
    game.act("new_game", rules="cards")
    game.act("deal", target="A 10 9", hand="A K 2 3 Q 9 4")
    seen(page, "Got it!")
    yield "own-buzzer"
    game.act("new_game", rules="junior")
    game.act("deal", target="4 8", hand="A 6 2 Q 7")
    expect(page.locator(".target-box .number")).to_have_text("48")
    tap(page, "Got it!", "6", "times", "7", "4")
    game.act("wait")
    yield "totals"
    tap(page, "8", "OK", "Hand it in")
    expect(page.locator(".paper mark")).to_be_visible()
    yield "slip"


def states(browser, home):
    """Gives each state's name, and the page in that state."""
    game = Game("--lan", "--seed", 3, home=home)
    with contextlib.ExitStack() as held:
        held.callback(game.stop)
        page = visit(browser, game.address, welcome=True, has_touch=True)
        held.callback(page.context.close)
        yield "join-form", page
        page.goto(game.link)
        seen(page, "Who are you?")
        yield "name", page
        tap(page, "Everyone shares this screen")
        for part in (welcome, dealing, disputing, sheets, television):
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
