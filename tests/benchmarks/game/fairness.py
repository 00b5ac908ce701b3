"""Simulated tables against a model of who deserves each round: `python -m tests.benchmarks.game.fairness [ROUNDS]`."""

import os
import sys
import tempfile
from collections import Counter

from tests.app.recorded_table import RestartedTable
from tests.referee.driver import Table
from tests.referee.simulation.people import ROUNDS, rounds_astray

FIRST_SEED = 1000  # past those that the tests use


def astray_of(games, table):
    happened = Counter()
    astray = rounds_astray(range(FIRST_SEED, FIRST_SEED + games), happened, table)
    print(f"{sum(astray.values())} of {games * ROUNDS} rounds went astray", *astray)
    print("  " + ", ".join(f"{what} {count}" for what, count in happened.most_common()))
    return len(astray)


def main():
    games = int(sys.argv[1] if sys.argv[1:] else 10_000) // ROUNDS
    astray = astray_of(games, Table)
    print("Restarted from the history after every write:")
    with tempfile.TemporaryDirectory() as os.environ["COMPANION_HOME"]:
        return int(bool(astray + astray_of(games // 10, RestartedTable)))


if __name__ == "__main__":
    sys.exit(main())
