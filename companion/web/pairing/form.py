"""The only page that a refused browser sees. It is whole in itself, since every other route is closed."""

import base64
import hashlib
import html
import re
from pathlib import Path

from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse

_PAGE = Path(__file__).with_name("form.html").read_text(encoding="utf-8")
_STYLE = re.split("</?style>", _PAGE)[1]
_WITHOUT_FORM = re.sub("<form.*</form>", '<a href="/">Go to the table</a>', _PAGE, flags=re.DOTALL)
STYLE_HASH = f"sha256-{base64.b64encode(hashlib.sha256(_STYLE.encode()).digest()).decode()}"


def is_navigation(connection: HTTPConnection) -> bool:
    """A person will read the reply. Over plain HTTP, only `Accept` tells."""
    return "text/html" in connection.headers.get("accept", "")


def pairing_form(status: int, message: str) -> HTMLResponse:
    return HTMLResponse(_PAGE.replace("<!-- message -->", html.escape(message)), status)


def refusal_page(status: int, message: str) -> HTMLResponse:
    """For a refusal that no code would lift."""
    return HTMLResponse(_WITHOUT_FORM.replace("<!-- message -->", html.escape(message)), status)
