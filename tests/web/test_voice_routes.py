import asyncio
import json
import threading

import pytest
from starlette.requests import Request

from companion.game.errors import BadInputError
from companion.storage.settings import load_settings
from companion.web.voice_routes import voice_routes
from tests.camera.fakes import eventually
from tests.speaking.piper import hub  # noqa: F401


@pytest.fixture
def voice(hub):  # noqa: F811
    (route,) = voice_routes()

    def ask(**body):
        async def receive():
            return {"type": "http.request", "body": json.dumps(body).encode()}

        request = Request({"type": "http", "method": "POST" if body else "GET", "headers": []}, receive)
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
    eventually(lambda: not any(thread.name == "natural voice" for thread in threading.enumerate()))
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
