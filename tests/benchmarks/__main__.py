"""Runs every benchmark, one at a time, and ends with each one's ratios: python -m tests.benchmarks [NAME...]

Those on composed deals need COMPANION_SHARED. The status is 1 if any misses its goal or cannot run.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]


class Benchmark(NamedTuple):
    name: str
    arguments: str = ""


# Quickest first. DEALS stands for the folder of composed deals.
BENCHMARKS = (
    Benchmark("judge"),
    Benchmark("reader_speed"),
    Benchmark("recorder_cost", "DEALS/busy.mp4 DEALS/plain.mp4"),
    Benchmark("deals", "DEALS"),
    Benchmark("photo_memory"),
    Benchmark("poor_pictures", "DEALS"),
    Benchmark("grouping"),
    Benchmark("busy_table", "DEALS/busy.mp4"),
    Benchmark("solver_speed"),
    Benchmark("screens"),
    Benchmark("phone_camera", "DEALS"),
    Benchmark("time_calls"),
    Benchmark("reply_time"),
    Benchmark("asking"),
    Benchmark("asking", "--spoken"),
    Benchmark("real_speech"),
    Benchmark("stages"),
    Benchmark("fairness"),
    Benchmark("history_size"),
    Benchmark("kills"),
    Benchmark("soak", "DEALS"),
    Benchmark("census", "tv"),
    Benchmark("census", "cards"),
    Benchmark("listening"),
)


def run(benchmark):
    """Its outcome, and what it printed but for the indented lines, which are detail."""
    shared = os.environ.get("COMPANION_SHARED")
    if "DEALS" in benchmark.arguments and not shared:
        return "not run, since COMPANION_SHARED is not set", []
    arguments = [word.replace("DEALS", f"{shared}/deals") for word in benchmark.arguments.split()]
    [script] = ROOT.glob(f"tests/benchmarks/*/{benchmark.name}.py")
    module = f"tests.benchmarks.{script.parent.name}.{script.stem}"
    command, results = [sys.executable, "-u", "-m", module, *arguments], []
    with subprocess.Popen(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True) as process:
        for line in process.stdout:
            print(line, end="", file=sys.stderr)
            if not line.startswith(" "):
                results.append(line.rstrip())
    return "missed a goal, or failed" if process.returncode else "done", results


def main():
    known = dict.fromkeys(benchmark.name for benchmark in BENCHMARKS)
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(known))
    names = parser.parse_args().names or known
    if unknown := [name for name in names if name not in known]:
        parser.error(f"there is no benchmark called {unknown[0]}")
    outcomes = {benchmark: run(benchmark) for benchmark in BENCHMARKS if benchmark.name in names}
    for benchmark, (outcome, results) in outcomes.items():
        print(f"\n{' '.join(benchmark).strip()}: {outcome}", *results, sep="\n  ")
    return int(any(outcome != "done" for outcome, _ in outcomes.values()))


if __name__ == "__main__":
    sys.exit(main())
