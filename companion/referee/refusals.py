"""Why the referee will not take an action, as facts. `companion.wording.refusals` has the sentences."""

from typing import Literal

from companion.referee.lines import Fact, Line

Objection = Literal[
    "game_over", "awake", "no_round", "round_over", "round_open", "last_round", "not_for_cards", "not_for_tiles",
    "nothing_to_undo", "no_verdict", "no_answer", "gives_it_away", "still_solving", "not_over", "no_hint_now",
    "last_hint", "correcting", "no_cards", "no_spread", "no_such_card", "no_such_place", "too_many_cards",
    "working_first", "declare_first", "declarations_first", "declarations_closed", "keep_it", "nobody_called",
    "nobody_heard", "who_called", "whose_number", "whose_working", "no_working", "not_your_turn", "had_a_call",
    "already_declared", "enough_declarations", "not_playing", "not_paused", "already_paused", "no_hurry",
    "moment_passed", "declarations_open", "own_claim", "head_start", "kept_is_closer", "far_too_large", "has_left",
    "no_names", "name_taken", "whose_round", "no_such_round", "not_won", "not_won_by", "fixed_deals", "no_such_drill",
    "no_question", "no_proposal", "not_the_table", "not_yet", "whose_pass", "no_clock", "no_such_game",
    "declarations_made", "no_other_call",
]  # fmt: skip
Detail = str | int | tuple[str, ...]


class Refusal(Fact):
    objection: Objection
    details: tuple[Detail, ...] = ()


class RefusedError(Exception):
    def __init__(self, why: Objection | Line, *details: Detail) -> None:
        super().__init__(why)
        self.line: Line = Refusal(why, details) if isinstance(why, str) else why
