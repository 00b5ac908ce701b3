from collections import Counter
from dataclasses import replace
from math import cos, radians, sin

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.game.profile import TableProfile
from companion.game.rules import CARDS, JUNIOR
from companion.vision.cards.evidence import unread
from companion.vision.deal.proposal import Proposer
from companion.vision.live.tracker import Tracker
from companion.wording.advice import advice
from tests.vision.deal.careless import outcome
from tests.vision.tables import DEAL, NAMES, found, outline, reading, row

HAND = ["J", "J", "6", "8", "Q", "10", "10"]
TARGET = row(3, y=-1.3)
LAYOUTS = {
    "above": DEAL,
    "below": row(3, y=1.3) + row(7, y=-1.3),
    "beside": row(3, x=-3.2) + row(4, 2.2, -0.8) + row(3, 2.2, 0.8),
    "two rows": row(3, y=-2.2) + row(4, y=0.3) + row(3, y=1.9),
    "ribbon": TARGET + row(7, y=1.3, step=0.3),
    "arc": row(3, y=-2) + [(7 * sin(radians(a)), 7.3 - 7 * cos(radians(a))) for a in range(-33, 34, 11)],
}


def sight_of(seen, profile=None):
    return Proposer(profile or TableProfile(), CARDS).propose(Tracker().follow(seen, 0), seen)


@pytest.mark.parametrize("layout", LAYOUTS)
@given(tilt=st.integers(30, 90), roll=st.integers(-25, 25), mirrored=st.booleans())
def test_the_target_is_the_three_apart_from_the_seven_for_any_camera(layout, tilt, roll, mirrored):
    deal = sight_of(reading(LAYOUTS[layout], tilt=tilt, roll=roll, mirrored=mirrored)).deal
    assert (deal.target, sorted(deal.hand)) == (967, sorted(HAND))


def test_the_hand_is_named_row_by_row():
    assert list(sight_of(reading(LAYOUTS["two rows"])).deal.hand) == HAND


def test_two_close_rows_of_three_and_seven_are_a_deal():
    assert sight_of(reading(row(3, y=-0.85) + row(7, y=0.85))).deal.target == 967


@pytest.mark.parametrize(("roll", "target"), [(0, 967), (90, 967), (180, 769), (270, 769)])
def test_with_no_profile_the_target_reads_left_to_right_or_top_to_bottom(roll, target):
    assert sight_of(reading(DEAL, roll=roll)).deal.target == target


@pytest.mark.parametrize(("roll", "side"), [(0, "bottom"), (90, "left"), (180, "top"), (270, "right")])
def test_the_target_reads_from_the_dealers_left(roll, side):
    assert sight_of(reading(DEAL, roll=roll), TableProfile(dealer_side=side)).deal.target == 967


@pytest.mark.parametrize(
    ("spots", "code", "message"),
    [
        ([], "no_cards", "I can't see any cards."),
        (TARGET, "short_deal", "Now seven more for the hand"),
        (TARGET + row(6, y=1.3), "short_deal", "I can see three and six. One more card for the hand, please."),
        (TARGET + row(8, y=1.3), "too_many_cards", "I can see three and eight. Take one card from the hand, please."),
        (row(2, y=-1.3) + row(8, y=1.3), "muddled_deal", "Move one card from the hand to the target, please."),
        (row(2, y=-2.2) + row(5, y=0.3) + row(3, y=1.9), "muddled_deal", "two and eight"),
        (row(5, y=-1.3) + row(5, y=1.3), "muddled_deal", "five and five"),
        (row(10), "muddled_deal", "not which three are the target"),
        (row(3, y=-2.4) + row(4) + row(3, y=2.4), "muddled_deal", "Is the target"),
        ([(-2, 0), (2, 0)], "short_deal", "I can see two cards. I need three"),
        ([(-0.6, -1.3), (0.6, -1.3), (0, -2.8), *row(7, y=1.3)], "muddled_deal", "Lay its three cards in a row"),
    ],
)
def test_a_faulty_deal_gets_a_sentence_that_helps(spots, code, message):
    sight = sight_of(reading(spots, tilt=60))
    assert sight.deal is None
    assert sight.problem.code == code
    assert message in advice(sight.problem)


