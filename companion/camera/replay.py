"""The last seconds of a game, for a bug report: a ZIP of JPEG frames, and `replay.json` with times and events."""

import contextlib
import itertools
import json
import math
import re
import time
import zipfile
import zlib
from collections import deque
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import cv2

from companion.camera.footage import Footage, Reel
from companion.camera.frames import Frame, Pixels, as_jpeg, shrunk, thumbnail
from companion.camera.pictures import decode_picture
from companion.game.errors import BadInputError
from companion.game.notice import Notice

VERSION = 1
SECONDS, MOST_BYTES, MOST_REPLAYS = 20, 32 << 20, 20
_INDEX = "replay.json"
_OWN_NAME = re.compile(r"replay-\d{8}-\d{6}(-\d+)?\.zip")
_PAIRING_CODE = re.compile(r"\d(?:,? ?\d){5,}")  # written, or said digit by digit
_INTERVAL = 0.095  # ten frames a second
_CHANGE = 10  # grey levels, at any point of the thumbnail
_LONGEST_SIDE = 1920
_MOST_EVENTS = 5000
_LARGEST_MEMBER = 64 << 20
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, OverflowError, RuntimeError, TypeError, ValueError)


class _Shot(NamedTuple):
    t: float
    jpeg: bytes
    still: bool


class Recorder:
    """While the table lies still its frames share one JPEG, so they cost almost no time or memory."""

    def __init__(self) -> None:
        self._shots: deque[_Shot] = deque()
        self._events: deque[tuple[float, str | Callable[[], object]]] = deque(maxlen=_MOST_EVENTS)
        self._view: Pixels | None = None
        self.bytes_held = 0

    def add_frame(self, image: Pixels, t: float, *, still: bool = False) -> None:
        if self._shots and not still and t - self._shots[-1].t < _INTERVAL:
            return
        view = thumbnail(image)
        if still or self._view is None or cv2.norm(view, self._view, cv2.NORM_INF) > _CHANGE:
            self._view = view
            jpeg = as_jpeg(shrunk(image, _LONGEST_SIDE), 88)
            self.bytes_held += len(jpeg)
        else:
            jpeg = self._shots[-1].jpeg
        self._shots.append(_Shot(t, jpeg, still))
        while len(self._shots) > 1 and (self._shots[0].t < t - SECONDS or self.bytes_held > MOST_BYTES):
            if (oldest := self._shots.popleft()).jpeg is not self._shots[0].jpeg:
                self.bytes_held -= len(oldest.jpeg)

    def add_event(self, t: float, event: object) -> None:
        """An event that is costly to write can be given as a function, which is called only if the replay is saved."""
        self._events.append((t, event if callable(event) else json.dumps(_without_secrets(event))))
        while self._events[0][0] < t - SECONDS:
            self._events.popleft()

    def save(self, folder: Path) -> Path:
        since = self._shots[-1].t - SECONDS if self._shots else float("-inf")
        events = [(t, event() if callable(event) else json.loads(event)) for t, event in self._events if t >= since]
        return _write_replay(folder, list(self._shots), events)


def _without_secrets(event: object) -> object:
    """Users are invited to send a replay, so it must not let anyone join their game."""
    if not isinstance(event, dict) or "event" not in event:
        return event
    if event["event"] == "page":  # its address holds the token
        return {"event": "page"}
    return {name: _PAIRING_CODE.sub("...", part) if isinstance(part, str) else part for name, part in event.items()}


def _write_replay(folder: Path, shots: Sequence[_Shot], events: Sequence[tuple[float, object]]) -> Path:
    start = min([shot.t for shot in shots] + [t for t, _ in events], default=0.0)
    names = {jpeg: f"{number:04}.jpg" for number, jpeg in enumerate(dict.fromkeys(shot.jpeg for shot in shots))}
    index = {
        "version": VERSION,
        "frames": [{"t": round(t - start, 3), "file": names[jpeg], "still": still} for t, jpeg, still in shots],
        "events": [{"t": round(t - start, 3), "event": event} for t, event in events],
    }
    path = _new_file(folder)
    try:
        with zipfile.ZipFile(path, "w") as archive:
            archive.writestr(_INDEX, json.dumps(index))
            for jpeg, name in names.items():
                archive.writestr(name, jpeg)
    except OSError:
        path.unlink(missing_ok=True)
        raise
    _remove_oldest(path)
    return path


def open_replay(path: Path) -> Footage:
    try:
        with zipfile.ZipFile(path) as archive:
            index = json.loads(_member(archive, _INDEX))
        if index["version"] <= VERSION:
            frames = [(_time(frame), str(frame["file"]), bool(frame["still"])) for frame in index["frames"]]
            events = [(_time(event), event["event"]) for event in index["events"]]
            return Footage(_reel(path, frames), str(path), events, may_be_empty=not frames)
    except _DAMAGE:
        raise BadInputError(f"{path} is damaged, or is not a replay that the companion saved.") from None
    raise BadInputError(f"{path} was saved by a newer companion; upgrade this one to play it.")


def _reel(path: Path, frames: Sequence[tuple[float, str, bool]]) -> Reel:
    with zipfile.ZipFile(path) as archive:
        for name, repeats in itertools.groupby(frames, key=lambda frame: frame[1]):
            try:
                image = decode_picture(_member(archive, name))
            except _DAMAGE:
                yield Notice("cut_short", "replay")
                return
            yield from (Frame(image, t, still) for t, _, still in repeats)


def _member(archive: zipfile.ZipFile, name: str) -> bytes:
    with archive.open(name) as file:
        return file.read(_LARGEST_MEMBER)


def _time(entry: dict[str, Any]) -> float:
    t = float(entry["t"])
    if not 0 <= t < math.inf:
        raise ValueError(t)
    return t


def _new_file(folder: Path) -> Path:
    """A replay shows the room, so other accounts may not read it."""
    folder.mkdir(parents=True, exist_ok=True)
    with contextlib.suppress(OSError):  # a memory stick has no permissions
        folder.chmod(0o700)
    stem = time.strftime("replay-%Y%m%d-%H%M%S")
    paths = (folder / (f"{stem}-{number}.zip" if number > 1 else f"{stem}.zip") for number in itertools.count(1))
    path = next(path for path in paths if not path.exists())
    path.touch(0o600)
    return path


def _remove_oldest(newest: Path) -> None:
    """One that has been renamed is kept. So is the newest, whatever the date of a Pi with no clock."""
    with contextlib.suppress(OSError):
        earlier = [path for path in newest.parent.iterdir() if _OWN_NAME.fullmatch(path.name) and path != newest]
        for path in sorted(earlier, key=lambda path: path.stat().st_mtime_ns, reverse=True)[MOST_REPLAYS - 1 :]:
            path.unlink()
