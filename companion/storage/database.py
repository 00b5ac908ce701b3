"""The history's SQLite file: opening it, and writing that survives a kill, a full disk and damage."""

import contextlib
import itertools
import sqlite3
import threading
import time
from collections.abc import Callable, Hashable, Iterator, Mapping
from pathlib import Path
from typing import Any

from companion.storage.home import home, write_atomically
from companion.storage.schema import APPLICATION_ID, VERSION, migrate

Statement = tuple[str, tuple[object, ...]]


class NewerHistoryError(Exception):
    pass


class DamagedHistoryError(Exception):
    pass


def history_path() -> Path:
    return home() / "history.sqlite"


def connect(path: Path) -> sqlite3.Connection:
    """A sound history of this version. It is made if the file is new, and migrated if it is old, after a copy."""
    with _opened(path) as (connection, version):
        if connection.execute("PRAGMA quick_check").fetchone()[0] != "ok":
            raise DamagedHistoryError
        connection.execute("PRAGMA synchronous = EXTRA")  # a Pi is switched off by pulling its plug
        with contextlib.suppress(OSError):  # a memory stick has no permissions
            for private in (path, path.with_name("replays")):  # version 2 left both open to other accounts
                private.chmod(private.stat().st_mode & 0o700)
        if 0 < version < VERSION:
            write_atomically(path.with_name(f"history-version-{version}.sqlite"), connection.serialize())
        if version < VERSION:
            migrate(connection)
        return connection


def connect_to_read(path: Path) -> sqlite3.Connection:
    """Changes nothing on the disk: a file that is missing or old is brought up to date in memory."""
    with _opened(path if path.exists() else ":memory:") as (connection, version):
        if version == VERSION:
            return connection
        with _opened(":memory:") as (copy, _), contextlib.closing(connection):
            connection.backup(copy)
            migrate(copy)
            return copy


@contextlib.contextmanager
def _opened(path: Path | str) -> Iterator[tuple[sqlite3.Connection, int]]:
    """The connection is closed only if something fails."""
    connection = sqlite3.connect(path, timeout=1, check_same_thread=False)
    try:
        connection.text_factory = _text_or_bytes
        version, application, tables = connection.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version, pragma_application_id"
        ).fetchone()
        if version > VERSION:
            raise NewerHistoryError
        if tables and application != APPLICATION_ID:
            raise DamagedHistoryError
        yield connection, version
    except BaseException:
        connection.close()
        raise


def _text_or_bytes(cell: bytes) -> str | bytes:
    """Text that will not decode is one damaged cell, and must not fail the whole query."""
    try:
        return cell.decode()
    except UnicodeError:
        return cell


def is_damage(error: Exception) -> bool:
    """As opposed to a disk that is full, read-only or busy."""
    if isinstance(error, sqlite3.Error):
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
    return isinstance(error, DamagedHistoryError | ValueError)


FAULTS = (OSError, ValueError, sqlite3.Error, NewerHistoryError, DamagedHistoryError)


class Database:
    """What cannot be written now waits in memory, and goes in with the next write that succeeds."""

    def __init__(self, warn: Callable[[str], None]) -> None:
        self._path = history_path()
        self._warn = warn
        self._warned = False
        self._connection: sqlite3.Connection | None = None
        self._unwritten: dict[Hashable, Statement] = {}
        self._lock = threading.RLock()
        self.replacements = 0  # how often a damaged file has been replaced by an empty one

    def write(self, statements: Mapping[Hashable, Statement]) -> None:
        """One transaction. A statement replaces an unwritten one with the same key."""
        with self._lock:
            for key in statements.keys() & self._unwritten.keys():
                del self._unwritten[key]
            self._unwritten.update(statements)
            self._use(self._flush)

    def read(self, query: str, *values: object) -> list[Any]:
        def fetch(connection: sqlite3.Connection) -> list[Any]:
            return connection.execute(query, _storable(values)).fetchall()

        with self._lock:
            rows: list[Any] | None = self._use(fetch)
        if rows is None:  # an old file on a full or read-only disk cannot be migrated, but it can still be read
            with contextlib.suppress(*FAULTS), contextlib.closing(connect_to_read(self._path)) as connection:
                rows = fetch(connection)
        return rows or []

    def close(self) -> None:
        with self._lock:
            if self._unwritten:
                self._use(self._flush)
            self._disconnect()

    def _flush(self, connection: sqlite3.Connection) -> None:
        with connection:
            for statement, values in self._unwritten.values():
                connection.execute(statement, _storable(values))
        self._unwritten.clear()
        self._warned = False

    def _use(self, job: Callable[[sqlite3.Connection], Any], *, may_replace: bool = True) -> Any:
        try:
            if not self._connection:
                self._path.parent.mkdir(0o700, parents=True, exist_ok=True)
                self._connection = connect(self._path)
            return job(self._connection)
        except FAULTS as error:
            self._disconnect()
            if may_replace and is_damage(error) and self._set_aside():
                return self._use(job, may_replace=False)
            if not self._warned:
                self._warned = True
                self._warn(f"The history cannot be saved in {self._path.parent}: {_cause(error)}. The game goes on.")
            return None

    def _set_aside(self) -> bool:
        stem = time.strftime("history-damaged-%Y%m%d-%H%M%S")
        names = (self._path.with_name(f"{stem}-{number}.sqlite") for number in itertools.count(1))
        aside = next(name for name in names if not name.exists())
        try:
            self._path.rename(aside)
        except OSError:
            return False
        with contextlib.suppress(OSError):
            Path(f"{self._path}-journal").rename(f"{aside}-journal")
        self.replacements += 1
        self._warn(f"The history was damaged, so I have set it aside as {aside} and begun a new one.")
        return True

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None


def _storable(values: tuple[object, ...]) -> list[object]:
    """A name typed in a terminal of another encoding is not always valid text."""
    return [value.encode(errors="replace").decode() if isinstance(value, str) else value for value in values]


def _cause(error: Exception) -> str:
    if isinstance(error, NewerHistoryError):
        return "it belongs to a newer version of the companion"
    causes = {
        sqlite3.SQLITE_FULL: "the disk is full",
        sqlite3.SQLITE_READONLY: "it is read-only",
        sqlite3.SQLITE_CANTOPEN: "the folder cannot be written to",
        sqlite3.SQLITE_BUSY: "another program is using it",
    }
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return causes.get(code) or getattr(error, "strerror", None) or str(error) or "it is damaged"
