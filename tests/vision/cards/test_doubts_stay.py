"""Whatever the cues say, and in whatever order they are heard, a card keeps the rank that its indices gave it."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from companion.game.packs import PACKS
from companion.vision.cards import cues, false_cards, networks
from companion.vision.cards.views import Pyramid
from tests.vision.tables import DEAL, SIZE, found, outline

TABLE = Pyramid(np.zeros((*SIZE[::-1], 3), np.uint8))
NAMES = [
    glyph + suit for glyph in ("9", "10", "6", "8", "A", "J", "B", "V", "?") for suit in "CH"
]  # so that many clash


def random_card(rng, spot):
    chance = rng.choice([0.51, 0.7, 0.9, 0.97, 0.999, 1])
    card = found(rng.choice(NAMES), outline(spot), rng.choice(NAMES), chance)
    return replace(card, clearest=chance)


def random_middles(rng, cards):
    """Mostly what the index says, or the pack would be taken for a souvenir."""
    shown = [min(card.kind, networks.PICTURE) if rng.random() < 0.6 else rng.randrange(11) for card in cards]
    return [np.eye(networks.PICTURE + 1)[shown] * rng.choice([3, 20])]


@pytest.mark.parametrize("seed", range(10))
def test_no_rule_changes_a_rank_or_lifts_an_objection(seed, monkeypatch):
    rng, objections = Random(seed), 0
    monkeypatch.setattr(networks, "run", lambda *_: random_middles(rng, cards))
    rules = [
        lambda cards: cues.of_one_pack(cards, rng.choice([None, *PACKS])),
        lambda cards: false_cards.settle(cards, [], 10)[0],
        lambda cards: cues.with_pips(TABLE, cards),
        cues.prefer_one_pack,
        cues.without_look_alikes,
        cues.with_faint_letters_doubted,
    ]
    for _ in range(10):
        cards = [random_card(rng, spot) for spot in DEAL]
        for rule in rng.choices(rules, k=12):
            before, cards = {id(card.corners): card for card in cards}, rule(cards)
            for card in cards:
                was = before[id(card.corners)]
                assert card.ranks.argmax() == was.ranks.argmax()
                assert card.rank == was.rank or was.clearest < 0.98
                assert card.doubt or not was.objection
        objections += sum(bool(card.objection) for card in cards)
    assert objections


def test_the_pips_and_a_twin_together_do_not_outvote_a_plain_index(monkeypatch):
    names = ["9C", "5H", "9C", "4H", "7C", "2S"]
    cards = [found(name, outline(spot)) for name, spot in zip(names, DEAL, strict=False)]
    monkeypatch.setattr(networks, "run", lambda *_: [np.eye(networks.PICTURE + 1)[[8, 4, 9, 3, 6, 1]] * 20])
    third = cues.prefer_one_pack(cues.with_pips(TABLE, cards))[2]
    assert (third.rank, third.doubt) == ("9", "unclear")
