"""A game that starts at boot. Nobody reads its errors, so it goes on with what it has, and says that it is there."""

from companion.app.addons import AddOn, Services
from companion.referee.events import Noticed, Opened
from companion.referee.state import State
from companion.wording.devices import READY


class Greeter(AddOn):
    """Says that the game is ready if its opening words did not, or if the speaker came too late for them."""

    watches = False

    def __init__(self, services: Services, *, greeted: bool) -> None:
        self._services, self._late = services, not services.speaker.audible
        self._greeted = greeted and not self._late

    def turn(self, state: State) -> None:
        if not self._greeted and self._services.speaker.audible:
            self._greeted = True
            self._services.inbox.post(Noticed(READY, asked_for=True))
            if self._late and state.offered:
                self._services.inbox.post(Opened(teach=False))  # nobody heard the offer of the unfinished game
