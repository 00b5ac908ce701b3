"""The routes of the history: past games and their pictures."""

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Route

from companion.game.errors import BadInputError
from companion.referee.view import View
from companion.storage.export import game_json
from companion.storage.history_reader import past_games
from companion.storage.records import PastGame
from companion.web.broadcast import Broadcast
from companion.web.limits import RefusalError
from companion.web.running_game import Json
from companion.web.settings_routes import settings_routes

GAMES_AT_ONCE = 10


def history_routes(broadcast: Broadcast) -> list[Route]:
    games: list[PastGame] = []  # as last listed, so that each of their pictures does not read the whole history

    async def history(request: Request) -> Response:
        before = request.query_params.get("before", "999999999")
        if not (before.isascii() and before.isdigit() and len(before) < 10):
            raise BadInputError("`before` must be a game's number.")
        games[:] = await run_in_threadpool(past_games)
        earlier = games[: max(int(before) - 1, 0)]
        return JSONResponse({"games": [_page_json(game, broadcast.view) for game in earlier[::-1][:GAMES_AT_ONCE]]})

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
        *settings_routes(),
    ]


def _page_json(game: PastGame, view: View | None) -> Json:
    """An old round with the target that is now being played would give it away."""
    shown: Json = game_json(game)
    for round in shown["rounds"]:
        round["picture"] = round["picture"] and f"/api/history/{game.number}/{round['round']}.jpg"
        if view is None or (view.round_id and not view.over and _in_play(round, view)):
            round |= {"answer": None, "verdicts": []}
    return shown


def _in_play(round: Json, view: View) -> bool:
    return view.target in (None, round["target"])  # it has none while the cards are being corrected
