"""From one picture to the cards in it."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import compress

import numpy as np

from companion.game.sight import MOST_CARDS
from companion.vision import shapes
from companion.vision.cards import cues, evidence, false_cards, hidden_cards, views
from companion.vision.cards.classifier import PLAIN, ReadIndex, classify, crops
from companion.vision.cards.detector import FAINT, Index, Outline, detect
from companion.vision.cards.evidence import Found
from companion.vision.cards.index_pairs import distinct, group, misfit, same_spot
from companion.vision.cards.networks import FACE, UNKNOWN
from companion.vision.cards.views import Pyramid, Region
from companion.vision.placement import hindrance
from companion.vision.shapes import Array

_REMEMBERED, _BEYOND_DOUBT = 0.7, 0.9  # an outline and an index this clear count even if a later look loses them
_STILL_SEARCH = 1.5
_CLOSER_LOOKS = 3
_OTHER_SIZES = (0.85, 1.15, 0.7)
_SAME_CORNERS = 0.13  # card widths
_FEWEST_CERTAIN = 3  # indices, to show that a picture is good enough for one to speak for its card
_RANKS_ACROSS = 4.5  # a card is taken to be at least this many rank heights wide


@dataclass(frozen=True, slots=True)
class Reading:
    cards: list[Found]
    backs: list[Array]
    mirrored: bool
    size: tuple[int, int]
    card_width: float = 0.0  # in pixels, of a typical card
    near_miss: bool = False  # something was nearly taken for a card
    plain: tuple[ReadIndex, ...] = ()  # the indices that this look, or an earlier one, read beyond doubt
    faint: tuple[Index, ...] = ()  # the indices that were dropped or half covered, for the next look to try again
    overfull: bool = False  # with too many cards to read

    @property
    def doubtful(self) -> bool:
        doubled = len({(card.kind, card.suit) for card in self.cards}) < len(self.cards)
        unclear = any(card.confidence < PLAIN for card in self.cards)
        return self.near_miss or doubled or unclear or shapes.is_tight(self.faces)

    @property
    def faces(self) -> Array:
        return np.array([card.corners for card in self.cards])

    @property
    def outlines(self) -> list[Array]:
        return [*self.faces, *self.backs]


class _TooManyCardsError(Exception): ...


Look = Callable[[Region, Reading | None], Reading]


def read_cards(image: Array, deal_size: int, search_up_to: float | None = None, pack: str | None = None) -> Reading:
    """One quick look, and closer ones only where that leaves doubt. If it finds nothing, other scales are tried.

    `search_up_to` is the largest of those scales, for a live frame. A still is given every chance.
    """
    picture = Pyramid(image)
    try:
        reading = _read(picture, partial(_look, picture, deal_size, pack), deal_size, search_up_to)
    except _TooManyCardsError:
        return Reading([], [], False, (picture.width, picture.height), overfull=True)
    cards = reading.cards if pack else cues.with_faint_letters_doubted(cues.without_look_alikes(reading.cards))
    return replace(reading, cards=[_blamed(picture, card, reading) for card in cards])


def _read(picture: Pyramid, look: Look, deal_size: int, search_up_to: float | None) -> Reading:
    view, reading = _first_sight(picture, look, _STILL_SEARCH if search_up_to is None else search_up_to)
    doubtful = reading.doubtful
    for _ in range(_CLOSER_LOOKS if reading.cards else 0):
        closer = views.closer_view(picture, reading.faces, reading.card_width, np.array(reading.outlines), deal_size)
        good_size = views.suits(view, reading.faces, reading.card_width) or np.allclose(closer.scale, view.scale, 0.2)
        if good_size and not doubtful and views.takes_in(view, closer, reading.card_width):
            break
        view, reading, doubtful = closer, look(closer, reading), False
        if not reading.cards:
            break
    one_out = abs(len(reading.cards) - deal_size) == 1
    if search_up_to is None and (one_out or any(card.doubt for card in reading.cards)):
        return _second_opinion(look, view, reading)
    return reading


def _second_opinion(look: Look, view: Region, reading: Reading) -> Reading:
    """A still has no next frame to wait for. Two looks at other sizes settle it, if both are sure and agree."""
    settled: list[list[int]] = []
    other = reading
    for zoom in _OTHER_SIZES:
        other = look(replace(view, scale=(view.scale[0] * zoom, view.scale[1] * zoom)), other)
        ranks = sorted(card.kind for card in other.cards)
        if other.cards and not any(card.doubt for card in other.cards):
            if ranks in settled:
                return other
            settled.append(ranks)
    return reading


def _first_sight(picture: Pyramid, look: Look, search_up_to: float) -> tuple[Region, Reading]:
    """The first view that shows a sure card, or failing that the first that shows any."""
    looks = []
    for view in (views.first_view(picture), *views.other_views(picture, search_up_to)):
        reading = look(view, None)
        if any(card.doubt is None for card in reading.cards):
            return view, reading
        looks.append((view, reading))
    return max(looks, key=lambda one: bool(one[1].cards))


def _look(picture: Pyramid, deal_size: int, pack: str | None, view: Region, earlier: Reading | None) -> Reading:
    traces, outlines = detect(picture, view)
    indices = [index for index in traces if index.score > FAINT]
    corners = sum(index.score > 0.5 and index.on_the_left for index in indices)
    if max(sum(outline.score > 0.5 for outline in outlines), corners / 2) > MOST_CARDS:
        raise _TooManyCardsError
    # No look sees everything: an index in a fan may show at one size only, and a smeared card best from afar.
    plain, unread = (earlier.plain, [card for card in earlier.cards if not card.indices]) if earlier else ((), [])
    clear = [index.frame for index in indices if index.score > 0.5]
    indices += [old.index for old in plain if not any(same_spot(old.index.frame, frame) for frame in clear)]
    outlines += [Outline(card.real, FACE, card.corners) for card in unread if card.real > _REMEMBERED]
    read = distinct(_read_indices(picture, indices, careful=earlier is not None))
    mirrored, caution = evidence.is_mirrored(read), evidence.caution(read)
    candidates = cues.of_one_pack(evidence.weigh(group(read), mirrored, caution), pack)
    cards, backs = false_cards.settle(candidates, outlines, deal_size)
    dropped = false_cards.dropped(candidates, cards, deal_size)
    near_miss = bool(dropped) or false_cards.has_stray_face(cards, outlines)
    cards = cues.with_earlier_looks(cues.prefer_one_pack(cues.with_pips(picture, cards)), plain)
    if len(cards) == deal_size:
        cards += (spoilt := hidden_cards.in_row(picture, outlines, cards))
        backs = [back for back in backs if (false_cards.apart(back, spoilt) > false_cards.OWN_PLACE).all()]
    if earlier:  # a first look is too far off to part the indices of a fan
        cards += hidden_cards.in_fans(picture, [*traces, *earlier.faint], cards, mirrored)
    covered = [card for card in cards if card.objection == "covered"]
    faint = tuple(Index(one.real, one.frames[0], one.corners) for one in (*dropped, *covered))
    new = [one for one in read if one.plain and one.kind < UNKNOWN and one.index.score > _BEYOND_DOUBT]
    plain += tuple(one for one in new if not any(same_spot(old.index.frame, one.index.frame) for old in plain))
    size = picture.width, picture.height
    return Reading(cards, backs, mirrored, size, _card_width(cards, read), near_miss, plain, faint)


def _card_width(cards: Sequence[Found], read: Sequence[ReadIndex]) -> float:
    """The detector takes in only part of a very large card, but the size of its index gives it away."""
    if not cards:
        return 0.0
    by_outline = np.median(shapes.width(np.array([card.corners for card in cards])))
    axes = [one.index.frame[1:] for one in read if one.real > 0.9] or [np.zeros((2, 2))]
    return float(max(by_outline, _RANKS_ACROSS * np.median(np.abs(np.linalg.det(axes)) ** 0.5)))


def _read_indices(picture: Pyramid, indices: Sequence[Index], careful: bool) -> list[ReadIndex]:
    read = _read_once_each(picture, indices)
    if careful:
        cards = group([one for one in read if one.plain])
        names = Counter(card[0].name for card in cards)
        settled = [one for card in cards if names[card[0].name] == 1 for one in card]  # a double is looked at again
        kept = [one.index.score <= 0.4 or any(one is other for other in settled) for one in read]
        again = [one.index for one, keep in zip(read, kept, strict=True) if not keep]
        read = [*compress(read, kept), *classify(picture, again, careful)]
    return [one for one in read if one.real > 0.3]


def _read_once_each(picture: Pyramid, indices: Sequence[Index]) -> list[ReadIndex]:
    """One index of each card is read first. If it is certain, those that point to the same corners are not read."""
    first = [index.on_the_left and index.frame[2, 1] > 0 for index in indices]
    read = classify(picture, [*compress(indices, first)], careful=False)
    rest = [index for index, taken in zip(indices, first, strict=True) if not taken]
    certain = [one for one in read if one.certain]
    if not rest or len(certain) < max(_FEWEST_CERTAIN, 0.7 * sum(one.real > 0.9 for one in read)):
        return read + classify(picture, rest, careful=False)
    near = misfit(rest, [one.index for one in read]) < _SAME_CORNERS
    unread = []
    for index, partners in zip(rest, ([*compress(read, row)] for row in near.tolist()), strict=True):
        if len(partners) == 1 and partners[0].certain and index.score > 0.5:
            read.append(replace(partners[0], index=index))
        else:
            unread.append(index)
    return read + classify(picture, unread, careful=False)


def _blamed(picture: Pyramid, card: Found, reading: Reading) -> Found:
    if card.confidence >= PLAIN:
        return card
    others = [other.corners for other in reading.cards if other.corners is not card.corners]
    upright = np.reshape(card.frames, (-1, 3, 2)) * [[1], [-1 if reading.mirrored else 1], [1]]
    return replace(card, hindrance=hindrance(picture, card.corners, others), crops=tuple(crops(picture, upright)))
