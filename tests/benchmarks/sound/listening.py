"""How well the listener hears synthetic voices: python -m tests.benchmarks.sound.listening [MEASURE...] [--tuning]

The manual says which voices to install. Every miss is printed, and the status is 1 if a goal is missed.
"""

import argparse
import functools
import os
import sys
from collections import Counter

from companion.listening.recogniser import Recogniser
from companion.listening.whisper import download
from models.listening import scripts
from tests.listening import measures, voices
from tests.listening.conftest import STORE

WORKINGS, MINUTES = 200, 30


def _listed(misses):
    for miss in misses:
        print("   ", *miss, flush=True)
        yield miss


def _quick(cast):
    return [voice for voice in cast if not voice.startswith("kokoro")]  # which is slow to synthesise


def commands(recogniser, part, cast, room):
    misses = [*_listed(measures.missed_commands(recogniser, part, cast, room))]
    count = len(scripts.commands(part)) * len(cast)
    wrong = sum(bool(done) for *_, done in misses)
    by_voice = dict(Counter(voice for voice, *_ in misses))
    met = 100 * (count - len(misses)) >= (92 if room else 97) * count
    return met, f"{count - len(misses)} of {count}; {wrong} gave another action; missed {by_voice}"


def workings(recogniser, part, cast, room, count):
    misses = [*_listed(measures.misjudged_workings(recogniser, part, _quick(cast), room, count))]
    accepted, by_voice = sum(accepted for *_, accepted in misses), dict(Counter(voice for voice, *_ in misses))
    met = 100 * (count - len(misses)) >= (85 if room else 95) * count and not accepted
    return met, f"{count - len(misses)} of {count}; {accepted} of {count // 4} faulty accepted; missed {by_voice}"


def talk(recogniser, part, cast, room):
    actions = [*_listed(measures.false_actions(recogniser, part, _quick(cast), room, MINUTES))]
    return len(actions) <= (1 if room else 0), f"{len(actions)} actions in {MINUTES} minutes"


MEASURES = {measure.__name__: measure for measure in (commands, workings, talk)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measures", nargs="*", help=", ".join(MEASURES))
    parser.add_argument("--tuning", action="store_true", help="use the voices and phrasings that may be tuned on")
    parser.add_argument("--workings", type=int, default=WORKINGS, help="how many")
    options = parser.parse_args()
    chosen = MEASURES | {"workings": functools.partial(workings, count=options.workings)}
    part, cast = ("tuning", voices.TUNING) if options.tuning else ("held_out", voices.HELD_OUT)
    cast = cast if "KOKORO_VOICES" in os.environ else _quick(cast)
    recogniser = Recogniser(download.prepared_model(None, STORE, print))
    missed = False
    for name in options.measures or MEASURES:
        for room in (False, True):
            met, figures = chosen[name](recogniser, part, cast, room)
            print(f"{name}, {'room' if room else 'clean'}: {figures}{'' if met else '; goal missed'}", flush=True)
            missed |= not met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
