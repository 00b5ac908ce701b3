"""What the referee is waiting for: the line on each screen, the warnings, and the short form of each prompt."""

from companion.english import capital, in_words, listed
from companion.referee import lines
from companion.referee.lines import Cue
from companion.referee.round_state import Asleep, Correcting, Declaring, Explaining, Hearing, Thinking
from companion.wording.phrases import addressed, duration, ending, how_to_deal, sentence, varied


@sentence.register
def _waiting_for(line: lines.WaitingFor) -> str:
    rules = line.rules
    match line.phase:
        case Thinking() if not line.calls_left:
            return "Everyone has had a call. Get as close as you can, and declare when time is up."
        case Thinking():
            return "Call when you have it." if rules.calls_stop_the_clock else "Get as close as you can."
        case Hearing(player=None):
            return "Who called?"
        case Hearing(player=player, number=number):
            return f"Waiting for {f'{player}’s' if player else 'the'} working for {number}, or for the table to agree."
        case Declaring() if line.answer_coming:
            return "The round is about to end. Declare a number, or ask me to wait."
        case Declaring() if line.alone:
            return "How close did you get? Declare your number."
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
            return "Game over."
    return f"{how_to_deal(rules)}."


@sentence.register
def _deadline_near(line: lines.DeadlineNear) -> str:
    left = duration(line.seconds)
    if line.kind == "working":
        return addressed(line.names[0], f"you have {left} to go on with your working.")
    if line.kind == "declaring":
        missing = f"I have no number from {listed(line.names)}." if line.names else "Any more numbers?"
        return f"{missing} Declarations close in {left}."
    return {
        "name": f"Who called? The clock goes on in {left}.",
        "answer": f"Nobody? Then {ending(line.answer_held)}, unless you ask me to wait.",
        "correcting": f"I'll drop that correction in {left}, unless you finish it.",
        "deal": f"I'll deal in {left}.",
    }[line.kind]


_BRIEF_CUES = {
    Cue.DEAL_AGAIN: ("Deal again.", "Deal again, please.", "Shuffle, and deal again."),
    Cue.HOW_MANY_LARGE: ("How many large?", "How many large this time?"),
    Cue.WHO_CALLED: ("Who called?",),
    Cue.ANSWER_HELD: ("Ask if you'd like the answer.",),
}


@sentence.register
def _brief(brief: lines.Brief) -> str:
    match brief.line:
        case Cue() as cue:
            return varied(_BRIEF_CUES[cue], brief.variant)
        case lines.AskForWorking(player=player):
            return addressed(player, varied(("show your working.", "let's have your working."), brief.variant))
        case lines.DeadlineNear(answer_held=held):
            return f"Nobody? {capital(ending(held))}."
    return varied(("Off you go.", "Good luck.", "Away you go.", "Over to you."), brief.variant)
