"""The judge's CPU time and memory, on ordinary workings and on ones built to reach its limits.

python tests/benchmarks/maths/judge.py

The status is 1 if any takes over a second.
"""

import json
import statistics
import sys
import time
import tracemalloc
from pathlib import Path

from companion.game.rules import CARDS, rules_named
from companion.working import judge
from companion.working.round_text import round_from

CASES = Path(__file__).parents[2] / "working" / "judge.jsonl"
EXTREMES = {
    "a megabyte": "6+" * 500_000,
    "deep brackets": "(" * 900 + "1" + ")" * 900,
    "a tower of factorials": "A" + "!" * 1900,
    "a long number": "9" * 19_000,
    "many groupings": "one plus one times " * 400 + "one is 5",
    "many roots in words": "square root of " * 90 + "one" + " plus one" * 300,
    "many commas": "1+1" + ",111+1" * 400,
    "many explanations": "1 from 1 times 1, " * 250 + "is 5",
    "many corrections": "1 plus 1, sorry, " * 300 + "1 is 5",
    "many borrowed numbers": "2 plus 3, the 2 is 4 from 5 and 6 (7 + 8), " * 80,
    "a long loose working": "ace and 1 blah, that's 1 times it from 1, " * 25,
    "the same, corrected": "ace and 1 blah, that's 1 times it from 1, " * 22 + "sorry 1 plus 1, " * 9,
    "many cards talked of": "1 plus 1 is 2, blah the ace and 1 and 11, " * 22 + "sorry 1 plus 1, " * 9,
    "many remarks": "didn't use the one, " * 900,
    "number words": "one " * 4900,
    "many brackets": "1 (1 = 1, " * 400 + ")" * 400,
    "seven open aces": "A*A*A*A*A*A*A" + " squared rooted" * 900,
    "large roots": "(A*A*A)!" + " squared rooted" * 900,
}


def milliseconds(round, working, repeats):
    start = time.process_time()
    for _ in range(repeats):
        judge(round, working)
    return (time.process_time() - start) * 1000 / repeats


def main():
    cases = [json.loads(line) for line in CASES.read_text("utf-8").splitlines()]
    rounds = [round_from(case["target"], case["hand"], rules_named(case["rules"])) for case in cases]
    usual = statistics.median(milliseconds(round, c["working"], 50) for round, c in zip(rounds, cases, strict=True))
    print(f"{'median reference case':24}{usual:8.2f} ms")
    aces = round_from(967, "A A A A A A A", CARDS)
    slowest = 0
    for name, working in EXTREMES.items():
        taken = milliseconds(aces, working, 1)
        slowest = max(slowest, taken)
        tracemalloc.start()
        verdict = judge(aces, working)
        megabytes = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        print(f"{name:24}{taken:8.2f} ms {taken / usual:7.0f} x median {megabytes:5.1f} MB  {verdict.problem}")
    return int(slowest > 1000)


if __name__ == "__main__":
    sys.exit(main())
