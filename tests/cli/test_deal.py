import json

import pytest


def test_a_solvable_deal_can_be_piped_to_solve(companion):
    dealt = companion("deal", "--large", 0, "--seed", 4, "--target-range", "990-999", "--solvable", "--json").stdout
    solved = json.loads(companion("solve", "--batch", "-", "--json", input=dealt).stdout)
    assert solved["target"] == json.loads(dealt)["target"] >= 990
    assert solved["band"] == "exact"


@pytest.mark.parametrize(
    ("options", "deal"),
    [
        ("--large 2 --seed 3", "741 from 50 75 8 5 2 6"),
        ("--seed 1", "880 from 50 9 3 9 4 6"),
        ("--seed 7 --large 0 --solvable --target-range 900-999", "954 from 4 10 3 8 8 9"),
        ("--seed 2024 --large 4 --target-range 1-999 --solvable", "546 from 100 25 50 75 4 9"),
    ],
)
def test_a_released_seed_gives_the_round_that_it_gave(companion, options, deal):
    assert companion("deal", *options.split()).stdout == f"Target {deal}\n"


@pytest.mark.parametrize(
    "options", ["--rules junior", "--rules cards --target-cards 2 --hand-size 4 --operations +,x,square"]
)
def test_a_lesson_is_dealt_to_order_and_each_line_carries_its_rules(companion, options):
    dealt = companion("deal", *options.split(), "--difficulty", "Medium", "--count", 4, "--seed", 1, "--json").stdout
    rounds = list(map(json.loads, dealt.splitlines()))
    solved = list(map(json.loads, companion("solve", "--batch", "-", "--json", input=dealt).stdout.splitlines()))
    assert [line.get("difficulty") for line in solved] == ["medium"] * 4
    assert [len(line["target_cards"]) for line in rounds] == [2] * 4
    assert len({tuple(line["hand"]) for line in rounds}) == 4


def test_an_option_that_does_not_apply_is_named_and_the_deal_goes_on(companion):
    process = companion("deal", "--rules", "cards", "--large", 9, "--target-range", "1-5")
    assert [line.split()[0] for line in process.stderr.splitlines()] == ["--large", "--target-range"]
    assert (process.returncode, process.stdout[:7]) == (0, "Target ")


@pytest.mark.parametrize(
    ("options", "cause"),
    [("--large 5", "0 to 4 large tiles"), ("--count 0", "1 to 10,000"), ("--difficulty tough", "easy, medium or hard")],
)
def test_bad_input_gets_one_sentence_and_status_2(companion, options, cause):
    process = companion("deal", *options.split())
    assert (process.returncode, process.stdout, len(process.stderr.splitlines())) == (2, "", 1)
    assert cause in process.stderr
