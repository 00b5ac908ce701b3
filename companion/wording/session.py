"""The start of a game, the players and the scores."""

from companion.english import in_words, listed, so_many
from companion.referee import lines
from companion.wording.phrases import duration, how_to_deal, sentence


@sentence.register
def _ready(line: lines.Ready) -> str:
    return f"I'm ready. {how_to_deal(line.rules)}{'' if line.camera else ', and type them in'}."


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
