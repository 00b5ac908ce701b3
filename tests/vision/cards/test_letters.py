import pytest

from companion.vision.cards.letters import without_look_alikes
from tests.vision.tables import DEAL, reading


@pytest.mark.parametrize(
    ("names", "asked"),
    [
        (["JH", "?C", "?D", "5C", "KS", "AS"], [True, True, True, False, False, False]),
        (["JH", "?C", "5C"], [False, True, False]),
        (["JH", "QH", "JS", "?C", "?D"], [False, False, False, True, True]),
    ],
)
def test_a_known_letter_among_those_of_an_unknown_script_is_asked_about(names, asked):
    cards = without_look_alikes(reading(DEAL, names).cards)
    assert [card.doubt == "unknown_index" for card in cards] == asked
