"""A family that has read nothing plays each game from a fresh start.

They know only what the screen says: they read the numbers from it, and tap buttons by the words and signs that show.
"""

import re

import pytest
from playwright.sync_api import expect

from companion.game.round import Round
from companion.game.rules import RULE_SETS
from companion.solver import solve
from tests.web.page.fingers import SMALL_LAPTOP, seen
from tests.web.running import PHONE

SIGNS = {"+": "+", "-": "−", "*": "×", "/": "÷", "square": "x²", "sqrt": "√", "!": "x!", "^": "xʸ", "root": "ʸ√"}

screens = pytest.mark.parametrize("size", [PHONE, SMALL_LAPTOP], ids=["phone", "laptop"])


def touch(page, *labels, within="dialog[open], body:not(:has(dialog[open])) main", only=""):
    """The button must start with these words, and be in view with no scrolling."""
    for label in labels:
        buttons = page.locator(within).locator(f"button:not([aria-disabled]){only}")
        button = buttons.filter(has_text=re.compile(rf"^{re.escape(str(label))}(?![\d²!ʸ])")).first
        expect(button).to_be_in_viewport(ratio=0.9)
        button.click()


def arrive(start, visit, size, game, names):
    page = visit(start("--seed", 4, "--seconds", 900, "--working-seconds", 600).link, size, welcome=True)
    seen(page, "What shall we play?")
    touch(page, game)
    seen(page, "Who is playing?")
    page.get_by_label("Add a player").fill(names)
    while page.get_by_role("button", name="Next").count():
        step = page.get_by_text(re.compile(r"Step \d of")).inner_text()
        touch(page, "Next")
        expect(page.get_by_text(re.compile(r"Step \d of"))).not_to_have_text(step, use_inner_text=True)
    touch(page, "Start playing")
    return page


def work_it_out(page, rules):
    """Solves the round that is on the screen, and taps the steps as they would be written."""
    keys = page.get_by_role("group", name="Numbers")
    expect(keys).to_be_visible()
    target = int(re.search(r"\d+", page.locator(".target-box").inner_text())[0])
    hand = tuple(re.search(r"[AJQK]|\d+$", place.inner_text())[0] for place in keys.locator("> *").all())
    answer = solve(Round(RULE_SETS[rules], target, hand))
    for step in answer.steps:
        first, *second = step.args
        touch(page, first, within=".numbers")
        touch(page, SIGNS[step.op], within=".keys")
        touch(page, *second, within=".numbers", only=":not([aria-pressed=true])")
        if page.get_by_text("What does that make?").count():
            touch(page, *str(step.result), "OK", within=".keys")
    if not answer.steps:
        touch(page, answer.value, within=".numbers")
    touch(page, "Hand it in")
    return answer


@screens
@pytest.mark.parametrize(("game", "rules"), [("The card game", "cards"), ("The junior game", "junior")])
def test_a_game_with_cards(start, visit, size, game, rules):
    page = arrive(start, visit, size, game, "Ann, Ben")
    touch(page, "Deal a round", "Deal for me", "Got it! Ben")
    work_it_out(page, rules)
    seen(page, "Round won by")
    touch(page, "Deal for me", "End the round", "Time’s up", "Declare Ann", "9", "Declare", "That’s everyone")
    touch(page, "We agree", "Menu", "End the game", "End the game")
    seen(page, "A tie: Ann and Ben")


@screens
def test_the_tv_game(start, visit, size):
    page = arrive(start, visit, size, "The TV game", "Ann, Ben")
    touch(page, "1 large", "Pause", "Resume", "Work it out Ann")
    work_it_out(page, "tv")
    expect(page.get_by_role("button", name="Handed in Ann")).to_be_visible()
    touch(page, "End the round", "Time’s up", "Declare Ben", "1", "Declare")
    expect(page.locator(".outcome")).to_have_text("Round won byAnn")
    touch(page, "2 large")
    seen(page, "Round 2")


@screens
def test_practice(start, visit, size):
    page = arrive(start, visit, size, "Practice", "Ann, Ben")
    seen(page, "Who is practising?")
    touch(page, "Ben", "Start practising")
    work_it_out(page, "cards")
    expect(page.locator(".outcome")).to_have_text("You scored1 point")
    expect(page.get_by_role("list", name="Scores")).to_contain_text("Ben 1")
    touch(page, "Next round")
    seen(page, "Round 2")
