"""Every action of the referee has a control, which is found by playing."""

import io

from PIL import Image
from playwright.sync_api import expect

from companion.referee.action_table import ACTIONS
from tests.web.page.fingers import seen, sent
from tests.web.running import SAMPLES, send_photo, tap

# The page keeps the steps, a call is swapped by asking, and test_devices_in_chromium.py has a phone's proposals.
ELSEWHERE = {"step", "swap_call", "approve", "reject"}


def typed(page, label, text):
    page.get_by_label(label, exact=True).fill(text)
    page.keyboard.press("Enter")


def three_four_and_three():
    """A deal in one row, either end of which could be the target, so that the table is asked."""
    deal, photo = Image.open(io.BytesIO((SAMPLES / "deal.jpg").read_bytes())), io.BytesIO()
    row = Image.new("RGB", (1900, 500), deal.getpixel((20, 20)))
    for left, box in [(30, (345, 50, 805, 352)), (570, (75, 331, 723, 633)), (1298, (723, 331, 1230, 633))]:
        row.paste(deal.crop(box), (left, 100))
    row.save(photo, "JPEG")
    return photo.getvalue()


def before_the_deal(page):
    tap(page, "Menu", "Players")
    typed(page, "Add a player", "Ann, Bne")
    tap(page, "Edit Bne", "5")
    typed(page, "Name", "Ben")
    seen(page, "Remove Ben")
    tap(page, "Back", "Choose a game", "House rules and the clock", "No clock", "5 min", "Easy", "Back", "Back")
    tap(page, "Rules and help", "Say them aloud", "Save a replay of a fault")
    send_photo(page, SAMPLES / "whole-pack.jpg")
    tap(page, "Draw a round from these", "End the round", "Time’s up", "End the round", "End it now")
    seen(page, "No winner")


def a_round(page):
    tap(page, "Other ways to deal", "Tap the cards in")
    page.get_by_label("Or type it").fill("769")
    typed(page, "from the hand", "J J 6 8 Q 10 2")
    seen(page, "Round 2")
    tap(page, "Reverse or correct", "Reverse the target to 9 6 7", "Hand card 7: 2, worth 2", "3")
    tap(page, "Hand card 7: 3, worth 3", "Remove this card", "Add hand card 7", "10")
    tap(page, "Hint", "Pause", "Add 30 seconds", "Resume", "Ask")
    tap(page, "How long is left?", "Say that again", "What are the scores?", "What was the last answer?", "Close")
    page.keyboard.press("Space")
    tap(page, "Nobody called", "Got it! Ann", "Give up", "Undo Ann giving up", "Give up", "End the round", "Time’s up")
    page.locator(".countdown").click()
    tap(page, "Declare Ann", "9", "Declare", "Declare Ben", "6", "Declare", "We agree: Ann’s 9")


def afterwards(page):
    tap(page, "Step back", "Next step", "Another way", "Ask", "Show the shortest answer")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Overrule").click()
    seen(page, "Ben’s working")
    tap(page, "6", "Hand it in", "Change a result", "Change round 2", "Give it: Ann", "Take it away: Ann", "Close")
    tap(page, "Menu", "Players", "Remove Ben", "Bring back Ben", "Close")
    tap(page, "Other ways to deal", "Deal for me", "Got it! Ann")
    page.locator(".agree").click()
    tap(page, "Show the answer", "Menu", "End the game", "End the game", "Play again")
    expect(page.locator(".round")).to_contain_text("The card game")
    send_photo(page, {"name": "deal.jpg", "mimeType": "image/jpeg", "buffer": three_four_and_three()})
    tap(page, "Yes, that’s right")
    seen(page, "Round 1")
    tap(page, "Menu", "Camera", "Forget taught letters", "Menu", "Choose a game", "The TV game", "Start a new game")
    tap(page, "1 large")
    seen(page, "Round 1")
    tap(page, "End the round", "Time’s up", "Declare Ann", "I have nothing", "End the round", "Skip this round")
    tap(page, "Menu", "Choose a game", "Practice", "Ann", "Start practising", "Start practising")


def test_every_action_of_the_referee_is_on_the_page(game, screen):
    game.begin(deal=None)
    page = screen()
    for part in (before_the_deal, a_round, afterwards):
        part(page)
    asked = {event["meaning"] for event in game.told("understood")}
    assert set(ACTIONS) - {one["action"] for one in sent(page, busy=True)} - asked == ELSEWHERE
