"""Other packs' letters, and those that the players teach."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from companion.app.inbox import Inbox
from companion.app.table.table_reader import TableReader
from companion.game.packs import PACKS
from companion.game.profile import LearntLetter, PackMemory, TableProfile
from companion.storage.profiles import load_profile, save_profile
from companion.vision.cards.cues import of_one_pack
from companion.vision.cards.evidence import doubted
from companion.vision.live import naming, watcher
from companion.vision.live.naming import Namer
from companion.vision.live.tracker import Tracker
from companion.wording.advice import advice
from tests.vision.tables import DEAL, NAMES, found, outline, reading

STROKES = {
    "hook": [(-4, -6), (4, -6), (4, 6), (0, 3)],
    "fork": [(-5, -6), (0, 0), (5, -6), (0, 0), (-4, 6), (4, 6)],
    "flag": [(-4, 6), (-4, -6), (5, -2), (-4, 1)],
}


def printed(letter, seed):
    """A crop of an invented letter, a little out of place and noisy, as each sight of a card is."""
    rng, crop = np.random.default_rng(seed), np.full((56, 40, 3), 230, np.uint8)
    points = np.array(STROKES[letter]) * rng.uniform(0.92, 1.08) + (19.5, 15) + rng.uniform(-1.5, 1.5, 2)
    cv2.polylines(
        crop, [(points * 16).astype(np.int32)], False, (30, 30, rng.choice([30, 200]).item()), 2, cv2.LINE_AA, 4
    )
    return (cv2.GaussianBlur(crop, (0, 0), 0.7) + rng.normal(0, 5, crop.shape)).clip(0, 255).astype(np.uint8)


class Evening:
    def __init__(self, pack=None):
        self.namer, self.tracker, self.seed = Namer(PackMemory(), pack), Tracker(), 0

    def card(self, name, place):
        self.seed += 1
        if name in STROKES:
            return replace(found("?S", outline(DEAL[place])), crops=(printed(name, self.seed),))
        return replace(found(f"{name}S", outline(DEAL[place])), crops=(printed("hook", self.seed),))

    def see(self, *names, still=True):
        self.tracker.forget()
        seen = replace(reading([]), cards=[self.card(name, place) for place, name in enumerate(names)])
        self.tracks = self.tracker.follow(seen, 0)
        return self.look(still)

    def look(self, still=True):
        self.namer.name(self.tracks, still)
        return [card.doubt or card.rank for card in (track.as_card() for track in self.tracks)]

    def tell(self, place, rank):
        self.namer.teach(self.tracks[place].id, rank)
        return self.look()


@pytest.mark.parametrize("pack", PACKS)
def test_each_packs_letters_give_their_ranks(pack):
    assert Evening().see(*PACKS[pack]) == list(PACKS[pack].values())


@pytest.mark.parametrize(
    ("beside", "pack", "v"),
    [
        ("D", None, "J"),
        ("H", None, "Q"),
        ("7", None, "ambiguous_letter"),
        ("A", None, "ambiguous_letter"),
        ("7", "dutch", "Q"),
        ("R", "dutch", "ambiguous_letter"),
    ],
)
def test_v_is_settled_by_the_other_cards_or_the_named_pack_and_never_guessed(beside, pack, v):
    assert Evening(pack).see("V", beside)[0] == v


def test_v_is_asked_about_once_but_another_pack_overrides_the_answer():
    evening = Evening()
    evening.see("V")
    assert (evening.tell(0, "Q"), evening.see("V"), evening.see("V", "R")) == (["Q"], ["Q"], ["J", "K"])


@pytest.mark.parametrize(("still", "v"), [(False, "J"), (True, "ambiguous_letter")])
def test_a_camera_remembers_what_other_cards_showed_and_a_photo_does_not(still, v):
    evening = Evening()
    evening.see("V", "R", still=still)
    assert evening.see("V", still=still) == [v]


@pytest.mark.parametrize(("beside", "rank", "sure"), [("QH", "8", True), ("DH", "8", False)])
def test_a_letter_is_less_likely_beside_those_of_another_pack(beside, rank, sure):
    cards = [found("8S", outline((0, 0)), or_else="BS", chance=0.7), found(beside, outline((2, 0)))]
    card = of_one_pack(cards, None)[0]
    assert (card.rank, card.doubt is None) == (rank, sure)


def test_a_taught_letter_is_confirmed_once_and_then_read():
    evening = Evening()
    assert evening.see("hook", "fork") == ["unknown_index"] * 2
    assert evening.tell(0, "Q") == ["Q", "unknown_index"]
    assert evening.see("hook", "flag") == ["unconfirmed", "unknown_index"]
    evening.tell(0, "Q")
    assert [evening.see("hook", "fork", "flag") for _ in range(10)] == [["Q", "unknown_index", "unknown_index"]] * 10


def test_a_mistaken_correction_spoils_no_card_that_could_be_read_and_can_be_put_right():
    evening = Evening()
    evening.see("hook", "7")
    evening.tell(1, "2")
    assert evening.namer.memory == PackMemory()
    evening.tell(0, "K")
    assert evening.see("7", "hook") == ["7", "unconfirmed"]
    assert evening.tell(1, "J") == ["7", "J"]
    assert [(letter.rank, letter.confirmed) for letter in evening.namer.memory.letters] == [("J", False)]


@pytest.fixture
def twins(monkeypatch):
    """An evening on which a hook is a confirmed queen, and a fork is like a hook without being the same."""
    vectors = {"hook": (1, 0, 0), "fork": (0.75, 0.66, 0), "flag": (0, 0, 1)}
    shapes = np.array([np.mean([printed(name, seed)[..., 1] for seed in range(40)], axis=0) for name in vectors])

    def embeddings(greys):
        return np.array([*vectors.values()])[np.abs(greys[:, None] - shapes).sum(axis=(2, 3)).argmin(axis=1)]

    monkeypatch.setattr(naming, "embeddings", embeddings)
    monkeypatch.setattr(naming, "_stored", naming._stored.__wrapped__)
    evening = Evening()
    for _ in range(2):
        evening.see("hook")
        evening.tell(0, "Q")
    return evening


def test_a_letter_that_is_only_like_a_taught_one_is_asked_about_and_both_are_kept(twins):
    assert twins.see("hook", "fork") == ["Q", "unconfirmed"]
    twins.tell(1, "J")
    twins.see("fork")
    twins.tell(0, "J")
    assert twins.see("hook", "fork") == ["Q", "J"]


def test_once_every_letter_is_known_a_poor_likeness_is_enough(twins):
    assert twins.see("fork", "A", "K") == ["unconfirmed", "A", "K"]
    assert twins.see("fork", "J") == ["Q", "J"]


def test_a_poor_view_of_a_known_glyph_is_never_settled_by_a_poor_likeness(twins):
    twins.see("A", "K", "J")
    blurred = replace(found("8S", outline(DEAL[0]), or_else="3S", chance=0.6), crops=(printed("fork", 1),))
    twins.tracker.forget()
    twins.tracks = twins.tracker.follow(replace(reading([]), cards=[blurred]), 0)
    assert twins.look() == ["unconfirmed"]


@pytest.mark.parametrize("objection", ["unclear", "unknown_index"])
def test_a_taught_letter_never_outvotes_a_plain_index(twins, objection):
    disputed = replace(doubted(found("9S", outline(DEAL[0])), objection), crops=(printed("hook", 1),))
    twins.tracker.forget()
    twins.tracks = twins.tracker.follow(replace(reading([]), cards=[disputed]), 0)
    assert twins.look() == ["unconfirmed"]


def test_a_blurred_letter_is_neither_asked_for_nor_learnt():
    evening = Evening()
    smear = replace(evening.card("hook", 0), hindrance="blurred")
    evening.tracks = evening.tracker.follow(replace(reading([]), cards=[smear]), 0)
    assert (evening.look(), evening.tell(0, "Q"), evening.namer.memory) == (["blurred"], ["blurred"], PackMemory())


def test_naming_the_same_card_twice_confirms_nothing():
    evening = Evening()
    evening.see("hook")
    evening.tell(0, "Q"), evening.tell(0, "Q")
    assert evening.see("hook") == ["unconfirmed"]


def test_a_damaged_picture_matches_nothing():
    evening = Evening()
    evening.namer.remember(PackMemory(letters=(LearntLetter("Q", (b"", b"junk"), confirmed=True),)))
    assert evening.see("hook") == ["unknown_index"]


def test_what_is_taught_lasts_through_a_restart_until_it_is_forgotten(monkeypatch):
    seen, inbox = reading(DEAL), Inbox()
    monkeypatch.setattr(watcher, "read_cards", lambda *_: seen)

    def photograph(reader, seed):
        seen.cards[4] = replace(found(f"?{NAMES[4][-1]}", outline(DEAL[4])), crops=(printed("fork", seed),))
        reader.look_at_photo(np.zeros((36, 64, 3), np.uint8), 0)
        return next(iter(inbox.drain())).sight

    reader = TableReader(TableProfile(), inbox)
    save_profile(reader.teach(photograph(reader, 1).cards[4].id, "K"))
    reader = TableReader(load_profile(), inbox)
    sight = photograph(reader, 2)
    assert advice(sight.problem) == "From what you told me, the second card of the hand is a king. Is that right?"
    reader.teach(sight.cards[4].id, "K")
    assert photograph(reader, 3).deal.hand[1] == "K"
    assert reader.forget_letters().learnt == PackMemory()
    assert photograph(reader, 4).problem.card.doubt == "unknown_index"
