"""The routes by which phones are paired, named and forgotten."""

from urllib.parse import parse_qs

import msgspec
import segno
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.routing import Route

from companion.referee.actions import Name
from companion.referee.session.scores import tidy_name
from companion.web.bodies import body_of, fields_of
from companion.web.broadcast import Broadcast
from companion.web.limits import RefusalError
from companion.web.pairing import form
from companion.web.pairing.codes import Pairing
from companion.web.security import with_cookie
from companion.wording import phones


def pairing_routes(broadcast: Broadcast, pairing: Pairing | None) -> list[Route]:
    if pairing is None:
        return []
    routes = _PairingRoutes(broadcast, pairing)
    return [
        Route("/pair", routes.pair, methods=["POST"]),
        Route("/api/phones", routes.listed),
        Route("/api/phones/me", routes.name, methods=["POST"]),
        Route("/api/phones/{id}", routes.forget, methods=["DELETE"]),
    ]


class _Naming(msgspec.Struct, forbid_unknown_fields=True):
    name: Name | None


class _PairingRoutes:
    def __init__(self, broadcast: Broadcast, pairing: Pairing) -> None:
        self._broadcast, self._pairing = broadcast, pairing

    async def pair(self, request: Request) -> Response:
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
        phones = [
            {"id": phone.id, "name": phone.name, "paired": phone.paired}
            | {"connected": clients.has(phone.id), "me": phone.id == request.scope["phone"]}
            for phone in pairing.phones.all()
        ]
        qr = segno.make(pairing.link, micro=False).svg_data_uri(light="#fff", omitsize=True)
        return JSONResponse({"address": pairing.address, "code": pairing.code, "qr": qr, "phones": phones})

    async def name(self, request: Request) -> Response:
        name = (await fields_of(request, _Naming)).name
        self._pairing.phones.name(request.scope["phone"] or "", None if name is None else tidy_name(name))
        return JSONResponse({})

    async def forget(self, request: Request) -> Response:
        id = request.path_params["id"]
        if all(phone.id != id for phone in self._pairing.phones.all()):
            raise RefusalError(404, "no_such_phone", "That phone is not paired.")
        self._pairing.forget(id)
        self._broadcast.clients.dismiss(id)
        return JSONResponse({})
