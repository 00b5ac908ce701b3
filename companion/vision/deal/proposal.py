"""From the cards in view to a proposed deal, or to what is wrong with them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from companion.game.cards import RANKS, SUITS
from companion.game.profile import TableProfile
from companion.game.rules import RuleSet
from companion.game.sight import QUESTIONS, SPREAD_SIZE, Deal, PackCheck, Problem, SeenCard, Sight, UnsureCard
from companion.vision import shapes
from companion.vision.cards.reader import Reading
from companion.vision.deal.groups import Group, in_a_row, lay_out
from companion.vision.deal.order import laid_backwards, reading_order, way_between
from companion.vision.live.tracker import Track
from companion.vision.placement import LOWEST, edge_crossed

_LID = 35  # degrees above the table; a camera below this is likely to be a laptop's own
_PACK = [rank + suit for suit in SUITS for rank in RANKS]

Groups = Sequence[Sequence[SeenCard]]


class Proposer:
    def __init__(self, profile: TableProfile, rules: RuleSet) -> None:
        self.profile, self.rules = profile, rules
        self._target: list[Track] = []  # the last one, in the order that it is read
        self._guessed = False  # neither its laying nor the profile gave that order

    def propose(self, tracks: Sequence[Track], reading: Reading) -> Sight:
        face_up = [track for track in tracks if track.face_up]
        backs = tuple(track.as_back() for track in tracks if not track.face_up)
        wanted = self.rules.target_size, self.rules.hand_size
        nothing = Problem("too_many_cards" if reading.overfull else "no_cards", wanted)
        sight = Sight((), None, nothing, reading.size, backs, mirrored=reading.mirrored)
        if not face_up:
            return sight
        with_backs = np.array([track.corners for track in sorted(tracks, key=lambda track: not track.face_up)])
        with_backs = with_backs * (-1 if reading.mirrored else 1, 1)
        corners, (flat, flat_backs) = (
            with_backs[: len(face_up)],
            np.split(shapes.from_above(with_backs), [len(face_up)]),
        )
        layout = lay_out(flat, flat_backs, wanted, self._dealt_first(face_up))
        asking = layout.likeliest if layout.likeliest and all(track.as_card().sure for track in face_up) else None
        places = asking or layout.groups

        def in_order(group: Group, profile: TableProfile) -> list[Track]:
            order = reading_order(corners[group].mean(axis=1), flat[group].mean(axis=1), profile)
            return [face_up[group[place]] for place in order]

        first, profile = in_order(places[0], self.profile), self.profile
        straight = len(first) == self.rules.target_size and in_a_row(flat[places[0]])
        if straight:  # the hand then reads the same way as the target
            first = self._as_laid(first, keep=layout.is_deal or bool(asking))
            profile = replace(profile, target_reads=way_between(first[0].corners, first[-1].corners, reading.mirrored))
        groups = [first, *(in_order(group, profile) for group in places[1:])]
        seen = [tuple(track.as_card() for track in group) for group in groups]
        ids = tuple(tuple(track.id for track in group) for group in groups)
        piled = [track.as_card() for track in face_up if not any(track.id in group for group in ids)]
        problem = _problem_with(seen, wanted, layout.is_deal, reading.size)
        blurred = problem and problem.card and problem.card.doubt == "blurred"
        if problem and not blurred and len(face_up) > 1 and shapes.elevation(corners) < LOWEST:
            problem = Problem("too_low")  # which also loses whole cards
        elif asking:
            problem = Problem("muddled_deal", wanted, likely_target=tuple(str(card.rank) for card in seen[0]))
        elif not (problem or straight):
            problem = Problem("muddled_deal", wanted, crooked_target=True)
        cards = (*(card for group in seen for card in group), *piled)
        guessed = self._guessed and shapes.elevation(corners) < _LID
        sight = replace(sight, order_guessed=guessed)
        return replace(sight, cards=cards, groups=ids, problem=problem, deal=None if problem else Deal(*seen))

    def reverse(self, mirrored: bool) -> None:
        if self._target:
            self._target.reverse()
            self._guessed = False
            way = way_between(self._target[0].corners, self._target[-1].corners, mirrored)
            self.profile = replace(self.profile, target_reads=way)

    def forget_target(self) -> None:
        self._target = []

    def _dealt_first(self, face_up: list[Track]) -> Group | None:
        size, moments = self.rules.target_size, [track.laid_at for track in face_up]
        order = sorted(range(len(moments)), key=lambda card: moments[card] or 0)
        if None in moments or len(order) <= size or moments[order[size - 1]] == moments[order[size]]:
            return None
        return sorted(order[:size])

    def _as_laid(self, row: list[Track], keep: bool) -> list[Track]:
        """A target keeps its order while it stays on the table, whatever happens to the camera."""
        ids, known = [track.id for track in row], [track.id for track in self._target]
        backwards = ids != known if known in (ids, ids[::-1]) else laid_backwards([track.laid_at for track in row])
        row = row[::-1] if backwards else row
        if keep:
            if known not in (ids, ids[::-1]):
                self._guessed = backwards is None and not (self.profile.target_reads or self.profile.dealer_side)
            self._target = list(row)
        return row


def _problem_with(groups: Groups, wanted: tuple[int, int], is_deal: bool, size: tuple[int, int]) -> Problem | None:
    sizes = tuple(map(len, groups))
    if sum(sizes) >= SPREAD_SIZE:
        return Problem("spread", wanted, (sum(sizes),))
    if (card := _first_unsure(groups, is_deal, size)) and (is_deal or card.doubt not in QUESTIONS):
        return Problem("joker" if card.doubt == "joker" else "unsure_card", wanted, card=card)
    if is_deal:
        return None
    spare = sum(sizes) - sum(wanted)
    code = "short_deal" if spare < 0 else "too_many_cards" if spare else "muddled_deal"
    return Problem(code, wanted, sizes if len(sizes) == 2 and sum(sizes) > wanted[0] + 1 else (sum(sizes),))


def _first_unsure(groups: Groups, is_deal: bool, size: tuple[int, int]) -> UnsureCard | None:
    unsure = [
        _described(card, ("hand" if part else "target", place) if is_deal else None, size)
        for part, group in enumerate(groups)
        for place, card in enumerate(group, 1)
        if not card.sure
    ]
    if not unsure:
        return None
    first, *others = sorted(unsure, key=lambda card: (card.doubt != "joker", card.doubt in QUESTIONS))
    alike = tuple(card for card in others if card.doubt == first.doubt == "unconfirmed")
    return replace(first, others=len(others), alike=alike)


def _described(card: SeenCard, place: tuple[str, int] | None, size: tuple[int, int]) -> UnsureCard:
    column, row = (np.mean(card.corners, axis=0) / size * 3).clip(0, 2).astype(int).tolist()
    return UnsureCard(
        doubt=card.doubt or "unclear",
        place=place,
        area=None if place else (row, column),
        guess=card.rank
        if card.doubt in QUESTIONS or (card.confidence > 0.6 and card.doubt not in ("joker", "unknown_index"))
        else None,
        edge=edge_crossed(np.array(card.corners), size) if card.doubt == "cut_by_edge" else None,
    )


def check_pack(cards: Sequence[SeenCard]) -> PackCheck:
    """For a spread."""
    seen = Counter(f"{card.rank}{card.suit}" for card in cards if card.sure)
    doubts = Counter(card.doubt for card in cards if card.doubt)
    jokers, hindrance = doubts.pop("joker", 0), max(doubts, key=doubts.__getitem__, default=None)
    not_seen, doubled = (name for name in _PACK if not seen[name]), (name for name in _PACK if seen[name] > 1)
    tight = shapes.is_tight(np.array([card.corners for card in cards]))
    return PackCheck(tuple(not_seen), tuple(doubled), doubts.total(), jokers, tight, hindrance)
