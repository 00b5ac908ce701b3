"""Simulated tables against a model of who deserves each round: `python -m tests.benchmarks.game.fairness [ROUNDS]`."""

import sys
from collections import Counter

from tests.referee.simulation.people import ROUNDS, rounds_astray

FIRST_SEED = 1000  # past those that the tests use


def main():
    games, happened = int(sys.argv[1] if sys.argv[1:] else 10_000) // ROUNDS, Counter()
    astray = rounds_astray(range(FIRST_SEED, FIRST_SEED + games), happened)
    print(
        f"{sum(astray.values())} of {games * ROUNDS} rounds went astray" + f", in the games {[*astray]}" * bool(astray)
    )
    print("  " + ", ".join(f"{what} {count}" for what, count in happened.most_common()))
    return int(bool(astray))


if __name__ == "__main__":
    sys.exit(main())
