"""Each check says why an action is not allowed just now, or None if it is."""

from companion.referee.lines import Objection
from companion.referee.round.deadlines import deadline_of
from companion.referee.round_state import Correcting, Declaring, Hearing, Thinking
from companion.referee.state import State
from companion.referee.table.corrections import is_asking, layout_in_hand
from companion.solver import is_spread


def always(state: State) -> Objection | None:
    return None


def undo(state: State) -> Objection | None:
    return None if state.moves else "nothing_to_undo"


def overrule(state: State) -> Objection | None:
    return None if state.before_ruling else "no_verdict"


def wake(state: State) -> Objection | None:
    return None if state.asleep else "awake"


def answer(state: State) -> Objection | None:
    if isinstance(state.phase, Correcting | Hearing) and state.play:
        return "correcting" if isinstance(state.phase, Correcting) else "working_first"
    return None if state.play else "no_answer"


def explore_answer(state: State) -> Objection | None:
    if state.open_play:
        return "not_over"
    return answer(state) or (None if state.present.answer else "still_solving")


def last_answer(state: State) -> Objection | None:
    if not (state.earlier and state.earlier.answer):
        return "no_answer"
    return "gives_it_away" if state.open_play and state.earlier.round.target == state.present.round.target else None


def deal(state: State) -> Objection | None:
    return "last_round" if state.last_round_played else None


def deal_for_me(state: State) -> Objection | None:
    return "round_open" if state.open_play else deal(state)


def large(state: State) -> Objection | None:
    return (
        "not_for_cards" if state.rules.dealt_on_table else "fixed_deals" if state.options.deals else deal_for_me(state)
    )


def add_card(state: State) -> Objection | None:
    return None if state.rules.dealt_on_table else "not_for_tiles"


def draw(state: State) -> Objection | None:
    spread: Objection | None = None if is_spread(state.table.sight) else "no_spread"
    return deal(state) or add_card(state) or ("round_open" if state.open_play else spread)


def confirm(state: State) -> Objection | None:
    return add_card(state) or (None if is_asking(state) else "no_question")


def correct_card(state: State) -> Objection | None:
    return add_card(state) or (None if layout_in_hand(state).slots else "no_cards")


def reverse(state: State) -> Objection | None:
    return add_card(state) or (None if layout_in_hand(state).target else "no_cards")


def in_a_round(state: State) -> Objection | None:
    if state.play is None or isinstance(state.phase, Correcting) or not (state.open_play or state.results):
        return "no_round"
    return None if state.open_play else "round_over"


def call(state: State) -> Objection | None:
    return "declarations_closed" if isinstance(state.phase, Hearing) and state.phase.declared else in_a_round(state)


def declare(state: State) -> Objection | None:
    return call(state) or (None if isinstance(state.phase, Declaring) else "keep_it")


def working(state: State) -> Objection | None:
    return "no_round" if in_a_round(state) == "no_round" else None


def busy(state: State) -> Objection | None:
    return None if deadline_of(state) else "no_hurry"


def concede(state: State) -> Objection | None:
    if isinstance(state.phase, Hearing):
        return "who_called" if state.phase.player is None else None
    return in_a_round(state) or ("nobody_heard" if isinstance(state.phase, Declaring) else "nobody_called")


def nobody(state: State) -> Objection | None:
    return call(state) if isinstance(state.phase, Hearing) else concede(state)


def agree(state: State) -> Objection | None:
    """It must never shut out a player who has yet to declare or pass."""
    return "declarations_open" if isinstance(state.phase, Declaring) else concede(state)


def passing(state: State) -> Objection | None:
    return call(state) or (None if isinstance(state.phase, Declaring) else "not_yet")


def swap_call(state: State) -> Objection | None:
    if state.play and state.play.winning_call and state.before_ruling:
        return None
    return call(state) or (None if isinstance(state.phase, Hearing) else "nobody_called")


def more_time(state: State) -> Objection | None:
    if objection := call(state):
        return objection
    given_away = len(state.present.declarations) > len(state.present.kept)
    return "no_clock" if state.present.clock.length is None else "declarations_made" if given_away else None


def approve(state: State) -> Objection | None:
    return None if state.proposal or state.offered else "no_proposal"


def time(state: State) -> Objection | None:
    return "working_first" if isinstance(state.phase, Hearing) else in_a_round(state)


def wait(state: State) -> Objection | None:
    if deadline_of(state) or (state.deals_itself and not state.open_play):
        return None
    return in_a_round(state) or "no_hurry"


def give_round(state: State) -> Objection | None:
    return "correcting" if isinstance(state.phase, Correcting) else None if state.results else in_a_round(state)


def take_round(state: State) -> Objection | None:
    return None if state.results else "no_round"


def named_players(state: State) -> Objection | None:
    return None if state.roster.names else "no_names"


def hint(state: State) -> Objection | None:
    if not isinstance(state.phase, Thinking):
        return in_a_round(state) or "no_hint_now"
    return None if state.present.answer else "still_solving"


def pause(state: State) -> Objection | None:
    return "already_paused" if state.paused_at is not None else "no_round" if state.at_rest else None


def resume(state: State) -> Objection | None:
    return "not_paused" if state.paused_at is None else None
