"""What the listener says."""

from companion.english import capital
from companion.game.rules import RuleSet
from companion.wording.reasons import running_total

NO_MICROPHONE = "I cannot find a microphone; plug one in, and I will start to listen."
SILENT_MICROPHONE = "The microphone gives pure silence; unmute it or let me use it, and I will start to listen."
BROKEN = "My hearing has stopped working, so I will go on without it while I restart it."
NOT_CAUGHT = "Sorry, I didn't catch that."
NUMBER_AGAIN = "My mistake. What is your number?"
YES_OR_NO = "Sorry, was that yes or no?"
CHECK_LATER = "I can check a working once a round is over."
GO_AHEAD = "Go ahead."
STARTING_AGAIN = "From the beginning, then."


def started(rules: RuleSet) -> str:
    calls = " Shout when you've got it." if rules.calls_stop_the_clock else ""
    return f"I'm listening.{calls} For anything else, say companion, and just ask."


def how_to_call(rules: RuleSet, typing: bool) -> str:
    if not rules.calls_stop_the_clock:
        return f"To declare, {'press d' if typing else 'use the page'}."
    return f"To call, {'press the space bar' if typing else 'use the page'}."


def who_has(number: int) -> str:
    return f"Who has {number}?"


def was_that(player: str) -> str:
    return f"Was that {player}?"


def did_you_say(number: int) -> str:
    return f"Did you say {number}?"


def total(values: tuple[int, ...]) -> str:
    return f"{capital(running_total(values))}."


def read_back(step: str) -> str:
    return f"I heard: {step}. Is that what you said?"


def wrong_total(values: tuple[int, ...], aim: int) -> str:
    return f"I make that {running_total(values)}, not {aim}. Did I hear you right?"


def asked_again(question: str) -> str:
    return f"{question} Yes or no?"


def step_not_caught(values: tuple[int, ...]) -> str:
    return f"I didn't catch that step. {_go_on(values)}"


def step_misheard(values: tuple[int, ...]) -> str:
    return f"My mistake. {_go_on(values)}"


def _go_on(values: tuple[int, ...]) -> str:
    return f"Go on from {running_total(values)}." if values else "Go from the beginning."
