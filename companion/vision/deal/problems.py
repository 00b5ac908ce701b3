"""What to tell the players when the cards make no round."""

from collections.abc import Sequence

import numpy as np

from companion.game.cards import RANK_NAMES
from companion.game.rules import CARDS
from companion.game.sight import Doubt, Problem, SeenCard
from companion.vision.cards.why_unreadable import edge_crossed
from companion.vision.deal.groups import DEAL_SIZE

SPREAD_SIZE = 20  # with this many cards face up, nobody meant to deal ten

NO_CARDS = Problem("no_cards", "I can't see any cards. Deal three for the target and, apart from them, seven more.")
TARGET_NOT_IN_A_ROW = Problem(
    "muddled_deal", "I can't tell the order of the target. Lay its three cards in a row, please."
)

_NUMBERS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
_PLACES = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh"]
_REMEDIES: dict[Doubt, str] = {
    "too_small": "{card} is too small to read. Bring the camera closer, please.",
    "glare": "There is glare on {card}. Move it, or the lamp, a little.",
    "covered": "{card} is covered. Let me see its corner, please.",
    "cut_by_edge": "{card} is cut off by the {edge} edge of the picture. Slide it towards the middle, please.",
    "unknown_index": "{card} has a letter that I don't know. Please replace it, or tell me what it is.",
    "joker": "{card} is a joker. Please replace it with another card.",
    "unclear": "I can't read {card} for certain. Nudge it, or give it more light, please.",
}


def about_unsure(groups: Sequence[Sequence[SeenCard]], is_deal: bool, size: tuple[int, int]) -> Problem | None:
    unsure = [(card, group) for group in groups for card in group if not card.sure]
    if not unsure:
        return None
    card, group = min(unsure, key=lambda pair: pair[0].doubt != "joker")
    name = _by_place(card, group) if is_deal else _by_part_of_picture(card, size)
    if card.rank and card.confidence > 0.6 and card.doubt != "joker":
        name += f", perhaps {'an' if card.rank in ('A', '8') else 'a'} {RANK_NAMES[card.rank]},"
    remedy = _REMEDIES[card.doubt or "unclear"].format(
        card=name, edge=edge_crossed(np.array(card.corners), size) or "outer"
    )
    message = remedy[0].upper() + remedy[1:].replace(",.", ".")
    if len(unsure) > 1:
        message += f" I'm unsure of {_count(len(unsure) - 1, 'other card')} too."
    return Problem("joker" if card.doubt == "joker" else "unsure_card", message)


def about_counts(sizes: Sequence[int]) -> Problem:
    """`sizes` are those of the groups, smallest first."""
    total = sum(sizes)
    if total >= SPREAD_SIZE:
        return Problem("spread", f"I can see {total} cards face up, which is a spread and not a deal.")
    code = "short_deal" if total < DEAL_SIZE else "too_many_cards" if total > DEAL_SIZE else "muddled_deal"
    if len(sizes) == 2:
        return Problem(code, f"I can see {_number(sizes[0])} and {_number(sizes[1])}. {_mend(*sizes)}, please.")
    seen = f"I can see {_count(total, 'card')}"
    if len(sizes) == 1 and total == CARDS.target_size:
        return Problem(code, f"{seen}. Now seven more for the hand, apart from them, please.")
    if total == DEAL_SIZE:
        return Problem(code, f"{seen}, but not which three are the target. Move those apart from the seven, please.")
    return Problem(code, f"{seen}. I need three for the target and, apart from them, seven for the hand.")


def _mend(target: int, hand: int) -> str:
    if hand == CARDS.target_size:
        target, hand = hand, target
    spare = {"target": target - CARDS.target_size, "hand": hand - CARDS.hand_size}
    if target + hand == DEAL_SIZE and spare["target"]:
        fuller, emptier = sorted(spare, key=lambda part: -spare[part])
        return f"Move {_count(spare[fuller], 'card')} from the {fuller} to the {emptier}"
    mends = [
        f"take {_count(extra, 'card')} from the {part}"
        if extra > 0
        else f"{_count(-extra, 'more card')} for the {part}"
        for part, extra in spare.items()
        if extra
    ]
    return (", and ".join(mends) or "keep each group together, with a clear gap between them").capitalize()


def _by_place(card: SeenCard, group: Sequence[SeenCard]) -> str:
    return f"the {_PLACES[group.index(card)]} card of the {'target' if len(group) == CARDS.target_size else 'hand'}"


def _by_part_of_picture(card: SeenCard, size: tuple[int, int]) -> str:
    column, row = (np.mean(card.corners, axis=0) / size * 3).clip(0, 2).astype(int)
    part = f"{('top', '', 'bottom')[row]} {('left', '', 'right')[column]}".strip()
    return f"a card at the {part} of the picture" if part else "a card in the middle of the picture"


def _number(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


def _count(count: int, thing: str) -> str:
    return f"{_number(count)} {thing}{'' if count == 1 else 's'}"
