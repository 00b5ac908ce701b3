"""What is seen on the table: the one value that passes from the reader to everything that judges or draws."""

from dataclasses import dataclass
from typing import Literal

from companion.game.cards import Rank, Suit, target_of

Point = tuple[float, float]
Corners = tuple[Point, Point, Point, Point]
Doubt = Literal["too_small", "glare", "covered", "cut_by_edge", "unknown_index", "joker", "unclear"]


@dataclass(frozen=True, slots=True)
class SeenCard:
    """A face-up card. Its id lasts while it is on the table, however it is moved or hidden."""

    id: int
    rank: Rank | None  # the best reading, if there is one; trust it only when sure
    suit: Suit | None
    confidence: float
    corners: Corners  # in pixels of the frame
    doubt: Doubt | None = None

    @property
    def sure(self) -> bool:
        return self.doubt is None

    @property
    def label(self) -> str:
        """Such as "10H", with a question mark if it is unsure."""
        if self.doubt == "joker":
            return "joker"
        return (f"{self.rank}{self.suit or ''}" if self.rank else "") + ("" if self.sure else "?")


@dataclass(frozen=True, slots=True)
class FaceDown:
    """A card's back. A card that is turned over where it lay keeps its id."""

    id: int
    corners: Corners


@dataclass(frozen=True, slots=True)
class Deal:
    """Three cards in the order that they are read, and seven apart from them."""

    target_cards: tuple[SeenCard, ...]
    hand_cards: tuple[SeenCard, ...]

    @property
    def target(self) -> int:
        return target_of(_ranks(self.target_cards))

    @property
    def hand(self) -> tuple[str, ...]:
        return _ranks(self.hand_cards)

    def reversed(self) -> "Deal":
        return Deal(self.target_cards[::-1], self.hand_cards)


@dataclass(frozen=True, slots=True)
class Problem:
    """Why the cards make no round: a code, and a sentence that helps, fit to be spoken."""

    code: str
    message: str


@dataclass(frozen=True, slots=True)
class Sight:
    """One look at the table. It has a deal, of ten sure cards, or else a problem."""

    cards: tuple[SeenCard, ...]
    deal: Deal | None
    problem: Problem | None
    size: tuple[int, int]  # the frame's width and height
    face_down: tuple[FaceDown, ...] = ()
    groups: tuple[tuple[int, ...], ...] = ()  # ids of the cards that lie together, sure or not, in reading order
    steady: bool = True  # the cards have lain still long enough to be acted on
    mirrored: bool = False
    camera_moved: bool = False  # since the table profile was made


def _ranks(cards: tuple[SeenCard, ...]) -> tuple[str, ...]:
    return tuple(card.rank for card in cards if card.rank)
