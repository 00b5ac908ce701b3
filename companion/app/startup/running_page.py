"""Lets a second double-click open the page of the game that is already running."""

import contextlib
import sys

from companion.game.errors import BadInputError
from companion.storage.home import home, only_copy, write_atomically
from companion.web import address

_FILE = "playing.url"  # it means something only while the lock is held


def note_page(url: str | None) -> None:
    with contextlib.suppress(OSError):
        write_atomically(home() / _FILE, url.encode()) if url else (home() / _FILE).unlink()


def open_running_page() -> bool:
    """False if no game is running with a page, or if there is no browser to open."""
    if not (sys.stdout.isatty() and address.has_desktop() and (home() / _FILE).is_file()):
        return False
    with contextlib.suppress(BadInputError), only_copy():
        return False
    address.open_in_browser((home() / _FILE).read_text())
    print("The companion is already playing, so I have opened its page.")
    return True
