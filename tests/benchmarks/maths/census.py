"""Counts the targets that every hand of a game can reach, with the solver's own search.

python tests/benchmarks/maths/census.py tv|cards [--sample N] [--jobs N]

A full count is compared with the known figures, and the status is 1 if any differs.
"""

import argparse
import os
import random
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import combinations_with_replacement

import numpy as np
from rich.console import Console
from rich.progress import track

from companion.game.cards import values_of
from companion.game.rules import RULE_SETS
from companion.solver.keys import Hand
from companion.solver.search import CEILING, Search
from companion.solver.side import Terms

TARGETS = range(100, 1000)
# Small values reach nearly every card target, so a hand is searched again only for those that they miss.
CEILINGS = {"tv": (CEILING,), "cards": (1_000, 50_000, CEILING)}
FEW_LEFT = 15  # targets; a search for each of so few is quicker than growing a level
KNOWN = {
    "tv": {
        "hands": 13_243,
        "rounds": 11_918_700,
        "rounds with an exact answer": 10_871_986,
        "the same, from target 101": 10_858_746,
        "hands that reach every target": 1_226,
    },
    "cards": {
        "hands": 11_055,
        "rounds": 9_949_500,
        "rounds with an exact answer": 9_949_500,
        "rounds that need a value above 1,000": 138,
        "rounds that need a value above 50,000": 9,
    },
}


def hands_of(rules):
    """Every hand that the pack can deal, by value: a jack counts as a five."""
    in_pack = Counter(map(values_of, rules.pack))
    card_for = {values_of(card): card for card in reversed(rules.pack)}
    return [
        tuple(card_for[values] for values in hand)
        for hand in combinations_with_replacement(in_pack, rules.hand_size)
        if all(count <= in_pack[values] for values, count in Counter(hand).items())
    ]


def out_of_reach(rules, hand, targets, ceiling):
    search = Search(Terms(Hand(hand), rules.operations, ceiling))
    forward = search.forward
    while len(left := np.setdiff1d(targets, forward.key >> Hand.BITS)) > FEW_LEFT and forward.cards < len(hand):
        forward.grow(search.budget)
    if forward.cards == len(hand):
        return left.tolist()
    return [target for target in left.tolist() if next(search.meetings([target], target), None) is None]


def missed_by(game, hand):
    """For each ceiling, the targets that the hand cannot reach without passing it."""
    missed, left = {}, list(TARGETS)
    for ceiling in CEILINGS[game]:
        missed[ceiling] = left = left and out_of_reach(RULE_SETS[game], hand, left, ceiling)
    return missed


def figures_of(game, misses):
    unreached = [missed[CEILING] for missed in misses]
    rounds = len(misses) * len(TARGETS)
    exact = rounds - sum(map(len, unreached))
    figures = {
        "hands": len(misses),
        "rounds": rounds,
        "rounds with an exact answer": exact,
        "the same, from target 101": exact - sum(100 not in targets for targets in unreached),
        "hands that reach every target": unreached.count([]),
    }
    for ceiling in CEILINGS[game][:-1]:
        needy = sum(len(missed[ceiling]) - len(missed[CEILING]) for missed in misses)
        figures[f"rounds that need a value above {ceiling:,}"] = needy
    return figures


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("game", choices=KNOWN)
    parser.add_argument("--sample", type=int, help="count only so many hands, drawn with a fixed seed")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="processes; all cores unless given")
    options = parser.parse_args()
    hands = hands_of(RULE_SETS[options.game])
    if options.sample:
        hands = random.Random(0).sample(hands, min(options.sample, len(hands)))
    began = time.perf_counter()
    with ProcessPoolExecutor(options.jobs) as pool:
        results = pool.map(partial(missed_by, options.game), hands, chunksize=10)
        misses = list(track(results, "Hands", total=len(hands), console=Console(stderr=True)))
    known = {} if options.sample else KNOWN[options.game]
    figures = figures_of(options.game, misses)
    for name, figure in figures.items():
        remark = "" if name not in known else "as known" if known[name] == figure else f"NOT the known {known[name]:,}"
        print(f"{name:<40}{figure:>12,}  {remark}".rstrip())
    for hand, missed in zip(hands, misses, strict=True):
        if missed.get(50_000):
            print(f"above 50,000: {' '.join(hand)} for {', '.join(map(str, missed[50_000]))}")
    print(f"{time.perf_counter() - began:.0f} s with {options.jobs} processes")
    return int(any(figures[name] != figure for name, figure in known.items()))


if __name__ == "__main__":
    sys.exit(main())
