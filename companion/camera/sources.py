"""Turns what was given as `--source` into frames."""

import re
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import cv2

from companion.camera.capture import frames_from, open_stream
from companion.camera.footage import Footage, picture_reel, pictures_in, video_file_reel, video_reel
from companion.camera.frames import Camera, Connection, NoCameraError
from companion.camera.library_logs import hush_opencv
from companion.camera.listing import IDENTITY
from companion.camera.live import Live
from companion.camera.pictures import SUFFIXES, looks_like_picture, reading
from companion.camera.replay import open_replay
from companion.camera.webcams import LocalCamera
from companion.game.errors import BadInputError

NO_SOURCE = "none"
_LOCAL = rf"|(/dev/video)?[0-9]{{1,3}}|/dev/v4l/.*|{IDENTITY}.*"
_JPEG_VIDEOS = (".mjpeg", ".mjpg")


def is_local_camera(spec: str | None) -> bool:
    return bool(re.fullmatch(_LOCAL, spec or ""))


def open_source(spec: str | None) -> Footage | Live:
    """With no spec, the best camera that works."""
    hush_opencv()
    if not spec or is_local_camera(spec):
        return LocalCamera(spec)
    if spec.lower().startswith("file://"):
        return _open_path(Path(url2pathname(urlsplit(spec).path)))
    if re.match(r"[A-Za-z][A-Za-z0-9+]+://", spec):
        return _open_url(spec)
    return _open_path(Path(spec).expanduser() if spec.startswith(("~/", "~\\")) else Path(spec))


def await_camera(spec: str | None) -> Live:
    """Returns at once, and gives frames from whenever that camera works."""
    hush_opencv()
    return _live_stream(None, spec) if spec and not is_local_camera(spec) else LocalCamera(spec, awaited=True)


def _open_url(url: str) -> Footage | Live:
    stream, name = open_stream(url), _without_secrets(url)
    if stream.get(cv2.CAP_PROP_FRAME_COUNT) > 1:  # a video on a server, which has an end
        return Footage(video_reel(stream, name), name)
    if next(frames := frames_from(stream), None) is None:
        raise NoCameraError(f"No picture comes from {name}; check the address and that the camera is on.")
    return _live_stream(frames, url)


def _live_stream(frames: Connection | None, url: str) -> Live:
    return Live(frames, lambda: frames_from(open_stream(url)), Camera(_without_secrets(url), "network camera"))


def _open_path(path: Path) -> Footage:
    with reading(str(path)):
        if path.is_dir():
            return Footage(picture_reel(pictures_in(path)), str(path))
        with path.open("rb") as file:
            head = file.read(4096)
        if not head:
            raise BadInputError(f"{path} is empty; save or copy it again.")
        if head.startswith(b"PK\3\4"):
            return open_replay(path)
        if path.suffix.lower() in SUFFIXES or (looks_like_picture(head) and path.suffix.lower() not in _JPEG_VIDEOS):
            return Footage(picture_reel([path]), str(path))
        if b"\0" not in head and not head.startswith(b"YUV4MPEG"):  # FFmpeg would make a film of a text file
            raise BadInputError(f"{path} is not a picture or video; use a JPEG or MP4 file.")
        return Footage(video_file_reel(path), str(path))


def _without_secrets(url: str) -> str:
    return re.sub(r"(?<=://)[^/]*@|\?.*", "", url)
