"""The routes by which phones are turned on, paired, named and forgotten."""

from collections.abc import Awaitable, Callable
from urllib.parse import parse_qs

import msgspec
import segno
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.routing import Route

from companion.referee.actions import Name
from companion.web.bodies import body_of, fields_of
from companion.web.broadcast import Broadcast
from companion.web.limits import RefusalError
from companion.web.pairing import form
from companion.web.pairing.codes import Pairing
from companion.web.security import with_cookie
from companion.wording import phones

TurnOn = Callable[[], Awaitable[None]]


def pairing_routes(broadcast: Broadcast, pairing: Pairing, turn_on: TurnOn) -> list[Route]:
    routes = _PairingRoutes(broadcast, pairing, turn_on)
    return [
        Route("/pair", routes.pair, methods=["GET", "POST"]),
        Route("/api/phones", routes.listed),
        Route("/api/phones", routes.turn_on, methods=["POST"]),
        Route("/api/phones/me", routes.name, methods=["POST"]),
        Route("/api/phones/{id}", routes.forget, methods=["DELETE"]),
    ]


class _Naming(msgspec.Struct, forbid_unknown_fields=True):
    name: Name | None
    new_player: bool = False
    take_over: bool = False


class _Switch(msgspec.Struct, forbid_unknown_fields=True):
    on: bool


class _PairingRoutes:
    def __init__(self, broadcast: Broadcast, pairing: Pairing, turn_on: TurnOn) -> None:
        self._broadcast, self._pairing, self._turn_on = broadcast, pairing, turn_on

    async def pair(self, request: Request) -> Response:
        """The form's address stays in the address bar, so it may be opened again when there is nothing to do."""
        if request.method != "POST" or not self._pairing.on:
            return RedirectResponse("/", 303)
        try:
            given = parse_qs((await body_of(request)).decode(errors="replace"))
            if "say" in given:
                self._broadcast.game.say(phones.pairing_code(self._pairing.code_to_say()))
                return form.pairing_form(200, "Listen for the code.")
            return with_cookie(RedirectResponse("/", 303), self._pairing.redeem(given.get("code", [""])[0]))
        except RefusalError as refusal:
            return form.pairing_form(refusal.status, refusal.message)

    async def listed(self, request: Request) -> Response:
        pairing, clients = self._pairing, self._broadcast.clients
        if not pairing.on:
            raise RefusalError(404, "no_such_route", "Phones are off. Turn them on under Menu, Phones.")
        paired = [
            {"id": phone.id, "name": phone.name, "paired": phone.paired}
            | {"connected": clients.has(phone.id), "me": phone.id == request.scope["phone"]}
            for phone in pairing.phones.all()
        ]
        where = {"address": pairing.address, "secure_address": pairing.secure_address}
        qr = await run_in_threadpool(_qr_code, pairing.link)
        return JSONResponse(
            {**where, "network": bool(pairing.addresses), "code": pairing.code, "qr": qr, "phones": paired}
        )

    async def turn_on(self, request: Request) -> Response:
        """The caller is paired, since from now on it needs a token too."""
        if not (await fields_of(request, _Switch)).on:
            raise RefusalError(400, "bad_input", "Phones stay on until the companion stops; forget a phone instead.")
        await self._turn_on()
        token = self._pair(request)
        response = await self.listed(request)
        return with_cookie(response, token) if token else response

    async def name(self, request: Request) -> Response:
        given = await fields_of(request, _Naming)
        await self._broadcast.begun.wait()
        token = self._pair(request)
        if phone := self._pairing.phones.find(request.scope["phone"]):
            try:
                self._broadcast.seats.choose(phone, given.name, new_player=given.new_player, take_over=given.take_over)
            except Exception:
                if token:
                    self._pairing.phones.forget(phone.id)
                raise
        return with_cookie(JSONResponse({}), token) if token else JSONResponse({})

    async def forget(self, request: Request) -> Response:
        id = request.path_params["id"]
        if self._pairing.phones.find(id) is None:
            raise RefusalError(404, "no_such_phone", "That phone is not paired.")
        self._pairing.forget(id)
        self._broadcast.clients.dismiss(id)
        return JSONResponse({})

    def _pair(self, request: Request) -> str | None:
        """The new token, if the caller had been let in without a pairing."""
        if request.scope["phone"] is not None:
            return None
        phone = self._pairing.phones.holding(token := self._pairing.phones.pair())
        request.scope["phone"] = phone and phone.id
        return token


def _qr_code(link: str) -> str:
    return str(segno.make(link, micro=False).svg_data_uri(light="#fff", omitsize=True))
