import pytest

from companion.game.rules import CARDS, JUNIOR, TV
from companion.solver import DRILLS, drills_for, drills_of, idea_of, solve
from companion.wording.steps import idea_sentence
from tests.solver.plain import cards, tiles


@pytest.mark.parametrize(
    ("round", "sentence", "drills"),
    [
        (tiles(527, "75 7 2 8 4 9"), "Get near with 75 times 7, then add 2.", {"tables"}),
        (tiles(723, "25 75 50 9 8 4"), "Get near with 75 times 9, then add 48.", {"tables"}),
        (tiles(476, "75 25 5 7 4 6"), "Get near with 80 times 6, then take away 4.", {"adjusting"}),
        (tiles(240, "75 25 100 2 4 10"), "Make 200 with 100 times 2, then add 40.", set()),
        (tiles(750, "75 10 1 1 2 2"), "Think of 750 as 75 times 10.", set()),
        (tiles(134, "25 100 75 5 1 9"), "Start from 100, then add 34.", set()),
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
