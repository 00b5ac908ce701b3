"""The models themselves, on the rendered sample deals and on real photos."""

import json
from collections import Counter
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest

from companion import assets
from companion.camera.pictures import load_picture
from companion.game.profile import TableProfile
from companion.vision.cards import networks, reader, views
from companion.vision.deal.proposal import check_pack
from companion.vision.live.watcher import Watcher
from companion.wording.advice import advice
from tests.vision.tables import SIZE, found, outline

SAMPLES = Path(__file__).parents[3] / "sample_images"
DEAL = load_picture(SAMPLES / "deal.jpg")
HAND = ("J", "J", "6", "8", "Q", "10", "10")


def labels(folder):
    return [label for label in map(json.loads, (folder / "labels.jsonl").read_text().splitlines()) if "ranks" in label]


def look(image):
    return Watcher(TableProfile()).look_once(np.ascontiguousarray(image))


def sure_ranks(sight):
    return Counter(card.rank for card in sight.cards if card.sure)


def round_of(sight):
    return sight.deal and (sight.deal.target, sorted(sight.deal.hand))


def labelled_round(label):
    return label.get("round") and (label["round"]["target"], sorted(label["round"]["hand"]))


def corners(place):
    return np.array(look(DEAL).cards[place].corners)


@pytest.mark.parametrize("label", labels(SAMPLES), ids=lambda label: label["file"])
def test_each_sample_is_read_as_labelled(label):
    sight = look(load_picture(SAMPLES / label["file"]))
    assert sure_ranks(sight) == Counter(label["ranks"])
    assert round_of(sight) == labelled_round(label)
    assert sight.mirrored == label.get("mirrored", False)


@pytest.mark.parametrize("angle", range(0, 360, 25))
def test_six_and_nine_are_right_at_every_angle(angle):
    turn = cv2.getRotationMatrix2D((640, 360), angle, 1) + np.array([(0, 0, 100), (0, 0, 380)])
    assert sure_ranks(look(cv2.warpAffine(DEAL, turn, (1480, 1480)))) == Counter(["9", "6", "7", *HAND])


