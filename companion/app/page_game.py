"""The running game, as the page's threads may use it."""

from companion.app.addons import Services
from companion.app.json_events import Json
from companion.camera.frames import Pixels
from companion.game.errors import BadInputError
from companion.game.profile import Side, TableProfile
from companion.game.sight import Problem
from companion.referee.actions import Action
from companion.referee.events import Noticed
from companion.referee.phases import Asleep
from companion.referee.state import State
from companion.referee.table.corrections import layout_in_hand
from companion.storage.profiles import save_profile
from companion.storage.settings import remember
from companion.wording.advice import advice


class PageGame:
    """In a `practice` game the table is not the user's own, so it is never saved."""

    def __init__(self, services: Services, *, practice: bool) -> None:
        self._services, self._practice = services, practice
        self._state = State()
        self._next_profile: TableProfile | None = None

    def follow(self, state: State) -> None:
        """A new profile starts the cards' ids again, so it waits for an empty table."""
        self._state, sight = state, state.table.sight
        if self._next_profile and not state.open_play and not (sight and sight.cards):
            self._services.table_reader.use_profile(self._next_profile)
            self._next_profile = None

    def act(self, action: Action) -> None:
        self._services.inbox.post(action)

    def say(self, sentence: str) -> None:
        self._services.inbox.post(Noticed(sentence, asked_for=True))

    def picture(self) -> Pixels | None:
        return self._services.table_reader.newest

    def read_photo(self, image: Pixels) -> None:
        state = self._state
        if not state.rules.dealt_on_table:
            raise BadInputError("A photo is for the card game.")
        if isinstance(state.phase, Asleep) or state.last_round_played:
            raise BadInputError("The game is over. Start a new one, and send the photo again.")
        self._services.table_reader.look_at_photo(image, self._services.clock.t)

    def speech(self, text: str) -> bytes | None:
        return self._services.wav(text)

    def check_camera(self) -> Json:
        found = self._practice_deal(None)
        if isinstance(found, Problem):
            return {"problem": found.code, "message": advice(found)}
        return _described(*found) | {"message": "The whole deal is in view, and the cards are big and sharp enough."}

    def save_table(self, dealer: Side | None) -> Json:
        if self._practice:
            raise BadInputError("The demo's table is not yours, so it is not saved. Calibrate in `companion play`.")
        if isinstance(found := self._practice_deal(dealer), Problem):
            raise BadInputError(advice(found))
        profile = found[1]
        save_profile(profile)
        remember(lambda _: None, profile=profile.name)
        self._next_profile = profile
        return _described(*found) | {"message": "The table is saved."}

    def _practice_deal(self, dealer: Side | None) -> tuple[int, TableProfile] | Problem:
        """The target is taken to read as it does in the game, where the players may have reversed it."""
        from companion.app.table.calibration import PracticeDeal  # typed rounds need no models
        from companion.vision.live.placement import fault_in

        state, table_reader = self._state, self._services.table_reader
        image, sight = table_reader.last_read, state.table.sight
        if image is None or sight is None:
            return Problem("no_picture")
        if fault := fault_in(image, sight) or (None if sight.steady else Problem("unsteady")):
            return fault
        assert sight.deal
        as_seen = [card.id for card in sight.deal.target_cards]
        reverse = [slot.id for slot in layout_in_hand(state).target] == as_seen[::-1]
        practice = PracticeDeal(image, sight)
        return practice.target(reverse), practice.profile(table_reader.profile.name, reverse, dealer)


def _described(target: int, profile: TableProfile) -> Json:
    return {"problem": None, "target": target, "dealer_side": profile.dealer_side}
