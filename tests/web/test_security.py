import json
import re
import socket
import sys
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from types import SimpleNamespace

import pytest
from starlette.routing import Route
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from companion.storage.phones import Phones
from companion.web import address, limits
from companion.web.broadcast import Broadcast
from companion.web.pairing.codes import Pairing
from companion.web.routes import STATIC, routes_of
from companion.web.server import Server
from tests.web.running import DEAL, LAN_ADDRESS, PATIENCE, Game, cookie_from, eventually

FORM = {"Content-Type": "application/x-www-form-urlencoded"}
ROUTES = [route for route in routes_of(Broadcast(None, None), None, None, None) if isinstance(route, Route)]
REQUESTS = [
    (method, re.sub(r"{.*?}", "1", route.path))
    for route in ROUTES
    for method in sorted(route.methods)
    if method != "HEAD"
] + [("GET", "/static/js/main.js")]


@contextmanager
def shared_game(tmp_path_factory, *flags):
    game = Game(*flags, home=tmp_path_factory.mktemp("home"))
    try:
        yield game
    finally:
        assert game.stop() == ""


@pytest.fixture(scope="module")
def alone(tmp_path_factory):
    with shared_game(tmp_path_factory) as game:
        yield game


@pytest.fixture(scope="module")
def lan(tmp_path_factory):
    with shared_game(tmp_path_factory, "--lan") as game:
        yield game


@pytest.fixture(params=["alone", "lan"])
def game(request):
    return request.getfixturevalue(request.param)


def socket_of(game, host="127.0.0.1", token=True, **options):
    """`host` is only what the request says; the connection is always to loopback."""
    query = f"?token={game.token}" if token and game.token else ""
    connection = socket.create_connection(("127.0.0.1", game.port))
    return connect(
        f"ws://{host}:{game.port}/api/socket{query}",
        sock=connection,
        proxy=None,
        close_timeout=0.1,
        ping_interval=None,
        open_timeout=PATIENCE,
        **options,
    )


def next_event(client, kind):
    return next(event for event in iter(lambda: json.loads(client.recv(PATIENCE)), None) if event["event"] == kind)


@pytest.mark.parametrize("token", [{}, {"Authorization": "Bearer guess"}, {"Authorization": "Bearer é"}])
@pytest.mark.parametrize("secure", [False, True])
def test_with_lan_every_route_but_the_pairing_form_needs_the_token(lan, token, secure):
    for method, path in REQUESTS:
        response = lan.request(f"{path}?token=", method=method, token=False, headers=token, secure=secure)
        assert response.status == (400 if (method, path) == ("POST", "/pair") else 401), path
        assert b"QR code" in response.body and lan.token.encode() not in response.body
    with pytest.raises(InvalidStatus, match="403"):
        socket_of(lan, token=False)


@pytest.mark.parametrize(
    "host", ["elsewhere.example", "127.0.0.1.elsewhere.example", "localhost@elsewhere.example", ""]
)
def test_a_wrong_host_is_refused_on_every_route(game, host):
    for method, path in REQUESTS:
        response = game.request(path, method=method, headers={"Host": host})
        assert (response.status, response.json["problem"]) == (403, "wrong_host"), path
    with pytest.raises(InvalidStatus, match="403"):
        socket_of(game, host="elsewhere.example")


