"""Only one companion at a time may have the camera, the speaker and the saved game."""

import contextlib
import sqlite3
from collections.abc import Iterator

from companion.game.errors import BadInputError
from companion.storage.home import home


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
