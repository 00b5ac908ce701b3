import json
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
import typer

from companion.cli.read import read
from companion.cli.solve import solve

SAMPLES = Path(__file__).parents[2] / "sample_images"
EXAMPLE = ("--target", 967, "--hand", "J J 6 8 Q 10 10")


def lines_of(process):
    return [json.loads(line) for line in process.stdout.splitlines()]


def test_json_says_where_each_number_came_from(companion):
    (line,) = lines_of(companion("solve", *EXAMPLE, "--order", "shortest", "--json"))
    assert line.pop("ms") >= 0
    assert line == {
        "target": 967,
        "value": 967,
        "distance": 0,
        "idea": "Get near with 7776 divided by 8, then take away 5.",
        "steps": [
            {"op": "^", "args": [6, 5], "from": [{"card": 2}, {"card": 0}], "result": 7776},
            {"op": "/", "args": [7776, 8], "from": [{"step": 0}, {"card": 3}], "result": 972},
            {"op": "-", "args": [972, 5], "from": [{"step": 1}, {"card": 1}], "result": 967},
        ],
    }


def test_the_answer_names_its_cards_even_on_a_console_without_the_signs(companion):
    process = companion("solve", *EXAMPLE, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert process.stdout.splitlines() == [
        "Target 967 from J J 6 8 Q 10 10 (hard)",
        "Get near with 120 times 8, then add 7.",
        "  5! = 120        the jack as five",
        "  120 x 8 = 960   the eight",
        "  8 - 6 = 2       the queen as eight and the six",
        "  2 + 5 = 7       the jack as five",
        "  960 + 7 = 967",
        "Exact, in 5 steps.",
    ]


def test_a_tv_miss_has_its_band_and_points(companion):
    process = companion("solve", "--rules", "tv", "--target", 995, "--hand", "50 7 8 7 1 1", "--all")
    assert process.returncode == 0
    assert "1000, 5 away, in 5 steps: within 5, 7 points.\nAll 3 answers, easiest first:" in process.stdout


def test_a_junior_round_may_have_no_exact_answer(companion):
    (line,) = lines_of(companion("solve", "--rules", "junior", "--target", "9 2", "--hand", "Q 7 3 8 Q", "--json"))
    assert (line["target"], line["distance"], line["proved"]) == (92, 1, True)


def test_house_rules_are_kept_and_one_that_does_not_apply_is_named(companion):
    house = ("--operations", "x factorial", "--hand-size", 4, "--strict-powers")
    process = companion("solve", *house, "--target", 967, "--hand", "J 8 7 7")
    assert process.stdout.endswith("The closest within the solver's limits on powers is 960, 7 away, in 2 steps.\n")
    assert (process.returncode, process.stderr.split()[0]) == (0, "--strict-powers")


def test_all_adds_the_answers_and_the_limit(companion):
    (line,) = lines_of(companion("solve", *EXAMPLE, "--all", "--json"))
    assert len(line["answers"]) == line["limit"] == 20
    assert line["answers"][0]["steps"] == line["steps"]


def test_hints_withhold_the_answer(companion):
    (line,) = lines_of(companion("solve", *EXAMPLE, "--hint", 2, "--json"))
    assert line["hints"] == ["Get near with 120 times 8.", "Use both jacks, the six, the eight and the queen."]
    assert "steps" not in line


def test_five_sixes_get_a_warning_and_an_answer(companion):
    process = companion("solve", "--target", 577, "--hand", "6 6 6 6 6 A K", "--json")
    assert "5 sixes" in process.stderr
    assert (process.returncode, lines_of(process)[0]["distance"]) == (0, 0)


def test_a_batch_goes_on_past_a_bad_line(companion):
    batch = [
        {"rules": "tv", "target": 100, "hand": [100, 1, 1, 2, 2, 3], "note": "ignored"},
        {"target": 967, "hand": "J J"},
        {"target": 967, "hand": "jj68qtt", "order": "shortest"},
    ]
    process = companion("solve", "--batch", "-", "--json", input="\n".join(map(json.dumps, batch)))
    first, second, third = lines_of(process)
    assert (first["steps"], first["card"], first["band"], first["points"]) == ([], 0, "exact", 10)
    assert (second["line"], len(third["steps"]), process.returncode) == (2, 3, 2)


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (("--target", 967, "--hand", "J J 6 8 Q 10 X"), "not a card"),
        (("--target", 967, "--hand", "J J 6"), "7 cards"),
        (("--target", 99, "--hand", "J J 6 8 Q 10 10"), "100 to 999"),
        (("--target", 967), "--hand"),
        ((*EXAMPLE, "--order", "longest"), "easiest or shortest"),
        ((*EXAMPLE, "--limit", 0), "1 to 100"),
        ((967,), "--target 967 with --hand"),
        ((*EXAMPLE, "--hint", 4), "1, 2 or 3"),
        ((*EXAMPLE, "--hint", 1, "--all"), "--hint or --all"),
        ((*EXAMPLE, "--batch", "-"), "--batch"),
    ],
)
def test_bad_input_gets_one_sentence_and_status_2(companion, args, cause):
    process = companion("solve", *args)
    assert (process.returncode, process.stdout, len(process.stderr.splitlines())) == (2, "", 1)
    assert cause in process.stderr


