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
SLOWEST_CARDS = [("cards", 683, "10 10 10 10 K K K"), ("cards", 981, "8 8 8 8 Q Q Q")]
# It answers each round that it is sent with the time taken. Its folder decides which code it imports.
TIMER = """
import json, sys, time
from companion import solver
from companion.game.round import Round
from companion.game.rules import rules_named
clock = time.perf_counter if sys.platform == "win32" else time.thread_time
for line in sys.stdin:
    function, game, target, hand = json.loads(line)
    began = clock()
    getattr(solver, function)(Round(rules_named(game), target, tuple(hand.split())))
    print((clock() - began) * 1000, flush=True)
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


def against_the_release(timers, function, rounds, repeats):
    """Our times and the release's, each the least of some runs in which the two take turns."""
    times = [[] for _ in timers]
    for round in rounds:
        runs = [[time_in(timer, function, *round) for timer in timers] for _ in range(repeats)]
        for series, taken in zip(times, zip(*runs, strict=True), strict=True):
            series.append(min(taken))
    return times


def time_in(timer, *request):
    print(json.dumps(request), file=timer.stdin, flush=True)
    return float(timer.stdout.readline())


def beats_the_release(tv):
    trials = [
        ("TV rounds", "solve", tv, 5, 0.9),
        ("the slowest card rounds", "solve", SLOWEST_CARDS, 1, 5),
        ("the slowest card rounds, --all", "answers", SLOWEST_CARDS, 1, 4),
    ]
    met, pipes = True, {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with contextlib.ExitStack() as stack:
        release = stack.enter_context(tempfile.TemporaryDirectory())
        archive = subprocess.check_output(["git", "archive", "--format=zip", "674e9f6", "companion"], cwd=ROOT)
        zipfile.ZipFile(io.BytesIO(archive)).extractall(release)
        command = [sys.executable, "-c", TIMER]
        timers = [stack.enter_context(subprocess.Popen(command, cwd=folder, **pipes)) for folder in (ROOT, release)]
        for name, function, rounds, repeats, goal in trials:
            now, then = against_the_release(timers, function, rounds, repeats)
            ratio = max(then) / max(now)
            met &= ratio >= goal
            print(
                f"{name}: median {median(now):.1f} ms, 674e9f6 {median(then):.1f} ms; worst {max(now):.1f} ms, "
                f"674e9f6 {max(then):.1f} ms, {ratio:.2f}x ({'goal' if ratio >= goal else 'MISSES'} {goal})"
            )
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
    met &= beats_the_release([("tv", one.target, " ".join(one.hand)) for one in rounds if one.rules.name == "tv"])
    return int(not met or peak > MOST_MEGABYTES)


if __name__ == "__main__":
    sys.exit(main())
