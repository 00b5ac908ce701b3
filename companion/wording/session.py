"""The lesson, the players and the scores."""

from companion.english import in_words, listed, so_many
from companion.referee import lines
from companion.wording.phrases import duration, sentence

_LESSONS = {
    "cards": (
        "Three cards spell the target. Reach it with the other seven, each used once at most.",
        "An ace is one or eleven, a jack is five, a queen is eight, and a king is ten.",
        "Add, subtract, multiply, divide, and use powers and roots, all in whole numbers.",
        "Squares, square roots and factorials are free. The first to call it wins, or else the closest.",
    ),
    "tv": (
        "I deal six numbers and a target, and you get as close as you can.",
        "Add, subtract, multiply and divide, in whole numbers, using each one once at most.",
        "When time is up, everyone declares, and the closest shows how.",
        "The target scores ten points, within five scores seven, and within ten scores five.",
    ),
}


@sentence.register
def _lesson(line: lines.Lesson) -> str:
    return _LESSONS[line.rules.name][line.part]


@sentence.register
def _welcome(line: lines.Welcome) -> str:
    return f"Welcome, {listed(line.names)}." if line.names else "We'll play without names."


@sentence.register
def _standings(line: lines.Standings) -> str:
    if not line.scores:
        return "Name the players, and I'll keep the score."
    ranked = sorted(line.scores, key=lambda score: -score[1])
    return f"{listed([f'{name} has {points or _NONE}' for name, points in ranked])}."


_NONE = "none"


@sentence.register
def _game_won(line: lines.GameWon) -> str:
    if not line.winners:
        return "Game over. Thank you for playing."
    points = so_many(max(points for _, points in line.scores), "point")
    if len(line.scores) == 1:
        return f"Game over. {line.winners[0]}, you scored {points}."
    if len(line.winners) > 1:
        return f"Game over. It's a tie between {listed(line.winners)}, with {points} each."
    return f"Game over. {line.winners[0]} wins, with {points}."


@sentence.register
def _streak(line: lines.Streak) -> str:
    return f"That's {in_words(line.rounds)} in a row{', a personal best' if line.best else ''}."


@sentence.register
def _fastest(line: lines.Fastest) -> str:
    return f"That took {duration(line.seconds)}, your fastest yet."
