"""An eleventh card that is hard to see must stop the round, and a back or a bare table must not."""

from pathlib import Path

import cv2
import numpy as np
import pytest

from companion.camera.pictures import load_picture
from companion.game.profile import TableProfile
from companion.vision.cards import hidden_cards, reader
from companion.vision.cards.detector import Outline
from companion.vision.cards.networks import BACK
from companion.vision.cards.views import Pyramid
from companion.vision.live.watcher import Watcher

TABLE = cv2.copyMakeBorder(
    load_picture(Path(__file__).parents[3] / "sample_images/deal.jpg"), 0, 0, 0, 200, cv2.BORDER_REPLICATE
)
FLAT = np.float32([(0, 0), (120, 0), (120, 170), (0, 170)])


def look(image):
    return Watcher(TableProfile()).look_once(image)


@pytest.fixture(scope="module")
def dealt():
    return np.array([card.corners for card in look(TABLE).deal.target_cards + look(TABLE).deal.hand_cards], np.float32)


@pytest.fixture(scope="module")
def next_place(dealt):
    return dealt[9] + (dealt[9] - dealt[8]).mean(axis=0)


def face_at(corners):
    return cv2.warpPerspective(TABLE, cv2.getPerspectiveTransform(corners, FLAT), (120, 170))


def laid(table, face, place):
    move = cv2.getPerspectiveTransform(FLAT, place.astype(np.float32))
    picture, mask = (cv2.warpPerspective(one, move, table.shape[1::-1]) for one in (face, np.full_like(face, 255)))
    return np.where(mask > 250, picture, table)


def blotted(face):
    for corner in ((10, 22), (110, 148)):
        cv2.circle(face, corner, 30, (160, 60, 150), -1)
    return face


@pytest.mark.parametrize("smear", [17, 25])
@pytest.mark.parametrize("copied", [1, 5, 7])
def test_a_smeared_eleventh_card_in_the_row_stops_the_round(dealt, next_place, copied, smear):
    assert not look(laid(TABLE, cv2.blur(face_at(dealt[copied]), (smear, smear)), next_place)).deal


@pytest.mark.parametrize(
    ("shown", "score", "counted"),
    [
        ("pips", 0.1, 1),
        ("pips", 0.5, 1),
        ("pips", 0.9, 1),
        ("pattern", 0.9, 0),
        ("pattern", 0.99, 0),
        ("table", 0.2, 0),
    ],
)
def test_what_the_detector_takes_for_a_back_in_the_row(dealt, next_place, shown, score, counted):
    court = face_at(dealt[7])[40:130, 30:90]
    faces = {"pips": blotted(face_at(dealt[6])), "pattern": cv2.resize(np.tile(court, (2, 2, 1)), (120, 170))}
    picture = Pyramid(laid(TABLE, faces[shown], next_place) if shown in faces else TABLE)
    cards = reader.read_cards(TABLE, 10).cards
    assert len(hidden_cards.in_row(picture, [Outline(score, BACK, next_place)], cards)) == counted


@pytest.mark.parametrize("showing", [0.1, 0.12])
def test_a_card_that_shows_part_of_its_index_in_a_fan_is_read_or_doubted(dealt, showing):
    table, across = np.full_like(TABLE, TABLE[5, 5]), dealt[4, 1] - dealt[4, 0]
    for copied, step in zip((0, 2, 7, 6, 1), np.cumsum([0, 0.22, 0.22, showing, 0.22]), strict=True):
        table = laid(table, face_at(dealt[copied]), dealt[4] + step * across)
    cards = look(table).cards
    assert len(cards) == 5
    assert {"9", "7", "8", "6"} <= {card.rank for card in cards if card.sure} <= {"9", "7", "8", "6", "Q"}
