"""The only page that an unpaired device sees. It is whole in itself, since every other route is closed."""

import base64
import hashlib
import html
import re
from pathlib import Path

from starlette.responses import HTMLResponse

_PAGE = Path(__file__).with_name("form.html").read_text(encoding="utf-8")
_STYLE = re.split("</?style>", _PAGE)[1]
STYLE_HASH = f"sha256-{base64.b64encode(hashlib.sha256(_STYLE.encode()).digest()).decode()}"


def pairing_form(status: int, message: str = "") -> HTMLResponse:
    return HTMLResponse(_PAGE.replace("<!-- message -->", html.escape(message)), status)
