import re
from random import Random

import pytest

from companion.game.rules import CARDS, JUNIOR, TV
from companion.solver import DRILLS, another_way, deal, difficulty, drills_for, drills_of, hints, idea_of, solve
from companion.wording.steps import idea_sentence
from tests.solver.plain import cards, tiles


@pytest.mark.parametrize(
    ("round", "sentence", "drills"),
    [
        (tiles(527, "75 7 2 8 4 9"), "Get near with 75 times 7, then add 2.", {"tables"}),
        (tiles(723, "25 75 50 9 8 4"), "Get near with 75 times 9, then add 50, and take away 2.", {"tables"}),
        (tiles(476, "75 25 5 7 4 6"), "Get near with 80 times 6, then take away 4.", {"adjusting"}),
        (tiles(240, "75 25 100 2 4 10"), "Make 200 with 100 times 2, then add 40.", set()),
        (tiles(750, "75 10 1 1 2 2"), "Think of 750 as 75 times 10.", set()),
        (tiles(134, "25 100 75 5 1 9"), "Start from 100, then add 25 and 9.", set()),
        (tiles(701, "75 25 50 100 5 10"), "Get near with 75 times 10, then take away 50, and add 1.", set()),
        (tiles(952, "25 3 9 7 5 1"), "Think of 952 as 34 times 28.", {"adjusting"}),
        (tiles(100, "100 1 1 2 2 3"), "The 100 is already there.", set()),
        (cards(728, "6 8 K K K K 7"), "Get near with 6 factorial, then add 8.", {"factorials"}),
        (cards(199, "5 8 A 7 7 7 7"), "Get near with 25 times 8, then take away 1.", {"squares", "tables"}),
        (cards(105, "9 6 10 3 5 3 6"), "Get near with 10 squared, then add 5.", set()),
    ],
)
def test_an_answer_has_an_idea_and_serves_some_drills(round, sentence, drills):
    answer = solve(round)
    assert (idea_sentence(idea_of(answer)), drills_of(answer)) == (sentence, drills)


def test_a_game_offers_only_the_drills_that_it_can_deal():
    assert list(map(drills_for, (CARDS, TV, JUNIOR))) == [DRILLS, ("tables", "adjusting"), ("adjusting",)]


@pytest.mark.parametrize("rules", [TV, CARDS, JUNIOR], ids=lambda rules: rules.name)
def test_an_idea_names_only_numbers_of_its_answer_and_each_hint_is_news(rules):
    rng = Random(0)
    for number in range(60):
        answer = solve(deal(rules, rng, large=number % 5).round)
        idea, ladder = idea_of(answer), hints(answer)
        made = {answer.value} | {arg for step in answer.steps for arg in step.args}
        assert set(map(int, re.findall(r"\d+", idea_sentence(idea)))) <= made
        assert idea.main + sum(idea.rest) == answer.value
        assert len(set(ladder)) == len(ladder) == min(len(answer.steps) + 1, 3)
        assert (ladder[0].kind == "idea") == (len(answer.steps) > 2)
        assert len(answer.cards) < rules.hand_size or "cards" not in [hint.kind for hint in ladder]
        assert ladder[0].kind != "idea" or not idea.step or idea.step not in [hint.step for hint in ladder]


@pytest.mark.parametrize(
    "round", [tiles(952, "25 3 9 7 5 1"), tiles(701, "75 25 50 100 5 10"), tiles(527, "75 7 2 8 4 9")]
)
def test_another_way_has_another_idea_until_there_is_none(round):
    shown = [solve(round)]
    while answer := another_way(round, shown):
        shown.append(answer)
    cores = [idea_of(answer).core for answer in shown]
    assert len(set(cores)) == len(cores) and (len(cores) > 3) == (round.target != 701)


@pytest.mark.parametrize(("target", "kinds"), [(100, ["cards"]), (300, ["cards", "first_step"])])
def test_a_short_answer_has_fewer_hints(target, kinds):
    assert [hint.kind for hint in hints(solve(tiles(target, "100 75 50 25 6 3")))] == kinds


@pytest.mark.parametrize(
    ("round", "expected"),
    [
        (cards(125, "5 J 8 7 8 9 9"), "easy"),
        (tiles(751, "75 50 100 3 4 7"), "medium"),
        (cards(967, "J J 6 8 Q 10 10"), "hard"),
        (tiles(952, "100 75 50 25 6 3"), "very hard"),
        (tiles(997, "1 1 2 2 3 3"), "very hard"),
    ],
)
def test_difficulty_follows_the_easiest_answer(round, expected):
    assert difficulty(solve(round)) == expected
