import pytest

from companion.game.cards import target_of
from companion.game.rules import CARDS, JUNIOR, TV
from companion.solver import difficulty, drills_of
from tests.referee.driver import Table


@pytest.mark.parametrize("rules", [CARDS, JUNIOR, TV], ids=lambda rules: rules.name)
@pytest.mark.parametrize("level", ["easy", "medium"])
def test_one_word_deals_a_round_of_any_game_to_order(rules, level):
    table = Table(rules=rules, camera=False).do(f"house rules difficulty {level}", "deal")
    ranks = [card.rank for card in table.view.target_cards]
    assert (difficulty(table.state.present.answer), len(ranks)) == (level, rules.target_size)
    assert not ranks or target_of(ranks) == table.view.target


def test_a_wish_that_the_rules_cannot_meet_gets_a_round_and_is_told_so():
    table = Table(rules=TV, camera=False, targets=range(1, 2)).do("deal for me hard")
    assert (table.phase, table.heard("at random")) == ("thinking", 1)


@pytest.fixture
def practice():
    return Table(rules=TV, camera=False).do("practise", "deal 527 75 7 2 8 4 9").wait(10)


def test_in_practice_a_working_is_bettered_while_the_clock_runs(practice):
    assert practice.do("working 75 x 7 + 9").said[-1] == "534, 7 away. Can you get closer?"
    assert (practice.view.practice["points"], practice.view.practice["possible"], practice.view.clock.running) == (
        5,
        10,
        True,
    )
    assert practice.do("working 75 x 7 + 2").view.over and practice.view.practice["total"] == 10


def test_a_near_miss_scores_beside_the_best_possible_and_is_finished(practice):
    practice.do("working 75 x 7").until("explaining")
    assert practice.said[-2].startswith("You could have gone on from 525.")
    assert practice.said[-1] == "It could be done. Here's how to make 527. Get near with 75 times 7, then add 2."
    assert practice.view.finish["steps"][-1]["result"] == 527
    assert practice.do("scores").said[-1] == "You have seven points, out of a possible ten."


def test_practice_deals_round_after_round_for_its_drill():
    table = Table(camera=False, seconds=1).do("practise factorials")
    for _ in range(3):
        assert "factorials" in drills_of(table.until("thinking").state.present.answer)
        table.until("waiting")
    assert table.do("practise off").state.rules == CARDS
    assert table.do("new game junior", "practise squares").said[-1] == "These rules have no rounds for that drill."
