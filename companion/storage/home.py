"""Where stored data lives, how it is written, and the lock that lets only one game use it at a time."""

import contextlib
import os
import sqlite3
import tempfile
from collections.abc import Iterator
from pathlib import Path

import platformdirs

from companion.game.errors import BadInputError


def home() -> Path:
    moved = os.environ.get("COMPANION_HOME")
    return Path(moved).expanduser() if moved else platformdirs.user_data_path("countdown-companion", appauthor=False)


def write_atomically(path: Path, content: bytes, mode: int = 0o600) -> None:
    """A crash or a full disk leaves the old file whole."""
    path.parent.mkdir(0o700, parents=True, exist_ok=True)
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    draft = Path(name)
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        with contextlib.suppress(OSError):  # a memory stick has no permissions
            draft.chmod(mode)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@contextlib.contextmanager
def only_copy() -> Iterator[None]:
    """SQLite's file lock works on every system, and goes with the process however that ends."""
    with contextlib.ExitStack() as held:
        try:
            home().mkdir(0o700, parents=True, exist_ok=True)
            lock = held.enter_context(contextlib.closing(sqlite3.connect(home() / "playing.lock", timeout=0.5)))
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except (OSError, sqlite3.Error) as error:  # a folder that cannot hold a lock must not stop the game
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                raise BadInputError("The companion is already playing on this machine; stop that one first.") from None
        yield
