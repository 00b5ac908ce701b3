from dataclasses import replace
from itertools import combinations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.game.errors import BadInputError
from companion.game.round import Round
from companion.game.rules import CARDS, TV
from companion.solver import answers, solve
from companion.solver.answer import Tree
from companion.solver.listing import has_terms_that_cancel, signature
from companion.solver.teaching import cost_of
from tests.solver.plain import arithmetic, cards, check, rounds, tiles


def tree_of(answer):
    trees = []
    for step in answer.steps:
        parts = zip(step.args, step.sources, strict=True)
        parts = tuple(Tree(arg) if source.kind == "card" else trees[source.index] for arg, source in parts)
        trees.append(Tree(step.result, step.op, parts))
    return trees[-1] if trees else Tree(answer.value)


def every_tree(numbers):
    """Each with the values in it; none comes back to a value."""
    if len(numbers) == 1:
        yield Tree(numbers[0]), {numbers[0]}
    for size in range(1, len(numbers) // 2 + 1):
        for places in combinations(range(len(numbers)), size):
            sides = ([n for place, n in enumerate(numbers) if (place in places) == side] for side in (True, False))
            for (a, in_a), (b, in_b) in product(*map(every_tree, sides)):
                for op, _, result in arithmetic(a.value, b.value):
                    if result not in in_a | in_b:
                        yield Tree(result, op, (a, b) if a.value > b.value else (b, a)), in_a | in_b | {result}


def joined(a, op, b):
    a, b = (Tree(part) if isinstance(part, int) else part for part in (a, b))
    return Tree(next(result for name, _, result in arithmetic(a.value, b.value) if name == op), op, (a, b))


@settings(max_examples=25)
@given(st.one_of(rounds(CARDS), rounds(TV)))
def test_answers_are_legal_distinct_and_easiest_first(round):
    listed = answers(round, 8)
    for answer in listed:
        check(answer)
    assert listed[0] == solve(round)
    assert {answer.distance for answer in listed} == {listed[0].distance}
    assert list(map(cost_of, listed)) == sorted(map(cost_of, listed))
    assert len({signature(tree_of(answer)) for answer in listed}) == len(listed) <= 8


@pytest.mark.parametrize("numbers", [(25, 6, 4, 2, 1), (75, 50, 3, 3, 10)])
def test_the_list_has_all_that_trying_every_tree_finds(numbers):
    trees = [tree for size in range(5) for some in combinations(numbers, size + 1) for tree, _ in every_tree(some)]
    for target in (25, 101, 144, 150, 297, 600, 913):
        distance = min(abs(tree.value - target) for tree in trees)
        closest = [tree for tree in trees if abs(tree.value - target) == distance]
        listed = answers(Round(replace(TV, hand_size=5), target, tuple(map(str, numbers))), 100)
        expected = {signature(tree) for tree in closest if not has_terms_that_cancel(tree)}
        assert {signature(tree_of(answer)) for answer in listed} == expected


def test_a_longer_list_starts_with_answers_as_easy():
    round = cards(967, "J J 6 8 Q 10 10")
    few, many = answers(round, 5), answers(round, 30)
    assert (len(few), len(many)) == (5, 30)
    assert list(map(cost_of, few)) == list(map(cost_of, many[:5]))


def test_the_famous_952_has_two_answers():
    assert [answer.steps[-1].args for answer in answers(tiles(952, "100 75 50 25 6 3"))] == [(927, 25), (23800, 25)]


def test_results_equally_close_on_either_side_are_all_listed():
    assert {answer.value for answer in answers(tiles(995, "50 7 8 7 1 1"))} == {990, 1000}


def test_reorderings_are_one_answer():
    assert signature(joined(joined(9, "+", 5), "-", 3)) == signature(joined(9, "+", joined(5, "-", 3)))
    assert signature(joined(joined(9, "*", 4), "/", 2)) == signature(joined(9, "*", joined(4, "/", 2)))
    assert signature(joined(9, "-", joined(5, "-", 3))) == signature(joined(joined(9, "+", 3), "-", 5))
    assert signature(joined(2, "+", 2)) != signature(joined(2, "*", 2))


def test_terms_that_cancel_are_idle():
    assert has_terms_that_cancel(joined(joined(joined(50, "+", 5), "+", 9), "-", joined(2, "+", 3)))
    assert has_terms_that_cancel(joined(joined(joined(7, "*", 2), "*", 9), "/", 2))
    assert not has_terms_that_cancel(joined(50, "+", joined(8, "/", 8)))


@pytest.mark.parametrize("limit", [0, 101])
def test_a_limit_out_of_range_is_refused(limit):
    with pytest.raises(BadInputError, match="1 to 100"):
        answers(tiles(952, "100 75 50 25 6 3"), limit)
