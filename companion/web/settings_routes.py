"""The route by which the page reads and changes the settings."""

from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from companion.game.errors import BadInputError
from companion.storage.settings import PER_GAME, SETTINGS, load_settings, plain, remember
from companion.web.limits import RefusalError, fields_of
from companion.web.pairing.devices import Devices
from companion.web.running_game import Json
from companion.wording.phones import changed_settings

_ON_THE_PAGE = [name for name, option in SETTINGS.items() if option.page]


def settings_routes(devices: Devices) -> list[Route]:
    async def settings(request: Request) -> Response:
        if request.method == "POST" and (changes := await fields_of(request, dict[str, Any])):
            await run_in_threadpool(_remember, changes)
            devices.announce(request.scope["phone"], changed_settings(changes))
        return JSONResponse(await run_in_threadpool(_stored))

    return [Route("/api/settings", settings, methods=["GET", "POST"])]


def _stored() -> Json:
    """What the next game would start with."""
    settings = load_settings(lambda _: None)
    stored = vars(settings) | vars(house := settings.house_for(settings.rules))
    stored |= {"clock": house.clock is not False, "strict_powers": bool(house.strict_powers)}
    return {name: plain(stored[name]) for name in _ON_THE_PAGE}


def _remember(changes: Json) -> None:
    for key, value in changes.items():
        if key not in _ON_THE_PAGE:
            raise BadInputError(f"The page cannot set {key[:40]!r}; it can set {', '.join(_ON_THE_PAGE)}.")
        if value is not None:
            SETTINGS[key].checked(value, f"The setting {key}")
    game = SETTINGS["rules"].checked(changes.get("rules") or _stored()["rules"], "The game")
    own = {key: value for key, value in changes.items() if key in PER_GAME}
    troubles: list[str] = []
    general = {key: value for key, value in changes.items() if key not in own}
    remember(troubles.append, {game: own} if own else None, **general)
    if troubles:
        raise RefusalError(409, "not_saved", "The settings file cannot be changed; look at it on the computer.")
