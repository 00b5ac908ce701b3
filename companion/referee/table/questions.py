"""What the reader asks of the table, and what it learns from the answers."""

from companion.game.cards import Rank
from companion.game.sight import QUESTIONS
from companion.referee import actions
from companion.referee.effects import CardNamed, LettersForgotten, Say, Transition
from companion.referee.lines import Cue
from companion.referee.phases import Correcting
from companion.referee.state import State
from companion.referee.table.corrections import about_latest_round, layout_in_hand, take_correction


def is_asking(state: State) -> bool:
    """Whether a yes would settle the grouping, or a card's rank."""
    problem = state.table.sight and state.table.sight.problem
    if not problem or about_latest_round(state):
        return False
    return bool(_guesses(state) or (problem.likely_target and not isinstance(state.phase, Correcting)))


def on_confirm(state: State, _: actions.Confirm) -> Transition:
    guesses = _guesses(state)
    named = [CardNamed(id, rank) for id, rank in guesses.items()]
    return Transition(state, *named).then(take_correction, layout_in_hand(state).with_ranks(guesses))


def on_forget(state: State, _: actions.ForgetLetters) -> Transition:
    return Transition(state, LettersForgotten(), Say(Cue.LETTERS_FORGOTTEN, aside=True))


def _guesses(state: State) -> dict[int, Rank]:
    """For the cards that are being asked about, and that nobody has named yet."""
    sight = state.table.sight
    asked = sight and sight.problem and sight.problem.card
    if not (sight and asked and asked.doubt in QUESTIONS):
        return {}
    blank = {slot.id for slot in layout_in_hand(state).slots if slot.rank is None}
    return {card.id: card.rank for card in sight.cards if card.rank and card.id in blank and card.doubt == asked.doubt}
