"""The pip counter's second opinion, on the sample deal with one index misread on purpose."""

import cv2
import numpy as np
import pytest

from companion.vision.cards import pips
from companion.vision.cards.pyramid import Pyramid
from companion.vision.cards.reader import read_cards
from tests.vision.cards.test_reader import DEAL
from tests.vision.tables import found

CARDS = read_cards(DEAL, 10).cards


def counted(rank, read_as, image=DEAL, more=(), **doubt):
    card = next(card for card in CARDS if card.rank == rank)
    others = [other for other in CARDS if other is not card]
    return pips.counted(Pyramid(image), [found(read_as, card.corners, **doubt), *others, *more])[0]


@pytest.mark.parametrize(("rank", "rival"), [("9", "6"), ("6", "5"), ("8", "3"), ("7", "J"), ("Q", "9")])
def test_pips_settle_an_index_that_is_in_doubt(rank, rival):
    card = counted(rank, f"{rank}H", or_else=f"{rival}H", chance=0.7)
    assert (card.rank, card.doubt) == (rank, None)


def test_pips_never_choose_between_courts():
    assert counted("Q", "QH", or_else="KH", chance=0.7).confidence == pytest.approx(0.7, abs=0.01)


@pytest.mark.parametrize(("rank", "misread"), [("6", "5"), ("9", "6"), ("8", "3")])
def test_a_sure_index_that_its_pips_rule_out_is_asked_about(rank, misread):
    card = counted(rank, f"{misread}H")
    assert (card.rank, card.doubt) == (rank, "unclear")


def test_the_pips_of_a_covered_card_rule_nothing_out():
    nine = next(card for card in CARDS if card.rank == "9")
    card = counted("9", "6H", more=[found("2C", nine.corners + 30)])
    assert (card.rank, card.doubt) == ("6", None)


def test_a_pack_with_pictures_on_its_number_cards_is_read_by_its_indices():
    queen, souvenir = next(card for card in CARDS if card.rank == "Q"), DEAL
    for card in CARDS:
        move = cv2.getPerspectiveTransform(queen.corners.astype(np.float32), card.corners.astype(np.float32))
        face = cv2.fillConvexPoly(np.zeros_like(DEAL), card.corners.round().astype(int), (1, 1, 1))
        souvenir = np.where(face, cv2.warpPerspective(DEAL, move, DEAL.shape[1::-1]), souvenir)
    assert counted("9", "9H", souvenir, or_else="QH", chance=0.9).confidence == pytest.approx(0.9, abs=0.01)
