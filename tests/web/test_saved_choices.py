"""What the table chose is there at the next start, and what it took back is not."""

import pytest

from companion.game.rules import JUNIOR
from companion.storage.settings import remember
from tests.web.running import DEAL, Phone, eventually


def stored(game):
    return game.request("/api/settings").json


def restarted(start, game, *flags):
    game.stop()
    return start(*flags)


def test_what_was_undone_or_refused_or_given_as_a_flag_is_not_stored(start):
    remember(pytest.fail, players="Ann, Ben", seconds=240)
    game = start("--working-seconds", 60)
    for action, fields in [("house_rules", {"hand_size": 5}), ("leave", {"player": "Ben"})]:
        before = stored(game)
        game.act(action, **fields)
        eventually(lambda before=before: stored(game) != before)
        game.act("undo")
    game.act("rename", player="Ann", name="Ben")
    game.act("house_rules", hold_answer=True)
    eventually(lambda: game.view()["options"]["hold_answer"])
    view = restarted(start, game, "--new").view(players=["Ann", "Ben"])
    assert (view["rule_set"]["hand_size"], view["clock"]["length"]) == (7, 240)
    assert (view["options"]["working_seconds"], view["options"]["hold_answer"]) == (15, True)


def test_a_name_corrected_on_a_phone_keeps_its_handicap_and_a_guest_is_not_stored(start):
    remember(pytest.fail, players="Anm, Ben", handicaps=["Anm: allowance 5", "Dot: allowance 9"])
    game = start("--lan")
    ann, guest = Phone(game), Phone(game)
    guest.play_as("Cat")
    ann.play_as("Anm")
    ann.play_as("Ann")
    game.view(players=["Ann", "Ben", "Cat"])
    ann.game = game = restarted(start, game, "--lan", "--new")
    ann.seat(name="Ann")
    game.act("join", player="Dot")
    roster = game.view(players=["Ann", "Ben", "Dot"])["roster"]
    assert [player["handicap"]["allowance"] for player in roster] == [5, 0, 9]


def test_a_handicap_that_brings_its_player_into_the_game_is_stored(start):
    game = start()
    game.act("handicap", player="Ann", allowance=5)
    assert eventually(lambda: stored(game)["handicaps"]) == ["Ann: head start 0, allowance 5, extra time 0"]


def test_those_who_came_first_by_phone_are_stored_with_a_player_who_is_added(start):
    game = start("--lan")
    Phone(game).play_as("Ann")
    game.view(players=["Ann"])
    game.act("players", names=["Ann", "Gran"])
    assert eventually(lambda: stored(game)["players"]) == ["Ann", "Gran"]


def test_each_game_keeps_its_own_house_rules_and_length_across_a_restart(start):
    remember(pytest.fail, hand_size=6, seconds=240)
    game = start()
    game.act("new_game", rules="junior")
    game.act("length", seconds=50)
    eventually(lambda: game.view()["clock"]["length"] == 50)
    game = restarted(start, game, "--new")
    junior = game.view(rules="junior")
    game.act("new_game", rules="cards")
    shapes = [(view["rule_set"]["hand_size"], view["clock"]["length"]) for view in (junior, game.view(rules="cards"))]
    assert shapes == [(JUNIOR.hand_size, 50), (6, 240)]


def test_the_first_phone_back_after_a_restart_is_not_the_table(start):
    game = start("--lan", "--players", "Ann,Ben")
    ann, ben = Phone(game), Phone(game)
    for phone, name in ((ann, "Ann"), (ben, "Ben")):
        phone.play_as(name)
        phone.seat(name=name)
    game.act("deal", **DEAL)
    game.view(phase="thinking")
    ann.game = restarted(start, game, "--resume")
    assert not ann.seat(name="Ann")["table"]


def test_phones_come_back_with_a_resumed_game_and_not_with_a_new_one(start):
    game = start("--no-clock")
    game.act("deal", **DEAL)
    game.view(target=967)
    game.request("/api/phones", {"on": True})
    eventually(lambda: game.told("page")[-1].get("code"))
    game.heard("turned phones on")
    game = restarted(start, game, "--resume")
    assert game.token and game.view(target=967)["house"]["lan"]
    game = restarted(start, game, "--new")
    assert not game.token and not game.view()["house"]["lan"]
