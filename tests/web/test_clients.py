import asyncio
import json

from companion.web import clients as module
from companion.web.clients import Client, Clients


def events(clients, after, phone=None):
    texts, last = asyncio.run(clients.events(Client(phone), after))
    return [json.loads(text) for text in texts], last


def test_a_screen_that_is_behind_gets_the_newest_view_and_only_the_latest_news():
    clients = Clients()
    clients.tell({"event": "view"})
    _, behind = events(clients, None)
    for number in range(1000):
        clients.tell({"event": "view", "number": number})
        clients.tell({"event": "said", "number": number})
    newest, said = {"event": "view", "number": 999}, [{"event": "said", "number": n} for n in range(980, 1000)]
    assert (events(clients, None)[0], events(clients, behind)[0]) == ([newest], [newest, *said])


def test_a_seat_goes_only_to_its_phone_and_a_silence_gives_a_beat(monkeypatch):
    monkeypatch.setattr(module, "_HEARTBEAT", 0.01)
    clients = Clients()
    clients.tell({"event": "view"})
    _, last = events(clients, None)
    clients.tell({"event": "seat"}, "ann")
    assert events(clients, last, "ann")[0] == [{"event": "seat"}]
    assert events(clients, last, "ben") == ([{"event": "beat"}], last)


def test_a_page_that_polls_counts_as_open_between_its_polls():
    clients = Clients()
    with clients.connected("ann"):
        pass
    assert not clients.watched
    with clients.connected("ben", polling=True):
        pass
    assert (clients.watched, clients.has("ann"), clients.has("ben")) == (True, False, True)
