"""The routes by which phones are turned on, paired, named and forgotten."""

from collections.abc import Callable
from urllib.parse import parse_qs

import msgspec
import segno
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.routing import Route

from companion.english import capital
from companion.game.players import tidy_name
from companion.referee.actions import Name
from companion.referee.events import Announced, Noticed
from companion.storage.phones import Phone
from companion.web.broadcast import Broadcast
from companion.web.limits import RefusalError, body_of, fields_of
from companion.web.pairing.codes import Pairing
from companion.web.pairing.devices import kind_of
from companion.web.security import is_loopback, pairing_form, with_cookie
from companion.wording import phones

Switch = Callable[[bool], None]  # turns phones on or off; it waits for the network


def pairing_routes(broadcast: Broadcast, pairing: Pairing, switch: Switch) -> list[Route]:
    routes = _PairingRoutes(broadcast, pairing, switch)
    return [
        Route("/pair", routes.pair, methods=["GET", "POST"]),
        Route("/api/phones", routes.listed),
        Route("/api/phones", routes.switch, methods=["POST"]),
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
    def __init__(self, broadcast: Broadcast, pairing: Pairing, switch: Switch) -> None:
        self._broadcast, self._pairing, self._switch = broadcast, pairing, switch
        self._devices = broadcast.devices

    async def pair(self, request: Request) -> Response:
        """The form's address stays in the address bar, so it may be opened again when there is nothing to do."""
        if request.method != "POST" or not self._pairing.on:
            return RedirectResponse("/", 303)
        try:
            given = parse_qs((await body_of(request)).decode(errors="replace"))
            if "say" in given:
                self._broadcast.game.post(Noticed(phones.pairing_code(self._pairing.code_to_say()), asked_for=True))
                return pairing_form(200, "Listen for the code.")
            return with_cookie(
                RedirectResponse("/", 303), self._pairing.redeem(given.get("code", [""])[0], kind_of(request))
            )
        except RefusalError as refusal:
            return pairing_form(refusal.status, refusal.message)

    async def listed(self, request: Request) -> Response:
        pairing, devices, me = self._pairing, self._devices, request.scope["phone"]
        if not pairing.on:
            raise RefusalError(404, "no_such_route", "Phones are off.")
        paired = [
            {
                "id": phone.id,
                "name": phone.name,
                "label": capital(devices.label(phone)),
                "paired": phone.paired,
                "connected": self._broadcast.clients.has(phone.id),
                "me": phone.id == me,
                "may_forget": devices.may_forget(me, phone),
            }
            for phone in pairing.phones.all()
        ]
        where = {"address": pairing.address, "secure_address": pairing.secure_address}
        invitation = {"code": pairing.code, "qr": await run_in_threadpool(_qr_code, pairing.link)}
        state = {"network": bool(pairing.addresses), "phones": paired, "may_turn_off": self._may_turn_off(request)}
        return JSONResponse({**where, **invitation, **state})

    async def switch(self, request: Request) -> Response:
        """Whoever turns them on is paired, since from now on it needs a token too."""
        on, was_on = (await fields_of(request, _Switch)).on, self._pairing.on
        if was_on and not on and not self._may_turn_off(request):
            raise RefusalError(403, "not_allowed", "Phones can be turned off only at the computer's own screen.")
        token = self._pair(request) if on else None
        await run_in_threadpool(self._switch, on)
        if on != was_on:
            self._devices.announce(request.scope["phone"], f"turned phones {'on' if on else 'off'}")
        if not on:
            self._broadcast.clients.dismiss(*(one.id for one in self._pairing.phones.all()))
        response = await self.listed(request) if on else JSONResponse({})
        return with_cookie(response, token) if token else response

    async def name(self, request: Request) -> Response:
        given = await fields_of(request, _Naming)
        await self._broadcast.begun.wait()
        token = self._pair(request)
        if phone := self._pairing.phones.find(request.scope["phone"]):
            try:
                self._choose(phone, given)
            except Exception:
                if token:
                    self._pairing.phones.forget(phone.id)
                raise
        return with_cookie(JSONResponse({}), token) if token else JSONResponse({})

    async def forget(self, request: Request) -> Response:
        if (phone := self._pairing.phones.find(request.path_params["id"])) is None:
            raise RefusalError(404, "no_such_phone", "That phone is not paired.")
        me, label = request.scope["phone"], self._devices.label(phone)
        if not self._devices.may_forget(me, phone):
            raise RefusalError(403, "not_allowed", f"{capital(label)} can be forgotten only from the table's screen.")
        self._devices.announce(me, "left the table" if me == phone.id else f"disconnected {label}")
        self._pairing.forget(phone.id)
        self._broadcast.clients.dismiss(phone.id)
        return JSONResponse({})

    def _choose(self, phone: Phone, given: _Naming) -> None:
        seats, sender = self._devices.seats, self._devices.sender(phone.id)
        if given.name is None:
            seats.unseat(phone)
            if phone.name:
                self._broadcast.game.post(Announced(f"{capital(sender.device)} is now shared."))
        elif seats.choose(phone, given.name, sender, new_player=given.new_player, take_over=given.take_over):
            self._broadcast.game.post(Announced(f"{tidy_name(given.name)} is now playing on {sender.device}."))
        self._devices.refresh()

    def _may_turn_off(self, request: Request) -> bool:
        """Any other device would shut itself out."""
        return is_loopback(request) and self._devices.runs_the_table(request.scope["phone"])

    def _pair(self, request: Request) -> str | None:
        """The new token, if the caller had been let in without a pairing."""
        if request.scope["phone"] is not None:
            return None
        phone = self._pairing.phones.holding(token := self._pairing.phones.pair(kind_of(request)))
        request.scope["phone"] = phone and phone.id
        return token


def _qr_code(link: str) -> str:
    return str(segno.make(link, micro=False).svg_data_uri(light="#fff", omitsize=True))
