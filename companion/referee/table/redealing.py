"""Cards that are dealt while the last deal still lies there. Only what the table settles on is a round."""

import math
from collections.abc import Sequence

from companion.game.sight import SeenCard, Sight
from companion.referee.phases import Correcting, Hearing, Thinking
from companion.referee.state import State
from companion.referee.table.corrections import NEW_TARGET
from companion.referee.table.layout import strangers

# Seconds.
_SETTLED = 4.5  # a dealer who was going on would have done so by now
_ABANDONED = 12
_TOO_SOON = 20  # on the clock; a round that is dealt over sooner was never played


def patience_with(state: State, sight: Sight) -> float | None:
    """How long this deal must lie unchanged to become the round, or None if it never does."""
    assert sight.deal
    play, table, new = state.open_play, state.table, strangers(sight, state.table.known)
    busy = play and (isinstance(state.phase, Thinking | Hearing | Correcting) or play.declarations)
    if state.play is None or (table.cleared and new and not busy):
        return 0
    most_are_new = new >= state.rules.deal_size / 2
    if new < NEW_TARGET or (busy and not isinstance(state.phase, Thinking) and not most_are_new):
        return None
    fresh = [card for card in sight.cards if (card.rank, card.suit) not in table.known]
    began = min((card.laid_at or math.inf for card in fresh), default=math.inf)
    leftovers = [_leftovers(state, part, began) for part in (sight.deal.target_cards, sight.deal.hand_cards)]
    left = sum(filter(None, leftovers))
    if left > 1 and busy:
        return _ABANDONED if most_are_new else None
    return _SETTLED if left or (busy and None in leftovers) else 0


def _leftovers(state: State, part: Sequence[SeenCard], began: float) -> int | None:
    """The old cards that lay in the target or the hand before this deal began. None if it has no new one."""
    old = [card for card in part if (card.rank, card.suit) in state.table.known]
    if len(old) == len(part):
        return None
    return sum((card.laid_at or 0) < began for card in old)


def dealt_over(state: State) -> bool:
    play = state.open_play
    if play is None or play.called or play.declarations or play.rulings or play.kept:
        return False
    return isinstance(state.phase, Thinking) and play.clock.elapsed(state.now) < _TOO_SOON
