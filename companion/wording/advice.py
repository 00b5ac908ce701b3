"""What to tell the players when the cards make no round, or the camera is badly placed."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from companion.english import ORDINALS, capital, in_words, listed, so_many
from companion.game.cards import RANK_NAMES, SUIT_NAMES
from companion.game.sight import MOST_CARDS, QUESTIONS, Doubt, PackCheck, Problem, Sight, UnsureCard

TABLE_LOST = "I can't see the table. Has the camera been knocked over? Point it at the cards, and play on."

_MOST_NAMED = 13  # of the cards that a spread does not show
_ADVICE = {
    "no_cards": "I can't see any cards. Deal {target} for the target and, apart from them, {hand} more. "
    "If they are there, check the camera's focus.",
    "spread": "I can see {total} cards face up, which is a spread and not a deal.",
    "too_dark": "The picture is dark. Add light, or uncover the camera.",
    "too_small": "The cards are only {width} pixels wide. Bring the camera closer.",
    "too_low": "The camera is too low. Raise it, or lay the cards nearer to it.",
    "blurred": "The picture is blurred. Wipe the lens, or set the camera's focus.",
    "cut_by_edge": "The deal runs off the picture. Turn the camera towards it, or move it back.",
    "no_picture": "No picture is coming from the camera. Check it, or add some light.",
    "unsteady": "Let the cards lie still for a moment.",
}
_REMEDIES: dict[Doubt, str] = {
    "too_small": "{card} is too small to read. Bring the camera closer, please.",
    "glare": "There is glare on {card}. Move it, or the lamp, a little.",
    "covered": "{card} is covered. Let me see its corner, please.",
    "cut_by_edge": "{card} is cut off by the {edge} edge of the picture. Slide it towards the middle, please.",
    "unknown_index": "{card} has a letter that I don't know. Tell me what it is, and I'll remember.",
    "too_low": "I can't read {card} from so low. Raise the camera, or lay the cards nearer to it, please.",
    "too_dark": "It is too dark to read {card}. More light, please.",
    "blurred": "{card} is too blurred to read. Check the camera's focus, and keep it still, please.",
    "ambiguous_letter": "{card} has a V. Is it a jack, as in a French pack? If it is Dutch, change it to a queen.",
    "unconfirmed": "From what you told me, {guesses}. Is that right?",
    "joker": "{card} is a joker. Please replace it with another card.",
    "unclear": "I can't read {card} for certain. Nudge it, or give it more light, please.",
}


@dataclass(frozen=True, slots=True)
class WordedProblem(Problem):
    message: str = field(default="", kw_only=True)


def with_message(sight: Sight) -> Sight:
    """For the public `read`, whose problem carries its sentence."""
    if not (problem := sight.problem):
        return sight
    facts = {name: getattr(problem, name) for name in problem.__match_args__}
    return replace(sight, problem=WordedProblem(**facts, message=advice(problem)))


def advice(problem: Problem) -> str:
    if problem.card:
        return _about_unsure(problem.card)
    target, hand = map(in_words, problem.wanted)
    if sentence := _ADVICE.get(problem.code):
        return sentence.format(target=target, hand=hand, total=sum(problem.groups), width=problem.card_width)
    if problem.code == "too_many_cards" and not problem.groups:
        return f"There are more than {MOST_CARDS} cards in the picture, which is more than I can read at once."
    if problem.likely_target:
        names = ", ".join(RANK_NAMES[rank] for rank in problem.likely_target)
        return f"Is the target {names}? If not, move its {target} cards further from the hand, please."
    if problem.crooked_target:
        return f"I can't tell the order of the target. Lay its {target} cards in a row, please."
    if len(problem.groups) == 2:
        return f"I can see {' and '.join(map(in_words, problem.groups))}. {capital(_fix(problem))}, please."
    seen = f"I can see {so_many(sum(problem.groups), 'card')}"
    if problem.groups == problem.wanted[:1]:
        return f"{seen}. Now {hand} more for the hand, apart from them, please."
    if problem.code == "muddled_deal":
        return f"{seen}, but not which {target} are the target. Move those apart from the {hand}, please."
    return f"{seen}. I need {target} for the target and, apart from them, {hand} for the hand."


def about_direction(sight: Sight) -> str | None:
    """A caution, where the target may well have been read backwards."""
    if sight.camera_moved:
        return "The camera has moved since this table was set up, so check that I read the target the right way round."
    if sight.order_guessed and sight.steady and sight.deal and sight.deal.target != sight.deal.reversed().target:
        return "I didn't see which card came first. If I have the target backwards, reverse it and I'll remember."
    return None


def about_pack(pack: PackCheck) -> str:
    parts = ["The pack is complete."] if pack.complete else []
    if pack.unsure:
        parts.append(f"I can't read {pack.unsure} of the cards, so I can't vouch for the pack.")
    if pack.hindrance in ("blurred", "too_dark", "too_low"):
        parts.append(_ADVICE[pack.hindrance])
    if pack.missing:
        parts.append(f"Missing: {_card_names(pack.missing)}.")
    elif 0 < len(pack.not_seen) <= _MOST_NAMED:
        parts.append(f"Not seen: {_card_names(pack.not_seen)}.")
    if pack.tight and pack.not_seen:
        parts.append("Some cards may be hidden under others. Spread them further apart, please.")
    if pack.doubled:
        parts.append(f"Doubled: {_card_names(pack.doubled)}.")
    if pack.jokers:
        parts.append(f"Take out the {'joker' if pack.jokers == 1 else 'jokers'} before you play.")
    return " ".join(parts)


def _about_unsure(card: UnsureCard) -> str:
    name = _where(card)
    if card.guess and card.doubt not in QUESTIONS:
        name += f", perhaps {_a(card.guess)},"
    guesses = listed([f"{_where(one)} is {_a(one.guess)}" for one in (card, *card.alike) if one.guess])
    remedy = _REMEDIES[card.doubt].format(card=name, guesses=guesses, edge=card.edge or "outer")
    remedy = capital(remedy).replace(",.", ".")
    if card.others and card.doubt not in QUESTIONS:
        return f"{remedy} I'm unsure of {so_many(card.others, 'other card')} too."
    return remedy


def _a(rank: str) -> str:
    return f"{'an' if rank in ('A', '8') else 'a'} {RANK_NAMES[rank]}"


def _where(card: UnsureCard) -> str:
    if card.place:
        return f"the {ORDINALS[card.place[1]]} card of the {card.place[0]}"
    row, column = card.area or (1, 1)
    area = f"{('top', '', 'bottom')[row]} {('left', '', 'right')[column]}".strip()
    return f"a card at the {area} of the picture" if area else "a card in the middle of the picture"


def _fix(problem: Problem) -> str:
    target, hand = problem.groups[:: -1 if problem.groups[1] == problem.wanted[0] else 1]
    spare = {"target": target - problem.wanted[0], "hand": hand - problem.wanted[1]}
    if spare["target"] == -spare["hand"] != 0:
        fuller, emptier = sorted(spare, key=lambda part: -spare[part])
        return f"move {so_many(spare[fuller], 'card')} from the {fuller} to the {emptier}"
    fixes = [
        f"take {so_many(extra, 'card')} from the {part}"
        if extra > 0
        else f"{so_many(-extra, 'more card')} for the {part}"
        for part, extra in spare.items()
        if extra
    ]
    return ", and ".join(fixes) or "keep each group together, with a clear gap between them"


def _card_names(names: Sequence[str]) -> str:
    return ", ".join(f"the {RANK_NAMES[name[:-1]]} of {SUIT_NAMES[name[-1]]}" for name in names)
