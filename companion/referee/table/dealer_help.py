"""When the cards make no round: a word of help without nagging, or an offer to draw from a spread."""

from dataclasses import replace

from companion.game.sight import Sight
from companion.referee import lines
from companion.referee.effects import Say, Transition
from companion.referee.events import Finished
from companion.referee.phases import Asleep, Explaining
from companion.referee.round.lifecycle import start_round
from companion.referee.session.dealing import seeded_random
from companion.referee.session.start_and_end import on_game_over
from companion.referee.state import State
from companion.referee.table.corrections import NEW_TARGET
from companion.referee.table.layout import dealt, faces_of, strangers
from companion.solver import draw_from, is_spread

HELPING_TIME = 4  # a dealer who hesitates is not corrected
_RESTLESS_TIME = 10  # but cards that never settle, or never read the same twice, must not be met with silence
_MOST_REMARKS = 3


def help_the_dealer(state: State, sight: Sight, held: float) -> Transition:
    table = state.table
    if state.last_round_played:
        return Transition(state)
    if is_spread(sight) and table.backs_at_offer is not None:
        return draw(state) if sight.steady and len(sight.face_down) > table.backs_at_offer else Transition(state)
    patience = HELPING_TIME if sight.steady and not table.remarks else _RESTLESS_TIME
    if held < patience or state.idle < 0 or isinstance(state.phase, Explaining) or not _worth_saying(state, sight):
        return Transition(state)
    return say_what_is_wrong(state, sight)


def _worth_saying(state: State, sight: Sight) -> bool:
    table = state.table
    if is_spread(sight) or sight.problem is None:
        return is_spread(sight) and table.backs_at_offer is None
    leftovers = table.known and strangers(sight, table.known) < NEW_TARGET
    return not leftovers and sight.problem not in table.remarks and len(table.remarks) < _MOST_REMARKS


def say_what_is_wrong(state: State, sight: Sight) -> Transition:
    assert sight.problem
    state = state.with_table(remarks=(*state.table.remarks, sight.problem), since=state.now)
    if not is_spread(sight):
        return Transition(state, Say(lines.Advice(sight.problem)))
    offer = lines.OfferToDraw(len(faces_of(sight.cards)))
    return Transition(state.with_table(backs_at_offer=len(sight.face_down)), Say(offer))


def on_finished(state: State, _: Finished) -> Transition:
    """A file that ends names the winner, or says why it started no round."""
    sight = state.table.sight
    if isinstance(state.phase, Asleep):
        return Transition(state)
    if (state.roster.names or state.options.deals) and state.results:
        return on_game_over(state, goodnight=False)
    unexplained = sight and not state.play and _worth_saying(state, sight)
    return say_what_is_wrong(state, sight) if sight and unexplained else Transition(state)


def draw(state: State, _: object = None) -> Transition:
    assert state.table.sight
    layout = replace(dealt(draw_from(state.table.sight, state.rules, seeded_random(state))), drawn=True)
    round = layout.round(state.rules)
    assert round
    return start_round(state, round, layout)
