"""When each labelled video's rounds start: `python -m tests.benchmarks.vision.deals FOLDER`."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

LIMIT = 1.5  # seconds after the last card lies clear


def videos(folder):
    labels = map(json.loads, (folder / "labels.jsonl").read_text().splitlines())
    return {label["file"]: label["rounds"] for label in labels if "rounds" in label}


def played(video):
    with tempfile.TemporaryDirectory() as home:
        command = [sys.executable, "-m", "companion", "play", "--source", video, "--fast", "--json"]
        environment = os.environ | {"COMPANION_HOME": home}
        done = subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, env=environment, check=True)
    return [json.loads(line) for line in done.stdout.splitlines()]


def delays(events, labelled):
    """None unless exactly the labelled rounds were started."""
    started = [event for event in events if event["event"] == "round_started"]
    keys = [[(round["target"], sorted(round["hand"])) for round in rounds] for rounds in (started, labelled)]
    if keys[0] != keys[1]:
        return None
    return [round(event["t"] - label["clear_at"], 2) for event, label in zip(started, labelled, strict=True)]


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    results = {name: delays(played(folder / name), rounds) for name, rounds in videos(folder).items()}
    for name, seconds in results.items():
        print(f"{name:24}", "not the labelled rounds" if seconds is None else f"started after {seconds} s")
    sys.exit(any(seconds is None or max(seconds) > LIMIT for seconds in results.values()))
