"""Whether the history costs the same at ten times the usual size: python -m tests.benchmarks.storage.history_size

Times are the processor's, so that neither the disk nor other programs decide them.
"""

import contextlib
import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc

from companion.game.rules import CARDS
from companion.storage.database import Database, connect, history_path
from companion.storage.export import game_json
from companion.storage.history import History
from companion.storage.history_reader import past_games, picture_of
from companion.storage.pictures import PictureStore
from companion.storage.practice import progress
from companion.storage.records import VerdictRecord
from tests.storage.evening import new_game, players, practised, save

GOAL = 1.5
USUAL_HISTORY, USUAL_GAME = 5000, 200  # rounds
ROUNDS_A_GAME, GAMES_A_WEEK = 10, 10


def filled_history(rounds):
    """Every other game is practice."""
    database = Database(sys.exit)
    database.read("PRAGMA synchronous = OFF")
    history = History(database, PictureStore(0, sys.exit), sys.exit, fast=False, resumable=True)
    for count in range(rounds // ROUNDS_A_GAME):
        numbers, practiser = range(1, ROUNDS_A_GAME + 1), "ann" if count % 2 else None
        played = [
            practised(100 + (count + n) % 900, practiser, n > 2, thinking=30.0, answer="6! = 720") for n in numbers
        ]
        verdicts = [VerdictRecord(n, "Ann", "6!", True, "That makes 720.", 720, 1) for n in numbers]
        save(history, new_game(*played, roster=players("Ann")), *verdicts)
    seconds_apart = 7 * 24 * 3600 / (ROUNDS_A_GAME * GAMES_A_WEEK)
    database.write({0: ("UPDATE rounds SET dealt = ? - (? - rowid) * ?", (time.time(), rounds, seconds_apart))})
    return history


REQUESTS = {
    "the latest ten games": lambda _: json.dumps(list(map(game_json, past_games(most=10)))),
    "the first ten games": lambda _: json.dumps(list(map(game_json, past_games(before=11, most=10)))),
    "finding a picture": lambda _: picture_of(1, 1),
    "the missed rounds": lambda history: history.due_rounds("Ann", CARDS),
    "progress": lambda _: progress(),
}


def costs(request, histories):
    """For each history, the median time and the most memory that Python took. They take turns, to share any noise."""
    times, peaks = {folder: [] for folder in histories}, {}
    for folder, history in [*histories.items()] * 50:
        os.environ["COMPANION_HOME"], start = folder, time.process_time()
        request(history)
        times[folder].append(time.process_time() - start)
    for folder, history in histories.items():
        os.environ["COMPANION_HOME"] = folder
        tracemalloc.start()
        request(history)
        peaks[folder] = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    return [(statistics.median(times[folder]), peaks[folder]) for folder in histories]


def request_ratios():
    with contextlib.ExitStack() as held:
        histories = {}
        for rounds in (USUAL_HISTORY, 10 * USUAL_HISTORY):
            folder = held.enter_context(new_home())
            histories[folder] = history = held.enter_context(contextlib.closing(filled_history(rounds)))
            assert (
                len(past_games(most=10)) == 10 and history.due_rounds("Ann", CARDS) and len(progress()[0].weeks) == 26
            )
            start = time.process_time()
            connect(history_path()).close()
            size, check = history_path().stat().st_size / 1e6, time.process_time() - start
            print(f"  {rounds:,} rounds take {size:.1f} MB, and {check * 1000:.0f} ms to check when a game starts")
        for name, request in REQUESTS.items():
            usual, (seconds, memory) = costs(request, histories)
            print(f"{name}: {seconds / usual[0]:.2f} times the time and {memory / usual[1]:.2f} times the memory")
            print(f"  {seconds * 1000:.1f} ms and {memory / 1e6:.2f} MB at {10 * USUAL_HISTORY:,} rounds")
            yield from (seconds / usual[0], memory / usual[1])


def game_seconds(rounds):
    """Every round is a whole round of the TV game, which is solved, announced and saved."""
    flags = f"--rules tv --fast --quiet --json --large 1 --seed 1 --rounds {rounds}"
    with new_home():
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        command = [sys.executable, "-m", "companion", "play", *flags.split()]
        subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, check=True)
        assert len(past_games()[0].rounds) == rounds
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


@contextlib.contextmanager
def new_home():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["COMPANION_HOME"] = folder
        yield folder


def main():
    ratios = list(request_ratios())
    start = game_seconds(1)
    short, long = ((game_seconds(rounds) - start) / (rounds - 1) for rounds in (USUAL_GAME, 10 * USUAL_GAME))
    print(f"a round of a game of {10 * USUAL_GAME:,}: {long / short:.2f} times one of a game of {USUAL_GAME}")
    print(f"  {long * 1000:.1f} ms against {short * 1000:.1f} ms")
    print(f"goal: each at most {GOAL}")
    return int(max(*ratios, long / short) > GOAL)


if __name__ == "__main__":
    sys.exit(main())
