"""The phones that have been paired. Only a hash of each token is kept, so the file lets nobody in."""

import hashlib
import secrets
import time
from collections.abc import Callable
from pathlib import Path
from typing import Literal

import msgspec
from msgspec.structs import replace

from companion.storage.home import home, write_atomically

VERSION = 1
MOST_PHONES = 64
Kind = Literal["phone", "screen", "computer"]  # the last is a browser on the companion's own


class Phone(msgspec.Struct, frozen=True):
    id: str
    token_sha256: str
    paired: float  # seconds since 1970
    name: str | None = None
    kind: Kind = "screen"
    number: int = 0  # tells apart those that have no name


class _Versioned(msgspec.Struct):
    version: int


class _File(_Versioned):
    phones: list[Phone]


class _UnusableError(Exception):
    """The file must be left as it is."""


def phones_path() -> Path:
    return home() / "phones.json"


class Phones:
    """The file is read afresh each time, since another game may share it. If it cannot be used, memory stands in."""

    def __init__(self, warn: Callable[[str], None]) -> None:
        self._warn, self._path = warn, phones_path()
        self._phones: list[Phone] = []
        self._in_memory = False

    def all(self) -> list[Phone]:
        if not self._in_memory:
            try:
                self._phones = self._read()
            except _UnusableError as error:
                self._keep_in_memory(str(error))
            except OSError as error:
                self._keep_in_memory(f"cannot be read ({error.strerror})")
        return self._phones

    def find(self, id: str | None) -> Phone | None:
        return next((phone for phone in self.all() if phone.id == id), None) if id else None

    def holding(self, token: str) -> Phone | None:
        digest = _digest(token)
        return next((phone for phone in self.all() if phone.token_sha256 == digest), None)

    def pair(self, kind: Kind = "phone") -> str:
        """Returns the new phone's token. When the list is full, the oldest without a name makes room."""
        token, phones = secrets.token_urlsafe(24), list(self.all())
        if len(phones) >= MOST_PHONES:
            phones.remove(min(phones, key=lambda phone: (phone.name is not None, phone.paired)))
        number = min(set(range(1, MOST_PHONES + 1)) - {phone.number for phone in phones})
        self._save([*phones, Phone(secrets.token_hex(4), _digest(token), time.time(), None, kind, number)])
        return token

    def change(self, id: str, **fields: object) -> None:
        before = self.all()
        if (after := [replace(phone, **fields) if phone.id == id else phone for phone in before]) != before:
            self._save(after)

    def forget(self, id: str) -> None:
        self._save([phone for phone in self.all() if phone.id != id])

    def _read(self) -> list[Phone]:
        try:
            content = self._path.read_bytes()
            if msgspec.json.decode(content, type=_Versioned).version > VERSION:
                raise _UnusableError("was written by a newer companion")
            phones = msgspec.json.decode(content, type=_File).phones
            return [replace(phone, number=phone.number or place) for place, phone in enumerate(phones, 1)]
        except FileNotFoundError:
            return []
        except (msgspec.DecodeError, UnicodeError):
            self._path.replace(self._path.with_suffix(".damaged"))
            self._warn(f"{self._path} was damaged, so each phone must be paired again.")
            return []

    def _save(self, phones: list[Phone]) -> None:
        self._phones = phones
        if not self._in_memory:
            try:
                write_atomically(self._path, msgspec.json.format(msgspec.json.encode(_File(VERSION, phones))))
            except OSError as error:
                self._keep_in_memory(f"cannot be written ({error.strerror})")

    def _keep_in_memory(self, reason: str) -> None:
        self._in_memory = True
        self._warn(f"{self._path} {reason}, so phones stay paired or forgotten only for this game.")


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
