"""The check before every route: our own Host, our own Origin, and with `--lan` a token."""

import hashlib
import re

from starlette.datastructures import Headers
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from companion.storage.home import home
from companion.web import address
from companion.web.limits import RefusalError
from companion.web.pairing import form
from companion.web.pairing.codes import Pairing

_HOST = re.compile(r"(\[::1\]|[a-z0-9._-]+)(:\d{1,5})?")
_YEAR = 365 * 24 * 3600
_NO_TOKEN = "This device is not paired. Scan the QR code, or enter the pairing code."


def cookie_name() -> str:
    """Cookies know no ports, so games that keep their phones apart must name them apart."""
    return f"companion-{hashlib.sha256(bytes(home())).hexdigest()[:8]}"


def with_cookie(response: Response, token: str) -> Response:
    response.set_cookie(cookie_name(), token, max_age=_YEAR, httponly=True, samesite="lax")
    return response


class Guard:
    def __init__(self, app: ASGIApp, pairing: Pairing | None) -> None:
        self._app, self._pairing = app, pairing

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        connection, app, host = HTTPConnection(scope), self._app, "localhost"
        try:
            host = self._own_host(connection.headers)
            _check_origin(connection, host)
            scope["phone"] = self._phone(connection)
        except RefusalError as refusal:
            if scope["type"] == "websocket":
                await send({"type": "websocket.close"})  # before it is accepted, this is a 403
                return
            wants_the_form = refusal.problem == "no_token" and scope["path"] == "/"
            app = form.pairing_form(401) if wants_the_form else JSONResponse(refusal.to_json(), refusal.status)

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_safety_headers(host, scope["path"])]
            await send(message)

        await app(scope, receive, send_guarded)

    def _own_host(self, headers: Headers) -> str:
        hosts = headers.getlist("host")
        found = _HOST.fullmatch(hosts[0].lower()) if len(hosts) == 1 else None
        if not (found and address.is_ours(found[1], lan=self._pairing is not None)):
            raise RefusalError(403, "wrong_host", "Open the page by the address that the companion gave.")
        return found[0]

    def _phone(self, connection: HTTPConnection) -> str | None:
        """The id of the paired phone, or None for a caller that needs no pairing."""
        if (pairing := self._pairing) is None:
            return None
        if phone := pairing.phones.holding(connection.cookies.get(cookie_name(), "")):
            return phone.id
        bearer = connection.headers.get("authorization", "").removeprefix("Bearer ")
        invited = pairing.invites(bearer) or pairing.invites(connection.query_params.get("token", ""))
        if not invited and (connection.scope.get("method"), connection.scope["path"]) != ("POST", "/pair"):
            raise RefusalError(401, "no_token", _NO_TOKEN)
        return None


def _check_origin(connection: HTTPConnection, host: str) -> None:
    """Another site may link to the page, and nothing more. Scripts and terminals name no origin at all."""
    headers, scope = connection.headers, connection.scope
    foreign = any(origin.lower() != f"http://{host}" for origin in headers.getlist("origin"))
    linked = (scope.get("method"), scope["path"], headers.get("sec-fetch-dest")) == ("GET", "/", "document")
    if foreign or (headers.get("sec-fetch-site") in ("cross-site", "same-site") and not linked):
        raise RefusalError(403, "wrong_origin", "Only the table page itself may ask that.")


def _safety_headers(host: str, path: str) -> list[tuple[bytes, bytes]]:
    policy = (
        f"default-src 'self'; connect-src 'self' ws://{host}; style-src 'self' '{form.STYLE_HASH}'; "
        "img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    )
    headers = {
        "content-security-policy": policy,
        "cross-origin-resource-policy": "same-origin",
        "x-content-type-options": "nosniff",
        "referrer-policy": "same-origin",
        "cache-control": "no-cache" if path.startswith("/static/") else "no-store",
    }
    return [(name.encode(), value.encode()) for name, value in headers.items()]
