"""The routes of what is kept between games: the history and the settings."""

import dataclasses
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Route

from companion.game.errors import BadInputError
from companion.referee.view import View
from companion.storage.export import game_json
from companion.storage.history_reader import past_games
from companion.storage.records import PastGame
from companion.storage.settings import Settings, load_settings, remember
from companion.web.bodies import fields_of
from companion.web.broadcast import Broadcast
from companion.web.limits import RefusalError
from companion.web.running_game import Json

GAMES_AT_ONCE = 10
# Not the source or the voice, which would let a phone name a file or a host for the companion to open.
_SETTINGS = ("rules", "strict_powers", "seconds", "clock", "players", "quiet", "rate", "volume")


def history_routes(broadcast: Broadcast) -> list[Route]:
    games: list[PastGame] = []  # as last listed, so that each of their pictures does not read the whole history

    async def history(request: Request) -> Response:
        before = request.query_params.get("before", "999999999")
        if not (before.isascii() and before.isdigit() and len(before) < 10):
            raise BadInputError("`before` must be a game's number.")
        games[:] = await run_in_threadpool(past_games)
        earlier = games[: max(int(before) - 1, 0)]
        return JSONResponse({"games": [_told(game, broadcast.view) for game in earlier[::-1][:GAMES_AT_ONCE]]})

    async def picture(request: Request) -> Response:
        number, wanted = request.path_params["game"], request.path_params["round"]
        if number > len(games):
            games[:] = await run_in_threadpool(past_games)
        rounds = [round for game in games if game.number == number for round in game.rounds]
        path = next((round.picture for round in rounds if round.record.number == wanted), None)
        if path is None or not path.is_file():
            raise RefusalError(404, "no_picture", "No picture was kept of that round.")
        return FileResponse(path, media_type="image/jpeg")

    return [
        Route("/api/history", history),
        Route("/api/history/{game:int}/{round:int}.jpg", picture),
        Route("/api/settings", _settings, methods=["GET", "POST"]),
    ]


def _told(game: PastGame, view: View | None) -> Json:
    """An old round with the target that is now being played would give it away."""
    told: Json = game_json(game)
    for round in told["rounds"]:
        round["picture"] = round["picture"] and f"/api/history/{game.number}/{round['round']}.jpg"
        if view is None or (view.round_id and not view.over and _in_play(round, view)):
            round |= {"answer": None, "verdicts": []}
    return told


def _in_play(round: Json, view: View) -> bool:
    return view.target in (None, round["target"])  # it has none while the cards are being corrected


async def _settings(request: Request) -> Response:
    if request.method == "POST":
        changes = await fields_of(request, dict[str, Any])
        if unknown := changes.keys() - _SETTINGS:
            raise BadInputError(f"The page cannot set {min(unknown)[:40]!r}; it can set {', '.join(_SETTINGS)}.")
        await run_in_threadpool(_remember, changes)
    settings = dataclasses.asdict(await run_in_threadpool(load_settings, lambda _: None))
    return JSONResponse({name: settings[name] for name in _SETTINGS})


def _remember(changes: Json) -> None:
    try:
        Settings().overridden(**changes)
    except BadInputError as error:
        raise BadInputError(f"The setting {str(error).removeprefix('--')}") from None
    troubles: list[str] = []
    remember(troubles.append, **changes)
    if troubles:
        raise RefusalError(409, "not_saved", "The settings file cannot be changed; look at it on the computer.")