@pytest.mark.parametrize("width", [520, 640, 3840])
def test_any_size_of_picture(width):
    deal = look(cv2.resize(DEAL, (width, width * 9 // 16), interpolation=cv2.INTER_AREA)).deal
    assert (deal.target, deal.hand) == (967, HAND)


def test_small_cards_in_a_large_picture():
    table = np.full((2160, 3840, 3), DEAL[5, 5])
    table[900:1260, 2000:2640] = cv2.resize(DEAL, (640, 360), interpolation=cv2.INTER_AREA)
    assert look(table).deal.target == 967


@pytest.mark.parametrize("place", [0, 3, 8])
def test_a_card_that_fills_the_picture_is_one_card(place):
    (left, top), (right, bottom) = corners(place).min(axis=0).astype(int), corners(place).max(axis=0).astype(int)
    close_up = cv2.resize(DEAL[top - 3 : bottom + 3, left - 3 : right + 3], (600, 800))
    assert [card.label for card in look(close_up).cards] == [look(DEAL).cards[place].label]


@pytest.mark.parametrize(("paint", "doubt"), [((120, 150, 200), "covered"), ((255, 255, 255), "glare")])
def test_a_card_with_both_indices_hidden_is_named_with_the_reason(paint, doubt):
    image, card = (DEAL * 0.8).astype(np.uint8), corners(5)
    for corner in card[::2]:
        cv2.circle(image, (corner * 0.82 + card.mean(axis=0) * 0.18).astype(int).tolist(), 26, paint, -1)
    sight = look(image)
    assert sight.deal is None
    assert [card.doubt for card in sight.cards if not card.sure] == [doubt]
    assert "third card of the hand" in advice(sight.problem).lower()


def test_one_index_is_enough():
    assert look(DEAL[:, : int(corners(9)[:, 0].mean())]).deal.hand == HAND


def test_a_card_with_no_index_in_the_picture_never_leaves_a_round():
    assert look(DEAL[: int(corners(5)[:, 1].min()) + 8]).deal is None


def test_cards_too_small_to_read_make_no_round():
    assert look(cv2.resize(DEAL, (200, 112), interpolation=cv2.INTER_AREA)).deal is None


@pytest.mark.parametrize("shape", [(1, 1), (2, 3000), (3000, 3), (480, 640)])
def test_noise_of_any_shape_holds_no_card(shape):
    assert not sure_ranks(look(np.random.default_rng(0).integers(0, 256, (*shape, 3), np.uint8)))


def test_the_models_are_under_ten_megabytes():
    models = networks.DETECTOR, networks.CLASSIFIER, networks.PIP_COUNTER
    assert sum(assets.model(name).stat().st_size for name in models) < 10_000_000


def test_a_plain_card_is_read_from_one_of_its_indices(monkeypatch):
    read, classify = [], reader.classify
    monkeypatch.setattr(reader, "classify", lambda *args, **how: read.extend(args[1]) or classify(*args, **how))
    cards = reader.read_cards(DEAL, 10).cards
    assert [card.indices for card in cards] == [2] * 10
    assert len(read) < 15


@pytest.mark.parametrize("shift", [(0.2, 0.14), (-0.2, -0.14), (0.08, 0.05), (-0.08, -0.05), (0.22, 0), (-0.22, 0)])
def test_a_card_on_top_of_another_never_takes_its_rank(shift):
    top, under = corners(0), corners(6)
    place = under + np.array(shift) @ (under[[1, 3]] - under[0])
    move = cv2.getPerspectiveTransform(top.astype(np.float32), place.astype(np.float32))
    covered = cv2.fillConvexPoly(np.zeros_like(DEAL), place.round().astype(int), (1, 1, 1))
    sight = look(np.where(covered, cv2.warpPerspective(DEAL, move, DEAL.shape[1::-1]), DEAL))
    assert round_of(sight) in (None, (967, sorted("9" if rank == "8" else rank for rank in HAND)))


@pytest.mark.parametrize(
    ("tier", "splits", "share_read", "most_wrong", "share_whole"),
    [("table", ["test"], 0.99, 1, 0.97), ("hard", ["train", "test"], 0.97, 1, 0.9), ("none", ["test"], 1, 0, 1)],
)
def test_real_photos(shared, tier, splits, share_read, most_wrong, share_whole):
    chosen = [label for label in labels(shared / "photos") if label["tier"] == tier and label["split"] in splits]
    pairs = [
        (sure_ranks(look(load_picture(shared / "photos" / label["file"]))), Counter(label["ranks"])) for label in chosen
    ]
    assert pairs
    assert sum((read & true).total() for read, true in pairs) >= share_read * sum(true.total() for _, true in pairs)
    assert sum((read - true).total() for read, true in pairs) <= most_wrong
    assert sum(read == true for read, true in pairs) >= share_whole * len(pairs)


def test_composed_deals(shared):
    sights = [(look(load_picture(shared / "deals" / label["file"])), label) for label in labels(shared / "deals")]
    assert [label["file"] for sight, label in sights if round_of(sight) not in (None, labelled_round(label))] == []
    assert sum(bool(sight.deal) for sight, _ in sights) >= 0.97 * sum(bool(label["round"]) for _, label in sights)
    assert {check_pack(sight.cards).complete for sight, label in sights if len(label["ranks"]) == 52} == {True}


@pytest.mark.parametrize(
    ("later", "ranks"),
    [(["9H", "9H", "6H"], ["9"]), (["9H", "6H", "9H"], ["9"]), (["9H", "6H", None], []), ([None, None, "9H"], [])],
)
def test_a_doubt_in_a_still_gives_way_only_to_two_sure_looks_that_agree(monkeypatch, later, ranks):
    unsure = found("9H", outline((0, 0)), or_else="6H", chance=0.6)
    looks = iter([unsure, unsure, *(found(name, outline((0, 0))) if name else unsure for name in later)])
    monkeypatch.setattr(reader, "_look", lambda *_: reader.Reading([next(looks)], [], False, SIZE, 90))
    monkeypatch.setattr(views, "other_views", lambda *_: [])
    cards = reader.read_cards(np.zeros((*SIZE[::-1], 3), np.uint8), 10).cards
    assert [card.rank for card in cards if not card.doubt] == ranks


def test_plain_figures_in_a_sans_serif_type_are_not_taken_for_unknown_letters(shared):
    sight = look(load_picture(shared / "packs/rendered/french_ace.jpg"))
    assert (sight.deal.target, sorted(sight.deal.hand)) == (259, [*"345678A"])


def test_a_picture_of_more_than_two_packs_is_refused_unread():
    spread = cv2.resize(load_picture(SAMPLES / "whole-pack.jpg"), (960, 540), interpolation=cv2.INTER_AREA)
    sight = look(np.tile(spread, (3, 2, 1)))
    assert (sight.cards, sight.problem.code) == ((), "too_many_cards")
    assert "more than 120 cards" in advice(sight.problem)


def test_other_packs(shared):
    pairs = [(look(load_picture(shared / "packs" / label["file"])), label) for label in labels(shared / "packs")]
    truths = [(sure_ranks(sight), Counter(label["ranks"])) for sight, label in pairs]
    assert not any(read - true for read, true in truths)
    assert sum((read & true).total() for read, true in truths) >= 0.97 * sum(true.total() for _, true in truths)


def test_a_cramped_deal_and_one_seen_from_a_lid(shared):
    for label in labels(shared / "careless"):
        if label["file"] in ("cramped/026.jpg", "face_down/001.jpg", "lid/001.jpg"):
            assert round_of(look(load_picture(shared / "careless" / label["file"]))) == labelled_round(label)


@pytest.mark.parametrize("kernel", [(19, 19), (27, 1), (1, 27)], ids=["focus", "shaken across", "shaken down"])
def test_a_blurred_picture_is_blamed_on_the_focus(kernel):
    sight = look(cv2.blur(DEAL, kernel))
    assert {card.doubt for card in sight.cards} - {None} == {"blurred"}
    assert sight.problem.card.doubt == "blurred"


@pytest.mark.parametrize("name", ["out-of-focus-1.jpg", "out-of-focus-2.jpg"])
def test_real_cards_out_of_focus(shared, name):
    assert look(load_picture(shared / "faults" / name)).problem.card.doubt == "blurred"


def test_an_index_that_one_look_saw_is_not_lost_by_the_next(monkeypatch):
    picture, detect = views.Pyramid(DEAL), reader.detect
    first = reader._look(picture, 10, None, view := views.first_view(picture), None)
    monkeypatch.setattr(reader, "detect", lambda *args: (detect(*args)[0][:6], []))
    assert Counter(card.rank for card in reader._look(picture, 10, None, view, first).cards) == Counter([*"967", *HAND])


@pytest.mark.parametrize("name", ["fans-5.jpg", "fans-6.jpg"])
def test_no_card_of_a_whole_pack_in_tight_fans_is_called_missing(shared, name):
    (label,) = (label for label in labels(shared / "faults") if label["file"] == name)
    sight = look(load_picture(shared / "faults" / name))
    assert check_pack(sight.cards).missing == ()
    assert not sure_ranks(sight) - Counter(label["ranks"])
    assert (Counter(label["ranks"]) - sure_ranks(sight)).total() == 1  # each has one that is mostly covered
    assert [card.doubt for card in sight.cards if not card.sure] == ["covered"]


def test_a_later_look_does_not_outvote_an_index_that_was_plain():
    picture = views.Pyramid(DEAL)
    first = reader._look(picture, 10, None, view := views.first_view(picture), None)
    nines_as_tens = tuple(replace(one, name=(9, 0)) if one.kind == 8 else one for one in first.plain)
    cards = reader._look(picture, 10, None, view, replace(first, plain=nines_as_tens)).cards
    assert [card.rank for card in cards if card.doubt] == ["9"]


def test_a_nine_whose_last_pip_is_off_centre(shared):
    assert look(load_picture(shared / "faults/odd-nine.jpg")).deal.target == 959
