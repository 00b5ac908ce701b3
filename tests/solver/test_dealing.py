from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from companion.game.cards import target_of
from companion.game.errors import BadInputError
from companion.game.rules import CARDS, JUNIOR, LARGE_TILES, TV
from companion.solver import DIFFICULTIES, deal, difficulty, drills_for, drills_of, solve, target_range

GAMES = pytest.mark.parametrize("rules", [CARDS, JUNIOR, TV], ids=lambda rules: rules.name)


def deal_tiles(large, rng, targets=range(101, 1000), solvable=False):
    return deal(TV, rng, large=large, targets=targets, solvable=solvable).round


@pytest.mark.parametrize("rules", [CARDS, JUNIOR, replace(CARDS, target_size=2, hand_size=4)])
def test_cards_come_from_one_pack_and_spell_the_target(rules):
    rng = Random(0)
    deals = [deal(rules, rng) for _ in range(3000)]
    for round, spelling in deals:
        assert (round.rules, round.target, len(spelling)) == (rules, target_of(spelling), rules.target_size)
        assert Counter(round.hand + spelling) <= Counter(rules.pack)
    counts = Counter(card for round, spelling in deals for card in round.hand + spelling)
    assert list(counts.values()) == pytest.approx([3000 * rules.deal_size / 13] * 13, rel=0.1)


@GAMES
@pytest.mark.parametrize("level", DIFFICULTIES)
def test_a_round_has_the_difficulty_asked_for(rules, level):
    assert {difficulty(solve(deal(rules, Random(seed), difficulty=level).round)) for seed in range(5)} == {level}


def test_an_easy_round_still_takes_a_step():
    rng = Random(0)
    assert all(solve(deal(JUNIOR, rng, difficulty="easy").round).steps for _ in range(100))


@GAMES
def test_a_round_suits_the_drill_asked_for(rules):
    for drill in drills_for(rules):
        for seed in range(3):
            answer = solve(deal(rules, Random(seed), drill=drill).round)
            assert (drill in drills_of(answer), answer.distance) == (True, 0)


@pytest.mark.parametrize(
    ("wish", "cause"),
    [({"difficulty": "hard"}, "was hard"), ({"solvable": True}, "solved exactly"), ({"drill": "squares"}, "squares")],
)
def test_a_wish_that_the_rules_cannot_meet_is_refused(wish, cause):
    with pytest.raises(BadInputError, match=cause):
        deal(replace(CARDS, operations=frozenset("+"), hand_size=4), Random(0), **wish)


@pytest.mark.parametrize("large", range(5))
def test_a_deal_has_the_large_tiles_asked_for_and_comes_from_one_set(large):
    for seed in range(100):
        round = deal_tiles(large, Random(seed))
        assert sum(tile in LARGE_TILES for tile in round.hand) == large
        assert Counter(round.hand) <= Counter(TV.pack)


def test_the_shuffle_is_fair():
    rng = Random(1)
    deals = [deal_tiles(2, rng) for _ in range(20_000)]
    for tile, count in Counter(tile for round in deals for tile in round.hand).items():
        assert count == pytest.approx(10_000 if tile in LARGE_TILES else 8_000, rel=0.04)
    with_both_sevens = sum(round.hand.count("7") == 2 for round in deals)
    assert with_both_sevens == pytest.approx(20_000 * (4 * 3) / (20 * 19), rel=0.15)
    assert {round.target for round in deals} == set(range(101, 1000))


def test_a_seed_fixes_the_deal():
    assert deal_tiles(1, Random(7)) == deal_tiles(1, Random(7)) != deal_tiles(1, Random(8))


def test_only_solvable_rounds_are_dealt_when_asked():
    def distances(solvable):
        return {solve(deal_tiles(0, Random(seed), range(900, 1000), solvable)).distance for seed in range(25)}

    assert distances(True) == {0} != distances(False)


def test_a_range_includes_both_ends():
    assert target_range("1-999") == range(1, 1000)
    assert deal_tiles(1, Random(), target_range(" 500 - 500 ")).target == 500


@pytest.mark.parametrize("text", ["", "500", "0-999", "1-1000", "900-100", "low-high", "-5-10"])
def test_a_bad_range_is_refused(text):
    with pytest.raises(BadInputError, match="range of targets"):
        target_range(text)


@pytest.mark.parametrize("large", [-1, 5])
def test_there_are_only_four_large_tiles(large):
    with pytest.raises(BadInputError, match="0 to 4"):
        deal_tiles(large, Random())
