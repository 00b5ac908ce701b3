import asyncio
import json
import sys
import threading
from types import SimpleNamespace

import numpy as np
import pytest
from starlette.requests import Request

from companion.game.errors import BadInputError
from companion.storage.settings import load_settings
from companion.web.limits import RefusalError
from companion.web.setup_routes import setup_routes
from tests.camera.fakes import eventually
from tests.speaking.piper import hub  # noqa: F401


@pytest.fixture
def voice(hub):  # noqa: F811
    route = setup_routes(None, SimpleNamespace(announce=lambda *_: None))[0]

    def ask(**body):
        async def receive():
            return {"type": "http.request", "body": json.dumps(body).encode()}

        request = Request({"type": "http", "method": "POST" if body else "GET", "headers": [], "phone": None}, receive)
        return json.loads(asyncio.run(route.endpoint(request)).body)

    return ask


def settled(voice):
    return eventually(lambda: (now := voice())["state"] not in ("installing", "fetching") and now)


def test_one_yes_fetches_with_progress_and_is_remembered_and_a_no_puts_the_usual_voice_back(voice, hub):  # noqa: F811
    assert voice() == {"state": "off", "done": None, "message": None, "megabytes": 100}
    hub.flowing.clear()
    voice(natural=True)
    eventually(lambda: voice()["done"] == 0.43)
    assert voice(natural=True)["state"] == "fetching"
    hub.flowing.set()
    assert settled(voice) == {"state": "on", "done": None, "message": None, "megabytes": 0}
    assert load_settings(pytest.fail).voice == "piper"
    assert voice(natural=False)["state"] == "off" and load_settings(pytest.fail).voice is None


def test_a_no_during_the_fetching_stands(voice, hub):  # noqa: F811
    hub.flowing.clear()
    voice(natural=True)
    assert voice(natural=False)["state"] == "off"
    hub.flowing.set()
    eventually(lambda: not any(thread.name == "download" for thread in threading.enumerate()))
    assert voice()["state"] == "off" and load_settings(pytest.fail).voice is None


def test_a_failure_says_why_and_can_be_tried_again(voice, hub):  # noqa: F811
    hub.breaks_off = True
    voice(natural=True)
    assert (failed := settled(voice))["state"] == "failed" and "check the network" in failed["message"]
    hub.breaks_off = False
    voice(natural=True)
    assert settled(voice)["state"] == "on"


def test_a_phone_cannot_name_a_voice(voice):
    with pytest.raises(BadInputError):
        voice(natural=True, voice="/etc/voice.onnx")


def test_a_yes_just_after_a_no_goes_on_to_the_end(voice, hub):  # noqa: F811
    hub.flowing.clear()
    voice(natural=True)
    eventually(lambda: voice()["done"])
    voice(natural=False)
    voice(natural=True)
    hub.flowing.set()
    assert settled(voice)["state"] == "on"


def posted(path, game, host="127.0.0.1"):
    (route,) = [route for route in setup_routes(game, None) if route.path == path]
    return lambda method="POST": route.endpoint(Request({"type": "http", "method": method, "client": (host, 1)}))


def test_only_the_computer_itself_can_quit():
    async def quit_from(host):
        stopped = asyncio.Event()
        await posted("/api/quit", SimpleNamespace(stop=stopped.set), host)()
        await stopped.wait()

    asyncio.run(quit_from("127.0.0.1"))
    with pytest.raises(RefusalError):
        asyncio.run(quit_from("192.0.2.9"))


@pytest.mark.parametrize("picture", [None, np.zeros((48, 64, 3), np.uint8)])
def test_the_doctor_runs_once_at_a_time_and_is_given_the_games_picture(monkeypatch, picture):
    code = "import json, os, sys; print(json.dumps({'sizes': [os.path.getsize(file) for file in sys.argv[2:]]}))"
    monkeypatch.setattr("companion.web.setup_routes.DOCTOR", [sys.executable, "-c", code])

    async def findings():
        ask = posted("/api/doctor", SimpleNamespace(picture=lambda: picture))
        await ask()
        await ask()
        while (reply := json.loads((await ask("GET")).body))["running"]:
            await asyncio.sleep(0.02)
        return reply["findings"]

    (finding,) = asyncio.run(findings())
    assert any(finding["sizes"]) == (picture is not None)
