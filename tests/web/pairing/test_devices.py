"""Who speaks for the table, and what each device is called."""

from types import SimpleNamespace

import pytest

from companion.game.players import roster_of
from companion.storage.phones import Phones
from companion.web.clients import Clients
from companion.web.pairing.devices import AWAY_AFTER, Devices
from tests.web.running import DEAL, SAMPLES, Phone, eventually


class Table:
    def __init__(self):
        self.now, self.phones, self.roster = 0, Phones(pytest.fail), roster_of(["Ann", "Ben"])
        self.devices = Devices(self.phones, Clients(), SimpleNamespace(post=pytest.fail), lambda: self.now)
        self.devices.seats.follow(self.roster)

    def bring(self, kind, name=None):
        id = self.phones.holding(self.phones.pair(kind)).id
        self.devices.arrive(id)
        if name:
            self.name(id, name)
        return id

    def name(self, id, name):
        phone, seats = self.phones.find(id), self.devices.seats
        if name is None:
            return seats.unseat(phone)
        return seats.choose(phone, name, self.devices.sender(id), new_player=True, take_over=True)

    def may_forget(self, id, other):
        return self.devices.may_forget(id, self.phones.find(other))


@pytest.fixture
def table():
    return Table()


def test_every_device_has_a_name_of_its_own(table):
    ids = [table.bring(*one) for one in [("phone",), ("computer",), ("phone", "Ann"), ("phone",), ("screen",)]]
    names = [table.devices.sender(id).device for id in ids]
    assert names == ["phone 1", "the table's screen", "Ann's phone", "phone 4", "screen 5"]
    assert [table.devices.sender(id).table for id in ids] == [False, True, False, False, True]


@pytest.mark.parametrize("kind", ["phone", "screen", "computer"])
@pytest.mark.parametrize("next_name", [None, "Ben"])
def test_a_device_stays_its_players_for_the_game_whatever_it_is_then_called(table, kind, next_name):
    laptop, anns = table.bring("computer"), table.bring(kind, "Ann")
    table.name(anns, next_name)
    sender = table.devices.sender(anns)
    assert table.roster.named("Ann").id in sender.players and not sender.table
    assert not table.may_forget(anns, laptop) and table.may_forget(laptop, anns)
    table.devices.seats.new_game()
    assert table.roster.named("Ann").id not in table.devices.sender(anns).players


def test_a_phone_is_the_table_only_while_no_other_screen_is_there(table):
    laptop, anns, bens = table.bring("computer"), table.bring("phone", "Ann"), table.bring("phone", "Ben")
    table.now += AWAY_AFTER - 1
    assert not table.devices.sender(anns).table and not table.may_forget(anns, bens)
    table.now += 2
    assert table.devices.sender(anns).table and table.may_forget(anns, bens) and not table.may_forget(anns, laptop)
    table.devices.camera = table.bring("phone")
    assert table.devices.sender(anns).table
    table.devices.arrive(bens)
    assert not table.devices.sender(anns).table


def test_a_phone_has_changed_hands_only_if_it_gave_up_a_player(table):
    anns, bens = table.bring("phone", "Ann"), table.bring("phone")
    table.name(bens, "Ben")
    assert not table.devices.sender(bens).changed_hands
    table.name(anns, "Ben")
    assert table.devices.sender(anns).changed_hands


def test_a_phone_keeps_its_player_in_a_resumed_game_in_which_they_were_renamed(table):
    anns, earlier = table.bring("phone", "Ann"), roster_of(["Anm", "Ben"])
    table.devices.seats.follow(resumed := earlier.changed(earlier.named("Anm"), name="Ann"))
    assert table.devices.sender(anns).player == resumed.named("Ann").id != table.roster.named("Ann").id


def test_one_phone_cannot_forget_the_others_or_turn_them_off_and_each_change_names_its_maker(start):
    game = start("--lan", "--players", "Ann,Ben")
    laptop, ann, ben = Phone(game, agent="Firefox"), Phone(game), Phone(game)
    ann.play_as("Ann")
    ben.play_as("Ben")
    listed = ann.request("/api/phones").json["phones"]
    assert [(one["label"], one["may_forget"]) for one in listed] == [
        ("The table's screen", False),
        ("Ann's phone", True),
        ("Ben's phone", False),
    ]
    for other in (listed[0], listed[2]):
        assert ann.request(f"/api/phones/{other['id']}", method="DELETE").json["problem"] == "not_allowed"
    assert ann.request("/api/phones", {"on": False}).status == 403
    ann.request("/api/settings", {"volume": 0.5})
    ann.play_as(None)
    assert laptop.request(f"/api/phones/{listed[2]['id']}", method="DELETE").status == 200
    laptop.request("/api/action", {"action": "deal", **DEAL})  # which cuts short whatever else was being said
    eventually(lambda: laptop.request("/api/view").json["phase"] == "thinking")
    ann.request("/api/photo", (SAMPLES / "deal.jpg").read_bytes())
    game.heard("Ann's phone sent a photo")
    for words in ("Ann's phone changed the volume", "Ann's phone is now shared", "screen disconnected Ben's phone"):
        game.heard(words)


def test_a_phone_cannot_agree_with_itself_by_becoming_a_shared_screen(start):
    game = start("--lan", "--no-clock", "--players", "Ann,Ben")
    ann, ben = Phone(game), Phone(game)
    ann.play_as("Ann")
    ben.play_as("Ben")
    game.act("deal", **DEAL)
    ann.request("/api/action", {"action": "call", "player": "Ann"})
    game.view(phase="hearing")
    ann.play_as(None)
    ann.request("/api/action", {"action": "agree"})
    eventually(lambda: game.told("refused") or game.view()["proposal"])
    assert game.view(scores={"Ann": 0, "Ben": 0})
    ben.request("/api/action", {"action": "agree", "player": "Ben"})
    assert game.view(scores={"Ann": 1, "Ben": 0})
