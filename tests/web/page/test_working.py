"""One list of steps, which taps and typed lines both add to, and which only its own button hands in."""

import json
import random

import pytest
from playwright.sync_api import expect

from companion.game.round import Round
from companion.game.rules import RULE_SETS
from companion.working import judge
from tests.web.page.fingers import named, seen, sent, steps, type_step
from tests.web.running import DEAL, PHONE, eventually, tap
from tests.working.rounds import with_strict_powers

TWO = ["North", "South"]
TO_960 = ["5, the jack", "factorial", "times", "8"]
ON_TO_967 = ["plus", "8, the queen", "minus", "6", "plus", "5, the jack"]
TILES = {"target": 527, "hand": "75 7 2 8 4 9"}


def trouble(page):
    return page.locator(".prompt.trouble")


def test_typing_and_tapping_add_to_one_list_and_nonsense_is_no_step(game, screen):
    game.begin(TWO)
    page = screen(PHONE, "North")
    tap(page, "Got it!")
    type_step(page, "banana")
    expect(trouble(page)).to_be_visible()
    expect(page.get_by_label("Type a step")).to_have_value("banana")
    type_step(page, "five factorial, times eight")
    expect(steps(page)).to_have_text(["5! = 120", "120 × 8 = 960"])
    expect(page.locator(".numbers button:not([aria-disabled])")).to_have_count(6)
    expect(named(page, "Hand it in")).to_be_disabled()  # it could only lose the call
    tap(page, "6", "Take back", "divided by", "10", "Take back", *ON_TO_967[:4])
    type_step(page, "+ J")
    expect(steps(page)).to_have_count(5)
    assert [one["action"] for one in sent(page)] == ["call"]
    tap(page, "Hand it in")
    assert game.view(winners=["North"])["verdict"]["working"].startswith("5! = 120\n120 × 8")
    expect(page.locator(".card.lit")).to_have_count(5)
    tap(page, "Ask", "Check a working")
    expect(steps(page)).to_have_count(0)
    type_step(page, "6 x 8")
    tap(page, "Hand it in")
    expect(page.locator(".verdict h2")).to_have_text(["North: Checked", "North: Accepted"])


def test_a_result_that_is_tapped_stays_picked_and_a_step_against_the_rules_says_why(game, screen):
    game.begin(deal={"target": 504, "hand": "7 8 3 6 2 2 4"})
    page = screen()
    tap(page, "Got it!", "3", "minus", "8")
    expect(trouble(page)).to_contain_text("3 − 8")
    tap(page, "Take back", "7", "times", "8", "3", "plus", "6", "9", "times", "56", "Hand it in")
    game.view(total=1)


def test_after_time_is_up_enter_adds_a_step_and_only_handing_in_declares(game, screen):
    game.begin(TWO, "tv", TILES, everyone_scores=True)
    north, south = screen(PHONE, "North"), screen(PHONE, "South")
    tap(north, "75", "times", "7", "plus", "2", "Hand it in")
    expect(named(north, "Handed in")).to_be_disabled()
    type_step(south, "8 x 9 = 72")
    expect(steps(south)).to_have_count(1)
    game.act("time")
    game.act("wait")
    expect(named(south, "Hand it in to declare 72")).to_be_visible()
    type_step(south, "75 x 7 = 525")
    tap(south, "Hand it in to declare 525")
    assert game.view(over=True)["scores"] == {"North": 10, "South": 7}
    assert [one["action"] for one in sent(south)] == ["working"]


def test_a_working_that_is_lost_on_the_way_can_be_handed_in_again(game, screen):
    game.begin(TWO, "tv", TILES)
    page = screen(PHONE, "North")
    tap(page, "75", "times", "7")
    page.evaluate("window.send = WebSocket.prototype.send; WebSocket.prototype.send = () => {}; 0")
    tap(page, "Hand it in")
    page.evaluate("WebSocket.prototype.send = window.send; 0")
    tap(page, "Hand it in")
    game.view(kept=["North"])


def test_each_player_at_a_shared_screen_has_their_own_steps_and_they_outlast_a_reload(game, screen):
    game.begin(TWO, "tv", TILES)
    page = screen()
    tap(page, "Work it out North", "75", "times", "7", "Work it out South")
    seen(page, "South’s working")
    expect(steps(page)).to_have_count(0)
    tap(page, "8", "times", "9", "Hand it in")
    expect(page.locator(".paper")).to_have_count(0)  # a rival is at the same screen
    page.reload()
    tap(page, "Work it out North")
    expect(steps(page)).to_have_text(["75 × 7 = 525"])


