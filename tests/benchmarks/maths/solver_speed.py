"""Runs the solver's cases beside countdown-numbers-solver 1.0.0, and the slowest rounds beside release 674e9f6.

pip install -e ".[bench]"
python tests/benchmarks/maths/solver_speed.py [CASES]

Each round is timed once, in processor time, with the two solvers taking turns. The status is 1 if a goal is missed.
"""

import argparse
import contextlib
import io
import json
import subprocess
import sys
import tempfile
import time
import tracemalloc
import zipfile
from collections import defaultdict
from pathlib import Path
from statistics import median

import countdown_numbers_solver

from companion.game.round import Round
from companion.game.rules import rules_named
from companion.solver import solve

ROOT = Path(__file__).parents[3]
CASES = ROOT / "tests" / "solver" / "cases.jsonl"
# How many times faster than the yardstick on TV rounds: at the median, and at the worst.
GOALS = {("tv", "shortest"): (100, 70), ("tv", "easiest"): (50, 25), ("cards", "easiest"): (20, 1 / 3)}
MOST_MEGABYTES = 300
SLOWEST = (("683", "10 10 10 10 K K K"), ("981", "8 8 8 8 Q Q Q"))
FASTER_THAN_RELEASE = {"solve": 5, "answers": 4}
TIMER = """
import sys, time
from companion import solver
from companion.game.round import Round
from companion.game.rules import CARDS
began = time.process_time()
getattr(solver, sys.argv[1])(Round(CARDS, int(sys.argv[2]), tuple(sys.argv[3].split())))
print((time.process_time() - began) * 1000)
"""
# Windows counts processor time in ticks that are longer than most rounds take.
clock = time.perf_counter if sys.platform == "win32" else time.thread_time


def milliseconds(function, *args):
    began = clock()
    function(*args)
    return (clock() - began) * 1000


def yardstick(round):
    with contextlib.redirect_stdout(io.StringIO()):
        countdown_numbers_solver.solve([int(tile) for tile in round.hand], round.target)


def times_of(rounds):
    times = defaultdict(list)
    for round in rounds:
        if round.rules.name == "tv":
            times["yardstick"].append(milliseconds(yardstick, round))
        for order in ("shortest", "easiest"):
            times[round.rules.name, order].append(milliseconds(solve, round, order))
    return times


def peak_megabytes(rounds):
    if sys.platform != "win32":
        import resource

        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    tracemalloc.start()
    times_of([round for round in rounds if round.rules.name == "cards"])
    return tracemalloc.get_traced_memory()[1] / 1e6


def beats_the_release():
    """Each time is the first call in a fresh process, whose folder decides which code it imports."""
    met = True
    with tempfile.TemporaryDirectory() as release:
        archive = subprocess.check_output(["git", "archive", "--format=zip", "674e9f6", "companion"], cwd=ROOT)
        zipfile.ZipFile(io.BytesIO(archive)).extractall(release)
        for function, goal in FASTER_THAN_RELEASE.items():
            for target, hand in SLOWEST:
                command = [sys.executable, "-c", TIMER, function, target, hand]
                then, now = (float(subprocess.check_output(command, cwd=folder)) for folder in (release, ROOT))
                ratio = then / max(now, 1)
                met &= ratio >= goal
                against = f"{ratio:.0f}x ({'goal' if ratio >= goal else 'MISSES'} {goal})"
                print(f"{function} {target} from {hand}: {now:.0f} ms, released {then:.0f} ms, {against}")
    return met


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("cases", nargs="?", type=Path, default=CASES)
    cases = map(json.loads, parser.parse_args().cases.read_text(encoding="utf-8").splitlines())
    rounds = [Round(rules_named(case["rules"]), case["target"], tuple(case["hand"].split())) for case in cases]
    times = times_of(rounds)
    theirs = times.pop("yardstick")
    print(f"{'yardstick, tv':<18}median {median(theirs):7.1f} ms{'':22}worst {max(theirs):7.1f} ms")
    met = True
    for (game, order), ours in sorted(times.items()):
        line = f"{game + ', ' + order:<18}"
        goals = GOALS.get((game, order), (0, 0))
        for name, measure, goal in zip(("median", "worst"), (median, max), goals, strict=True):
            ratio = measure(theirs) / measure(ours)
            met &= ratio >= goal
            against = f"({'goal' if ratio >= goal else 'MISSES'} {goal:.3g})" if goal else ""
            line += f"{name} {measure(ours):7.1f} ms {ratio:6.1f}x {against:<13}"
        print(line.rstrip())
    peak = peak_megabytes(rounds)
    print(f"peak memory {peak:.0f} MB (goal {MOST_MEGABYTES})")
    met &= beats_the_release()
    return int(not met or peak > MOST_MEGABYTES)


if __name__ == "__main__":
    sys.exit(main())
