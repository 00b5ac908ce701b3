"""The check before every route, on both ports: our own Host, our own Origin, and a token while phones are on."""

import base64
import hashlib
import html
import json
import re
from pathlib import Path

from starlette.datastructures import Headers
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from companion.storage.home import home
from companion.web import address
from companion.web.limits import RefusalError
from companion.web.pairing.codes import Pairing

_PAGE = Path(__file__).with_name("form.html").read_text(encoding="utf-8")
_STYLE = re.split("</?style>", _PAGE)[1]
_WITHOUT_FORM = re.sub("<form.*</form>", '<a href="/">Go to the table</a>', _PAGE, flags=re.DOTALL)
_STYLE_HASH = f"sha256-{base64.b64encode(hashlib.sha256(_STYLE.encode()).digest()).decode()}"
PAGES = ("/", "/camera")
_HOST = re.compile(r"(\[::1\]|[a-z0-9._-]+)(:\d{1,5})?")
_YEAR = 365 * 24 * 3600


def pairing_form(status: int, message: str, page: str = _PAGE) -> HTMLResponse:
    """The only page that a refused browser sees. It is whole in itself, since every other route is closed."""
    return HTMLResponse(page.replace("<!-- message -->", html.escape(message)), status)


def cookie_name() -> str:
    """Cookies know no ports, so games that keep their phones apart must name them apart."""
    return f"companion-{hashlib.sha256(bytes(home())).hexdigest()[:8]}"


def with_cookie(response: Response, token: str) -> Response:
    response.set_cookie(cookie_name(), token, max_age=_YEAR, httponly=True, samesite="lax")
    return response


def is_loopback(connection: HTTPConnection) -> bool:
    """It came to the port that only this computer can reach."""
    return bool(connection.scope["server"][0] == address.LOOPBACK)


def refusal_response(connection: HTTPConnection, refusal: RefusalError) -> Response:
    """A page for a person, and JSON for a program."""
    for_a_person = "text/html" in connection.headers.get("accept", "")  # over plain HTTP, nothing else tells
    if refusal.problem == "no_token" and (for_a_person or connection.scope["path"] in PAGES):
        return pairing_form(refusal.status, refusal.message)
    if for_a_person:  # no code would lift this refusal
        return pairing_form(refusal.status, refusal.message, _WITHOUT_FORM)
    return Response(json.dumps(refusal.to_json()), refusal.status, media_type="application/json")


class Guard:
    def __init__(self, app: ASGIApp, pairing: Pairing) -> None:
        self._app, self._pairing = app, pairing

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        connection, app, host = HTTPConnection(scope), self._app, "localhost"
        secure = scope["scheme"] in ("https", "wss")
        try:
            if not (self._pairing.on or is_loopback(connection)):  # the network's ports stay open once they are bound
                raise RefusalError(403, "phones_off", "Phones have been turned off at the table.")
            host = self._own_host(connection.headers)
            _check_origin(connection, f"{'https' if secure else 'http'}://{host}")
            scope["phone"] = self._phone(connection)
        except RefusalError as refusal:
            if scope["type"] == "websocket":
                await send({"type": "websocket.close"})  # before it is accepted, this is a 403
                return
            app = refusal_response(connection, refusal)

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                socket = f"{'wss' if secure else 'ws'}://{host}"
                message["headers"] = [*message["headers"], *_safety_headers(socket, scope["path"])]
            await send(message)

        await app(scope, receive, send_guarded)

    def _own_host(self, headers: Headers) -> str:
        hosts, pairing = headers.getlist("host"), self._pairing
        found = _HOST.fullmatch(hosts[0].lower()) if len(hosts) == 1 else None
        # Any other name may be a stranger's site that has been pointed at this computer.
        ours = (*address.LOOPBACK_NAMES, *((*address.own_names(), *pairing.addresses) if pairing.on else ()))
        if not (found and found[1] in ours):
            raise RefusalError(403, "wrong_host", "Open the page by the address that the companion gave.")
        return found[0]

    def _phone(self, connection: HTTPConnection) -> str | None:
        """The id of the paired phone, or None for a caller that needs no pairing."""
        pairing, cookie = self._pairing, connection.cookies.get(cookie_name())
        if cookie and (phone := pairing.phones.holding(cookie)):
            return phone.id
        bearer = connection.headers.get("authorization", "").removeprefix("Bearer ")
        token = connection.query_params.get("token", "")
        redeeming = (connection.scope.get("method"), connection.scope["path"]) == ("POST", "/pair")
        if not pairing.on or redeeming or pairing.invites(bearer) or pairing.invites(token):
            return None
        if token:
            why = "That QR code is out of date. Scan the one that is shown now, or enter the pairing code."
        elif cookie:
            why = "The table has forgotten this device. Scan the QR code again, or enter the pairing code."
        else:
            why = "This device is not paired. Scan the QR code, or enter the pairing code."
        raise RefusalError(401, "no_token", why)


def _check_origin(connection: HTTPConnection, own: str) -> None:
    """Another site may link to a page, and nothing more. Scripts and terminals name no origin at all."""
    headers, scope = connection.headers, connection.scope
    foreign = any(origin.lower() != own for origin in headers.getlist("origin"))
    linked = scope.get("method") == "GET" and scope["path"] in PAGES and headers.get("sec-fetch-dest") == "document"
    if foreign or (headers.get("sec-fetch-site") in ("cross-site", "same-site") and not linked):
        raise RefusalError(403, "wrong_origin", "Only the table page itself may ask that.")


def _safety_headers(socket: str, path: str) -> list[tuple[bytes, bytes]]:
    policy = (
        f"default-src 'self'; connect-src 'self' {socket}; style-src 'self' '{_STYLE_HASH}'; "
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