def test_the_https_port_has_the_same_guard(lan):
    own, plain = f"https://127.0.0.1:{lan.secure_port}", f"http://127.0.0.1:{lan.secure_port}"
    for method, path in REQUESTS:
        for headers, problem in [({"Host": "elsewhere.example"}, "wrong_host"), ({"Origin": plain}, "wrong_origin")]:
            assert lan.request(path, method=method, headers=headers, secure=True).json["problem"] == problem, path
    page = lan.request(
        "/camera", headers={"Origin": own, "Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}, secure=True
    )
    assert page.status == 200 and page.getheader("strict-transport-security") is None
    assert f"wss://127.0.0.1:{lan.secure_port};" in page.getheader("content-security-policy")


@pytest.mark.parametrize(
    ("path", "body", "headers", "words"),
    [
        ("/", None, {}, "not paired"),
        ("/pair", None, {}, "not paired"),
        ("/api/view", None, {}, "not paired"),
        ("/camera?token=old", None, {}, "QR code is out of date"),
        ("/pair", "code=1", {}, "has 6 digits"),
        ("/pair", "code=1", {"Origin": "null"}, "Only the table page"),
        ("/", None, {"Host": "elsewhere.example"}, "by the address"),
    ],
)
def test_a_person_who_is_refused_is_told_why_on_a_page(lan, path, body, headers, words):
    response = lan.request(path, body, token=False, headers={"Accept": "text/html,*/*"} | headers)
    assert response.getheader("content-type").startswith("text/html") and words in response.body.decode()


def test_phones_are_turned_on_with_no_restart_and_then_every_route_needs_a_token(start):
    game = start()
    with socket_of(game) as before:
        assert game.request("/api/view", headers={"Host": LAN_ADDRESS}).status == 403
        reply = game.request("/api/phones", {"on": True})
        assert reply.json["address"] == f"http://{LAN_ADDRESS}:{game.port}/" and reply.json["phones"][0]["me"]
        eventually(lambda: next_event(before, "view")["house"]["lan"])
    assert eventually(lambda: game.told("page")[-1].get("code")) == reply.json["code"]
    for secure in (False, True):
        callers = ({"Host": LAN_ADDRESS}, {"Host": LAN_ADDRESS} | cookie_from(reply))
        assert [game.request("/api/view", headers=caller, secure=secure).status for caller in callers] == [401, 200]
    assert game.request("/api/phones", {"on": True}, headers=cookie_from(reply)).json["code"] == reply.json["code"]


@pytest.mark.skipif(sys.platform == "darwin", reason="it has only one loopback address")
def test_phones_go_on_and_off_and_on_again_while_every_listener_stays_bound(monkeypatch):
    """A second loopback address stands in for the network."""
    bound, listening, other = [], address.listening, "127.0.0.2"
    monkeypatch.setattr(address, "listening", lambda *where: bound.append(listening(*where)) or bound[-1])
    monkeypatch.setattr(address, "lan_addresses", lambda: [other])
    monkeypatch.setattr(address, "EVERYWHERE", address.LOOPBACK)
    listener, said = address.listen(0), []
    pairing = Pairing(Phones(pytest.fail), listener.getsockname()[1])

    def ask(host, path, body=None, **headers):
        with closing(HTTPConnection(host, pairing.port, timeout=PATIENCE)) as connection:
            connection.request("POST" if body else "GET", path, body and json.dumps(body), headers)
            return connection.getresponse()

    with closing(Server(listener, SimpleNamespace(post=said.append), None, pairing, pytest.fail)):
        with pytest.raises(ConnectionRefusedError):
            ask(other, "/")
        laptop = cookie_from(ask(address.LOOPBACK, "/api/phones", {"on": True}))
        phone = cookie_from(ask(other, f"/?token={pairing.token}"))
        statuses = []
        for on in (False, True):
            assert ask(address.LOOPBACK, "/api/phones", {"on": on}, **laptop).status == 200
            statuses += [ask(other, "/", **phone, Host=host).status for host in (other, "localhost")]
        assert statuses == [403, 403, 200, 200] and len(said) == 3
        assert len(bound) == 3 and all(one.fileno() >= 0 for one in bound)


def test_the_network_address_is_a_right_host_only_with_lan(alone, lan):
    assert [game.request("/api/view", headers={"Host": LAN_ADDRESS}).status for game in (alone, lan)] == [403, 200]


@pytest.mark.parametrize("origin", ["http://elsewhere.example", "null", "http://127.0.0.1:1", "http://127.0.0.1"])
def test_a_wrong_origin_is_refused_on_every_route(game, origin):
    for method, path in REQUESTS:
        response = game.request(path, method=method, headers={"Origin": origin})
        assert (response.status, response.json["problem"]) == (403, "wrong_origin"), path
    with pytest.raises(InvalidStatus, match="403"):
        socket_of(game, origin=origin)
    with socket_of(game, origin=game.address.rstrip("/")) as client:
        assert next_event(client, "view")["waiting_for"]


def test_another_site_may_link_to_the_page_but_neither_frame_it_nor_show_its_picture(alone):
    def asked(path, kind):
        return alone.request(path, headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": kind})

    page = asked("/", "document")
    assert [page.status, asked("/", "iframe").status, asked("/api/picture", "image").status] == [200, 403, 403]
    assert "frame-ancestors 'none'" in page.getheader("content-security-policy")
    assert page.getheader("cross-origin-resource-policy") == "same-origin"


def test_only_the_pages_own_files_are_served_and_none_names_another_site(alone):
    assert alone.request("/static/../routes.py").status == alone.request("/static/%2e%2e/routes.py").status == 404
    assert alone.request("/static/js/main.js").getheader("content-type").startswith("text/javascript")
    files = [path for path in STATIC.parent.rglob("*") if path.suffix in (".js", ".css", ".html", ".svg")]
    named = {url for path in files for url in re.findall(r"https?://[^\"']+", path.read_text(encoding="utf-8"))}
    assert named == {"http://www.w3.org/2000/svg"}


def test_an_upload_that_promises_too_much_is_refused_before_it_is_sent(alone):
    assert alone.request("/api/photo", b"", headers={"Content-Length": str(10**10)}).status == 413


@pytest.mark.parametrize("connection", ["close", "keep-alive"])
@pytest.mark.parametrize("chunked", [False, True])
def test_an_oversized_upload_gets_its_refusal_whether_or_not_it_gives_its_length(alone, chunked, connection):
    pieces = [bytes(10**6)] * 60
    response = alone.request(
        "/api/photo", iter(pieces) if chunked else b"".join(pieces), headers={"Connection": connection}
    )
    assert (response.status, response.json["message"]) == (413, "That photo is over 25 MB; send a smaller one.")


@pytest.mark.parametrize(
    ("path", "body", "status", "words"),
    [
        ("/api/photo", b"<svg/>", 400, "not a picture"),
        ("/api/photo", b"", 400, "empty"),
        ("/api/action", b"hint", 400, "not JSON"),
        ("/api/action", b"[" * 10_000, 400, "not JSON"),
        ("/api/action", b" " * 16_001, 413, "over 16 kB"),
        ("/api/action", b'{"action": "\\ud800"}', 400, "no action called"),
        ("/api/action", {"action": "join", "player": "A" * 41}, 400, "more than 40 characters"),
        ("/api/settings", {"source": "/etc/hosts"}, 400, "cannot set 'source'"),
        ("/api/settings", {"rate": 9}, 400, "from 80 to 400"),
        ("/api/calibration", {"dealer_side": "under"}, 400, "dealer_side"),
        ("/api/calibration", {}, 400, "No picture"),
        ("/api/history?before=soon", None, 400, "game's number"),
        ("/api/history/9/9.jpg", None, 404, "No picture"),
        ("/api/speech/9999", None, 404, "no sound"),
        ("/api/phones", None, 404, "Phones are off"),
        ("/api/phones", {"on": "yes"}, 400, "on must be true or false"),
        ("/api/phones/me", {"name": "A" * 41}, 400, "name has more than 40 characters"),
        ("/api/phones/me", {"name": " "}, 400, "from 1 to 40"),
        ("/api/events?after=-1", None, 400, "earlier reply"),
        ("/api/cameras", {"camera": "clip.mp4"}, 400, "no such camera"),
        ("/api/nothing", None, 404, "no such route"),
    ],
)
def test_bad_input_is_told_why(alone, path, body, status, words):
    response = alone.request(path, body)
    assert response.status == status and words in response.json["message"]


def test_a_socket_is_told_of_each_limit_and_stays_open(alone):
    with socket_of(alone) as client:
        for message, problem in [("{", "bad_input"), (b"\xff", "bad_input"), (" " * 16_001, "too_large")]:
            client.send(message)
            assert next_event(client, "error")["problem"] == problem
        for _ in range(20 * limits.BURST):
            client.send('{"action": "busy"}')
        assert next_event(client, "error")["problem"] == "too_fast"
    with socket_of(alone) as client, pytest.raises(ConnectionClosed):
        client.send(" " * 100_000)
        next_event(client, "error")


def test_one_screen_too_many_is_told_so_until_another_leaves(start):
    game = start()
    with ExitStack() as held:
        clients = [held.enter_context(socket_of(game)) for _ in range(limits.SCREENS + 1)]
        assert "room for 32 screens" in next_event(clients[-1], "error")["message"]
        clients[0].close()
        assert eventually(lambda: json.loads(held.enter_context(socket_of(game)).recv())["event"] != "error")


def test_a_phone_that_reads_nothing_holds_up_nobody_and_then_catches_up(start):
    game = start("--no-clock")
    with socket_of(game, max_queue=1) as asleep, socket_of(game) as awake:
        asleep.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2**16)  # less than a packet would stall TCP
        for number in range(25):
            names = [f"{'😀' * 30} {number} {place}" for place in range(24)]
            awake.send(json.dumps({"action": "players", "names": names}, ensure_ascii=False))
            eventually(lambda names=names: next_event(awake, "view")["players"] == names)
        asleep.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2**20)
        eventually(lambda: next_event(asleep, "view")["players"] == names)


