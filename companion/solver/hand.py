"""Which cards a value uses up, as one small number, so that NumPy can tell at once whether two values can be joined."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from companion.game.cards import values_of


class Hand:
    """Cards of equal value are one kind, and each kind is counted in its own bits.

    The counts of two values simply add. Each count has a spare bit above it, which `fits` makes overflow
    exactly when more cards of the kind are used than the hand holds. Seven cards need at most 14 bits.
    A key is a value with these bits below it.
    """

    BITS = 14
    CARDS = (1 << BITS) - 1

    def __init__(self, cards: Sequence[str], result: int | None = None) -> None:
        """A `result` that a player has already made counts as one more card, which every answer must use."""
        self.size = len(cards) + bool(result)
        self.required = int(bool(result))
        self.cards: list[int] = []  # the key of each kind of card; an ace has two
        self._headroom, self._spare_bits, shift = 0, 2 * self.required, 2 * self.required
        for values, count in sorted(Counter(map(values_of, cards)).items()):
            width = count.bit_length()
            self.cards += [value << self.BITS | 1 << shift for value in values]
            self._headroom += ((1 << width) - 1 - count) << shift
            self._spare_bits += 1 << (shift + width)
            shift += width + 1
        self.keys = self.cards + ([result << self.BITS | self.required] if result else [])

    def fits(self, used: NDArray[np.signedinteger[Any]]) -> NDArray[np.bool_]:
        """Takes the sum of two keys, or of their cards alone."""
        fits: NDArray[np.bool_] = (used + self._headroom) & self._spare_bits == 0
        return fits
