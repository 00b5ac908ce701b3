"""The running game, as the page's threads may use it."""

from dataclasses import dataclass, replace

from companion.app.addons import Services
from companion.app.json_events import Json
from companion.camera.frames import Pixels
from companion.game.errors import BadInputError
from companion.game.profile import FILES, Side, TableProfile
from companion.game.sight import Problem
from companion.referee.actions import Action, Reverse
from companion.referee.events import Noticed
from companion.referee.phases import Asleep
from companion.referee.state import State
from companion.referee.table.corrections import layout_in_hand
from companion.storage.profiles import save_profile
from companion.storage.settings import remember
from companion.wording.advice import advice


@dataclass(frozen=True, slots=True)
class _Calibration:
    target: int
    profile: TableProfile
    turns_the_target: bool  # which the game has read the other way


class PageGame:
    """In a `practice` game the table is not the user's own, so it is never saved."""

    def __init__(self, services: Services, *, practice: bool) -> None:
        self._services, self._practice = services, practice
        self._state = State()

    def follow(self, state: State) -> None:
        self._state = state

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

    def check_camera(self, dealer: Side | None = None, reverse: bool = False) -> Json:
        found = self._practice_deal(dealer, reverse)
        if isinstance(found, Problem):
            return {"problem": found.code, "message": advice(found)}
        return _described(found) | {"message": "The whole deal is in view, and the cards are big and sharp enough."}

    def save_table(self, dealer: Side | None, reverse: bool = False) -> Json:
        if self._practice:
            raise BadInputError("The demo's table is not yours, so it is not saved. Calibrate in `companion play`.")
        if isinstance(found := self._practice_deal(dealer, reverse), Problem):
            raise BadInputError(advice(found))
        profile = found.profile
        if profile.camera is not None:
            save_profile(profile)
            remember(lambda _: None, profile=profile.name)
        self._services.table_reader.use_profile(profile)
        if found.turns_the_target:
            self.act(Reverse())
        kept = "The table is saved." if profile.camera else "This holds for as long as the phone stays where it is."
        return _described(found) | {"message": kept}

    def _practice_deal(self, dealer: Side | None, reverse: bool) -> _Calibration | Problem:
        """The target reads from the dealer's left, or else as it does in the game; `reverse` turns that round."""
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
        in_game = [slot.id for slot in layout_in_hand(state).target]
        practice, reversed_in_game = PracticeDeal(image, sight), in_game == as_seen[::-1]
        for_dealer = practice.backwards_for(dealer) if dealer else None
        reverse ^= reversed_in_game if for_dealer is None else for_dealer
        camera = FILES if state.table.photo else table_reader.camera
        table = table_reader.profile.for_camera(camera) if camera else replace(table_reader.profile, camera=None)
        turns = sorted(as_seen) == sorted(id or 0 for id in in_game) and reverse != reversed_in_game
        return _Calibration(practice.target(reverse), practice.profile(table, reverse, dealer), turns)


def _described(found: _Calibration) -> Json:
    return {"problem": None, "target": found.target, "dealer_side": found.profile.dealer_side}
