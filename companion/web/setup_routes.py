"""The routes that stand in for a terminal: the natural voice, listening, the doctor and quitting."""

import asyncio
import json
import subprocess
import tempfile
from pathlib import Path

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from companion.camera.frames import as_jpeg
from companion.downloads import BackgroundDownload, Progress
from companion.game.errors import BadInputError
from companion.speaking import natural_voice
from companion.speaking.voices import NATURAL
from companion.storage.home import home
from companion.storage.settings import load_settings, remember
from companion.supervisor import PYTHON
from companion.web import address
from companion.web.limits import RefusalError, fields_of
from companion.web.pairing.devices import Devices
from companion.web.running_game import Json, RunningGame

DOCTOR = [*PYTHON, "-m", "companion", "doctor", "--json"]


def setup_routes(game: RunningGame, devices: Devices) -> list[Route]:
    setup, both = _Setup(game, devices), ["GET", "POST"]
    return [
        Route("/api/voice", setup.voice, methods=both),
        Route("/api/listening", setup.listening, methods=both),
        Route("/api/doctor", setup.doctor, methods=both),
        Route("/api/quit", setup.quit, methods=["POST"]),
    ]


class _VoiceChoice(msgspec.Struct, forbid_unknown_fields=True):
    natural: bool


class _ListeningChoice(msgspec.Struct, forbid_unknown_fields=True):
    on: bool


class _Setup:
    """The voice and listening are only settings here. The game follows those."""

    def __init__(self, game: RunningGame, devices: Devices) -> None:
        self._game, self._devices, self._voice = game, devices, BackgroundDownload(self._prepare_voice)
        self._findings: list[Json] = []
        self._doctor: asyncio.Task[None] | None = None

    async def voice(self, request: Request) -> Response:
        if request.method == "POST" and (await fields_of(request, _VoiceChoice)).natural:
            self._voice.start()
            self._devices.announce(request.scope["phone"], "chose the natural voice")
        elif request.method == "POST":
            await run_in_threadpool(self._voice.cancel)
            await run_in_threadpool(_remember_voice, None)
            self._devices.announce(request.scope["phone"], "chose the usual voice")
        return JSONResponse(await run_in_threadpool(self._voice_state))

    async def listening(self, request: Request) -> Response:
        if request.method == "POST":  # it holds for this game even if it cannot be stored
            on = (await fields_of(request, _ListeningChoice)).on
            self._devices.announce(request.scope["phone"], f"turned listening {'on' if on else 'off'}")
            await run_in_threadpool(remember, lambda _: None, listen=on)
        return JSONResponse(await run_in_threadpool(self._game.listening))

    async def doctor(self, request: Request) -> Response:
        if request.method == "POST" and not self._doctor:
            self._findings, self._doctor = [], asyncio.create_task(self._run_doctor())
        return JSONResponse({"running": self._doctor is not None, "findings": self._findings})

    async def quit(self, request: Request) -> Response:
        """A phone could not start it again."""
        if not (request.client and request.client.host == address.LOOPBACK):
            raise RefusalError(403, "not_here", "The companion can be closed only on its own computer.")
        asyncio.get_running_loop().call_later(0.1, self._game.stop)  # after the reply has gone
        return JSONResponse({}, 202)

    def _voice_state(self) -> Json:
        folder = home() / "voices"
        megabytes = 0 if natural_voice.is_ready(NATURAL, folder) else natural_voice.MEGABYTES
        return self._voice.to_json(
            on=lambda: natural_voice.is_ready(load_settings(lambda _: None).voice, folder), megabytes=megabytes
        )

    def _prepare_voice(self, progress: Progress) -> None:
        natural_voice.prepare(home() / "voices", progress)
        with self._voice.unless_cancelled():
            _remember_voice(NATURAL)

    async def _run_doctor(self) -> None:
        """The game holds its camera, so the doctor is given the newest picture in its place."""
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            command, file = DOCTOR, Path(folder, "picture.jpg")
            if (picture := self._game.picture()) is not None:
                file.write_bytes(await run_in_threadpool(as_jpeg, picture, 90))
                command = [*DOCTOR, "--source", str(file)]
            with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as doctor:
                assert doctor.stdout
                try:
                    while line := await asyncio.to_thread(doctor.stdout.readline):
                        self._findings.append(json.loads(line))
                finally:
                    self._doctor = None
                    doctor.kill()


def _remember_voice(voice: str | None) -> None:
    troubles: list[str] = []
    remember(troubles.append, voice=voice)
    if troubles:
        raise BadInputError("The settings file cannot be changed; look at it on the computer.")
