import pytest

from companion.game.errors import BadInputError
from companion.game.house_rules import HouseRules, operations_from
from companion.game.rules import CARDS, JUNIOR, TV


@pytest.mark.parametrize("typed", ["+ - x /", "+-*/", "Add, subtract, multiply and divide", ["+", "−", "×", "÷"]])
def test_operations_are_read_as_people_write_them(typed):
    assert operations_from(typed) == TV.operations


def test_a_square_root_is_neither_a_square_nor_a_root():
    assert (operations_from("square roots"), operations_from("squares, roots")) == ({"sqrt"}, {"square", "root"})
    assert operations_from(sorted(CARDS.operations)) == CARDS.operations


@pytest.mark.parametrize("typed", ["", "+ - logarithms", "exponents", "%"])
def test_what_is_no_operation_is_refused(typed):
    with pytest.raises(BadInputError, match="not a list of operations"):
        operations_from(typed)


def test_house_rules_change_only_what_the_game_has():
    house = HouseRules(strict_powers=True, target_cards=2, hand_size=4, everyone_scores=True)
    assert (house.applied_to(CARDS).shape, house.applied_to(CARDS).targets) == (("card", 2, 4), range(10, 100))
    assert (house.applied_to(TV).shape, house.applied_to(TV).everyone_scores) == (TV.shape, True)
    assert house.unused_by(TV) == ["strict_powers", "target_cards", "hand_size"]
    assert house.unused_by(JUNIOR) == ["strict_powers", "everyone_scores"]


@pytest.mark.parametrize("size", [{"hand_size": 3}, {"hand_size": 8}, {"target_cards": 4}])
def test_a_size_that_cannot_be_dealt_is_refused(size):
    with pytest.raises(BadInputError, match="must be a whole number from"):
        HouseRules(**size)
