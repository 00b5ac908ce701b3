"""Takes spoken declarations. They are final, so a number that is in doubt is asked about first."""

from collections.abc import Sequence
from dataclasses import replace

from companion.listening.commands.commands import Match
from companion.listening.commands.phrases import Meaning, Name
from companion.referee import actions as a
from companion.referee.events import Event, Noticed
from companion.referee.state import State
from companion.wording import listening as say

_APART = 15.0  # seconds for which a name waits for its number, a number for its name, or a question for its answer
_USUAL, _POSSIBLE = 60, 250  # distances from the target
_UNUSUAL, _UNLIKELY = 2.5, 4.0  # what a number beyond each loses, as a log
_AHEAD = 1.0  # of any other number, to be taken without asking
_TEEN = 6.0  # more is needed over "fourteen" for "forty", or the other way, since a room hides what parts them
_CHANGED = 1.2  # the most by which another may sound likelier
_PLAIN, _UNMISTAKABLE = -1.0, -0.3
_LOUDER = 9.0  # dB


class Declarations:
    def __init__(self) -> None:
        self._half: tuple[Meaning | None, float] = (None, 0.0)
        self._level = 0.0
        self._asked: tuple[a.Declare | None, float] = (None, 0.0)

    def heard_at(self, level: float) -> None:
        """A name that was far fainter than what follows it was only talk, and must not be given the number."""
        if isinstance(self._half[0], Name) and level > self._level + _LOUDER:
            self._half = (None, 0.0)
        self._level = level

    def asking(self, now: float) -> a.Declare | None:
        return self._asked[0] if now - self._asked[1] < _APART else None

    def lacks_a_name(self, now: float) -> bool:
        return isinstance(self._half[0], a.Declare) and now - self._half[1] < _APART

    def answered(self, yes: bool, state: State, now: float) -> list[Event]:
        declared, self._asked = self.asking(now), (None, now)
        if yes and declared:
            return self.take(declared, state, now)
        self._half = (Name(declared.player) if declared and declared.player else self._half[0], now)
        return [Noticed(say.NUMBER_AGAIN)]

    def choose(
        self, readings: Sequence[Match], near: bool, doubtful: bool, state: State, now: float
    ) -> tuple[str, list[Event]]:
        """Each reading is one declaration, the likeliest first. It returns the words that it took them for."""
        target = state.present.round.target
        claims = [(one, claim) for one in readings if isinstance(claim := one.meant[0], a.Declare)]
        claims.sort(key=lambda pair: _cost(pair[1].number, target) - pair[0].confidence)
        (best, claim), cost = claims[0], _cost(claims[0][1].number, target)
        rivals = [
            one.confidence + (_TEEN if _teen_or_ty(claim.number, other.number) else -_cost(other.number, target))
            for one, other in claims
            if other.number != claim.number
        ]
        plain = readings[0].confidence - best.confidence < _CHANGED and (not cost or best.confidence > _PLAIN)
        alone = all(best.confidence - cost - rival >= _AHEAD for rival in rivals)
        meant = near or claim.player or self._named(now) or (not cost and best.confidence > _UNMISTAKABLE)
        if plain and alone and meant and cost < _UNLIKELY and not doubtful:
            return best.text, self.take(claim, state, now)
        if (near or claim.player) and not (cost == _UNLIKELY and claim.number < 10):  # or a first digit
            self._asked = claim, now
            return best.text, [Noticed(say.did_you_say(claim.number))]
        return best.text, []

    def take(self, half: Name | a.Declare, state: State, now: float) -> list[Event]:
        """The name and the number may come apart, in either order."""
        (earlier, then), self._half = self._half, (half, now)
        both = {type(one): one for one in (earlier if now - then < _APART else None, half)}
        name, declared = both.get(Name), both.get(a.Declare)
        if not isinstance(declared, a.Declare):
            return []
        if declared.player is None and isinstance(name, Name):
            declared = replace(declared, player=name.player)
        self._asked = (None, now)
        if declared.player is None and state.roster.lone_player is None:
            return [Noticed(say.who_has(declared.number))]
        self._half = (None, now)
        return [declared]

    def _named(self, now: float) -> bool:
        return isinstance(self._half[0], Name) and now - self._half[1] < _APART


def _teen_or_ty(one: int, other: int) -> bool:
    teen, ty = sorted((one % 100, other % 100))
    return one // 100 == other // 100 and teen > 12 and ty == 10 * (teen - 10)


def _cost(number: int, target: int) -> float:
    distance = abs(number - target)
    if distance > _POSSIBLE or (number < 10 and distance > 10):
        return _UNLIKELY
    return _UNUSUAL if distance > _USUAL else 0
