from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from companion.camera.pictures import load_picture
from companion.game.cards import RANKS
from companion.vision.cards import cues, evidence, false_cards
from companion.vision.cards.classifier import classify, normalised, read_indices
from companion.vision.cards.detector import Index, Outline, detect
from companion.vision.cards.index_pairs import distinct, group
from companion.vision.cards.networks import FACE, KINDS, UNKNOWN
from companion.vision.cards.views import Pyramid, first_view
from companion.vision.deal.proposal import check_pack
from companion.vision.live.tracker import Tracker
from companion.wording.advice import about_pack
from tests.vision.tables import DEAL, found, outline, reading


def index(spot, corner, kind, suit=0, error=(0, 0), logit=10):
    """One index of the card at this spot. `error` is how far it misplaces its card, in card widths."""
    corners = np.roll(outline(spot), -2 * (corner // 2), axis=0)
    at = corners[corner % 2] * 0.85 + corners.mean(axis=0) * 0.15
    frame = np.array([at, (corners[1] - corners[0]) / 6, (corners[3] - corners[0]) / 9])
    kinds, suits = normalised(np.eye(2 * KINDS)[kind] * logit).reshape(1, 2, KINDS), normalised(np.eye(4)[[suit]] * 8)
    return read_indices([Index(1, frame, corners + np.array(error) * 90)], [1], kinds, suits)[0]


def test_four_indices_are_one_card():
    assert list(map(len, group([index((0, 0), corner, 5) for corner in range(4)]))) == [4]


def test_indices_that_read_alike_are_one_card_despite_a_loose_outline():
    assert len(group([index((0, 0), 0, 5), index((0, 0), 2, 5, error=(0.4, 0.2))])) == 1


@pytest.mark.parametrize("step", [0.2, 0.5, 1.05])
def test_the_same_card_twice_in_a_ribbon_is_two_cards(step):
    assert len(group([index((0, 0), 0, 5), index((step, 0), 0, 5), index((step, 0), 2, 5)])) == 2


def test_indices_that_disagree_make_one_unsure_card():
    (card,) = group([index((0, 0), 0, 5), index((0, 0), 2, 8)])
    assert evidence.weigh([card], mirrored=False)[0].doubt == "unclear"


def test_a_foreign_index_is_never_a_guess():
    card = evidence.weigh([[index((0, 0), 0, UNKNOWN)]], mirrored=False)[0]
    assert (card.rank, card.doubt) == (None, "unknown_index")


def test_a_card_that_is_elsewhere_on_the_table_is_unlikely_here():
    cards = [found("6S", outline((0, 0))), found("6S", outline((2, 0)), or_else="6C", chance=0.8)]
    assert [card.suit for card in cues.prefer_one_pack(cards)] == ["S", "C"]


def test_a_plain_double_stays_since_packs_get_mixed():
    cards = cues.prefer_one_pack([found("6S", outline((x, 0))) for x in (0, 2)])
    assert [(card.rank, card.suit, card.doubt) for card in cards] == [("6", "S", None)] * 2


def test_a_card_alone_is_not_talked_out_of_its_own_reading():
    cards = [found("6S", outline((0, 0)), or_else="9S", chance=0.7), found("KH", outline((2, 0)))]
    assert cues.prefer_one_pack(cards)[0].confidence == pytest.approx(0.7, abs=0.01)


PACK = [rank + suit for suit in "CDHS" for rank in RANKS]


def spread(names, step=0.5, blurred=0):
    seen = reading([(step * (place % 13 - 6), place // 13 * 1.5 - 2) for place in range(52)], names)
    seen.cards[:blurred] = [replace(card, real=0.9, hindrance="blurred") for card in seen.cards[:blurred]]
    return check_pack([track.as_card() for track in Tracker().follow(seen, 0)])


def test_a_spread_names_what_is_missing_and_doubled():
    assert about_pack(spread(PACK)) == "The pack is complete."
    assert about_pack(spread(["10H", *PACK[1:]])) == "Missing: the ace of clubs. Doubled: the ten of hearts."


@pytest.mark.parametrize("pack", [spread(PACK[1:], step=0.18), spread(PACK, blurred=1)], ids=["tight", "unsure"])
def test_a_card_that_may_be_there_is_not_called_missing(pack):
    assert (pack.missing, pack.not_seen, pack.complete) == ((), ("AC",), False)


def test_a_spread_that_cannot_be_read_gives_the_cause_and_names_no_card():
    said = about_pack(spread(PACK, blurred=52))
    assert "focus" in said and "clubs" not in said


@pytest.mark.parametrize(("beside", "kept"), [(True, 2), (False, 1)])
def test_a_half_covered_index_counts_only_next_to_its_neighbours(beside, kept):
    top, under = index((0.1, 0), 0, 5), index((0, 0), 0 if beside else 2, UNKNOWN, logit=4)
    assert len(false_cards.settle(evidence.weigh([[top], [under]], mirrored=False), [], 10)[0]) == kept


def test_an_index_found_twice_is_one_index():
    first = index((0, 0), 0, 9)
    beside = replace(
        first, index=replace(first.index, score=0.6, frame=np.add(first.index.frame, [(9, 0), (0, 0), (0, 0)]))
    )
    assert [one.index.score for one in distinct([beside, first])] == [1]


def test_an_index_that_points_to_the_wrong_side_stays_with_its_card():
    stray = index((0, 0), 1, 5, error=(0.75, 0))
    four_index = [index((3, 0), corner, 8) for corner in (0, 1)]
    assert len(group([index((0, 0), 0, 5), index((0, 0), 2, 5), stray, *four_index])) == 2


def test_a_like_index_in_a_corner_that_the_pack_leaves_bare_is_another_card():
    assert len(group([index((0, 0), 0, 5), index((0.8, 0), 0, 5)])) == 2


def test_two_plain_indices_never_outvote_a_third():
    card = evidence.weigh([[index((0, 0), 0, 11), index((0, 0), 3, 11), index((0, 0), 2, 12)]], mirrored=False)[0]
    assert card.doubt == "unclear"


def test_both_far_indices_of_a_four_index_card_stay_with_it():
    far = [index((0.7, 0), corner, 5) for corner in (0, 3)]
    assert len(group([index((0, 0), 0, 5), index((0, 0), 3, 5), *far])) == 1


@pytest.mark.parametrize(("other", "step", "sure"), [("KC", 0.6, 1), ("KS", 0.6, 2), ("KC", 1.1, 2)])
def test_a_card_that_overlaps_its_twin_is_unsure(other, step, sure):
    cards, _ = false_cards.settle([found("KC", outline((0, 0))), found(other, outline((step, 0)))], [], 10)
    assert (len(cards), sum(card.doubt is None for card in cards)) == (2, sure)


@pytest.mark.parametrize(
    ("dealt", "spot", "counted"),
    [
        (10, (4.8, 1.3), True),
        (10, (2.4, -1.3), True),
        (10, (0.6, 2.95), True),
        (10, (3, -2), False),
        (9, (3, -2), True),
    ],
)
def test_an_outline_with_no_index_counts_unless_it_is_astray_beside_a_whole_deal(dealt, spot, counted):
    cards, _ = false_cards.settle(reading(DEAL[:dealt]).cards, [Outline(0.9, FACE, outline(spot))], 10)
    assert len(cards) == dealt + counted


@pytest.mark.parametrize(
    ("dealt", "real", "looks_again"), [(10, 0.5, False), (10, 0.9, True), (9, 0.5, True), (9, 0, False)]
)
def test_an_index_that_was_dropped_calls_for_a_closer_look(dealt, real, looks_again):
    scrap = [replace(found("2C", outline((0.3, 1.3))), real=real)] if real else []
    candidates = [*reading(DEAL[:dealt]).cards, *scrap]
    cards, _ = false_cards.settle(candidates, [], 10)
    assert (len(cards), bool(false_cards.dropped(candidates, cards, 10))) == (dealt, looks_again)


@pytest.mark.parametrize(("plain_neighbours", "doubt"), [(9, None), (0, "unclear")])
def test_a_poor_picture_needs_more_evidence(plain_neighbours, doubt):
    plain = index((0, 0), 0, 5)
    soft = index((0, 0), 0, 5, logit=5.5)
    caution = evidence.caution([soft, *[plain] * plain_neighbours])
    assert evidence.weigh([[soft]], False, caution)[0].doubt == doubt


@pytest.mark.parametrize(("above", "sure"), [(40, True), (5, False)])
def test_a_rank_that_the_edge_cuts_is_never_sure_by_itself(above, sure):
    deal = Pyramid(load_picture(Path(__file__).parents[3] / "sample_images/deal.jpg"))
    highest = min(
        (one for one in detect(deal, first_view(deal))[0] if one.score > 0.9), key=lambda one: one.frame[0, 1]
    )
    cut = round(highest.frame[0, 1]) - above
    moved = replace(highest, frame=highest.frame - [(0, cut), (0, 0), (0, 0)])
    read = classify(Pyramid(deal.at_least(1)[0][cut:]), [moved], careful=False)
    assert (evidence.weigh([read], mirrored=False)[0].doubt is None) == sure
