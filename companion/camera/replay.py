"""The replay file: a ZIP of JPEG frames, and `replay.json` with their times and the events."""

import itertools
import json
import math
import time
import zipfile
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from companion.camera.footage import Footage, Reel
from companion.camera.frames import Frame
from companion.camera.pictures import decode_picture
from companion.game.errors import BadInputError
from companion.game.notice import Notice

VERSION = 1
_INDEX = "replay.json"
_LARGEST_MEMBER = 64 << 20
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, OverflowError, RuntimeError, TypeError, ValueError)


class Shot(NamedTuple):
    t: float
    jpeg: bytes
    still: bool


def write_replay(folder: Path, shots: Sequence[Shot], events: Sequence[tuple[float, object]]) -> Path:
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
    return path


def open_replay(path: Path) -> Footage:
    try:
        with zipfile.ZipFile(path) as archive:
            index = json.loads(_member(archive, _INDEX))
        newer = index["version"] > VERSION
        if not newer:
            frames = [(_time(frame), str(frame["file"]), bool(frame["still"])) for frame in index["frames"]]
            events = [(_time(event), event["event"]) for event in index["events"]]
    except _DAMAGE:
        raise BadInputError(f"{path} is damaged, or is not a replay that the companion saved.") from None
    if newer:
        raise BadInputError(f"{path} was saved by a newer companion; upgrade this one to play it.")
    return Footage(_reel(path, frames), str(path), events, may_be_empty=not frames)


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
    folder.mkdir(parents=True, exist_ok=True)
    stem = time.strftime("replay-%Y%m%d-%H%M%S")
    paths = (folder / (f"{stem}-{number}.zip" if number > 1 else f"{stem}.zip") for number in itertools.count(1))
    return next(path for path in paths if not path.exists())
