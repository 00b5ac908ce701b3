"""Fetches a model's files from Hugging Face. Each is checked, and one that broke off goes on from where it stopped."""

import hashlib
import http.client
import json
import os
import ssl
import threading
import urllib.error
import urllib.parse
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from companion.game.errors import BadInputError

# It is given the step in hand, and the part of it that is done if that is known. To cancel, it raises an exception.
Progress = Callable[[str, float | None], None]
STALLED_SECONDS = 60


class NoNetworkError(BadInputError):
    """A fault that may pass, so it is worth trying again later."""


class File(NamedTuple):
    path: str  # in the repository
    size: int
    sha256: str | None

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]


@dataclass(frozen=True, slots=True)
class Download:
    title: str  # as a sentence begins with it
    repository: str
    revision: str
    files: tuple[File, ...]

    @property
    def size(self) -> int:
        return sum(file.size for file in self.files)

    def is_in(self, folder: Path) -> bool:
        return all((folder / file.name).is_file() for file in self.files)

    def fetch(self, folder: Path, progress: Progress = lambda *_: None) -> None:
        """A file has its own name only once it is whole and checked."""
        before = 0
        try:
            folder.mkdir(parents=True, exist_ok=True)
            for file in self.files:
                if not _is_whole(folder / file.name, file):
                    part = folder / f"{file.name}.part"
                    for done in self._fill(part, file):
                        progress("fetching", (before + done) / self.size)
                    if not _is_whole(part, file):
                        part.unlink()
                        raise BadInputError(f"{self.title} arrived damaged; try again, and I will fetch it afresh.")
                    part.replace(folder / file.name)
                before += file.size
        except OSError as error:
            room = f"it needs {self.size / 1e6:.0f} MB there"
            raise BadInputError(f"{self.title} cannot be saved in {folder} ({error.strerror}); {room}.") from None

    def _fill(self, part: Path, file: File) -> Iterator[int]:
        """It writes in place, so two programs that fetch at once do each other no harm."""
        part.touch()
        with part.open("r+b") as written:
            yield written.seek(0, os.SEEK_END)
            for position, chunk in self._chunks(file, written.tell()) if written.tell() < file.size else ():
                written.seek(position)
                yield position + written.write(chunk)

    def _chunks(self, file: File, position: int) -> Iterator[tuple[int, bytes]]:
        path = f"{self.repository}/resolve/{{}}/{urllib.parse.quote(file.path)}"
        with request(self.title, path, self.revision, start=position) as reply:
            position = position if reply.status == http.HTTPStatus.PARTIAL_CONTENT else 0
            if reply.length not in (None, file.size - position):
                raise NoNetworkError(f"{self.title} is not what the network sent; sign in to the Wi-Fi, and try again.")
            while position < file.size:
                if not (chunk := reply.read1(1 << 18)):
                    raise ConnectionError
                yield position, chunk
                position += len(chunk)


def _is_whole(path: Path, file: File) -> bool:
    if not path.is_file() or path.stat().st_size != file.size:
        return False
    with path.open("rb") as content:
        return file.sha256 in (None, hashlib.file_digest(content, "sha256").hexdigest())


@contextmanager
def request(title: str, path: str, revision: str, *, start: int = 0) -> Iterator[http.client.HTTPResponse]:
    """`path` has {} for the revision. A fault, then or while the reply is read, is named in a sentence."""
    import truststore  # the system's own certificates, since python.org's Python has none on a Mac

    if os.environ.get("HF_HUB_OFFLINE", "").lower() in ("1", "true", "yes", "on"):
        raise NoNetworkError(f"{title} could not be fetched, since HF_HUB_OFFLINE is set; unset it, and try again.")
    hub = os.environ.get("HF_ENDPOINT") or "https://huggingface.co"
    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)

    def opened(revision: str) -> http.client.HTTPResponse:
        url, headers = f"{hub.rstrip('/')}/{path.format(revision)}", {"Range": f"bytes={start}-"} if start else {}
        try:
            reply: http.client.HTTPResponse = urllib.request.urlopen(
                urllib.request.Request(url, headers=headers), timeout=STALLED_SECONDS, context=context
            )
        except urllib.error.HTTPError as error:
            if error.code in (403, 404) and revision != "main":  # a mirror may have only the main branch
                return opened("main")
            raise
        return reply

    try:
        with opened(revision) as reply:
            yield reply
    except (OSError, http.client.HTTPException, json.JSONDecodeError) as error:
        raise _fault(title, error) from None


def _fault(title: str, error: Exception) -> BadInputError:
    status, failed = getattr(error, "code", 0), f"{title} could not be fetched"
    if status == 404:
        return BadInputError(f"{failed}, since the server does not have it; check its name.")
    if status == 429 or status >= 500:
        return NoNetworkError(f"{failed}, since its server is busy or down (error {status}); try again later.")
    if status:
        return NoNetworkError(f"{failed}, since the request was refused (error {status}); try another network.")
    if isinstance(getattr(error, "reason", None), ssl.SSLCertVerificationError):
        advice = "check this computer's date, and whether the Wi-Fi wants you to sign in"
        return NoNetworkError(f"{failed}, since its server's certificate is not trusted; {advice}.")
    return NoNetworkError(f"{failed}; check the network, and try again.")


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """For a command that waits. It is drawn only on a terminal."""
    from rich import console, progress

    terminal = console.Console(stderr=True)
    with progress.Progress(console=terminal, transient=True, disable=not terminal.is_terminal) as bar:
        task = bar.add_task("Starting", total=1)
        yield lambda step, done: bar.update(task, description=step.capitalize(), completed=done)


class _CancelledError(Exception):
    pass


class BackgroundDownload:
    """Runs `work` on a thread of its own. Any thread may start it, cancel it or ask how it goes."""

    def __init__(self, work: Callable[[Progress], None]) -> None:
        self._work, self._lock = work, threading.RLock()
        self._wanted = self._running = False
        self.step: str | None = None  # None when it is not running
        self.done: float | None = None
        self.fault: BadInputError | None = None

    def start(self) -> None:
        with self._lock:
            self._wanted, self.step, self.fault = True, self.step or "fetching", None
            if not self._running:
                self._running = True
                threading.Thread(target=self._run, name="download", daemon=True).start()

    def cancel(self) -> None:
        with self._lock:
            self._wanted, self.step, self.done, self.fault = False, None, None, None

    def to_json(self, *, on: Callable[[], bool], megabytes: int) -> dict[str, object]:
        with self._lock:
            state = self.step or ("failed" if self.fault else "on" if on() else "off")
            done, message = self.done and round(self.done, 2), self.fault and str(self.fault)
        return {"state": state, "done": done, "message": message, "megabytes": megabytes}

    @contextmanager
    def unless_cancelled(self) -> Iterator[None]:
        """For the last step of the work, which must not follow a cancelling."""
        with self._lock:
            if not self._wanted:
                raise _CancelledError
            yield

    def _note(self, step: str, done: float | None) -> None:
        with self.unless_cancelled():
            self.step, self.done = step, done

    def _run(self) -> None:
        fault: Exception | None = None
        try:
            self._work(self._note)
        except Exception as error:
            fault = error
        with self._lock:
            wanted = self._wanted
            self.cancel()
            self._running = False
            if wanted and isinstance(fault, _CancelledError):  # it was asked for again as it stopped
                self.start()
            elif wanted and fault:
                ours = BadInputError(f"That went wrong in the companion ({fault!r}); try again.")
                self.fault = fault if isinstance(fault, BadInputError) else ours
