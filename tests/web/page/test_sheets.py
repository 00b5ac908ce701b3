"""Settings, players, results and history, and rules other than the published ones."""

import re

from playwright.sync_api import expect

from tests.web.page.fingers import controls, named, press, seen, sent, spot
from tests.web.running import DEAL, PHONE, SAMPLES, eventually, send_photo, tap

TWO = ["North", "South"]


def test_house_rules_apply_at_once_and_one_that_ends_the_round_says_so_first(game, screen):
    game.begin(TWO)
    page = screen()
    tap(page, "Menu", "Choose a game", "House rules and the clock")
    page.get_by_label("Or in seconds").fill("2345")
    tap(page, "Set", "factorial")
    for rule in ("Hold the answer", "Strict powers"):
        page.get_by_role("group", name=rule).get_by_text("Yes").click()
    view = eventually(lambda: (view := game.view())["rule_set"]["strict_powers"] and view)
    assert view["options"]["hold_answer"] and "!" not in view["rule_set"]["operations"]
    assert view["clock"]["length"] == 2345
    sent(page)
    page.get_by_role("group", name="Cards in the hand").get_by_text("5").click()
    seen(page, "That ends the round")
    assert sent(page) == []
    tap(page, "Change the size")
    expect(page.get_by_role("group", name="Cards in the hand").get_by_role("button", pressed=True)).to_have_text("5")


def test_a_game_that_is_first_to_three_ends_with_its_third_point(game, screen):
    game.begin(TWO, deal=None)
    page = screen(PHONE)
    tap(page, "Menu", "Choose a game", "House rules and the clock")
    page.get_by_role("group", name="first to").get_by_text("3").click()
    eventually(lambda: game.view()["options"]["first_to"] == 3)
    tap(page, "Close")
    for _ in range(3):
        game.act("deal", **DEAL)
        game.act("working", player="South", text="6^5 / 8 - 5")
    seen(page, "South wins the game")
    game.act("house_rules", first_to=0)


def test_the_page_takes_its_rules_from_the_view(game, screen):
    game.begin(deal=None, operations="+ - x / square", target_cards=2, hand_size=5)
    page = screen(PHONE)
    expect(page.locator(".gap")).to_have_count(7)
    tap(page, "Deal a round", "Tap the cards in", "4", "2", "6", "7")
    press(page, (1, 1))
    expect(page.locator(".slots .filled")).to_have_count(4)  # a tap outside closes nothing
    tap(page, "Close", "Tap the cards in", "ace", "king", "3", "Start the round", "Got it!")
    expect(page.locator(".operations button")).to_have_count(5)
    tap(page, "Menu", "Rules and help")
    expect(page.locator(".rules li")).to_have_text(game.view(target=42)["lesson"])


def test_players_are_renamed_handicapped_and_removed_and_done_keeps_a_typed_name(game, screen):
    game.begin(["Nroth", "East"])
    page = screen()
    tap(page, "Menu", "Players", "Edit Nroth")
    page.get_by_label("Name").fill("North")
    tap(page, "60 s", "10", "Done", "Remove East")
    expect(named(page, "Bring back East")).to_be_visible()
    page.get_by_label("Add a player").fill("South")
    tap(page, "Done")
    expect(page.locator(".buzzer")).to_have_text(["Got it! North", re.compile(r"Call in \d+ s South")])
    tap(page, "Got it! North", "5, the jack", "factorial", "times", "8", "Hand it in")
    seen(page, "The allowance made it count")


def test_history_tells_the_whole_round_and_any_result_can_be_changed_from_it(game, screen):
    game.begin(TWO, "tv", {"target": 999, "hand": "1 2 3 4 5 25"})
    for action, fields in [("time", {}), ("declare", {"player": "North", "number": 1000})]:
        game.act(action, **fields)
    game.act("declare", player="South", number=990)
    game.act("working", player="North", text="25 x 4 = 100\nx 5 x 2")
    game.view(winners=["North"])
    game.act("deal", target=999, hand="1 1 2 2 3 3")
    game.act("time")
    game.act("time")
    eventually(lambda: game.request("/api/history").json["games"][0]["rounds"][-1]["distance"])
    game.act("deal", target=100, hand="1 1 2 2 3 3")
    page = screen()
    tap(page, "Menu", "History")
    rounds = page.locator(".game").first.locator("li")
    for words in ["won by North (7 points)", "South 990 (9 away)", "North: 25 x 4 = 100; x 5 x 2", "from 1, 2, 3"]:
        expect(rounds.last).to_contain_text(words)
    expect(rounds.nth(-2)).to_contain_text("The closest possible")
    tap(page, "Change the result of round 1", "5", "Give it: South")
    game.view(scores={"North": 0, "South": 5})
    tap(page, "Close")
    page.get_by_role("button", name="Undo").click()
    game.view(scores={"North": 7, "South": 0})


def test_history_names_a_games_winner_and_changes_a_result_of_an_earlier_game(game, screen):
    game.begin(TWO)
    game.act("working", player="North", text="6^5 / 8 - 5")
    game.view(winners=["North"])
    game.begin(TWO, deal=None)
    eventually(lambda: game.request("/api/history").json["games"][0]["finished"])
    page = screen(PHONE)
    tap(page, "Menu", "History")
    expect(page.locator(".game h3").first).to_contain_text("won by North")
    tap(page, "Change the result of round 1", "Give it: South")
    seen(page, "Won by South")
    tap(page, "Back")
    expect(page.locator(".game h3").first).to_contain_text("won by South")


