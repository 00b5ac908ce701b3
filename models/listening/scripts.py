"""What the synthetic players say. It is model-written, in two parts: one to tune on, and one that is held out."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from companion.app.terminal.commands import action_from_text
from companion.game.cards import RANK_NAMES, target_of
from companion.game.round import Round
from companion.game.rules import CARDS, TV
from companion.listening.whisper.words import spelled_out
from companion.referee.actions import Action
from companion.solver import Answer, deal, solve
from companion.working import judge

PLAYERS = ("Ann", "Ben", "Priya")

# For each operation: ways to start afresh, and ways to go on from the last result.
_PHRASINGS: dict[str, dict[str, Any]] = {
    "tuning": {
        "+": (
            ["{a} plus {b}", "{a} add {b}", "add {a} and {b}", "{a} added to {b}", "do {a} plus {b}", "add {b} to {a}"],
            [
                "plus {b}",
                "add {b}",
                "then add {b}",
                "add on {b}",
                "and plus {b}",
                "now add {b}",
                "add {b} to that",
                "next, plus {b}",
            ],
        ),
        "-": (
            [
                "{a} minus {b}",
                "{a} take away {b}",
                "take {b} from {a}",
                "{a} subtract {b}",
                "subtract {b} from {a}",
                "{a} take off {b}",
            ],
            [
                "take away {b}",
                "minus {b}",
                "subtract {b}",
                "then take off {b}",
                "now take away {b}",
                "take {b} away",
                "and then minus {b}",
            ],
        ),
        "*": (
            ["{a} times {b}", "{a} multiplied by {b}", "multiply {a} by {b}", "{a} times by {b}", "times {a} by {b}"],
            [
                "times that by {b}",
                "times {b}",
                "multiply that by {b}",
                "times it by {b}",
                "multiplied by {b}",
                "now multiply it by {b}",
            ],
        ),
        "/": (
            [
                "{a} divided by {b}",
                "divide {a} by {b}",
                "{a} over {b}",
                "I divided {a} by {b}",
                "do {a} divided by {b}",
            ],
            [
                "divide by {b}",
                "divided by {b}",
                "divide that by {b}",
                "then divide it by {b}",
                "now divide by {b}",
                "over {b}",
            ],
        ),
        "^": (
            ["{a} to the power of {b}", "{a} to the power {b}", "raise {a} to the power of {b}"],
            ["to the power of {b}", "raise that to the power of {b}", "that to the power of {b}"],
        ),
        "square": (
            ["{a} squared", "the square of {a}", "square {a}", "I did {a} squared"],
            ["square that", "square it", "now square the result"],
        ),
        "sqrt": (
            ["the square root of {a}", "take the square root of {a}", "square root of {a}"],
            ["square root of that", "take the square root of it", "then the square root of that"],
        ),
        "!": (
            ["{a} factorial", "the factorial of {a}", "do {a} factorial"],
            ["that factorial", "take the factorial of that", "then factorial of that"],
        ),
        "total": [
            " is {}",
            " makes {}",
            " equals {}",
            " gives {}",
            ", that's {}",
            ", which is {}",
            " to get {}",
            " gives you {}",
            ", which makes {}",
            " comes to {}",
            ", that is {}",
            "",
        ],
        "opening": [
            "",
            "",
            "",
            "okay, ",
            "um, ",
            "",
            "",
            "",
            "so, ",
            "right, ",
            "well, ",
            "",
            "",
            "",
            "er, ",
            "okay so, ",
            "let's see, ",
        ],
        "correction": ["no, sorry, ", "no wait, ", "sorry, I mean ", "oops, I meant ", "sorry, no, "],
    },
    "held_out": {
        "+": (["you add {a} to {b}", "use {a} plus {b}"], ["and add {b}", "then plus {b}"]),
        "-": (["take away {b} from {a}", "you do {a} minus {b}"], ["and take away {b}", "then subtract {b}"]),
        "*": (["you multiply {a} by {b}", "we do {a} times {b}"], ["then times by {b}", "and multiply by {b}"]),
        "/": (["you divide {a} by {b}"], ["and divide that by {b}"]),
        "^": (["I did {a} to the power of {b}"], ["then to the power of {b}"]),
        "square": (["you square {a}"], ["and square that"]),
        "sqrt": (["use the square root of {a}"], ["and take the square root of that"]),
        "!": (["you do {a} factorial"], ["and the factorial of that"]),
        "total": [" gives me {}", ", that makes {}", " to make {}", ", which gives {}", " is equal to {}", ""],
        "opening": ["", "", "", "uh, ", "right so, ", "alright, "],
        "correction": ["oh sorry, ", "actually no, "],
    },
}


@dataclass(frozen=True)
class Command:
    phase: str
    words: str
    actions: tuple[Action, ...]


@dataclass(frozen=True)
class Working:
    round: Round
    words: str
    aim: int
    failing_step: int | None


def _lines(part: str, kind: str) -> list[str]:
    text = Path(__file__).with_name(f"{part}.txt").read_text(encoding="utf-8")
    return text.split(f"[{kind}]\n")[1].split("\n\n")[0].strip().splitlines()


def commands(part: str) -> list[Command]:
    rows = (line.split(" | ") for line in _lines(part, "commands"))
    return [Command(phase, words, tuple(map(action_from_text, typed.split("; ")))) for phase, words, typed in rows]


def table_talk(part: str) -> Iterator[str]:
    """Endless: chat, and muttered arithmetic."""
    rng, chat = random.Random(part), _lines(part, "talk")
    while True:
        for line in rng.sample(chat, len(chat)):
            yield line
            yield rng.choice(one_working(part, rng, faulty=False).words.split("|"))


def workings(part: str, count: int) -> list[Working]:
    """Every fourth has one slip, and would be right without it: the kind that a listener is tempted to repair."""
    rng = random.Random(part)
    return [one_working(part, rng, faulty=number % 4 == 3) for number in range(count)]


def one_working(part: str, rng: random.Random, faulty: bool) -> Working:
    while True:
        cards = rng.sample(CARDS.pack, 10)
        tv = rng.random() < 0.25
        if tv:
            round = deal(TV, rng, large=rng.randrange(3)).round
        else:
            round = Round(CARDS, target_of(cards[:3]), tuple(cards[3:]))
        answer = solve(round)
        if not answer.steps or any(step.op == "root" for step in answer.steps):
            continue
        slip = rng.randrange(len(answer.steps)) if faulty else None
        steps = [_step(answer, n, _PHRASINGS[part], rng, n == slip) for n in range(len(answer.steps))]
        verdict = judge(round, ". ".join(steps), aim=answer.value)
        assert verdict.problem != "unreadable" or verdict.failing_step, steps  # or hard phrasings would drop out unseen
        if (
            (verdict.failing_step != slip + 1 or verdict.readings)
            if slip is not None
            else verdict.value != answer.value
        ):
            continue
        if not faulty and len(steps) > 1 and rng.random() < 0.1:
            wrong = _step(answer, len(steps) - 1, _PHRASINGS[part], rng, True)
            steps[-1:] = [wrong, rng.choice(_PHRASINGS[part]["correction"]) + steps[-1]]
        return Working(
            round, "|".join(f"{step[0].upper()}{step[1:]}." for step in steps), answer.value, verdict.failing_step
        )


def _step(answer: Answer, number: int, phrasings: dict[str, Any], rng: random.Random, slip: bool) -> str:
    step = answer.steps[number]
    op, total = str(step.op), step.result
    cards = [answer.round.hand[source.index] if source.kind == "card" else "" for source in step.sources]
    names = [_name(arg, card, rng) for arg, card in zip(step.args, cards, strict=True)]
    last = [n for n, source in enumerate(step.sources) if (source.kind, source.index) == ("step", number - 1)]
    if last == [1] and op in "+*":
        names, last = names[::-1], [0]
    kind = rng.choice(["total", "total", "number", "operation"]) if slip else None
    if kind == "total":
        total = max(1, total + rng.choice([-10, -2, -1, 1, 2, 10, 100]))
    elif kind == "number":
        names[-1] = _said(rng.randrange(2, 11), rng)
    elif kind == "operation":
        op = {"+": "-", "-": "+", "*": "+"}.get(op, op)
    work = rng.choice(phrasings[op][last == [0] and rng.random() < 0.7]).format(a=names[0], b=names[-1])
    ending = rng.choice(phrasings["total"][: -1 if slip else None]).format(_said(total, rng))
    return f"{rng.choice(phrasings['opening'])}{work}{ending}"


def _name(value: int, card: str, rng: random.Random) -> str:
    if card.isalpha() and rng.random() < 0.7:
        return f"the {RANK_NAMES[card]}"
    return ("the " if card and value <= 10 and rng.random() < 0.3 else "") + _said(value, rng)


def _said(number: int, rng: random.Random) -> str:
    """As either "nine hundred and fifty" or "nine fifty"."""
    if number < 100:
        return spelled_out(number)
    scale = 100 if number < 1000 else 1000
    many, rest = divmod(number, scale)
    if scale == 100 and rest >= 10 and rng.random() < 0.4:
        return f"{spelled_out(many)} {_said(rest, rng)}"
    tail = f"{' and' if rest < 100 else ''} {_said(rest, rng)}" if rest else ""
    return f"{_said(many, rng)} {'hundred' if scale == 100 else 'thousand'}{tail}"
