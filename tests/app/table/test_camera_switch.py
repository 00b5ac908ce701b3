"""A whole game in this process, with fake webcams, whose camera is changed as it runs."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from types import SimpleNamespace

import pytest

from companion.app.addons import AddOn
from companion.app.startup import start
from companion.app.startup.new_or_resume import Request
from companion.app.table import table_reader
from companion.camera.frames import as_jpeg
from companion.camera.phone import ReplacedError, Sender
from companion.game.errors import BadInputError
from companion.referee.actions import NewGame
from companion.speaking import speaker
from companion.storage.settings import load_settings
from tests.app.fake_camera import EMPTY, of
from tests.camera.fakes import Webcam, eventually, scene, shows
from tests.camera.machine import machine  # noqa: F401

DESK, SHELF, PHONE = 1, 2, 3  # the scene that each shows
SENDER = Sender("ann", "first")


@pytest.fixture
def play(machine, monkeypatch, capsys):  # noqa: F811
    """Runs the script beside the game, and returns what was said."""
    machine.plug(0, Webcam("Desk cam", DESK))
    machine.plug(2, Webcam("Shelf cam", SHELF, usb=(1, 2)))
    reader = SimpleNamespace(look=lambda *_: EMPTY, use_rules=lambda _: None)
    monkeypatch.setattr(table_reader, "open_reader", lambda *_: reader)
    monkeypatch.setattr(speaker.Speaker, "_length", lambda *_: 0.01)
    monkeypatch.setattr(start, "has_keyboard", lambda: False)
    monkeypatch.setattr("sys.stdin", None)

    def played(script, **settings):
        with ThreadPoolExecutor() as pool:
            jobs = []

            def plug(services):
                addon, game = AddOn(), SimpleNamespace(**vars(services), state=None, said=[])
                addon.attending, addon.turn = True, lambda state: setattr(game, "state", state)
                addon.tell = lambda news: game.said.append(news.get("text", ""))
                jobs.append(pool.submit(script, game))
                jobs[0].add_done_callback(lambda _: services.stop())
                return nullcontext(addon)

            start.play(Request({"listen": False, "quiet": True, **settings}, as_json=True), [plug])
            jobs[0].result()
        return " ".join(of(map(json.loads, capsys.readouterr().out.splitlines()), "said", "text"))

    return played


def sees(game, seed):
    def look():
        image = game.table_reader.newest
        return image is not None and shows(image[:: len(image) // 90, :: len(image) // 90], seed)

    return eventually(look)


def test_a_tv_game_that_changes_to_cards_turns_the_camera_on_and_asks_for_a_deal(play):
    def script(game):
        assert not eventually(lambda: game.state).options.camera and game.cameras.chosen == "none"
        game.inbox.post(NewGame("cards"))
        sees(game, DESK)
        eventually(lambda: any("Deal three cards" in line for line in game.said))
        assert game.state.options.camera

    assert "target and the hand" not in play(script, rules="tv")


def test_a_chosen_camera_is_remembered_and_comes_back_when_a_phone_stops(play):
    def script(game):
        cameras, frame = game.cameras, as_jpeg(scene(PHONE, size=(320, 180)), 95)
        sees(game, DESK)
        desk, shelf = (camera["id"] for camera in cameras.to_json()["cameras"])
        cameras.choose(shelf)
        sees(game, SHELF)
        assert game.table_reader.camera == cameras.chosen == load_settings(pytest.fail).source == shelf

        cameras.receive_frame(frame, SENDER, "")
        sees(game, PHONE)
        assert (cameras.chosen, game.table_reader.camera) == ("phone", None)
        cameras.release_phone(Sender("ben", "another"))
        assert cameras.chosen == "phone"
        cameras.release_phone(SENDER)
        sees(game, SHELF)
        assert game.table_reader.camera == shelf

        cameras.receive_frame(frame, second := Sender("ann", "second"), "")
        cameras.choose(desk)
        with pytest.raises(ReplacedError):
            cameras.receive_frame(frame, second, "")
        with pytest.raises(BadInputError, match="no such camera"):
            cameras.choose("clip.mp4")
        sees(game, DESK)
        cameras.choose("none")
        eventually(lambda: not game.state.options.camera)

    play(script)


def test_a_phone_cannot_be_the_camera_of_a_game_with_no_page(companion):
    done = companion("play", "--source", "phone", "--no-web", "--quiet")
    assert done.returncode == 2 and "leave out --no-web" in done.stderr