def test_a_working_outlasts_a_corrected_name(game, screen):
    game.begin(["Nroth", "South"])
    page = screen()
    tap(page, "Got it! Nroth", *TO_960)
    game.act("rename", player="Nroth", name="North")
    seen(page, "North’s working")
    expect(steps(page)).to_have_count(2)


def test_a_restart_keeps_a_phones_working(start, visit):
    first = start("--lan", "--players", "North,South")
    phone = visit(first.link, PHONE)
    first.act("deal", **DEAL)
    tap(phone, "North", "Got it!", *TO_960)
    first.stop()
    game = start("--lan", "--resume", port=first.port)
    if game.view(target=967)["paused"]:
        game.act("resume")
    expect(steps(phone)).to_have_count(2)
    tap(phone, *ON_TO_967, "Hand it in")
    game.view(winners=["North"])


def test_steps_that_were_said_aloud_are_in_the_list_and_can_be_finished_by_tapping(game, screen):
    game.begin(TWO)
    page = screen()
    tap(page, "Got it! South")
    seen(page, "South’s working")
    game.act("step", text="five factorial")
    game.act("step", text="times eight")
    expect(steps(page)).to_have_text(["5! = 120", "120 × 8 = 960"])
    tap(page, *ON_TO_967, "Hand it in")
    game.view(winners=["South"])


def test_agreeing_is_offered_to_others_once_declarations_close_and_a_tie_is_a_tie(game, screen):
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
    seen(north, "Your working for 940")
    tap(south, "We agree: North and East’s 940 and 994")
    expect(south.locator(".outcome")).to_have_text("A tie betweenNorth and East")


def test_reaching_a_declared_number_is_not_called_on_target(game, screen):
    game.begin(TWO)
    page = screen()
    game.act("time")
    game.act("declare", player="North", number=960)
    game.act("time")
    seen(page, "North’s working")
    tap(page, *TO_960)
    expect(named(page, "Hand it in")).to_be_enabled()
    expect(page.locator(".paper")).not_to_contain_text("on target")


def test_a_deadline_counts_down_everywhere_and_only_the_callers_taps_put_it_off(game, screen):
    game.begin(TWO)
    north, south = screen(PHONE, "North"), screen(PHONE, "South")
    tap(north, "Got it!")
    for countdown in (north.locator(".countdown b"), south.locator(".countdown b")):
        expect(countdown).not_to_have_text(countdown.inner_text())
    tap(north, "6")
    tap(south, "Menu", "Close")
    assert [[one["action"] for one in sent(page, busy=True)][-1:] for page in (north, south)] == [["busy"], []]


def test_an_open_sheet_holds_the_tv_games_own_deal(game, screen):
    game.begin(TWO, "tv", None)
    game.act("wait")
    page = screen()
    tap(page, "Menu", "Rules and help")
    sent(page, busy=True)
    assert eventually(lambda: sent(page, busy=True), 0.2)[0]["action"] == "busy"


def test_a_juniors_slip_is_marked_and_cannot_be_handed_in_twice(game, screen):
    game.begin(TWO, "junior", {"target": 48, "hand": "A 6 2 Q 7"})
    page = screen(PHONE, "North")
    tap(page, "Got it!", "6", "times", "7")
    seen(page, "6 × 7 = ?")
    tap(page, "4", "8", "OK")
    expect(page.locator(".paper")).not_to_contain_text("on target")
    named(page, "Hand it in").dblclick()
    expect(page.locator(".paper mark")).to_have_text("6 × 7 = 48")
    expect(named(page, "Hand it in")).to_be_disabled()
    assert [one["action"] for one in sent(page)] == ["call", "working"]
    tap(page, "Take back")
    type_step(page, "6 x Q")
    seen(page, "6 × 8 = ?")  # typing is no way round giving the total
    tap(page, "4", "8", "OK", "Hand it in")
    game.view(winners=["North"])


SIGNS = {"plus": "+", "minus": "-", "times": "x", "divided by": "/"}
_SHOWN = """() => [".paper li b", ".numbers button:not([aria-disabled])"].map(
    (part) => [...document.querySelectorAll(part)].map((node) => Number(node.innerText.split("\\n")[0])))"""


