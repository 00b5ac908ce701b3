import pytest

from tests.web.running import Phone, eventually


@pytest.fixture
def game(start):
    return start("--lan", "--players", "Cat")


def test_correcting_a_name_leaves_no_old_player_and_keeps_the_points(game):
    phone = Phone(game)
    phone.play_as("Anm")
    game.view(players=["Cat", "Anm"])
    game.act("deal", target=967, hand="J J 6 8 Q 10 10")
    game.act("working", text="6^5 / 8 - 5", player="Anm")
    game.view(scores={"Cat": 0, "Anm": 1})
    phone.play_as("Ann")
    game.view(scores={"Cat": 0, "Ann": 1})
    game.act("rename", player="Ann", name="Annie")
    phone.seat(name="Annie")
    phone.play_as("Ben", new_player=True)
    game.view(scores={"Cat": 0, "Annie": 1, "Ben": 0})


def test_a_second_phone_is_asked_before_it_takes_over_a_name_and_the_first_is_told(game):
    first, second = Phone(game), Phone(game)
    first.play_as("cat")
    refused = second.play_as(" CAT ")
    assert (refused.status, refused.json["message"]) == (409, "Cat is already playing on another device.")
    assert first.seat(name="Cat") and second.seat(name=None)
    second.play_as("Cat", take_over=True)
    assert first.seat(name=None, why="taken") and second.seat(name="Cat") and game.view(players=["Cat"])


def test_a_removed_player_comes_back_by_undo_but_not_by_a_reload_or_a_restart(game, start):
    ann, ben = Phone(game), Phone(game)
    ann.play_as("Ann")
    ben.play_as("Ben")
    game.view(players=["Cat", "Ann", "Ben"])
    game.act("leave", player="Ann")
    ann.seat(name=None, why="removed")
    game.act("undo")
    ann.seat(name="Ann")
    game.act("players", names=["Cat", "Ben"])
    ann.seat(name=None)
    game.stop()
    ann.game = ben.game = start("--lan", "--new")
    assert ann.seat(name=None) and ben.seat(name="Ben") and ben.game.view(players=["Ben"])


def test_a_player_who_comes_back_on_another_phone_does_not_come_back_on_the_first(game):
    first, second = Phone(game), Phone(game)
    first.play_as("Cat")
    game.act("leave", player="Cat")
    first.seat(name=None)
    second.play_as("Cat")
    game.view(players=["Cat"])
    assert eventually(lambda: [phone["name"] for phone in game.request("/api/phones").json["phones"]] == [None, "Cat"])
