"""The route by which the page turns the natural voice on and off."""

import threading

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from companion.game.errors import BadInputError
from companion.speaking import natural_voice
from companion.speaking.voices import NATURAL
from companion.storage.home import home
from companion.storage.settings import load_settings, remember
from companion.web.bodies import fields_of
from companion.web.running_game import Json

_NOT_SAVED = "The settings file cannot be changed; look at it on the computer."


def voice_routes() -> list[Route]:
    return [Route("/api/voice", _NaturalVoice().route, methods=["GET", "POST"])]


class _VoiceChoice(msgspec.Struct, forbid_unknown_fields=True):
    natural: bool


class _NaturalVoice:
    """It only changes the setting. The game's speaker follows that."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._wanted = self._working = False
        self._news: Json = {}  # of the work in hand, or of its failure

    async def route(self, request: Request) -> Response:
        if request.method == "POST":
            await run_in_threadpool(self._choose, (await fields_of(request, _VoiceChoice)).natural)
        return JSONResponse(await run_in_threadpool(self._state))

    def _state(self) -> Json:
        news, folder = self._news if self._wanted else {}, home() / "voices"
        on = natural_voice.is_ready(load_settings(lambda _: None).voice, folder)
        megabytes = 0 if natural_voice.is_ready(NATURAL, folder) else natural_voice.MEGABYTES
        return {"state": "on" if on else "off", "done": None, "message": None, "megabytes": megabytes} | news

    def _choose(self, natural: bool) -> None:
        with self._lock:
            self._wanted = natural
            if not natural:
                _remember(None)
            elif not self._working:
                self._working, self._news = True, {"state": "installing"}
                threading.Thread(target=self._prepare, name="natural voice", daemon=True).start()

    def _prepare(self) -> None:
        outcome: Json = {"state": "failed", "message": "That went wrong in the companion. The usual voice stays."}
        try:
            natural_voice.prepare(home() / "voices", self._note)
            with self._lock:
                if self._wanted:
                    _remember(NATURAL)
            outcome = {}
        except BadInputError as error:
            outcome["message"] = str(error)
        finally:
            with self._lock:
                self._working, self._news = False, outcome

    def _note(self, step: str, done: float | None) -> None:
        self._news = {"state": step, "done": done and round(done, 2)}


def _remember(voice: str | None) -> None:
    troubles: list[str] = []
    remember(troubles.append, voice=voice)
    if troubles:
        raise BadInputError(_NOT_SAVED)
