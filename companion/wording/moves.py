"""What a move is called, on the Undo button, when it is undone and when it is proposed."""

from companion.english import capital
from companion.referee import lines
from companion.wording.phrases import sentence

# With the player's name, and without.
MOVES: dict[str, tuple[str, str] | str] = {
    "call": ("{}'s call", "the call"),
    "declare": ("{}'s declaration", "the declaration"),
    "working": ("{}'s working", "the working"),
    "step": ("{}'s last step", "the last step"),
    "agree": ("agreeing with {}", "agreeing"),
    "concede": ("{} giving up", "giving up"),
    "nobody": ("cancelling {}'s call", "cancelling the call"),
    "timeout": ("{}'s timeout", "the timeout"),
    "overrule": "the overrule",
    "time": "calling time",
    "time_up": "the end of the thinking time",
    "closing": "closing the declarations",
    "answer": "asking for the answer",
    "deal": "retyping the cards",
    "change_card": "changing a card",
    "add_card": "adding a card",
    "remove_card": "removing a card",
    "dropping": "dropping the correction",
    "reverse": "reversing the target",
    "players": "the change of players",
    "leave": "{} leaving",
    "rename": "renaming {}",
    "handicap": "{}'s handicap",
    "give_round": ("giving {} the round", "giving the round"),
    "take_round": ("taking the round from {}", "taking the round away"),
    "house_rules": "the change of house rules",
    "length": "the change of length",
    "no_clock": "turning the clock off",
    "game_over": "ending the game",
    "pass": ("{}'s pass", "the pass"),
    "swap_call": "hearing {} first",
    "more_time": "adding time",
    "skip": "skipping the round",
    "new_game": "starting a new game",
    "wake": "starting a new game",
    "practise": "the change of practice",
    # These can be proposed, and not undone.
    "undo": "undoing the last move",
    "confirm": "confirming the cards",
}


@sentence.register
def _move(line: lines.MoveName) -> str:
    words = MOVES[line.move]
    return (words if isinstance(words, str) else words[not line.player]).format(line.player)


@sentence.register
def _proposed(line: lines.Proposed) -> str:
    where = f", in game {line.game}" if line.game else ""
    outcome = f" It would mean this: {sentence(line.outcome)}" if line.outcome else ""
    return f"{capital(line.device)} proposes {sentence(line.move)}{where}.{outcome} Does anyone else agree?"


@sentence.register
def _changed_by(line: lines.ChangedBy) -> str:
    return f"That came from {line.device}."


@sentence.register
def _undone(line: lines.Undone) -> str:
    return f"Undone: {sentence(line.move)}."
