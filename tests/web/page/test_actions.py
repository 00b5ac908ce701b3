"""Every action of the referee has a control, which is found by playing."""

import io

from PIL import Image
from playwright.sync_api import expect

from companion.referee.action_json import ACTIONS
from tests.web.page.fingers import seen, sent
from tests.web.running import SAMPLES, send_photo, tap


def typed(page, label, text):
    page.get_by_label(label, exact=True).fill(text)
    page.keyboard.press("Enter")


def menu(page, *names):
    for name in names:
        tap(page, "Menu", name)


def three_four_and_three():
    """A deal in one row, either end of which could be the target, so that the table is asked."""
    deal, photo = Image.open(io.BytesIO((SAMPLES / "deal.jpg").read_bytes())), io.BytesIO()
    row = Image.new("RGB", (1900, 500), deal.getpixel((20, 20)))
    for left, box in [(30, (345, 50, 805, 352)), (570, (75, 331, 723, 633)), (1298, (723, 331, 1230, 633))]:
        row.paste(deal.crop(box), (left, 100))
    row.save(photo, "JPEG")
    return photo.getvalue()


def before_the_deal(page):
    menu(page, "Players")
    typed(page, "Add a player", "Ann")
    seen(page, "Remove Ann")
    typed(page, "Add a player", "Bne")
    tap(page, "Edit Bne", "5")
    typed(page, "Name", "Ben")
    seen(page, "Remove Ben")
    tap(page, "Close", "Menu", "Settings", "No clock", "5 min", "Easy", "Close", "Menu", "Rules", "Say them aloud")
    tap(page, "Close")
    send_photo(page, SAMPLES / "whole-pack.jpg")
    tap(page, "Draw a round from these")
    seen(page, "Round 1")
    menu(page, "Give the answer")
    tap(page, "Give the answer")
    page.wait_for_selector(".outcome, .rulings")


def a_round(page):
    menu(page, "Tap the cards in")
    page.get_by_label("Or type it").fill("769")
    typed(page, "from the hand", "J J 6 8 Q 10 2")
    tap(page, "Target card 1: 7, worth 7", "Reverse the target", "Hand card 7: 2, worth 2", "3")
    tap(page, "Hand card 7: 3, worth 3", "Remove this card", "Add hand card 7", "10")
    tap(page, "Hint", "Pause", "Resume")
    menu(page, "Say the time left", "Say it again", "Say the scores", "The answer before", "Save a replay")
    tap(page, "Got it! Ann", "Nobody called", "Got it! Ann", "Give up", "Undo Ann giving up")
    tap(page, "Show working: Ann")
    typed(page, "Or type it", "6^5 = 7775")
    tap(page, "Time’s up")
    page.locator(".countdown").click()
    tap(page, "Declare Ann", "9", "Declare", "Declare Ben", "6", "Declare", "We agree: Ann’s 9")


def afterwards(page):
    tap(page, "Back", "Forward", "Another way", "Shortest")
    menu(page, "Overrule", "Check a working")
    tap(page, "6", "Judge it")
    menu(page, "Change a result")
    tap(page, "Change round 2", "Give it: Ann", "Take it away: Ann", "Close")
    tap(page, "Menu", "Players", "Remove Ben", "Bring back Ben", "Close")
    tap(page, "Menu", "Deal for me", "Menu", "End the game", "End the game", "Play again")
    expect(page.locator(".round")).to_have_text("The card game")
    send_photo(page, {"name": "deal.jpg", "mimeType": "image/jpeg", "buffer": three_four_and_three()})
    tap(page, "Yes, that’s right")
    seen(page, "Round 1")
    tap(page, "Menu", "Forget taught letters", "Menu", "Settings", "TV numbers", "Change the game", "1 large")
    seen(page, "Round 1")
    tap(page, "Menu", "Practice", "Start practising", "Practise")


def test_every_action_of_the_referee_is_on_the_page(game, screen):
    game.begin(deal=None)
    page = screen()
    for part in (before_the_deal, a_round, afterwards):
        part(page)
    assert {one["action"] for one in sent(page, busy=True)} == set(ACTIONS)
