"""What is seen on the table: the one value that passes from the reader to everything that judges or draws."""

from dataclasses import dataclass, field
from typing import Literal

from companion.game.cards import Rank, Suit, target_of

Point = tuple[float, float]
Corners = tuple[Point, Point, Point, Point]
Doubt = Literal[
    "too_small",
    "glare",
    "covered",
    "cut_by_edge",
    "unknown_index",
    "joker",
    "unclear",
    "too_low",
    "too_dark",
    "blurred",
    "ambiguous_letter",
    "unconfirmed",
]
QUESTIONS: tuple[Doubt, ...] = ("ambiguous_letter", "unconfirmed")  # the card's rank only needs a yes

MOST_CARDS = 120  # in one picture
SPREAD_SIZE = 20  # with this many cards face up, nobody meant to deal a round


@dataclass(frozen=True, slots=True)
class SeenCard:
    """A face-up card. Its id lasts while it is on the table, however it is moved or hidden."""

    id: int
    rank: Rank | None  # the best reading, if there is one; trust it only when sure
    suit: Suit | None
    confidence: float
    corners: Corners  # in pixels of the frame
    doubt: Doubt | None = None
    laid_at: float | None = None  # when it came to where it lies; None if it was there from the start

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
    """The target's cards in the order that they are read, and the hand's."""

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
class UnsureCard:
    """The card to ask about first."""

    doubt: Doubt
    place: tuple[str, int] | None = None  # in a whole deal: the target or the hand, and its number there
    area: tuple[int, int] | None = None  # otherwise its row and column, with the picture cut in thirds
    guess: Rank | None = None
    edge: str | None = None  # of the picture, that cuts it
    others: int = 0  # that are unsure too
    alike: tuple["UnsureCard", ...] = ()  # those of them that the same yes would confirm


@dataclass(frozen=True, slots=True)
class Problem:
    """Why the cards make no round. Two are equal when the same thing would be said of them."""

    code: str
    wanted: tuple[int, int] = (0, 0)  # cards for the target and for the hand
    groups: tuple[int, ...] = ()  # the cards in each of two groups, smaller first, or else their total
    card: UnsureCard | None = None
    crooked_target: bool = False
    likely_target: tuple[str, ...] = ()  # its ranks, where another grouping is plausible too
    card_width: int = field(default=0, compare=False)  # in pixels, which differ from frame to frame


@dataclass(frozen=True, slots=True)
class Sight:
    """One look at the table. It has a deal, all of sure cards, or else a problem."""

    cards: tuple[SeenCard, ...]
    deal: Deal | None
    problem: Problem | None
    size: tuple[int, int]  # the frame's width and height
    face_down: tuple[FaceDown, ...] = ()
    groups: tuple[tuple[int, ...], ...] = ()  # ids of the cards that lie together, sure or not, in reading order
    steady: bool = True  # the cards have lain still long enough to be acted on
    mirrored: bool = False
    camera_moved: bool = False  # since the table profile was made
    table_lost: bool = False  # the camera is knocked over or covered, so cards that are not seen may still be there
    order_guessed: bool = False  # nothing showed the target's direction to a low camera, which the dealer may face


def _ranks(cards: tuple[SeenCard, ...]) -> tuple[str, ...]:
    return tuple(card.rank for card in cards if card.rank)


@dataclass(frozen=True, slots=True)
class PackCheck:
    """Cards are named by rank and suit, such as "10H"."""

    not_seen: tuple[str, ...]
    doubled: tuple[str, ...]
    unsure: int
    jokers: int
    tight: bool  # some lie so close together that another could be hidden between them
    hindrance: Doubt | None  # the commonest

    @property
    def missing(self) -> tuple[str, ...]:
        return () if self.unsure or self.tight else self.not_seen

    @property
    def complete(self) -> bool:
        return not (self.not_seen or self.doubled or self.unsure)
