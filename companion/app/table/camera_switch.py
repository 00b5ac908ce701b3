"""The one way in which a running game changes its camera: by choice, to a phone, or when it first needs one."""

import threading
from collections.abc import Callable
from pathlib import Path

from companion.app.clocks import GameClock
from companion.app.inbox import Inbox
from companion.app.json_events import Json
from companion.app.table.feeds import CameraFeed, Feed, PictureFeed, Source, VideoFeed
from companion.app.table.table_reader import TableReader
from companion.camera.footage import Footage
from companion.camera.listing import list_cameras
from companion.camera.live import Live, LiveSource
from companion.camera.phone import PHONE, PhoneCamera, Sender
from companion.camera.sources import NO_SOURCE, await_camera, is_local_camera
from companion.camera.webcams import LocalCamera
from companion.game.errors import BadInputError
from companion.referee.events import CameraChanged


class CameraSwitch:
    """The game reads `feed` afresh on each turn. Any thread may change it, and may wait while the old one closes."""

    def __init__(
        self,
        source: Source,
        table_reader: TableReader,
        inbox: Inbox,
        clock: GameClock,
        *,
        start: float = 0.0,
        spec: str | None = None,
        postponed: bool = False,
        remember: Callable[[str], None] = lambda _: None,
    ) -> None:
        """`spec` is the source that was asked for. It is `postponed` if the game's rules need no camera yet."""
        self._table_reader, self._inbox, self._clock = table_reader, inbox, clock
        self._remember, self._postponed = remember, postponed and not clock.fast and not _is_file(spec)
        if isinstance(source, LocalCamera) and not is_local_camera(spec):  # it stands in for one that failed
            spec = None
        self._own = spec if self._postponed or isinstance(source, LiveSource) else NO_SOURCE
        self._phone = source if isinstance(source, PhoneCamera) else PhoneCamera()
        self._lock = threading.Lock()
        self.feed = self._feed_of(source, start)

    def open_postponed(self) -> bool:
        """For the game's thread, which does not wait. True if this has opened the camera."""
        if not (self._postponed and self._lock.acquire(blocking=False)):
            return False
        try:
            self._use(self._own_camera())
        finally:
            self._lock.release()
        return self.feed.source is not None

    def to_json(self) -> Json:
        cameras = [{"id": camera.identity, "name": camera.name} for camera in list_cameras()]
        return {"cameras": cameras, "chosen": self.chosen}

    @property
    def chosen(self) -> str:
        match source := self.feed.source:
            case Live(camera=camera) if camera:
                return camera.identity if is_local_camera(self._own) else "stream"
            case Live():
                return "awaited"
            case Footage():
                return "file"
        return PHONE if source else NO_SOURCE

    def choose(self, identity: str) -> None:
        """Only a listed camera, so that a page cannot name a file or a host for the companion to open."""
        if identity != NO_SOURCE and all(camera.identity != identity for camera in list_cameras()):
            raise BadInputError("This computer has no such camera. Plug it in, and choose it again.")
        self._refuse_if_fast()
        with self._lock:
            standing_in = self._own not in (None, identity)
            if identity != self.chosen or standing_in or self._postponed:
                self._phone.release()
                self._own = identity
                self._use(self._own_camera())
        if identity != NO_SOURCE:
            self._remember(identity)

    def receive_frame(self, jpeg: bytes, sender: Sender, moves: str) -> int:
        self._refuse_if_fast()
        with self._lock:
            turns = self._phone.receive(jpeg, sender, moves)
            if self.feed.source is not self._phone:
                self._use(self._phone)
            return turns

    def release_phone(self, sender: Sender) -> None:
        """The camera that the phone took over from comes back."""
        with self._lock:
            if sender == self._phone.sender:
                self._phone.release()
                self._use(self._own_camera())

    def close(self) -> None:
        with self._lock:
            self.feed.close()

    def _own_camera(self) -> Source:
        """The one that is used when no phone has taken over. Its feed says when it has been found."""
        own = (self._own or "").lower()
        return None if own == NO_SOURCE else self._phone if own == PHONE else await_camera(self._own)

    def _refuse_if_fast(self) -> None:
        if self._clock.fast:
            raise BadInputError("A camera cannot be hurried; start the game without --fast.")

    def _use(self, source: Source) -> None:
        """The old feed stays in place while it closes, so that the game never seems to have run out of frames."""
        self.feed.close()
        self._table_reader.lose_sight()
        self._inbox.post(CameraChanged(present=source is not None))
        self._postponed, self.feed = False, self._feed_of(source)

    def _feed_of(self, source: Source, start: float = 0.0) -> Feed:
        parts = self._table_reader, self._inbox, self._clock
        match source:
            case LiveSource():
                return CameraFeed(source, *parts)
            case Footage():
                return PictureFeed(source, *parts) if source.stills else VideoFeed(source, *parts, start)
        return Feed(None, *parts)


def _is_file(spec: str | None) -> bool:
    return bool(spec) and ((path := Path(str(spec)).expanduser()).is_file() or path.is_dir())
