"""Sights built by hand. A card is written as its rank and suit, and keeps one id wherever it lies."""

from companion.game.cards import RANKS, SUITS
from companion.game.sight import Deal, FaceDown, Problem, SeenCard, Sight

PACK = [rank + suit for rank in RANKS for suit in SUITS]
TARGET, HAND = "9H 6C 7D", "JC JD 6S 8H QS 10C 10D"  # 967
OTHER_TARGET, OTHER_HAND = "AS 5H 2D", "3C 4C 5C 9S KH 2S 7C"  # 152
WORKING = "J! x 8 + 8 - 6 + 5"  # makes 967


def card(name, shift=0):
    """One that ends in ? cannot be read. `shift` changes the id, as a jolt of the camera may."""
    face = name.rstrip("?")
    x = 20.0 + 10 * PACK.index(face)
    corners = ((x, 20.0), (x + 9, 20.0), (x + 9, 90.0), (x, 90.0))
    return SeenCard(PACK.index(face) + shift, face[:-1], face[-1], 0.99, corners, "glare" if "?" in name else None)


def sight(target=TARGET, hand=HAND, *, down="", steady=True, shift=0):
    groups = [tuple(card(name, shift) for name in part.split()) for part in (target, hand)]
    cards, sizes = groups[0] + groups[1], [len(group) for group in groups]
    deal = Deal(*groups) if sizes == [3, 7] and all(card.sure for card in cards) else None
    code = "spread" if len(cards) >= 20 else "short_deal" if cards else "no_cards"
    problem = None if deal else Problem(code, (3, 7), tuple(size for size in sizes if size))
    backs = tuple(FaceDown(card(name).id, card(name).corners) for name in down.split())
    ids = tuple(tuple(card.id for card in group) for group in groups if group)
    return Sight(cards, deal, problem, (640, 360), backs, ids, steady)


EMPTY = sight("", "")
OTHER = sight(OTHER_TARGET, OTHER_HAND)
TURNED = sight("", HAND, down=TARGET)
SPREAD = sight("", " ".join(PACK))
