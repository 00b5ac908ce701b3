import random
import subprocess
import sys

import pytest

from companion.game.rules import CARDS, TV
from companion.solver.search import CEILING
from tests.benchmarks.maths import census
from tests.solver.plain import fewest_steps


def test_the_hands_are_as_many_as_is_known():
    assert (len(census.hands_of(TV)), len(census.hands_of(CARDS))) == (13_243, 11_055)


@pytest.mark.parametrize("hand", random.Random(0).sample(census.hands_of(TV), 12), ids=" ".join)
def test_a_tv_hand_misses_just_what_a_plain_search_misses(hand):
    reached = fewest_steps(TV, hand)
    assert census.missed_by("tv", hand)[CEILING] == [target for target in census.TARGETS if target not in reached]


def test_seven_tens_reach_every_target_but_need_large_values_for_nine():
    missed = census.missed_by("cards", ("10",) * 7)
    assert (len(missed[50_000]), missed[CEILING]) == (9, [])


def test_the_script_counts_a_sample_of_card_hands():
    command = [sys.executable, census.__file__, "cards", "--sample", "40", "--jobs", "2"]
    lines = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout.splitlines()
    assert "rounds with an exact answer 36,000" in [" ".join(line.split()) for line in lines]
