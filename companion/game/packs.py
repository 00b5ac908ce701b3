"""The letters that the packs of other countries print on their aces and court cards."""

from collections.abc import Iterable

from companion.game.cards import Rank
from companion.game.errors import one_of

# Among all these letters, only V means two things.
PACKS: dict[str, dict[str, Rank]] = {
    "english": {"A": "A", "K": "K", "Q": "Q", "J": "J"},
    "french": {"1": "A", "R": "K", "D": "Q", "V": "J"},
    "german": {"A": "A", "K": "K", "D": "Q", "B": "J"},
    "dutch": {"A": "A", "H": "K", "V": "Q", "B": "J"},
    "swedish": {"E": "A", "A": "A", "K": "K", "D": "Q", "Kn": "J"},
    "polish": {"A": "A", "K": "K", "D": "Q", "W": "J"},
    "russian": {"\u0422": "A", "\u041a": "K", "\u0414": "Q", "\u0412": "J"},  # Cyrillic Te, Ka, De and Ve
}
_SAME_LETTERS = {"danish": "german", "norwegian": "swedish"}
LETTERS = tuple(dict.fromkeys(letter for pack in PACKS.values() for letter in pack))


def ranks_of(letter: str, others: Iterable[str] = ()) -> set[Rank]:
    """What a letter can mean beside the other letters of its pack. If no one pack has them all, they settle nothing."""
    packs = [pack for pack in PACKS.values() if letter in pack]
    shown = set(others) & set(LETTERS)
    return {pack[letter] for pack in [pack for pack in packs if shown <= pack.keys()] or packs}


def pack_named(name: str) -> str:
    pack = one_of(name, [*PACKS, *_SAME_LETTERS], "pack")
    return _SAME_LETTERS.get(pack, pack)
