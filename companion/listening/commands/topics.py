"""What the recogniser listens for at each point of the game."""

import functools

from companion.listening.commands import maths
from companion.listening.commands import phrases as p
from companion.listening.messages import Expectation
from companion.referee import actions as a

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


@functools.lru_cache(50)
def bare_phrases(expected: Expectation) -> p.Phrases:
    """Those that need no wake word just now."""
    table = p.NamePhrases(expected.players)
    nobody: p.Phrases = {f"{p.EXCLAIMED}* (it was)? {p.NOBODY}": lambda _: [a.Nobody()]}
    wait: p.Phrases = {f"please? {p.WAIT}+ please?": lambda _: [a.Wait()]}
    deal: p.Phrases = {f"({p.DEAL}) {p.THANKS}": lambda _: [p.Command()]}
    match expected.topic:
        case "calls":
            return table.calls() | {"time": lambda _: [a.AskTimeLeft()]}
        case "names":
            return table.answers_to_who() | table.calls() | nobody
        case "numbers":
            return table.declarations() | table.calls() | wait | {p.AGREED: lambda _: [a.Agree()]}
        case "large":
            return {f"(i'll have|i'd like|can i have)? {p.LARGE} {p.THANKS}": lambda _: [p.Command()], **deal}
        case "deal":
            return deal
        case "offer":
            return {p.YES: lambda _: [p.Command()], p.NO: lambda _: [a.Reject()]}
        case "working" | "read_back":
            ends: p.Phrases = {f"{p.EXCLAIMED}* {p.GIVE_UP}": lambda _: [a.Concede()], p.AGREED: lambda _: [a.Agree()]}
            return table.calls() | nobody | ends
    return {}


@functools.lru_cache(50)
def woken_phrases(expected: Expectation) -> p.Phrases:
    """Those that follow the wake word."""
    table = p.NamePhrases(expected.players)
    declarations = table.declarations() if expected.topic == "numbers" else {}
    return table.commands() | table.calls() | declarations


def pattern(expected: Expectation) -> str:
    command = f"{p.ASKING} ({'|'.join(woken_phrases(expected))}) {p.THANKS}"
    ways = [f"{p.WAKE} ({command})?", *bare_phrases(expected)]
    if expected.topic in ("numbers", "working"):
        ways += p.NamePhrases(expected.players).put_right(a.Declare(1))
    if expected.topic == "numbers":
        ways += [p.YES, p.NO, f"{maths.DIGIT} {maths.DIGIT}?"]
    if expected.asked:
        ways += [p.YES, p.NO]
    if expected.woken:
        ways.append(command)
    if expected.topic in ("working", "read_back"):
        ways += [
            maths.WORKING,
            f"{maths.FILLER}? ({maths.DONE}|{maths.AFRESH}|{maths.CORRECTION}|{p.WAIT})",
            p.YES,
            p.NO,
        ]
    return "|".join(ways)
