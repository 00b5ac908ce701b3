"""What the page needs of the running game."""

from typing import Any, Protocol

from companion.camera.frames import Pixels
from companion.camera.phone import Sender
from companion.game.profile import Side
from companion.referee import actions
from companion.referee.events import Event

Json = dict[str, Any]


class RunningGame(Protocol):
    """Any thread may call these. Those that can refuse raise BadInputError."""

    def post(self, event: Event) -> None: ...

    def judge(self, working: str) -> Json | None:
        """The verdict that it would get in the latest round, if there is one. It changes nothing."""

    def stop(self) -> None: ...

    def listening(self) -> Json:
        """Whether it is on, or how its download goes."""

    def picture(self) -> Pixels | None:
        """The newest frame or photo: the same object until there is another."""

    def read_photo(self, image: Pixels, sender: actions.Sender) -> None: ...

    def speech(self, text: str) -> bytes | None:
        """A line as a WAV file. It may take seconds."""

    def check_camera(self, dealer: Side | None, reverse: bool) -> Json: ...

    def save_table(self, dealer: Side | None, reverse: bool) -> Json: ...


class Cameras(Protocol):
    """Any thread may call these, and each may wait for a device."""

    def to_json(self) -> Json: ...

    def choose(self, identity: str) -> None: ...

    def receive_frame(self, jpeg: bytes, sender: Sender, moves: str) -> int: ...

    def release_phone(self, sender: Sender) -> None: ...
