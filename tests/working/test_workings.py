"""Whole workings, each with the verdict that the rules give it."""

import json
import re
from pathlib import Path

import pytest

from companion.game.rules import rules_named
from companion.wording.reasons import message
from companion.working import judge
from companion.working.round_text import round_from

HERE = Path(__file__).parent
FILES = [HERE / "judge.jsonl", HERE / "told.jsonl", HERE / "loose.jsonl"]
CASES = [json.loads(line) for file in FILES for line in file.read_text("utf-8").splitlines()]


def unescaped(text):
    return re.sub(r"\\(u[0-9a-f]{4}|t(?!imes)|[nr])", lambda found: json.loads(f'"{found[0]}"'), text)


def workings():
    for line in "".join((HERE / name).read_text("utf-8") for name in ("workings.txt", "tellings.txt")).splitlines():
        if line.startswith("@"):
            game, target, hand = line[2:].split(" | ")
            round = round_from(
                target, hand, rules_named("cards" if game == "strict" else game, strict_powers=game == "strict")
            )
        elif line and not line.startswith("#"):
            expected, working = line.split(" | ", 1)
            yield pytest.param(round, unescaped(working), expected, id=working[:70])


@pytest.mark.parametrize("case", CASES, ids=[case["working"][:70] for case in CASES])
def test_the_reference_cases(case):
    rules = rules_named(case["rules"], strict_powers=case.get("strict_powers", False))
    round = round_from(case["target"], case["hand"], rules)
    verdict = judge(round, case["working"]).to_json()
    for field in {"valid", "value", "problem", "points"} & case.keys():
        assert verdict.get(field) == case[field]


@pytest.mark.parametrize(("round", "working", "expected"), list(workings()))
def test_workings_as_people_give_them(round, working, expected):
    verdict = judge(round, working)
    found = verdict.value if verdict.valid else "wrong" if expected == "wrong" else verdict.problem
    assert (f"{found} {verdict.failing_step}" if " " in expected else str(found)) == expected, message(verdict)
