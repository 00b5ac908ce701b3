"""Groups careless layouts, from card positions alone: `python -m tests.benchmarks.vision.grouping [COUNT]`."""

import sys
from collections import Counter

from companion.game.rules import CARDS, JUNIOR
from tests.vision.deal.careless import KINDS, outcome


def main(count):
    failed = False
    for rules, seeds in ((CARDS, count), (JUNIOR, count // 5)):
        counts = Counter(outcome(seed, rules) for seed in range(10**6, 10**6 + seeds))
        for kind in (*KINDS, None):
            ends = Counter(dict.fromkeys(("right", "asked", "refused", "wrong"), 0))
            for (its_kind, end), times in counts.items():
                ends[end] += times * (kind in (its_kind, None))
            print(f"{rules.name:7}{kind or 'all':10}", *(f"{times:6} {end}" for end, times in ends.items()))
        failed |= ends["wrong"] > 0 or ends["right"] < 0.98 * seeds
    return failed


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 10_000))
