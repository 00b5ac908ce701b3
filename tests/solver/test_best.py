from dataclasses import replace
from functools import cache
from random import Random
from statistics import mean

import pytest
from hypothesis import given, settings

from companion.game.errors import BadInputError
from companion.game.round import Round
from companion.game.rules import CARDS, JUNIOR, TV
from companion.game.steps import Source, Step
from companion.solver import solve, solve_without
from companion.solver.effort import effort_of
from companion.solver.search import CEILING
from companion.solver.teaching import cost_of
from companion.wording.steps import written_answer
from tests.solver.plain import (
    CASES,
    cards,
    check,
    fewest_steps,
    hard_steps,
    house_rounds,
    least_costs,
    round_of,
    rounds,
    tiles,
)


@cache
def effort(op, args, result, holding):
    return effort_of(Step(op, args, (Source("step", 0), Source("step", 1)) if holding else (), result))


@pytest.fixture(scope="module")
def easiest():
    return [solve(round_of(case)) for case in CASES]


def test_the_easiest_answer_to_each_case_is_legal_and_closest(easiest):
    for answer in easiest:
        check(answer)
    assert [answer.distance for answer in easiest] == [case["distance"] for case in CASES]


def test_the_easiest_answer_is_all_mental_where_one_is_and_hardly_longer(easiest):
    known = [(answer, case) for answer, case in zip(easiest, CASES, strict=True) if "fewest_mental_steps" in case]
    assert len(known) == 200
    assert [case for answer, case in known if hard_steps(answer)] == []
    assert mean(len(answer.steps) - case["fewest_mental_steps"] for answer, case in known) <= 0.5


def test_the_shortest_answer_to_each_case_has_the_fewest_steps(easiest):
    for case, other in zip(CASES, easiest, strict=True):
        answer = solve(round_of(case), "shortest")
        check(answer)
        assert answer.distance == case["distance"]
        assert len(answer.steps) <= case.get("fewest_steps", len(other.steps))
        assert hard_steps(answer) >= hard_steps(other)


@pytest.mark.parametrize("hand", ["100 75 50 25 6 3", "1 1 2 2 3 4", "50 7 8 7 1 1", "100 100 100 100 100 100"])
def test_a_plain_search_finds_nothing_closer_or_shorter(hand):
    fewest = fewest_steps(TV, tuple(hand.split()))
    for target in range(1, 1000, 7):
        answer = solve(tiles(target, hand), "shortest")
        check(answer)
        assert (answer.distance, len(answer.steps)) == min((abs(value - target), n) for value, n in fewest.items())


