"""Why an action cannot be taken."""

from companion.english import listed
from companion.referee.refusals import Objection, Refusal
from companion.wording.phrases import sentence

REFUSALS: dict[Objection, str] = {
    "game_over": "The game is over. Wake me for another.",
    "awake": "I am awake.",
    "no_round": "No round is being played.",
    "round_over": "This round is over.",
    "round_open": "Finish this round first.",
    "last_round": "That was the last round.",
    "not_for_cards": "That is for the TV game.",
    "not_for_tiles": "That is for the card game.",
    "nothing_to_undo": "There is nothing to undo in this round.",
    "no_verdict": "There is no verdict to overrule.",
    "no_answer": "There is no answer to go back to.",
    "gives_it_away": "That would give this round away.",
    "still_solving": "I am still working it out.",
    "not_over": "Not until the round is over.",
    "no_hint_now": "Hints are for while the clock runs.",
    "last_hint": "That was the last hint.",
    "correcting": "Finish correcting the cards first.",
    "no_cards": "There are no cards to correct.",
    "no_spread": "Spread at least twenty cards face up, and I will draw from them.",
    "no_such_card": "I do not know that card. Use ace, two to ten, jack, queen or king.",
    "no_such_place": "The {} has no card {}.",
    "too_many_cards": "The {} already has too many cards.",
    "working_first": "Let us hear the working first.",
    "declare_first": "Declare your number first.",
    "declarations_first": "Declarations come before working, and I have none from {}.",
    "declarations_closed": "Declarations are closed.",
    "keep_it": "Keep it until time is up.",
    "nobody_called": "Nobody has called.",
    "nobody_heard": "Nobody is being heard.",
    "who_called": "Who called?",
    "whose_number": "Whose number is that? Give the name as well.",
    "whose_working": "Whose working is that? Give the name first.",
    "no_working": "There is no working there to judge.",
    "not_your_turn": "It is {}'s turn to show working.",
    "had_a_call": "{} has had a call this round, and can declare when time is up.",
    "already_declared": "{} has already declared, and declarations are final.",
    "enough_declarations": "That is enough declarations for one round.",
    "not_playing": "Nobody of that name is playing. I have {}.",
    "not_paused": "The game is not paused.",
    "already_paused": "The game is already paused.",
    "no_hurry": "There is no hurry yet. You can pause the clock.",
    "moment_passed": "The game has moved on since then, so that did nothing.",
    "declarations_open": "Declarations are still open.",
    "own_claim": "It is for the others to agree. Or you can show your working.",
    "head_start": "Not yet, {}. Seconds left of the head start: {}.",
    "kept_is_closer": "Your earlier working is closer, so I'm keeping that one.",
    "far_too_large": "That comes to far more than the target.",
    "has_left": "{} has left the game, and can join again.",
    "no_names": "Nobody has been named yet.",
    "name_taken": "There is already a player called {}.",
    "whose_round": "Who should have the round? Give the name as well.",
    "no_such_round": "Round {} has not been played.",
    "not_won": "Nobody scored in round {}.",
    "not_won_by": "{} did not score in round {}.",
    "no_such_drill": "These rules have no rounds for that drill.",
    "fixed_deals": "That would not fit the rounds that were prepared.",
}


@sentence.register
def _refusal(line: Refusal) -> str:
    return REFUSALS[line.objection].format(*(listed(one) if isinstance(one, tuple) else one for one in line.details))
