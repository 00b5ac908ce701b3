import pytest

from companion.vision.cards.cues import with_faint_letters_doubted, without_look_alikes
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
    card, _ = with_faint_letters_doubted([jack, found(beside, outline((2, 0)))])
    assert (card.rank, card.doubt) == ("J", doubt)


@pytest.mark.parametrize(("beside", "doubt"), [("DD", "unclear"), ("QD", None)])
def test_a_king_in_a_foreign_pack_needs_more_evidence(beside, doubt):
    king = found("KC", outline((0, 0)), or_else="KnC", chance=0.98)
    assert with_faint_letters_doubted([king, found(beside, outline((2, 0)))])[0].doubt == doubt
