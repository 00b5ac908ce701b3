"""The page itself, and the routes of the running game."""

import asyncio
import mimetypes
from collections import defaultdict
from functools import partial
from pathlib import Path

import msgspec
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from companion.camera.pictures import decode_picture
from companion.game.errors import BadInputError, converted
from companion.game.profile import Side
from companion.referee.actions import Text
from companion.web import events, limits
from companion.web.broadcast import Broadcast
from companion.web.camera_routes import camera_routes
from companion.web.guide import guide_routes
from companion.web.history_routes import history_routes
from companion.web.limits import LingeringClose, RateLimit, RefusalError, body_of, fields_of, parsed
from companion.web.pairing.codes import Pairing
from companion.web.pairing.devices import kind_of
from companion.web.pairing.routes import Switch, pairing_routes
from companion.web.running_game import Cameras
from companion.web.security import Guard, cookie_name, refusal_response, with_cookie
from companion.web.settings_routes import settings_routes
from companion.web.setup_routes import setup_routes

STATIC = Path(__file__).with_name("static")
# Windows takes these from its registry, where they are often wrong.
_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
    ".mp4": "video/mp4",
}
_PAGES = {"/": "index.html", "/camera": "camera.html"}


def application(broadcast: Broadcast, cameras: Cameras, pairing: Pairing, switch: Switch) -> ASGIApp:
    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)
    refusals = dict.fromkeys((RefusalError, BadInputError, HTTPException, Exception), _refuse)
    routes = routes_of(broadcast, cameras, pairing, switch)
    return LingeringClose(Guard(Starlette(routes=routes, exception_handlers=refusals), pairing))


def routes_of(broadcast: Broadcast, cameras: Cameras, pairing: Pairing, switch: Switch) -> list[BaseRoute]:
    return [
        *_Routes(broadcast, pairing).all(),
        *history_routes(broadcast),
        *settings_routes(broadcast.devices),
        *setup_routes(broadcast.game, broadcast.devices),
        *guide_routes(),
        *camera_routes(cameras, broadcast.devices),
        *pairing_routes(broadcast, pairing, switch),
    ]


async def _refuse(request: Request, error: Exception) -> Response:
    match error:
        case RefusalError():
            refusal = error
        case BadInputError():
            refusal = RefusalError(400, "bad_input", str(error))
        case HTTPException():
            refusal = RefusalError(error.status_code, "no_such_route", "The table page has no such route.")
        case _:
            refusal = RefusalError(500, "our_fault", "That went wrong in the companion. The game goes on.")
    return refusal_response(request, refusal)


class _TableToSave(msgspec.Struct, forbid_unknown_fields=True):
    dealer_side: Side | None = None
    reverse: bool = False


class _Working(msgspec.Struct, forbid_unknown_fields=True):
    text: Text


class _Routes:
    def __init__(self, broadcast: Broadcast, pairing: Pairing) -> None:
        self._broadcast, self._game, self._pairing = broadcast, broadcast.game, pairing
        self._rate_limits = defaultdict[str | None, RateLimit](RateLimit)  # by phone
        self._uploads = asyncio.Semaphore(limits.PHOTOS_AT_ONCE)
        self._reading = asyncio.Lock()  # a large photo takes hundreds of megabytes while it is decoded

    def all(self) -> list[BaseRoute]:
        return [
            *(Route(path, self.page) for path in _PAGES),
            Mount("/static", StaticFiles(directory=STATIC)),
            WebSocketRoute("/api/socket", partial(events.serve_socket, broadcast=self._broadcast)),
            Route("/api/events", partial(events.poll, broadcast=self._broadcast)),
            Route("/api/view", self.view),
            Route("/api/action", self.action, methods=["POST"]),
            Route("/api/judge", self.judge, methods=["POST"]),
            Route("/api/picture", self.picture),
            Route("/api/picture/deal", self.picture),
            Route("/api/photo", self.photo, methods=["POST"]),
            Route("/api/speech/{line:int}", self.speech),
            Route("/api/calibration", self.calibration, methods=["GET", "POST"]),
        ]

    async def page(self, request: Request) -> Response:
        """A visitor with the QR code's token is paired, and the token is taken out of the address bar."""
        path = request.scope["path"]
        response = (
            RedirectResponse(path, 303) if "token" in request.query_params else FileResponse(STATIC / _PAGES[path])
        )
        if not self._pairing.on:
            return response
        if request.scope["phone"] is None:
            return with_cookie(response, self._pairing.phones.pair(kind_of(request)))
        if path == "/" and self._broadcast.devices.camera == request.scope["phone"]:
            self._broadcast.devices.camera = None
        self._pairing.phones.change(request.scope["phone"], kind=kind_of(request))
        return with_cookie(response, request.cookies[cookie_name()])

    async def view(self, _: Request) -> Response:
        await self._broadcast.begun.wait()
        return Response(self._broadcast.clients.view, media_type="application/json")

    async def action(self, request: Request) -> Response:
        self._rate_limits[request.scope["phone"]].spend()
        self._broadcast.act(parsed(await body_of(request)), request.scope["phone"])
        return JSONResponse({}, 202)

    async def judge(self, request: Request) -> Response:
        self._rate_limits[request.scope["phone"]].spend()
        verdict = await run_in_threadpool(self._game.judge, (await fields_of(request, _Working)).text)
        if verdict is None:
            raise RefusalError(409, "no_round", "There is no round to check that against.")
        return JSONResponse(verdict)

    async def picture(self, request: Request) -> Response:
        picture = self._broadcast.deal if request.url.path.endswith("deal") else self._broadcast.live()
        if picture is None:
            raise RefusalError(404, "no_picture", "There is no picture just now.")
        return Response(await run_in_threadpool(picture.jpeg), media_type="image/jpeg")

    async def photo(self, request: Request) -> Response:
        if self._uploads.locked():
            raise RefusalError(429, "too_fast", "Other photos are on their way; try again in a moment.")
        async with self._uploads:
            body = await body_of(request, "photo", limits.PHOTO_BYTES)
            view, devices, phone = self._broadcast.view, self._broadcast.devices, request.scope["phone"]
            sender = devices.sender(phone)
            async with self._reading:
                await run_in_threadpool(lambda: self._game.read_photo(decode_picture(body, "That file"), sender))
        if view and view.phase in ("thinking", "hearing", "declaring") and not sender.table:
            devices.announce(phone, "sent a photo")  # which may have ended the round
        return JSONResponse({}, 202)

    async def speech(self, request: Request) -> Response:
        """Only what has already been said can be asked for."""
        text = self._broadcast.lines.get(request.path_params["line"])
        if text is None or (wav := await run_in_threadpool(self._game.speech, text)) is None:
            raise RefusalError(404, "no_speech", "There is no sound for that line.")
        return Response(wav, media_type="audio/wav")

    async def calibration(self, request: Request) -> Response:
        if request.method == "POST":
            given = await fields_of(request, _TableToSave)
            saved = await run_in_threadpool(self._game.save_table, given.dealer_side, given.reverse)
            self._broadcast.devices.announce(request.scope["phone"], "set the camera up for this table")
            return JSONResponse(saved)
        query = request.query_params
        reverse = {"true": True, "false": False}.get(query.get("reverse", "false"), query.get("reverse"))
        fields = {"dealer_side": query.get("dealer_side") or None, "reverse": reverse}
        given = converted(fields, _TableToSave, "That request")
        return JSONResponse(await run_in_threadpool(self._game.check_camera, given.dealer_side, given.reverse))
