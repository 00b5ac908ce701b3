"""How the terminal, the page and the listener plug into a running game."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass

from companion.app.clocks import GameClock
from companion.app.inbox import Inbox
from companion.app.json_events import Json
from companion.app.table.camera_switch import CameraSwitch
from companion.app.table.table_reader import TableReader
from companion.referee.actions import Ask
from companion.referee.state import State
from companion.referee.view import View
from companion.speaking.speaker import Ended, Speaker, Started


class AddOn:
    """It is called on the game's own thread, so it must never wait."""

    watches = True  # it wants views
    attending = False  # someone may act through it at any time, so a game with no camera stays open
    pending = False  # it has more of a file to play, so even a game that does not wait stays open
    lingers = 0  # quiet seconds for which a file's game is to stay open, once it has no more to show

    def tell(self, news: Json) -> None:
        """Each of the JSON events of `play`."""

    def adorn(self, view: View) -> View:
        """Adds what only it knows, before anyone is shown the view."""
        return view

    def show(self, view: View) -> None:
        """Each view that differs from the last."""

    def spoke(self, line: Started | Ended) -> None:
        """A line has begun, or has ended, been cut or been dropped."""

    def asked(self, ask: Ask, state: State) -> None:
        """A request in a player's own words."""

    def turn(self, state: State) -> None:
        """Every turn of the game. The state holds the answer, so only the view may go to a screen."""


@dataclass(frozen=True)
class Services:
    """What an add-on may use, from any thread."""

    inbox: Inbox  # `post` an action or event; `spawn` a thread whose fault is not to go unnoticed
    clock: GameClock  # `t` is game time
    table_reader: TableReader  # `newest` frame, `look_at_photo`, `profile`, `use_profile`
    speaker: Speaker  # its `voice`, whether it is `audible`, a line as a `wav`, and its samples to `overhear`
    stop: Callable[[], None]
    tell: Callable[[Json], None]  # a JSON event of its own; this one only from the game's thread
    remember: Callable[..., None]  # stores these settings, which the speaker follows; it waits only under --fast
    cameras: CameraSwitch
    first_game: bool  # no round has ever been played here
    listening: Callable[[], Json]  # whether it is on, or how its download goes


Plug = Callable[[Services], AbstractContextManager[AddOn]]