def test_the_answer_reaches_no_browser_until_the_round_ends_even_from_the_history(start):
    game = start("--no-clock")
    game.act("deal", **DEAL)
    game.act("working", text="J! x 8 + 8 - 6 + 5")
    game.view(over=True)
    told = eventually(lambda: (round := game.request("/api/history").json["games"][0]["rounds"][0])["answer"] and round)
    assert "120 × 8" in told["answer"] and told["verdicts"][0]["working"]
    game.act("deal", target=500, hand="2 3 4 5 6 7 8")
    game.view(target=500)
    eventually(lambda: "120" not in "".join(game.view()["captions"]) or game.act("time_left"))
    with socket_of(game) as client:
        game.act("deal", **DEAL)
        views = [next_event(client, "view")]
        while not (views[-1]["target"] == 967 and "hint" in views[-1]["allowed"]):  # by now it has been solved
            views.append(next_event(client, "view"))
    assert not re.search(r'"steps"|"demonstration": \{|\b9[67][028]\b', json.dumps(views))
    assert not re.search(r"120 ×|J!", json.dumps(game.request("/api/history").json["games"], ensure_ascii=False))


def test_a_paired_phone_survives_a_restart_and_can_be_forgotten(start, home):
    first = start("--lan")
    scanned = cookie_from(first.request(f"/?token={first.token}", token=False))
    typed = cookie_from(first.request("/pair", f"code={first.code[:3]}+{first.code[3:]}", token=False, headers=FORM))
    first.request("/api/phones/me", {"name": "Ann"}, token=False, headers=scanned)
    first.stop()
    assert scanned["Cookie"].partition("=")[2] not in (home / "phones.json").read_text()

    game = start("--lan")
    assert game.request(f"/api/view?token={first.token}", token=False).status == 401
    ann, other = game.request("/api/phones", token=False, headers=scanned).json["phones"]
    assert (ann["name"], ann["me"], other["me"]) == ("Ann", True, False)
    with socket_of(game, token=False, additional_headers=scanned) as client:
        next_event(client, "view")
        assert game.request(f"/api/phones/{ann['id']}", method="DELETE", token=False, headers=typed).status == 200
        with pytest.raises(ConnectionClosed):
            next_event(client, "never")
    statuses = [game.request("/api/view", token=False, headers=phone).status for phone in (scanned, typed)]
    assert b"forgotten this device" in game.request("/", token=False, headers=scanned).body
    assert statuses == [401, 200] and game.request("/api/view").status == 401  # nor by the code that it scanned


def test_with_no_screen_it_speaks_its_address_and_code_and_limits_wrong_tries(start):
    game = start("--lan")
    game.act("game_over")
    game.view(phase="asleep")
    spoken = f"The pairing code is {' '.join(game.code[:3])}, {' '.join(game.code[3:])}."
    assert [game.request("/pair", "say=1", token=False, headers=FORM).status for _ in range(2)] == [200, 429]
    eventually(lambda: spoken in [event["text"] for event in game.told("said")])
    wrong = f"{(int(game.code) + 1) % 10**6:06}"
    tries = [game.request("/pair", f"code={code}", token=False, headers=FORM) for code in [wrong] * 5 + [game.code]]
    assert [response.status for response in tries] == [403] * 5 + [429] and b"in 1 minute." in tries[-1].body
