"""Sources that end: videos, pictures and folders of pictures."""

import itertools
import re
from collections.abc import Generator, Iterator, Sequence
from pathlib import Path
from typing import Any, cast

import cv2

from companion.camera.frames import Frame, Pixels
from companion.camera.pictures import SUFFIXES, load_photo
from companion.game.errors import BadInputError
from companion.game.notice import Notice

Reel = Generator[Frame | Notice, None, None]
_UNUSUAL_COLOURS = (
    "{} stores its colours in a way that cannot be decoded here; convert it with "
    "`ffmpeg -i VIDEO -vf setparams=colorspace=bt709 -pix_fmt yuv420p converted.mp4`."
)


class Footage:
    """Frames that carry the file's own time. The first is read at once, so that a bad file fails before the game."""

    def __init__(
        self, reel: Reel, name: str, events: Sequence[tuple[float, Any]] = (), *, may_be_empty: bool = False
    ) -> None:
        self.events = list(events)
        self._reel = reel
        self._notices: list[Notice] = []
        rest = self._sifted()
        first = next(rest, None)
        if first is None and not may_be_empty:
            cause = next((notice.about for notice in self._notices if notice.kind == "bad_picture"), None)
            raise BadInputError(cause or f"{name} is damaged, or is not a picture or video; use a JPEG or MP4 file.")
        self.stills = first is not None and first.still
        self._frames = itertools.chain([first] if first else [], rest)

    def frames(self) -> Iterator[Frame]:
        return self._frames

    def notices(self) -> list[Notice]:
        notices, self._notices = self._notices, []
        return notices

    def close(self) -> None:
        self._reel.close()

    def _sifted(self) -> Iterator[Frame]:
        for item in self._reel:
            if isinstance(item, Frame):
                yield item
            else:
                self._notices.append(item)


def pictures_in(folder: Path) -> list[Path]:
    """In the order that a person would number them: 2 comes before 10."""
    paths = [path for path in folder.iterdir() if path.suffix.lower() in SUFFIXES and not path.name.startswith(".")]
    if not paths:
        raise BadInputError(f"There are no pictures in {folder}; name a folder of JPEG, PNG, WebP or HEIC files.")
    return sorted(paths, key=lambda path: (re.sub(r"\d+", lambda run: run[0].zfill(20), path.name.casefold()), path))


def picture_reel(paths: Sequence[Path]) -> Reel:
    for path in paths:
        try:
            yield Frame(load_photo(path).image, 0.0, still=True)
        except BadInputError as error:
            yield Notice("bad_picture", str(error))


def video_file_reel(path: Path) -> Reel:
    name = str(path.resolve())  # FFmpeg would take the start of "evening:1.mp4" for a protocol
    if not cv2.videoio_registry.hasBackend(cv2.CAP_FFMPEG):  # a build that reads videos through the system
        yield from video_reel(cv2.VideoCapture(name), str(path))
        return
    if name.isascii():
        yield from video_reel(cv2.VideoCapture(name, cv2.CAP_FFMPEG), str(path))
        return
    with path.open("rb") as file:  # OpenCV cannot be trusted with other letters in a name
        yield from video_reel(cv2.VideoCapture(cast(Any, file), cv2.CAP_FFMPEG, []), str(path))


def video_reel(video: cv2.VideoCapture, name: str) -> Reel:
    try:
        video.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        fps = video.get(cv2.CAP_PROP_FPS)
        step = 1 / fps if 0 < fps <= 1000 else 1 / 30
        t = None
        while (intact := video.grab()) and (shot := video.retrieve())[0]:
            stamp = video.get(cv2.CAP_PROP_POS_MSEC) / 1000  # a phone's frames are not evenly spaced
            t = max(stamp, 0.0) if t is None else stamp if stamp > t else t + step
            yield Frame(cast(Pixels, shot[1]), t)
        if t is None and intact:  # its frames can be unpacked, and not turned into BGR
            raise BadInputError(_UNUSUAL_COLOURS.format(name))
        promised = video.get(cv2.CAP_PROP_FRAME_COUNT) * step
        if t is not None and t + step < 0.9 * promised - 0.5:
            yield Notice("cut_short", "video")
    finally:
        video.release()
