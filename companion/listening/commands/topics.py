"""What the recogniser listens for at each point of the game."""

import re
from collections.abc import Sequence

from companion.listening.commands import maths
from companion.listening.commands import phrases as p
from companion.listening.messages import Expectation
from companion.listening.requests.slots import NAME
from companion.listening.whisper.words import words_of

# Prompts show Whisper the words and their spelling. None holds a command or a true sum, which it would hear in noise.
_COMMANDS = (
    "Companion, listen. Hint. Pause. Resume. Reverse. Undo. Overrule. Scores. The target, the card, the players."
)
_SUMS = (
    "Companion. Ace, jack, queen, king. Add, take away, times, divided by, squared, factorial, equals. "
    "Okay, eighty three. Um, two hundred and twelve."
)
_PROMPTS = {
    "names": "Companion, who called? Nobody?",
    "numbers": "Companion, who is closest? Twelve. Forty one. A thousand and ninety.",
    "working": _SUMS,
    "read_back": f"{_SUMS} Yes or no?",
}


def prompt(expected: Expectation, adapted: bool) -> str:
    """The adapted model knows the words, and needs only the names. Those would mislead it in the midst of a working."""
    begun = expected.progress and (expected.progress.typed or expected.progress.pieces)
    names = "" if begun else " ".join(f"{name}." for name in expected.players[:8])
    return names if adapted else f"{names} {_PROMPTS.get(expected.topic, _COMMANDS)}".strip()


def with_names(pattern: str, players: Sequence[str]) -> str:
    names = [" ".join(words) for words in map(words_of, players) if words]
    spoken = [*names, *(f"{name}'s" for name in names if "'" not in name)]
    return re.sub(rf"\b{NAME}\b", f"({'|'.join(spoken) or 'me'})", pattern)


def pattern(expected: Expectation) -> str:
    command = f"{p.ASKING} ({'|'.join(p.woken(expected.topic).values())}) {p.THANKS}"
    ways = [f"{p.WAKE} ({command})?", *p.BARE[expected.topic].values()]
    if expected.topic == "numbers":
        ways.append(f"{maths.DIGIT} {maths.DIGIT}?")
    if expected.asked or expected.topic in ("numbers", "working", "read_back"):
        ways += [p.YES, p.NO]
    if expected.woken:
        ways.append(command)
    if expected.topic in ("working", "read_back"):
        ways += [maths.WORKING, f"{maths.FILLER}? ({maths.DONE}|{maths.AFRESH}|{maths.CORRECTION}|{p.WAIT})"]
    return with_names("|".join(ways), expected.players)
