"""The pip counter's second opinion, on the sample deal with one index misread on purpose."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from companion.vision.cards import cues
from companion.vision.cards.reader import read_cards
from companion.vision.cards.views import Pyramid
from tests.vision.cards.test_reader import DEAL
from tests.vision.tables import found

CARDS = read_cards(DEAL, 10).cards


def counted(rank, read_as, image=DEAL, more=(), or_else=None, chance=1, **seen):
    card = next(card for card in CARDS if card.rank == rank)
    misread = replace(card, chances=found(read_as, card.corners, or_else, chance).chances, **seen)
    return cues.with_pips(Pyramid(image), [misread, *(other for other in CARDS if other is not card), *more])[0]


@pytest.mark.parametrize(("rank", "rival"), [("9", "6"), ("6", "5"), ("8", "3"), ("7", "J"), ("Q", "9")])
def test_pips_settle_an_index_that_is_in_doubt(rank, rival):
    card = counted(rank, f"{rank}H", or_else=f"{rival}H", chance=0.7)
    assert (card.rank, card.doubt) == (rank, None)


def test_pips_never_choose_between_courts():
    assert counted("Q", "QH", or_else="KH", chance=0.7).confidence == pytest.approx(0.7, abs=0.01)


@pytest.mark.parametrize(("rank", "misread"), [("6", "5"), ("9", "6"), ("8", "3")])
def test_a_sure_index_that_its_pips_rule_out_is_asked_about(rank, misread):
    card = counted(rank, f"{misread}H")
    assert (card.rank, card.doubt) == (misread, "unclear")


@pytest.mark.parametrize(("indices_shown", "doubt"), [(1, None), (2, "unclear")])
def test_overlapping_pips_count_only_for_the_card_on_top(indices_shown, doubt):
    nine = next(card for card in CARDS if card.rank == "9")
    card = counted("9", "6H", more=[found("2C", nine.corners + 30)], frames=nine.frames[:indices_shown])
    assert card.doubt == doubt


@pytest.mark.parametrize(
    ("middle", "chance", "clearest", "sure"),
    [("9", 0.97, 0.9, True), ("Q", 0.97, 1, False), ("Q", 0.999, 0.98, False), ("Q", 0.999, 0.999, True)],
)
def test_a_number_that_no_pips_confirm_needs_more_evidence(middle, chance, clearest, sure):
    card = counted(middle, "9H", or_else="6H", chance=chance, clearest=clearest)
    assert (card.rank, card.doubt is None) == ("9", sure)


@pytest.mark.parametrize(("next_reading", "outcome"), [("6H", ("8", "unclear")), ("3H", ("8", None))])
def test_a_covered_cards_pips_can_only_back_the_next_reading_of_its_index(next_reading, outcome):
    six = next(card for card in CARDS if card.rank == "6")
    on_top = [found("2C", six.corners + 30)]
    card = counted("6", "8H", more=on_top, or_else=next_reading, chance=0.9999, frames=six.frames[:1])
    assert (card.rank, card.doubt) == outcome


@pytest.mark.parametrize(("clearest", "doubt"), [(0.97, None), (0.9, "unclear")])
def test_a_courts_picture_tells_against_a_blurred_ace(clearest, doubt):
    assert counted("Q", "AH", clearest=clearest).doubt == doubt


def test_a_pack_with_pictures_on_its_number_cards_is_read_by_its_indices():
    queen, souvenir = next(card for card in CARDS if card.rank == "Q"), DEAL
    for card in CARDS:
        move = cv2.getPerspectiveTransform(queen.corners.astype(np.float32), card.corners.astype(np.float32))
        face = cv2.fillConvexPoly(np.zeros_like(DEAL), card.corners.round().astype(int), (1, 1, 1))
        souvenir = np.where(face, cv2.warpPerspective(DEAL, move, DEAL.shape[1::-1]), souvenir)
    assert counted("9", "9H", souvenir, or_else="QH", chance=0.9).confidence == pytest.approx(0.9, abs=0.01)
