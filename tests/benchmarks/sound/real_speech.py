"""Real voices in a talkative room, through `play --audio-in`: python -m tests.benchmarks.sound.real_speech [KIND...]

It needs Flite, and the folder `speech` in COMPANION_SHARED. Every miss is printed, and the status is 1 if a goal is
missed.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import soundfile

from companion.game.cards import RANKS
from companion.game.round import Round
from companion.game.rules import CARDS
from companion.listening.audio.files import RATE
from companion.listening.whisper import download
from companion.solver import solve
from companion.wording import listening as say
from companion.wording.steps import written_step
from tests.listening import real_people, voices
from tests.listening.conftest import STORE
from tests.listening.real_people import MARGIN

HAND = "J J 6 8 Q 10 10"
PLAYER = "flite:kal16"
# The least share that must be right, when clean and with talk; and the greatest that may be taken for something else.
GOALS = {
    "number": (0.9, 0.9, 0.01),
    "child": (0.88, 0.75, 1),
    "yesno": (0.95, 0.95, 1),
    "command": (0.92, 0.92, 1),
    "step": (0, 0, 1),
    "slip": (0, 0, 0),
}
# How each is reached, and held while the talk goes on.
PHASES = {"thinking": [], "named": ["call"], "declaring": ["time", "wait"], "heard": ["call Ann", "wait"]}
_LEAD = 3  # seconds in which a scene's commands are typed and answered


class Scene(NamedTuple):
    commands: list
    sound: np.ndarray
    opening: float = 0  # seconds of the sound that only lead up to the clip
    later: dict | None = None  # commands, by their second of the sound


def scene_of(row, sound, rng):
    """The real voice answers a question, finishes a command, or goes on from steps that were typed."""
    deal = f"deal 967 {HAND}"
    match row["kind"]:
        case "number" | "child":
            return Scene([f"deal {min(999, max(100, row['number'] + rng.randint(-40, 40)))} {HAND}", "time"], sound)
        case "yesno":
            slip = np.pad(voices.spoken("Six times eight is forty six.", PLAYER), (0, 4 * RATE))
            return Scene([deal, "call Ann"], np.concatenate([slip, sound]), len(slip) / RATE)
        case "command":
            wake, end = np.trim_zeros(voices.spoken("Companion,", PLAYER)), round((MARGIN - rng.uniform(0, 1)) * RATE)
            return Scene([deal], sound + np.pad(wake, (end - len(wake), len(sound) - end)))
    hand, steps = _working_for(row["start"], rng)
    cards = [{0: "K", 1: "A", 11: "A"}.get(n, str(n)) for n in (row["card"], abs(row["number"] - row["start"]))]
    return Scene([f"deal 999 {' '.join([*hand, *cards])}", "call Ann", *(f"step {step}" for step in steps)], sound)


def _working_for(total, rng):
    while True:
        hand = tuple(rng.sample(RANKS, 5))
        answer = solve(Round(replace(CARDS, target_size=0, hand_size=5), total, hand))
        if answer.steps and answer.value == total:
            return hand, [*map(written_step, answer.steps)]


def outcome(row, events):
    """`asked` is a question or an apology, after which the player can go on."""
    said = [event["text"] for event in events if event["event"] == "said"]
    heard = " ".join(event["text"] for event in events if event["event"] == "heard").lower()
    names = [event["event"] for event in events]
    match row["kind"]:
        case "number" | "child":
            taken = [event["number"] for event in events if event["event"] == "declared"]
            right = taken == [row["number"]]
        case "yesno":
            taken = ["yes"] * ("verdict" in names) + ["no"] * (say.step_misheard(()) in said)
            right = taken == [row["said"]]
        case "command":
            taken = any(event.get("meaning") for event in events)
            right = taken and row["said"] in heard
        case kind:
            taken = [line for line in said if line.rstrip(".").isdecimal()]
            right = taken == [say.total((row["number"],))] if kind == "step" else not taken and "heard" in names
    replied = any("catch" in line or "you say" in line or "you said" in line for line in said)
    return "right" if right else "wrong" if taken else "asked" if replied else "missed"


def played(scenes, players="Ann", clock="--no-clock", spoken=True):
    """The events of each scene. They are laid end to end in one recording."""
    with tempfile.TemporaryDirectory() as home:
        Path(home, "listening").symlink_to(download.prepared_model(None, STORE, print).parent)
        script, spans, t = [], [], 0
        with soundfile.SoundFile(file := f"{home}/table.wav", "w", RATE, 1) as track:
            for scene in scenes:
                seconds = _LEAD + len(scene.sound) // RATE + 4
                track.write(
                    np.pad(scene.sound, (_LEAD * RATE, (seconds - _LEAD) * RATE - len(scene.sound))).clip(-1, 1)
                )
                script += [f"@{t} {command}" for command in ("new game", *scene.commands)]
                script += [f"@{t + _LEAD + at} {command}" for at, command in (scene.later or {}).items()]
                spans.append((t + _LEAD + scene.opening, t := t + seconds))
        flags = f"--source none --fast --json --no-web --quiet {clock} --rate 400 --players {players}"
        done = subprocess.run(
            [sys.executable, "-m", "companion", "play", *["--audio-in", file] * spoken, *flags.split()],
            input="\n".join([*script, f"@{t} game over"]),
            env=os.environ | {"COMPANION_HOME": home},
            stdout=subprocess.PIPE,
            text=True,
            check=True,
        )
    events = [*map(json.loads, done.stdout.splitlines())]
    return [[event for event in events if start <= event["t"] < end] for start, end in spans]


def clips(folder, split, kind, mix, rooms):
    room, rows = real_people.Room(folder, split), real_people.labels(folder, split, kind) * rooms
    scenes = (scene_of(row, room.scene(row["file"], mix, n), random.Random(n)) for n, row in enumerate(rows))
    counts = Counter()
    for row, events in zip(rows, played(scenes), strict=True):
        counts[result := outcome(row, events)] += 1
        if result != "right":
            print("   ", result, row["said"], [event["text"] for event in events if "text" in event], flush=True)
    clean, with_talk, wrong = GOALS[kind]
    met = counts["right"] >= (clean if mix == "clean" else with_talk) * len(rows)
    figures = ", ".join(f"{counts[name]} {name}" for name in ("right", "wrong", "asked", "missed"))
    return met and counts["wrong"] <= wrong * len(rows), f"of {len(rows)}, {figures}"


def talk(folder, split, _, mix, rooms):
    """Half minutes of talk alone, as loud as a player, at each point of a round."""
    room, count = real_people.Room(folder, split), len(real_people.labels(folder, split, "talk")) * rooms
    sounds = [room.talk(30 * RATE, mix, np.random.default_rng(n), first=n) for n in range(count)]
    scenes = [Scene([f"deal 150 {HAND}", *commands], sound) for commands in PHASES.values() for sound in sounds]
    acted = [event["text"] for events in played(scenes, "Ann,Ben") for event in events if event["event"] == "heard"]
    print("   ", *acted)
    return not acted, f"{len(acted)} actions or replies in {len(scenes) / 2} minutes"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", help=", ".join([*GOALS, "talk"]))
    parser.add_argument("--folder", type=Path, default=Path(os.environ.get("COMPANION_SHARED", ""), "speech"))
    parser.add_argument("--split", default="test")
    parser.add_argument("--mixes", nargs="+", choices=real_people.TALKERS, default=real_people.TALKERS)
    parser.add_argument("--rooms", type=int, default=2, help="in how many each clip is heard with talk")
    options, missed = parser.parse_args(), False
    if not (options.folder / "labels.jsonl").exists():
        parser.error("COMPANION_SHARED does not name a folder with the recordings in `speech`")
    for kind in options.kinds or [*GOALS, "talk"]:
        for mix in options.mixes:
            measure, rooms = talk if kind == "talk" else clips, 1 if mix == "clean" else options.rooms
            met, figures = measure(options.folder, options.split, kind, mix, rooms)
            print(f"{kind}, {mix}: {figures}{'' if met else '; goal missed'}", flush=True)
            missed |= not met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
