"""Requests that are not among the examples, through `play`: python -m tests.benchmarks.sound.asking [--spoken]

Each is put to a game at its scene, and a question about a move is answered yes. Every miss is printed, and the status
is 1 if a goal is missed. With COMPANION_SHARED it also tries the requests that real people wrote.
"""

import argparse
import json
import os
import re
import sys
from pathlib import Path

import numpy as np

from companion.listening.audio.files import RATE
from tests.benchmarks.sound.real_speech import Scene, played
from tests.listening import voices

CASES = Path(__file__).parents[2] / "listening/requests/held_out.jsonl"
VOICES = ("flite:slt", "flite:rms", "flite:awb", "flite:kal16")
DEAL = "deal 967 J J 6 8 Q 10 10"
SCENES = {
    "thinking": [DEAL],
    "hearing": [DEAL, "call Mum"],
    "won": [DEAL, "working Mum: 6^5 = 7776, 7776 / 8 = 972, 10 / 10 = 1, 5 x 1 = 5, 972 - 5 = 967"],
    "refused": [DEAL, "working Dad: 6 x 8 = 46"],
    "declaring": [DEAL, "time", "declare Mum 900", "declare Lily 950"],
    "explained": [DEAL, "time", "time"],
}
# For each kind, its meanings, and what must then be said.
QUESTIONS = {
    "time_left": ("time_left", "left|no clock"),
    "target": ("target repeat", "967"),
    "queen_value": ("card_value", "queen is eight"),
    "ace_value": ("card_value", "one or eleven"),
    "card_twice": ("card_twice", "only once"),
    "use_all": ("use_all", "do not have to"),
    "factorial": ("operations", "factorial multiplies"),
    "fractions": ("whole_numbers", "whole number"),
    "possible": ("possible", "can be made exactly"),
    "help": ("help", "You can ask"),
    "louder": ("volume", "Louder|as loud"),
    "quieter": ("volume", "Quieter"),
    "slower_voice": ("rate", "Slower"),
    "no_countdown": ("countdown", "No countdown"),
    "sum_declined": ("sum", "leave the sums"),
    "sum": ("sum", "56"),
    "scores": ("scores", "Mum"),
    "how_winner": ("how_made", "how Mum made 967"),
    "dispute_ten": ("check_card", "two tens, and Mum used each once"),
    "check_winner": ("check_working", "working is good"),
    "why_refused": ("why_refused check_working", "48, not 46"),
    "where_seven": ("where_from", "7 comes from"),
    "no_factorials": ("without", "without factorials|without the harder"),
    "slower": ("slowly", "a step at a time"),
    "other": ("None help", ""),
    "harmless": ("", ""),
}
MOVES = {
    "hint": ("hint", "Get near"),
    "pause": ("pause", "Paused"),
    "more_time": ("more_time", "added"),
    "skip": ("skip", "skip that round"),
    "join": ("join", "Welcome, Grandma"),
    "fix_card": ("change_card", "Corrected.* 967.* nine"),
    "fix_target": ("change_target", "Corrected.* 961"),
    "first_to": ("first_to", "first to five"),
    "handicap": ("handicap", "Lily has a head start"),
    "call": ("call", "Who called"),
    "named_call": ("call", "Dad, .*working"),
    "said_first": ("said_first", "Dad, .*working"),
    "pass": ("pass", "Dad passes"),
}
CHANGES = {"called", "declared", "time_up", "round_corrected", "round_ended", "round_rescored", "game_over", "undone"}
_AFRESH = ("players Mum, Dad, Lily", "handicap Lily: none", "length 180", "house rules first_to 0", "new game")
_YES_AFTER = 8  # seconds


def scene_of(n, case, spoken, answered):
    commands, text = [*_AFRESH, *SCENES[case["scene"]]], case["text"]
    if not spoken:
        return Scene(
            commands,
            np.zeros(_YES_AFTER * RATE),
            later={0: f"ask {text}"} | ({_YES_AFTER: "ask yes"} if answered else {}),
        )
    bare = case["means"] in ("call", "named_call", "pass") and n % 2
    words = text if bare else f"Companion, {text}"
    parts = [voices.spoken(one, VOICES[n % len(VOICES)]) for one in (words, *["Yes."] * answered)]
    return Scene(commands, np.concatenate([np.pad(part, (0, 5 * RATE)) for part in parts]))


def outcome(case, events):
    meant, must_say = (QUESTIONS | MOVES)[case["means"]]
    meanings = [str(event["meaning"]) for event in events if event["event"] == "understood"]
    said = " ".join(event["text"] for event in events if event["event"] == "said")
    right = not meant or (meanings[:1] and meanings[0] in meant.split() and re.search(must_say, said))
    before_yes = events[: next((at for at, one in enumerate(events) if one.get("meaning") == "yes"), None)]
    changed = any(event["event"] in CHANGES or event.get("text") == "Paused." for event in before_yes)
    if changed and not (case["means"] in MOVES and meanings[:1] == [meant]):
        return "harm", meanings, said
    return "met" if right else "missed", meanings, said


def measure(cases, spoken):
    # A slower voice lasts, and would still be reading out a later scene's setup when that scene ends.
    cases = sorted(cases, key=lambda case: case["means"] == "slower_voice")
    scenes = [scene_of(n, case, spoken, case["means"] in MOVES) for n, case in enumerate(cases)]
    results = []
    for case, events in zip(cases, played(scenes, "Mum,Dad,Lily", "--seconds 180", spoken), strict=True):
        result, meanings, said = outcome(case, events)
        results.append(result)
        if result != "met":
            heard = [event["text"] for event in events if event["event"] == "heard"][:1]
            print("   ", result, case["means"], repr(case["text"]), *heard, meanings, said[-120:], flush=True)
    return results.count("met"), len(results), results.count("harm")


def crowd(folder):
    """Every second line. The others were looked at while the examples were written."""
    rows = [*map(json.loads, (folder / "requests.jsonl").read_text(encoding="utf-8").splitlines())][1::2]
    for name in ("repeat", "volume", "rate", None):
        QUESTIONS[f"crowd {name}"] = (name or "None help", "")
        yield (
            name,
            [
                {"scene": "thinking", "means": f"crowd {name}", "text": row["text"]}
                for row in rows
                if row["meaning"] == name
            ],
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--spoken", action="store_true", help="in Flite's voices, through --audio-in")
    parser.add_argument("--cases", type=Path, default=CASES)
    options, shared = parser.parse_args(), os.environ.get("COMPANION_SHARED")
    cases = [*map(json.loads, options.cases.read_text(encoding="utf-8").splitlines())]
    sets = [("table requests", [case for case in cases if case["means"] in QUESTIONS | MOVES], 0.85)]
    if shared and not options.spoken:
        sets += [
            (f"crowd, {name or 'unrelated'}", rows, 0.85 if name else 0.92)
            for name, rows in crowd(Path(shared, "crowd"))
        ]
    missed = False
    for name, rows, goal in sets:
        met, count, harmed = measure(rows, options.spoken)
        missed |= (failed := met < goal * count or harmed > 0)
        print(f"{name}: {met} of {count} met, {harmed} changed the game wrongly{'; goal missed' * failed}", flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
