import io
import json
import os
import socket
import subprocess
import sys
import wave
from types import SimpleNamespace

import cv2
import numpy as np
import pytest
from rich.console import Console

from companion.app.terminal.display import Screen
from companion.game.errors import BadInputError
from companion.storage.phones import Phones
from companion.storage.profiles import load_profile
from companion.storage.settings import load_settings
from companion.web import address
from companion.web.pairing.codes import Pairing
from companion.wording.phones import how_to_join
from tests.web.running import DEAL, LAN_ADDRESS, PATIENCE, SAMPLES, command, eventually

TYPED = ["play", "--source", "none", "--quiet", "--no-listen"]


def test_it_listens_on_loopback_and_passes_over_a_busy_port(monkeypatch):
    with address.listen(0) as busy:
        monkeypatch.setattr(address, "USUAL_PORT", busy.getsockname()[1])
        with address.listen(None) as other:
            assert other.getsockname()[0] == "127.0.0.1" and other.getsockname() != busy.getsockname()
    with pytest.raises(BadInputError, match="from 0 to 65535"):
        address.listen(70_000)


def test_a_busy_port_that_was_asked_for_gets_one_sentence(companion):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        done = companion(*TYPED, "--json", "--port", port, stdin=subprocess.DEVNULL)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert f"Port {port} cannot be used" in done.stderr


@pytest.mark.parametrize(("flags", "pages"), [([], 1), (["--no-web"], 0), (["--fast"], 0)])
def test_a_page_that_nobody_opens_keeps_no_game_from_ending(companion, flags, pages):
    done = companion(*TYPED, "--json", "--rate", 400, *flags, input="game over\n")
    events = [json.loads(line)["event"] for line in done.stdout.splitlines()]
    assert (done.returncode, done.stderr, events.count("page")) == (0, "", pages)


def test_the_home_networks_address_is_preferred(monkeypatch):
    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "169.254.3.3", "wlan0": "10.0.0.5"}
    adapters = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in found.items()]
    monkeypatch.setattr(address.ifaddr, "get_adapters", lambda: adapters)
    assert address.lan_addresses() == ["10.0.0.5", "172.17.0.1", "169.254.3.3"]
    pairing = Pairing(Phones(pytest.fail), 8967)
    pairing.addresses = address.lan_addresses()
    assert "go to 1 0, dot, 0, dot, 0, dot, 5, colon, 8 9 6 7. The pairing code is" in how_to_join(
        pairing.address, pairing.code
    )


def test_lan_prints_a_qr_code_that_scans_and_with_no_screen_says_how_to_join():
    environment = os.environ | {"PYTHONIOENCODING": "utf-8"}
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(
        command("demo", *TYPED[1:], "--lan", "--port", 0, "--rate", 400), env=environment, **pipes
    ) as game:
        lines = list(iter(lambda: (line := game.stdout.readline()).startswith("To join") or line or True, True))
        playing = game.poll() is None
        game.terminate()
    link = next(line.split()[-1] for line in lines if line.startswith("The table page is at"))
    rows = [line.rstrip("\n") for line in lines if "█" in line or "▀" in line]
    light = np.array([[letter in half for letter in row] for row in rows for half in ("█▀", "█▄")], np.uint8)
    picture = np.pad(np.kron(light[:-1], np.full((8, 8), 255, np.uint8)), 40, constant_values=255)
    assert playing and link.startswith(f"http://{LAN_ADDRESS}:")
    assert cv2.QRCodeDetector().detectAndDecode(picture)[0] == link


def test_a_live_terminal_gets_the_qr_code_in_solid_blocks():
    console = Console(file=io.TextIOWrapper(io.BytesIO(), "utf-8"), force_terminal=True, record=True, width=80)
    screen = Screen(console, None)
    with screen.live:
        screen.tell({"event": "page", "url": f"http://{LAN_ADDRESS}:8967/?token=abc", "code": "123456"})
    assert "█ ▄▄▄▄▄ █" in console.export_text()


