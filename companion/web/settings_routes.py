"""The route by which the page reads and changes the settings."""

import dataclasses
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from companion.game.errors import BadInputError
from companion.storage.settings import checked, load_settings, remember
from companion.web.bodies import fields_of
from companion.web.limits import RefusalError
from companion.web.running_game import Json
from companion.web.voice_routes import voice_routes

# Not the source or the voice, which would let a phone name a file or a host for the companion to open.
_SETTINGS = (
    *("rules", "seconds", "clock", "working_seconds", "hold_answer", "difficulty", "players", "handicaps"),
    *("operations", "target_cards", "hand_size", "strict_powers", "ask_totals", "everyone_scores"),
    *("quiet", "rate", "volume", "countdown"),
)


def settings_routes() -> list[Route]:
    return [Route("/api/settings", _settings, methods=["GET", "POST"]), *voice_routes()]


async def _settings(request: Request) -> Response:
    if request.method == "POST":
        changes = await fields_of(request, dict[str, Any])
        if unknown := changes.keys() - _SETTINGS:
            raise BadInputError(f"The page cannot set {min(unknown)[:40]!r}; it can set {', '.join(_SETTINGS)}.")
        await run_in_threadpool(_remember, changes)
    settings = dataclasses.asdict(await run_in_threadpool(load_settings, lambda _: None))
    return JSONResponse({name: settings[name] for name in _SETTINGS})


def _remember(changes: Json) -> None:
    for key, value in changes.items():
        if value is not None:
            checked(key, value, f"The setting {key}")
    troubles: list[str] = []
    remember(troubles.append, **changes)
    if troubles:
        raise RefusalError(409, "not_saved", "The settings file cannot be changed; look at it on the computer.")
