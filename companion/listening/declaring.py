"""Takes spoken declarations. They are final, so a number that is in doubt is asked about first."""

from collections.abc import Sequence

from companion.listening.commands.commands import Match
from companion.listening.nearness import OTHER_VOICE
from companion.listening.requests.dialogue import Dialogue
from companion.listening.requests.outcomes import Output
from companion.referee import actions as a
from companion.referee.events import Noticed
from companion.referee.round_state import Declaring
from companion.referee.state import State
from companion.wording import listening as say

_APART = 15.0  # seconds for which a name waits for its number, or a number for its name
_USUAL, _POSSIBLE = 60, 250  # distances from the target
_UNUSUAL, _UNLIKELY = 2.5, 4.0  # what a number beyond each loses, as a log
_AHEAD = 1.0  # of any other number, to be taken without asking; no other may sound likelier by more
_TEEN = 6.0  # more is needed over "fourteen" for "forty", or the other way, since a room hides what parts them
_PLAIN, _UNMISTAKABLE = -1.0, -0.3


class Declarations:
    """The name and the number may come apart, in either order."""

    def __init__(self, dialogue: Dialogue) -> None:
        self._dialogue = dialogue
        self.player: str | None = None
        self.number: int | None = None
        self._asked: str | None = None  # whose number was last asked about
        self._at = self._level = 0.0

    def follow(self, state: State, now: float) -> None:
        if now - self._at > _APART or not isinstance(state.phase, Declaring):
            self.player = self.number = None

    def heard_at(self, level: float) -> None:
        """A name that was far fainter than what follows it was only talk, and must not be given the number."""
        self.player, self._level = None if level > self._level + OTHER_VOICE else self.player, level

    def misheard(self, now: float) -> None:
        """The same player is about to give the number again."""
        self.player, self._at = self._asked, now

    def take(self, number: int | None, player: str | None, state: State, now: float) -> list[Output]:
        self.number, self.player, self._at = number or self.number, player or self.player, now
        if not self.number:
            return []
        if not self.player and state.lone_player is None:
            return [Noticed(say.who_has(self.number))]
        declared, self.number, self.player = a.Declare(self.number, self.player), None, None
        return [declared]

    def choose(
        self, found: Sequence[Match], near: bool, doubtful: bool, state: State, now: float
    ) -> tuple[str, list[Output]]:
        """Among declarations, the likeliest by sound first. It also returns the words that it took them for."""
        target = state.present.round.target
        best = max(found, key=lambda one: one.confidence - _cost(one.request.numbers[0], target))
        number, player = best.request.numbers[0], best.request.player
        cost = _cost(number, target)
        rivals = [
            one.confidence + (_TEEN if _teen_or_ty(number, other) else -_cost(other, target))
            for one in found
            if (other := one.request.numbers[0]) != number
        ]
        plain = found[0].confidence - best.confidence <= _AHEAD and (not cost or best.confidence > _PLAIN)
        alone = all(best.confidence - cost - rival >= _AHEAD for rival in rivals)
        meant = near or player or self.player or (not cost and best.confidence > _UNMISTAKABLE)
        if plain and alone and meant and cost < _UNLIKELY and not doubtful:
            return best.text, self.take(number, player, state, now)
        if not (near or player) or (cost == _UNLIKELY and number < 10):  # it may be a first digit
            return best.text, []
        self.number, self._asked = None, player or self.player
        claim, again = a.Declare(number, self._asked), Noticed(say.NUMBER_AGAIN)
        return best.text, self._dialogue.confirm(say.did_you_say(number), claim, state, now, again)


def _teen_or_ty(one: int, other: int) -> bool:
    teen, ty = sorted((one % 100, other % 100))
    return one // 100 == other // 100 and teen > 12 and ty == 10 * (teen - 10)


def _cost(number: int, target: int) -> float:
    distance = abs(number - target)
    if distance > _POSSIBLE or (number < 10 and distance > 10):
        return _UNLIKELY
    return _UNUSUAL if distance > _USUAL else 0