@pytest.mark.parametrize("pile", [[(6, -2)], [(6, -2), (6.3, -1.9), (5.9, -1.6), (6.2, -2.3)]])
def test_backs_and_a_pile_of_used_cards_are_ignored(pile):
    sight = sight_of(reading(DEAL + pile, backs=[(3, -1.3)]))
    assert (sight.deal.target, list(sight.deal.hand)) == (967, HAND)
    assert len(sight.cards) == 10 + len(pile)


def test_a_used_card_never_makes_up_a_short_hand():
    assert sight_of(reading([*TARGET, *row(6, y=2), (5.6, 2)])).deal is None


@given(place=st.integers(0, 9))
def test_one_unsure_card_stops_the_round(place):
    seen = reading(DEAL)
    seen.cards[place] = found(NAMES[place], outline(DEAL[place]), or_else="KS", chance=0.8)
    sight = sight_of(seen)
    assert (sight.deal, sight.problem.code) == (None, "unsure_card")


@given(place=st.integers(3, 10))
def test_an_unread_eleventh_card_never_lets_the_other_ten_make_a_round(place):
    spots = TARGET + row(8, y=1.3)
    seen = reading(spots)
    seen.cards[place] = unread(outline(spots[place]), 0.9)
    assert sight_of(seen).deal is None


def test_an_unsure_card_is_named_with_its_remedy():
    seen = reading(DEAL)
    seen.cards[6] = replace(found("8S", outline(DEAL[6]), or_else="3S", chance=0.8), hindrance="glare")
    assert advice(sight_of(seen).problem) == (
        "There is glare on the fourth card of the hand, perhaps an eight. Move it, or the lamp, a little."
    )


def test_a_joker_is_named():
    seen = reading(DEAL)
    seen.cards[1] = unread(outline(DEAL[1]), 0.9, joker=True)
    problem = sight_of(seen).problem
    assert problem.code == "joker"
    assert advice(problem).startswith("The second card of the target is a joker. Please replace it")


@pytest.mark.parametrize(("rules", "count"), [(CARDS, 270), (JUNIOR, 90), (replace(CARDS, hand_size=4), 45)])
def test_careless_deals_are_built_and_never_wrongly(rules, count):
    ends = Counter(outcome(seed, rules)[1] for seed in range(count))
    assert ends["wrong"] == 0 and ends["right"] >= 0.97 * count


def test_a_gap_in_the_hands_row_does_not_make_a_target_of_three_of_its_cards():
    hand = row(3, x=-2.65, y=0.8, step=1.05) + row(4, x=1.45, y=0.8, step=1.05)
    assert sight_of(reading(row(3, x=0.8, y=-0.8, step=1.1) + hand)).deal.target == 967


@pytest.mark.parametrize("place", range(1, 7))
def test_a_back_in_the_hands_row_does_not_split_it(place):
    spots = row(8, y=1.3)
    back = spots.pop(place)
    assert sight_of(reading(TARGET + spots, backs=[back])).deal.target == 967


def test_the_pack_may_lie_between_the_target_and_the_hand():
    spots = row(11, step=1.1)
    assert sight_of(reading(spots[:3] + spots[4:], backs=[spots[3]])).deal.target == 967


def test_two_plausible_targets_are_asked_about_unless_the_order_of_dealing_was_seen():
    spots, tracker = row(3, y=2.4) + row(4) + row(3, y=-2.4), Tracker()
    assert sight_of(reading(spots)).problem.likely_target in (("9", "6", "7"), ("Q", "10", "10"))
    for count in range(11):
        tracks = tracker.follow(reading(spots[:count]), count)
    assert Proposer(TableProfile(), CARDS).propose(tracks, reading(spots)).deal.target == 967
