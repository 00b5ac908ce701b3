import itertools
from collections import Counter

import numpy as np
import pytest

from companion.listening.whisper.speller import LETTERS, Spelling, letters_of


@pytest.mark.parametrize("seed", range(3))
def test_the_odds_of_letters_are_those_of_all_their_timings(seed):
    chances = np.zeros((5, len(LETTERS)), np.float32) + 1e-30
    chances[:, :3] = np.random.default_rng(seed).dirichlet([3, 3, 3], 5)
    whole = Counter()
    for timing in itertools.product(range(3), repeat=5):
        whole["".join(LETTERS[row] for row, _ in itertools.groupby(timing) if row)] += chances[range(5), timing].prod()
    spelling = Spelling(np.log(chances))
    for letters, chance in whole.items():
        begun = sum(chance for text, chance in whole.items() if text.startswith(letters))
        assert np.exp([spelling.is_all(letters), spelling.starts(letters)]) == pytest.approx([chance, begun], 1e-4)
    assert -np.inf < spelling.is_all("aaaa") < -999  # a doubled letter needs a blank between


def test_a_name_is_spelled_in_plain_letters():
    assert letters_of(" Zoë's") == "zoes"