@pytest.mark.parametrize(
    ("rules", "hand"), [(TV, "75 10 4 4 1 1"), (TV, "25 50 9 7 3"), (CARDS, "A 7 K"), (CARDS, "3 J 5 Q")]
)
def test_a_plain_search_finds_nothing_easier(rules, hand):
    hand = tuple(hand.split())
    least = least_costs(rules, hand, effort, CEILING)
    small_game = replace(rules, hand_size=len(hand))
    targets = [target for target in rules.targets if rules is TV or target in least]
    for target in targets[:: len(targets) // 60]:
        answer = solve(Round(small_game, target, hand))
        assert (answer.distance, cost_of(answer)) == min((abs(value - target), cost) for value, cost in least.items())


def assert_best(round, order, least):
    answer = solve(round, order)
    check(answer)
    measure = cost_of(answer) if order == "easiest" else len(answer.steps)
    assert (answer.distance, measure) == min((abs(value - round.target), cost) for value, cost in least.items())


@pytest.mark.parametrize("round", list(house_rounds(Random(0), 25, (4,))), ids=lambda round: " ".join(round.hand))
def test_under_any_house_rules_a_plain_search_finds_nothing_closer_or_shorter(round):
    least = least_costs(round.rules, round.hand, lambda *step: 1, CEILING)
    for target in round.rules.targets[round.target % 7 :: len(round.rules.targets) // 7]:
        assert_best(replace(round, target=target), "shortest", least)


@pytest.mark.parametrize(
    ("operations", "hand"),
    [
        ("+ - * /", "A 9 K 6 6"),
        ("* /", "2 3 J 7 7 9 Q"),
        ("+", "A 2 4 7 9 K K"),
        ("- square", "9 7 7 7 3"),
        ("+ ^", "2 2 3 3 K"),
        ("- ! root", "2 3 4 6 6 6"),
        ("/ ! sqrt", "9 Q 7 4 4 4 4"),
    ],
)
def test_under_house_rules_a_plain_search_finds_nothing_closer_or_easier(operations, hand):
    hand = tuple(hand.split())
    rules = replace(CARDS, operations=frozenset(operations.split()), hand_size=len(hand))
    least = least_costs(rules, hand, effort, CEILING)
    for target in range(10, 1000, 43):
        assert_best(Round(replace(rules, target_size=len(str(target))), target, hand), "easiest", least)


def test_without_free_squares_a_two_is_an_exponent_or_a_degree():
    rules = replace(JUNIOR, operations=frozenset({"^", "root", "*"}), hand_size=4)
    assert [(step.op, step.args) for step in solve(Round(rules, 49, ("7", "2", "K", "K"))).steps] == [("^", (7, 2))]
    assert solve(Round(rules, 21, ("7", "2", "9", "K"))).steps[0].args == (9, 2)


def test_a_miss_is_proved_unless_powers_could_go_beyond_the_solver():
    games = [replace(rules, hand_size=4, target_size=3) for rules in (JUNIOR, CARDS)]
    plain, with_powers = (solve(Round(rules, 547, ("K",) * 4)) for rules in games)
    assert (plain.value, plain.proved) == (400, True)
    assert (with_powers.distance > 0, with_powers.proved) == (True, False)


@pytest.mark.parametrize(
    ("round", "working"),
    [
        (tiles(527, "75 7 2 8 4 9"), "75 × 7 = 525; 525 + 2 = 527"),
        (tiles(175, "25 7 10 5 3 2"), "25 × 7 = 175"),
        (cards(199, "5 8 A 7 7 7 7"), "5² = 25; 25 × 8 = 200; 200 − 1 = 199"),
        (tiles(723, "25 75 50 9 8 4"), "75 × 9 = 675; 675 + 50 = 725; 8 ÷ 4 = 2; 725 − 2 = 723"),
        (tiles(358, "50 75 2 9 6 4"), "75 × 4 = 300; 300 + 50 = 350; 6 + 2 = 8; 350 + 8 = 358"),
    ],
)
def test_the_easiest_answer_is_the_one_that_a_player_sees(round, working):
    assert "; ".join(written_answer(solve(round))) == working


@settings(max_examples=60)
@given(rounds(CARDS))
def test_a_card_round_is_always_exact(round):
    answer = solve(round)
    check(answer)
    assert answer.distance == 0


@pytest.mark.parametrize(
    ("target", "hand"),
    [(997, "A A A A A A A"), (863, "A A A A 2 2 2"), (577, "6 6 6 6 6 A K"), (919, "2 2 2 2 2 2 2")],
)
@pytest.mark.parametrize("order", ["easiest", "shortest"])
def test_an_awkward_hand_is_exact(target, hand, order):
    answer = solve(cards(target, hand), order)
    check(answer)
    assert answer.value == target


def test_the_shortest_way_to_967_is_not_the_easiest():
    round = cards(967, "J J 6 8 Q 10 10")
    assert [step.result for step in solve(round, "shortest").steps] == [7776, 972, 967]
    assert hard_steps(solve(round)) == 0


def test_an_answer_can_be_had_without_some_operations():
    round = cards(967, "J J 6 8 Q 10 10")
    answer = solve_without(round, ["!", "^"])
    assert (answer.round, answer.value) == (round, 967) and not {step.op for step in answer.steps} & {"!", "^"}
    assert solve_without(round, CARDS.operations).value == 10


def test_two_aces_can_be_one_of_each():
    first = solve(cards(144, "A A K K K K K"), "shortest").steps[0]
    assert (first.op, first.args) == ("+", (11, 1))


def test_a_tile_can_be_the_answer_itself():
    answer = solve(tiles(75, "100 75 2 2 3 9"))
    assert (answer.steps, answer.card, answer.cards) == ((), 1, (1,))


def test_equal_numbers_can_be_joined():
    assert solve(tiles(24, "5 5 5 5 5 5"), "shortest").distance == 0


def test_a_running_total_is_said_first_and_a_plain_five_before_a_jack():
    steps = solve(cards(725, "J 5 6 7 7 7 7")).steps
    assert [(step.op, step.args, step.cards) for step in steps] == [("!", (6,), (2,)), ("+", (720, 5), (1,))]


@pytest.mark.parametrize(
    ("target", "band", "points"),
    [
        (81, "exact", 10),
        (82, "within 5", 7),
        (86, "within 5", 7),
        (87, "within 10", 5),
        (91, "within 10", 5),
        (92, "none", 0),
    ],
)
def test_the_closest_result_has_its_band_and_points(target, band, points):
    answer = solve(tiles(target, "1 1 2 2 3 3"))
    assert (answer.value, answer.band, answer.points) == (81, band, points)


def test_an_unknown_order_is_refused():
    with pytest.raises(BadInputError, match="easiest or shortest"):
        solve(cards(967, "J J 6 8 Q 10 10"), "longest")