def test_a_hint_stays_up_and_a_drawn_round_is_shown_on_the_picture(game, screen):
    game.begin(TWO, deal=None)
    page = screen(PHONE)
    send_photo(page, SAMPLES / "whole-pack.jpg")
    tap(page, "Draw a round from these", "Hint")
    expect(page.locator(".picture")).to_be_in_viewport(ratio=0.9)
    assert [page.locator(f".mark{part}").count() for part in ("", ".of-target", ".of-hand")] == [10, 3, 7]
    hint = eventually(lambda: game.view()["hint"])
    tap(page, "Ask", "What are the scores?")
    expect(page.locator(".reply p")).to_contain_text("North")
    tap(page, "Close")
    expect(page.locator(".hint")).to_have_text(hint)


def test_the_ask_sheet_shows_only_the_reply_to_its_own_question(game, screen):
    game.begin(TWO)
    page = screen(PHONE)
    tap(page, "Ask")
    game.act("rules")  # which is a long speech
    tap(page, "What are the scores?")
    game.act("ask", text="How long is left?")
    eventually(lambda: any(one["request"] == "How long is left?" for one in game.told("replied")))
    (reply,) = [one["text"] for one in game.told("replied")[-2:] if one["request"] == "What are the scores?"]
    assert "North" in reply
    expect(page.locator(".reply p")).to_have_text(reply)


def test_a_second_tap_on_earlier_games_lists_none_twice(game, screen):
    page, held = screen(), []

    def listed(*numbers):
        return {"games": [{"game": n, "rules": "cards", "scores": {}, "rounds": []} for n in numbers], "skipped": []}

    page.route("**/api/history", lambda route: route.fulfill(json=listed(3)))
    page.route("**/api/history?before=3", lambda route: held.append(route))
    tap(page, "Menu", "History", "Earlier games", "Earlier games")
    eventually(lambda: page.evaluate("1") and len(held) == 2)
    for route in held:
        with page.expect_response("**/api/history?before=3"):
            route.fulfill(json=listed(2, 1))
    expect(page.locator(".game h3")).to_have_text(["Game 3", "Game 2", "Game 1"])


def test_correcting_a_finished_round_warns_and_back_closes_a_sheet(game, screen):
    game.begin(TWO)
    game.act("working", player="North", text="6^5 / 8 - 5")
    page = screen(PHONE)
    seen(page, "Round won by")
    for leave in (lambda: tap(page, "Close"), lambda: page.evaluate("history.back()")) * 2:
        tap(page, "Hand card 7: 10, worth 10")
        seen(page, "opens it again")
        eventually(lambda: page.evaluate("history.state"))
        leave()
        expect(page.locator("dialog[open]")).to_have_count(0)
    assert (page.url, sent(page)) == (game.link, [])


def test_calibrating_changes_nothing_until_it_is_saved_and_a_new_game_shows_no_old_deal(game, screen):
    game.begin(deal=None)
    page = screen()
    send_photo(page, SAMPLES / "deal.jpg")
    game.view(target=967)
    tap(page, "Menu", "Camera", "Calibrate")
    for choice, target in [("The other way round", 769), ("Bottom", 967), ("Top", 769)]:
        tap(page, choice)
        seen(page, f"The target reads {target}")
    tap(page, "Close")
    assert ({one["action"] for one in sent(page)}, game.view()["target"]) == ({"pause"}, 967)
    tap(page, "Menu", "Choose a game", "The card game", "Start a new game")
    expect(page.locator(".part .rank, .picture")).to_have_count(0)


def test_practice_shows_the_best_possible_and_is_charted_in_history(game, screen):
    game.begin(deal=None)
    page = screen(PHONE)
    tap(page, "Menu", "Choose a game", "Practice", "Squares", "Start practising")
    eventually(lambda: game.view()["options"]["drill"] == "squares")
    game.act("deal", **DEAL)
    seen(page, "967")
    tap(page, "5, the jack", "factorial", "times", "8", "Hand it in")
    seen(page, "Your best is 960, 7 away")
    tap(page, "plus", "8, the queen", "minus", "6", "plus", "5, the jack", "Hand it in")
    eventually(lambda: game.request("/api/progress").json["progress"])
    tap(page, "Menu", "History")
    expect(page.locator(".progress li .solved").last).to_contain_text("1/")
    tap(page, "Close", "Menu", "Choose a game", "The card game", "Start a new game")
    game.view(practice=None)


def test_all_24_scores_and_buzzers_fit_a_small_television(game, screen):
    players = [f"Player number {n}" for n in range(1, 25)]
    game.begin(players)
    page = screen((1280, 720))
    expect(page.locator(".scores li")).to_have_count(24)
    for score in page.locator(".scores b").all():
        expect(score).to_be_in_viewport(ratio=0.9)
    game.act("call", player=players[0])
    spot(page, "Give up")
    assert [one["name"] for one in controls(page) if not one["in_view"]] == []
    expect(named(page, "Got it! Player number 24")).to_be_enabled()
