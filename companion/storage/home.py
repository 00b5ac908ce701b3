"""Where stored data lives, and how it is written."""

import contextlib
import os
import tempfile
from pathlib import Path

import platformdirs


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
