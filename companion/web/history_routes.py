"""The routes of the history: past games, their pictures, and the progress of practice."""

from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Route

from companion.game.errors import BadInputError
from companion.referee.view import View
from companion.storage.export import game_json, progress_json
from companion.storage.history_reader import past_games, picture_of
from companion.storage.practice import progress
from companion.storage.records import PastGame
from companion.web.broadcast import Broadcast
from companion.web.limits import RefusalError
from companion.web.running_game import Json

GAMES_AT_ONCE = 10
_HIGHEST_NUMBER = 999_999_999


def history_routes(broadcast: Broadcast) -> list[Route]:
    """Starlette runs these on a worker thread, since none is a coroutine."""

    def history(request: Request) -> Response:
        before = request.query_params.get("before", str(_HIGHEST_NUMBER))
        if not (before.isascii() and before.isdigit() and len(before) < 10):
            raise BadInputError("`before` must be a game's number.")
        skipped: list[str] = []
        games = past_games(skipped.append, before=int(before), most=GAMES_AT_ONCE)
        view = broadcast.view  # taken afterwards, since a round may have been dealt meanwhile
        return JSONResponse({"games": [_page_json(game, view) for game in reversed(games)], "skipped": skipped})

    return [
        Route("/api/history", history),
        Route("/api/history/{game:int}/{round:int}.jpg", _picture),
        Route("/api/progress", lambda _: JSONResponse({"progress": list(map(progress_json, progress()))})),
    ]


def _picture(request: Request) -> Response:
    numbers = request.path_params["game"], request.path_params["round"]
    if max(numbers) > _HIGHEST_NUMBER or not (path := picture_of(*numbers)):
        raise RefusalError(404, "no_picture", "No picture was kept of that round.")
    return FileResponse(path, media_type="image/jpeg")


def _page_json(game: PastGame, view: View | None) -> Json:
    """An old round with the target that is now being played would give it away."""
    shown = game_json(game)
    for round in shown["rounds"]:
        round["picture"] = round["picture"] and f"/api/history/{game.number}/{round['round']}.jpg"
        if view is None or (view.round_id and not view.over and _in_play(round, view)):
            round |= {"answer": None, "distance": None, "declarations": [], "verdicts": []}
    return shown


def _in_play(round: Json, view: View) -> bool:
    return view.target in (None, round["target"])  # it has none while the cards are being corrected
