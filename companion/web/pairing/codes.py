"""How a phone is let in: by the token in the QR code, or by a short code that can be spoken."""

import math
import re
import secrets
import time
import unicodedata
from collections.abc import Callable

from companion.english import counted
from companion.storage.phones import Kind, Phones
from companion.web import address
from companion.web.limits import RefusalError

TRIES = 5
FIRST_WAIT = 60  # seconds; it doubles with each further wrong code
LONGEST_WAIT = 3600
BETWEEN_SAYINGS = 20
_DIGITS = 6


class Pairing:
    """The token and the code last for one run. Wrong tries are counted together, whoever makes them."""

    def __init__(self, phones: Phones, port: int, now: Callable[[], float] = time.monotonic) -> None:
        self.phones, self.port, self._now = phones, port, now
        self.on = False  # until it is, only this computer can reach the page, and it needs no token
        self.addresses: list[str] = []  # the server keeps them up to date
        self.secure_port: int | None = None
        self._wrong = 0
        self._locked_until = self._said_at = -math.inf
        self.renew()

    def renew(self) -> None:
        self.token = secrets.token_urlsafe(16)
        self.code = f"{secrets.randbelow(10**_DIGITS):0{_DIGITS}}"

    @property
    def address(self) -> str:
        return f"http://{self._host}:{self.port}/"

    @property
    def secure_address(self) -> str | None:
        return f"https://{self._host}:{self.secure_port}/" if self.secure_port else None

    @property
    def _host(self) -> str:
        return next(iter(self.addresses), address.LOOPBACK)

    @property
    def link(self) -> str:
        return f"{self.address}?token={self.token}"

    def invites(self, token: str) -> bool:
        return secrets.compare_digest(token.encode(errors="replace"), self.token.encode())

    def redeem(self, typed: str, kind: Kind = "phone") -> str:
        """Returns a new phone's token."""
        if (wait := self._locked_until - self._now()) > 0:
            advice = f"Scan the QR code, or try again in {counted(math.ceil(wait / 60), 'minute')}."
            raise RefusalError(429, "locked", f"There have been too many wrong codes. {advice}")
        digits = "".join(str(unicodedata.digit(digit)) for digit in re.findall(r"\d", typed))
        if len(digits) != _DIGITS:
            raise RefusalError(400, "bad_input", f"The pairing code has {_DIGITS} digits.")
        if not secrets.compare_digest(digits, self.code):
            self._wrong += 1
            if self._wrong >= TRIES:
                self._locked_until = self._now() + min(FIRST_WAIT * 2 ** (self._wrong - TRIES), LONGEST_WAIT)
            raise RefusalError(403, "wrong_code", "That is not the pairing code. Listen again, and try once more.")
        self._wrong = 0
        return self.phones.pair(kind)

    def code_to_say(self) -> str:
        """Anyone on the network may ask, and only those in the room will hear."""
        if self._now() - self._said_at < BETWEEN_SAYINGS:
            raise RefusalError(429, "too_fast", f"The code is said at most once in {BETWEEN_SAYINGS} seconds.")
        self._said_at = self._now()
        return self.code

    def forget(self, id: str) -> None:
        """That phone has seen the present token and code, so they go too."""
        self.phones.forget(id)
        self.renew()