def a_step(chance, numbers):
    """Two of the numbers, a sign, and the result if the rules allow one."""
    a, b = chance.sample(numbers, 2)
    sign = chance.choice(list(SIGNS))
    return (
        a,
        sign,
        b,
        max(0, {"plus": a + b, "minus": a - b, "times": a * b, "divided by": 0 if a % b else a // b}[sign]),
    )


def tap_step(page, a, sign, b):
    def key(number, picked):
        free = page.locator(".numbers button:not([aria-disabled])" + ("" if picked else ":not([aria-pressed=true])"))
        return free.and_(page.locator(f"[aria-label='{number}'], [aria-label^='{number},']")).first

    key(a, True).click()
    tap(page, sign)
    key(b, False).click()


@pytest.mark.parametrize(("seed", "rules", "hand"), [(1, "tv", "100 25 2 2 5 5"), (2, "cards", "J 5 Q 8 K 10 2")])
def test_after_any_mix_of_typing_tapping_and_taking_back_the_list_the_keys_and_the_verdict_agree(
    game, screen, seed, rules, hand
):
    game.begin(TWO, rules, {"target": 997, "hand": hand})
    game.act("time")
    game.act("time")
    page, chance = screen(PHONE, "North"), random.Random(seed)  # last, or its turn to declare could close the sheet
    tap(page, "Ask", "Check a working")
    history = [([], sorted(int({"J": 5, "Q": 8, "K": 10}.get(rank, rank)) for rank in hand.split()))]
    for turn in range(1, 46):
        results, numbers = history[-1]
        if len(numbers) < 2 or (results and chance.random() < 0.3):
            tap(page, "Take back")
            history.pop()
        else:
            (a, sign, b, result), typed = a_step(chance, numbers), chance.random() < 0.5
            if typed:
                type_step(page, f"{a} {SIGNS[sign]} {b}" + chance.choice(["", f" = {result}"]))
            else:
                tap_step(page, a, sign, b)
            if result:
                left = list(numbers)
                left.remove(a), left.remove(b)
                history.append(([*results, result], sorted([*left, result])))
            else:
                expect(trouble(page)).to_be_visible()
                tap(page, *["Take back"] * (1 if typed else 2))
        results, numbers = history[-1]
        expect(steps(page)).to_have_count(len(results))
        listed, keys = page.evaluate(_SHOWN)
        assert (listed, sorted(keys)) == (results, numbers), turn
        if turn % 15 == 0 and results:
            tap(page, "Hand it in")
            expect(page.locator(".paper")).to_have_count(0)
            check = game.view()["check"]
            assert check["valid"] and [step["result"] for step in check["steps"]] == results
            tap(page, "Ask", "Check a working")
            del history[1:]
    assert game.view()["check"]


_RANDOM_WORKINGS = """async ([hand, rules]) => {
    const { move, operandsOf, takesTwo, written } = await import("/static/js/working/moves.js");
    let seed = 1;
    const any = (items) => items[(seed = (seed * 48271) % 2147483647) % items.length];
    return Array.from({ length: 60 }, () => {
        const steps = [];
        for (let tries = 0; tries < 30 && steps.length < 8; tries++) {
            const [op, numbers] = [any(rules.operations), operandsOf(hand, steps).flat().filter(({ used }) => !used)];
            const step = move(op, takesTwo(op) ? [any(numbers), any(numbers)] : [any(numbers)], rules);
            if (step.result) steps.push(step);
        }
        return [written(steps), steps.map(({ result }) => result)];
    }).filter(([text]) => text);
}"""


def test_the_judge_reads_whatever_can_be_tapped_in_as_the_same_steps(screen):
    page = screen()
    deals = [("cards", "A A 2 3 4 Q K", False), ("cards", "2 2 3 4 J 8 9", True), ("tv", "100 25 1 2 5 5", False)]
    for rules, hand, strict in deals:
        round = with_strict_powers(Round(RULE_SETS[rules], 500, tuple(hand.split())), strict)
        workings = page.evaluate(_RANDOM_WORKINGS, [list(round.hand), json.loads(json.dumps(round.rules.to_json()))])
        assert len(workings) > 50
        for text, results in workings:
            assert [str(step.result) for step in judge(round, text).steps] == results, text