@pytest.mark.skipif(sys.platform != "linux", reason="it needs a pseudo-terminal, and a desktop that can be taken away")
@pytest.mark.parametrize(
    ("flags", "desktop", "opens"),
    [([], {"DISPLAY": "none"}, True), ([], {}, False), (["--json"], {"DISPLAY": "none"}, False)],
)
def test_a_browser_is_opened_only_for_someone_at_a_desktop(tmp_path, flags, desktop, opens):
    import pty

    opened, stand_in = tmp_path / "opened", tmp_path / "browser"
    stand_in.write_text(f'#!/bin/sh\necho "$1" > "{opened}"\n')
    stand_in.chmod(0o755)
    ours = {name: value for name, value in os.environ.items() if "DISPLAY" not in name and "SSH" not in name}
    screen, terminal = pty.openpty()
    options = {"env": ours | desktop | {"BROWSER": str(stand_in)}, "stdout": terminal, "timeout": PATIENCE}
    subprocess.run(command(*TYPED, "--rate", 400, *flags), input=b"game over\n", check=True, **options)
    for end in (screen, terminal):
        os.close(end)
    if opens:
        assert eventually(lambda: opened.exists() and opened.read_text()).startswith("http://127.0.0.1:")
    assert opened.exists() == opens


def test_a_photo_is_a_deal_and_can_calibrate_the_table_and_the_history_keeps_it(start):
    game = start()
    game.request("/api/photo", (SAMPLES / "one-short.jpg").read_bytes())
    assert eventually(lambda: game.request("/api/calibration").json["problem"] == "short_deal")
    assert game.request("/api/photo", (SAMPLES / "deal.jpg").read_bytes()).status == 202
    game.view(target=967)
    game.act("reverse")
    game.view(target=769)
    saved = game.request("/api/calibration", {"dealer_side": "top"}).json
    profile = load_profile()
    assert (saved["target"], profile.dealer_side) == (769, "top") and profile.target_reads[0] < 0 and profile.landmarks
    for path in (
        "/api/picture",
        "/api/picture/deal",
        game.request("/api/history").json["games"][0]["rounds"][0]["picture"],
    ):
        assert game.request(path).body.startswith(b"\xff\xd8")


def test_a_new_game_a_typed_round_or_a_refused_photo_shows_no_stale_deal(start):
    game = start("--no-clock")

    def pictures():
        return [game.request(path).status for path in ("/api/picture", "/api/picture/deal")]

    for action, fields, target in [("new_game", {}, None), ("deal", {"target": 500, "hand": "A A 2 2 3 3 4"}, 500)]:
        game.request("/api/photo", (SAMPLES / "deal.jpg").read_bytes())
        assert game.view(target=967)["deal"] and pictures() == [200, 200]
        game.act(action, **fields)
        assert game.view(target=target)["deal"] is None and pictures() == [404, 404]
    game.request("/api/photo", (SAMPLES / "deal.jpg").read_bytes())
    game.act("working", text="6^5 / 8 - 5")
    game.view(target=967, over=True)
    game.request("/api/photo", (SAMPLES / "one-short.jpg").read_bytes())
    assert game.view(round_id=None)["deal"] is None and pictures() == [200, 404]


def test_settings_are_remembered_and_a_line_that_was_said_can_be_had_as_sound(start):
    game = start()
    assert game.request("/api/settings", {"rate": 130, "players": ["Ann"]}).json["rate"] == 130
    assert load_settings(pytest.fail).players == ("Ann",)
    eventually(lambda: game.told("said"))
    with wave.open(io.BytesIO(game.request("/api/speech/1").body)) as sound:
        assert sound.getnframes() > sound.getframerate() / 2


def test_a_working_can_be_checked_without_handing_it_in(start):
    game = start("--no-clock")
    assert game.request("/api/judge", {"text": "6 x 8"}).json["problem"] == "no_round"
    game.act("deal", **DEAL)
    game.view(target=967)
    right, wrong = (game.request("/api/judge", {"text": text}).json for text in ("6^5 / 8 - 5", "6 x 7"))
    assert (right["valid"], right["value"], wrong["valid"]) == (True, 967, False)
    assert game.view(phase="thinking", verdict=None) and not game.told("verdict")
