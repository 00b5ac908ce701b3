"""The cards of a round as they lie, in the target and the hand, each tied to a card on the table."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from companion.game.cards import target_of
from companion.game.round import Round
from companion.game.rules import RuleSet
from companion.game.sight import Deal, SeenCard, Sight
from companion.referee.record import Record

Face = tuple[str | None, str | None]


class Slot(Record):
    rank: str | None  # None while the card cannot be read
    id: int | None = None  # of the card on the table, if it was seen
    seen_as: Face = (None, None)  # a correction changes the rank, and leaves this


class Layout(Record):
    target: tuple[Slot, ...] = ()
    hand: tuple[Slot, ...] = ()
    drawn: bool = False  # from a spread, so the cards lie among many others

    @property
    def slots(self) -> tuple[Slot, ...]:
        return self.target + self.hand

    def round(self, rules: RuleSet) -> Round | None:
        """The round that it makes, if it is complete."""
        target, hand = ranks_of(self.target), ranks_of(self.hand)
        if len(target) == len(self.target) == rules.target_size > 0 and len(hand) == len(self.hand) == rules.hand_size:
            return Round(rules, target_of(target), hand)
        return None

    def with_ranks(self, ranks: Mapping[int, str]) -> "Layout":
        """By the ids of the cards on the table."""

        def named(slot: Slot) -> Slot:
            return slot if slot.id is None else replace(slot, rank=ranks.get(slot.id, slot.rank))

        return self.mapped(named)

    def mapped(self, change: Callable[[Slot], Slot]) -> "Layout":
        return replace(self, target=tuple(map(change, self.target)), hand=tuple(map(change, self.hand)))

    def same_ranks(self, other: "Layout") -> bool:
        """However the cards were slid about within the target and within the hand."""
        pairs = ((self.target, other.target), (self.hand, other.hand))
        return all(sorted(ranks_of(ours)) == sorted(ranks_of(theirs)) for ours, theirs in pairs)


def ranks_of(slots: Iterable[Slot]) -> tuple[str, ...]:
    return tuple(slot.rank for slot in slots if slot.rank)


def faces_of(cards: Iterable[SeenCard]) -> tuple[Face, ...]:
    return tuple((card.rank, card.suit) for card in cards if card.sure)


def slots_of(cards: Iterable[SeenCard]) -> tuple[Slot, ...]:
    return tuple(
        Slot(card.rank, card.id, (card.rank, card.suit)) if card.sure else Slot(None, card.id) for card in cards
    )


def dealt(deal: Deal) -> Layout:
    return Layout(slots_of(deal.target_cards), slots_of(deal.hand_cards))


def typed(round: Round, target_cards: Sequence[str] = ()) -> Layout:
    digits = str(round.target) if round.rules.target_size else ""
    target = target_cards or [{"0": "10", "1": "A"}.get(digit, digit) for digit in digits]
    return Layout(tuple(map(Slot, target)), tuple(map(Slot, round.hand)))


def drafted(sight: Sight, rules: RuleSet) -> Layout:
    """The best that can be made of cards that form no deal, for the players to correct."""
    if sight.deal:
        return dealt(sight.deal)
    cards = {card.id: card for card in sight.cards}
    small = [group for group in sight.groups if len(group) <= rules.target_size + 1]
    target = min(small, key=lambda group: abs(len(group) - rules.target_size), default=())
    in_order = dict.fromkeys([*(id for group in sight.groups for id in group), *cards])
    hand = [id for id in in_order if id not in target]
    target_slots, hand_slots = (slots_of(cards[id] for id in part if id in cards) for part in (target, hand))
    return Layout(target_slots, hand_slots)


def strangers(sight: Sight, known: Sequence[Face]) -> int:
    """How many of the cards in sight were not there before. Faces are compared, since ids do not survive a jolt."""
    return (Counter(faces_of(sight.cards)) - Counter(known)).total()


def anchored(layout: Layout, sight: Sight) -> Layout:
    """Ties a slot whose card has gone to one with the same face; in a typed round, to one of the same rank."""
    in_sight = {card.id for card in sight.cards}
    taken = {slot.id for slot in layout.slots}
    deal = sight.deal if sight.deal and dealt(sight.deal).same_ranks(layout) else None

    def tied(slot: Slot, same_part: Sequence[SeenCard]) -> Slot:
        if slot.id in in_sight:
            return slot
        matches = [card for card in sight.cards if card.sure and (card.rank, card.suit) == slot.seen_as]
        matches += [card for card in same_part if card.rank == slot.rank]
        card = next((card for card in matches if card.id not in taken), None)
        if card is None:
            return slot
        taken.add(card.id)
        return replace(slot, id=card.id, seen_as=(card.rank, card.suit))

    target = tuple(tied(slot, deal.target_cards if deal else ()) for slot in layout.target)
    hand = tuple(tied(slot, deal.hand_cards if deal else ()) for slot in layout.hand)
    return replace(layout, target=target, hand=hand)


def face_up(slots: Iterable[Slot], sight: Sight) -> int:
    return len({slot.id for slot in slots} & {card.id for card in sight.cards})
