"""Kills `companion play` at random moments: `python -m tests.benchmarks.game.kills [KILLS]`, from the checkout's root.

The game gives verdicts as fast as it can. Each start must take up the game that was killed, with every verdict that
had been announced, and every point.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from companion.storage.history_reader import past_games

ROUNDS = ["deal 967 J J 6 8 Q 10 10", "deal 600 6 10 K 2 3 4 5"]
RIGHT = ["J! x 8 + 8 - 6 + 5", "6 x 10 x K"]


def script():
    lines = []
    for number in range(300):
        at = f"@{number * 4}"
        lines += [f"{at} {ROUNDS[number % 2]}", f"{at} working Ann: 6 x 6", f"{at} working Ben: {RIGHT[number % 2]}"]
    return "\n".join(lines)


def killed_game(commands, delay):
    """The events that came out before the kill, which falls this long after the first verdict."""
    command = [sys.executable, "-m", "companion", "--source", "none", "--players", "Ann,Ben", "--fast", "--json"]
    with commands.open() as stdin, subprocess.Popen(command, stdin=stdin, stdout=subprocess.PIPE, text=True) as game:
        lines = []
        for line in game.stdout:
            lines.append(line)
            if '"verdict"' in line:
                break
        time.sleep(delay)
        game.kill()
        lines += game.stdout
    return [json.loads(line) for line in lines if line.endswith("\n")]


def kill_again_and_again(kills, folder):
    """Counts the verdicts announced and lost, the points lost, and the games that were played."""
    commands, chance, announced, points_lost = folder / "commands.txt", random.Random(1), Counter(), 0
    commands.write_text(script())
    for _ in range(kills):
        for event in killed_game(commands, chance.uniform(0, 0.3)):
            if event["event"] == "verdict":
                announced[event["round_id"], event["player"], event["accepted"]] += 1
        won = sum(count for (_, _, accepted), count in announced.items() if accepted)
        points_lost += past_games()[-1].scores["Ben"] < won
    games = past_games()
    kept = Counter((v.round, v.player, v.valid) for game in games for round in game.rounds for v in round.verdicts)
    return {
        "announced": announced.total(),
        "lost": (announced - kept).total(),
        "points lost": points_lost,
        "games": len(games),
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["COMPANION_HOME"] = home
        counts = kill_again_and_again(int(sys.argv[1]) if sys.argv[1:] else 100, Path(home))
    print(counts)
    sys.exit(bool(counts["lost"] or counts["points lost"] or counts["games"] != 1))
