"""Measures learning from corrections, on packs whose letters are in a script that no training has seen."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from random import Random

import numpy as np

from companion.game.cards import RANKS, Rank
from companion.game.profile import PackMemory
from companion.game.rules import CARDS
from companion.vision.cards.reader import Reading, read_cards
from companion.vision.live.naming import Namer
from companion.vision.live.tracker import Tracker
from models.rendering.deals import random_deal
from models.rendering.material import Material, decode
from models.rendering.style import random_style

Evening = list[tuple[Reading, list[Rank | None]]]  # each deal as it was read, and the true rank of each card found


def evenings(material: Material, packs: int, deals: int, seed: int) -> Iterator[Evening]:
    """Each has one pack, and a new table, camera and light for every deal."""
    for number in range(packs):
        rng = Random(f"{seed} {number}")
        script = rng.choice(material.scripts)
        letters = zip("AJQK", rng.sample(sorted(script), 4), strict=True)
        inked = {rank: (letter, decode(script[letter])) for rank, letter in letters}
        style = replace(random_style(rng, material, "unknown"), letters=inked)
        evening: Evening = []
        for deal in (random_deal(rng, material, style) for _ in range(deals)):
            assert deal.centres is not None
            reading = read_cards(deal.image, CARDS.deal_size)
            apart = [np.linalg.norm(deal.centres - card.corners.mean(axis=0), axis=1) for card in reading.cards]
            ranks = [RANKS[RANKS.index(deal.cards[one.argmin()][0])] for one in apart]
            evening.append(
                (
                    reading,
                    [r if one.min() < reading.card_width / 2 else None for r, one in zip(ranks, apart, strict=True)],
                )
            )
        yield evening


def score(evenings: Iterable[Evening]) -> Counter[str]:
    """A player answers every question truly. Cards with the new letters are counted once theirs has been taught."""
    counts: Counter[str] = Counter()
    for evening in evenings:
        namer, tracker, taught = Namer(PackMemory(), None), Tracker(), set[Rank]()
        for reading, ranks in evening:
            tracker.forget()
            tracks = tracker.follow(reading, 0)
            for track, rank in zip(tracks, ranks, strict=False):
                namer.name(tracks, still=True)
                card = track.as_card()
                right, offered = card.rank == rank, card.sure or card.doubt == "unconfirmed"
                if card.sure and not right:
                    counts["wrong by a learnt letter" if track.named else "wrong by the classifier"] += 1
                elif rank in taught:
                    counts["read" if right and card.sure else "confirmed" if right and offered else "asked"] += 1
                if rank and rank in "AJQK" and not card.sure:
                    namer.teach(card.id, rank)
                    taught.add(rank)
    return counts
