import pytest

from companion.vision.cards.letters import with_lone_letter_doubted, without_look_alikes
from tests.vision.tables import DEAL, found, outline, reading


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


@pytest.mark.parametrize(
    ("chance", "beside", "doubt"), [(0.998, "KD", "unclear"), (0.998, "DD", None), (0.9999, "KD", None)]
)
def test_the_only_foreign_letter_on_the_table_needs_more_evidence(chance, beside, doubt):
    jack = found("KnC", outline((0, 0)), or_else="KC", chance=chance)
    card, _ = with_lone_letter_doubted([jack, found(beside, outline((2, 0)))])
    assert (card.rank, card.doubt) == ("J", doubt)