def test_solving_loads_neither_opencv_nor_onnxruntime():
    command = [sys.executable, "-X", "importtime", "-m", "companion", "solve", *map(str, EXAMPLE)]
    report = subprocess.run(command, capture_output=True, check=True).stderr.decode()
    loaded = {line.rpartition("|")[2].strip() for line in report.splitlines()}
    assert "numpy" in loaded
    assert not loaded & {"cv2", "onnxruntime"}


def test_a_photo_is_read_and_answered_and_one_with_no_round_is_told_why(companion):
    done = companion("solve", SAMPLES / "deal.jpg", SAMPLES / "one-short.jpg", "--json")
    answer, short = map(json.loads, done.stdout.splitlines())
    assert (answer["value"], answer["hand"], answer["drawn"]) == (967, ["J", "J", "6", "8", "Q", "10", "10"], None)
    assert (done.returncode, short["problem"], "steps" in short) == (1, "short_deal", False)


def test_a_seed_draws_the_same_round_from_a_spread(companion):
    spread = SAMPLES / "whole-pack.jpg"
    first, second = map(json.loads, companion("solve", spread, spread, "--seed", 3, "--json").stdout.splitlines())
    again = json.loads(companion("solve", spread, "--seed", 3, "--json").stdout)
    assert first["drawn"] == again["drawn"] != second["drawn"] and len(set(first["drawn"])) == 10
    ranks = [first["cards"][place]["rank"] for place in first["drawn"]]
    assert (ranks, first["distance"]) == (first["round"]["target_cards"] + first["hand"], 0)


def test_a_round_may_be_typed_without_flags(companion):
    (line,) = lines_of(companion("solve", 967, "J", "J", 6, 8, "Q", 10, 10, "--json"))
    assert (line["target"], line["distance"]) == (967, 0)


@pytest.fixture
def said(monkeypatch):
    said = []
    narrator = SimpleNamespace(recite=lambda *lines: said.extend(lines), close=lambda: None)
    monkeypatch.setattr("companion.cli.narrator.Narrator", lambda _: narrator)
    return said


def test_say_speaks_the_deal_and_every_step(said):
    solve(target="967", hand="J J 6 8 Q 10 10", order="shortest", say=True)
    assert all(number in line for number, line in zip(["967", "967", "7776", "972", "967"], said, strict=True))


def test_a_target_that_may_be_backwards_is_doubted_aloud_and_by_read_too(said, capsys):
    photos = [str(SAMPLES / "laptop-lid.jpg")]
    for command in (lambda: solve(photos, say=True), lambda: read(photos)):
        with pytest.raises(typer.Exit):
            command()
        assert "769" in capsys.readouterr().err
    assert "769" in said[0]
