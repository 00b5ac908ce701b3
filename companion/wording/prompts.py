"""The line on each screen that says what the referee is waiting for."""

from companion.english import in_words, listed
from companion.referee.lines import WaitingFor
from companion.referee.phases import Asleep, Correcting, Declaring, Explaining, Hearing, Thinking
from companion.wording.phrases import how_to_deal, sentence


@sentence.register
def _waiting_for(line: WaitingFor) -> str:
    rules = line.rules
    match line.phase:
        case Thinking():
            return "Call when you have it." if rules.calls_stop_the_clock else "Get as close as you can."
        case Hearing(player=None):
            return "Who called?"
        case Hearing(player=player, number=number):
            return f"Waiting for {f'{player}’s' if player else 'the'} working for {number}, or for the table to agree."
        case Declaring(warned=True):
            return "The answer is coming. Declare a number, or ask me to wait."
        case Declaring():
            return (
                f"Waiting for {listed(line.names)} to declare."
                if line.names
                else "Who is closest? Declare your number."
            )
        case Explaining():
            return "Here is the answer."
        case Correcting():
            return f"Correct the cards until there are {in_words(rules.target_size)} and {in_words(rules.hand_size)}."
        case Asleep():
            return "Game over. Wake me for another."
    return f"{how_to_deal(rules)}."
