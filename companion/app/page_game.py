"""The running game, as the page's threads may use it."""

from typing import TYPE_CHECKING

from companion.app.addons import Services
from companion.app.json_events import Json
from companion.camera.frames import Pixels
from companion.game.errors import BadInputError
from companion.game.profile import FILES, Side
from companion.game.sight import Problem
from companion.referee.actions import Reverse, Sender
from companion.referee.lines import Reason
from companion.referee.round_state import Asleep
from companion.referee.state import State
from companion.referee.table.corrections import layout_in_hand
from companion.wording.advice import advice
from companion.wording.devices import ALL_IN_VIEW
from companion.wording.sentences import sentence
from companion.working import judge

if TYPE_CHECKING:
    from companion.app.table.calibration import PracticeDeal


class PageGame:
    """In a `practice` game the table is not the user's own, so it is never saved."""

    def __init__(self, services: Services, *, practice: bool) -> None:
        self._services, self._practice = services, practice
        self.state = State()  # the latest
        self.post, self.stop, self.listening = services.inbox.post, services.stop, services.listening
        self.speech = services.speaker.wav

    def judge(self, working: str) -> Json | None:
        if (play := self.state.play) is None:
            return None
        verdict = judge(play.round, working, so_far=True)
        message = sentence(Reason(verdict, play.over))
        return {**verdict.to_json(), "message": message, "span": verdict.span, "values": verdict.values}

    def picture(self) -> Pixels | None:
        return self._services.table_reader.newest

    def read_photo(self, image: Pixels, sender: Sender) -> None:
        state = self.state
        if not state.rules.dealt_on_table:
            raise BadInputError("A photo is for the card game.")
        if isinstance(state.phase, Asleep) or state.last_round_played:
            raise BadInputError("The game is over. Start a new one, and send the photo again.")
        self._services.table_reader.look_at_photo(image, self._services.clock.t, sender)

    def check_camera(self, dealer: Side | None = None, reverse: bool = False) -> Json:
        found = self._practice_deal(dealer, reverse)
        if isinstance(found, Problem):
            return {"problem": found.code, "message": advice(found)}
        return {"problem": None, **found.to_json(), "message": ALL_IN_VIEW}

    def save_table(self, dealer: Side | None, reverse: bool = False) -> Json:
        if self._practice:
            raise BadInputError("The demo's table is not yours, so it is not saved. Calibrate in `companion play`.")
        if isinstance(found := self._practice_deal(dealer, reverse), Problem):
            raise BadInputError(advice(found))
        table_reader = self._services.table_reader
        camera = FILES if self.state.table.photo else table_reader.camera
        table_reader.use_profile(found.save(table_reader.profile, camera, lambda _: None))
        if self._is_backwards_in_game(found):
            self.post(Reverse())
        kept = "The table is saved." if camera else "This holds for as long as the phone stays where it is."
        return {"problem": None, **found.to_json(), "message": kept}

    def _practice_deal(self, dealer: Side | None, reverse: bool) -> "PracticeDeal | Problem":
        """The target reads from the dealer's left, or else as it does in the game; `reverse` turns that round."""
        from companion.app.table.calibration import practice_deal  # typed rounds need no models

        found = practice_deal(self._services.table_reader.last_read, self.state.table.sight)
        if isinstance(found, Problem):
            return found
        found = found.turned(self._is_backwards_in_game(found))
        return (found.dealt_from(dealer) if dealer else found).turned(reverse)

    def _is_backwards_in_game(self, practice: "PracticeDeal") -> bool:
        in_game = [slot.id for slot in layout_in_hand(self.state).target]
        return in_game[::-1] == [card.id for card in practice.deal.target_cards]
