"""What is said when the players ask about a round. Each ruling has its player's name in it."""

from collections.abc import Collection, Sequence

from companion.english import capital, in_words, listed, plural_of
from companion.game.cards import RANK_NAMES, values_of
from companion.game.round import Round
from companion.game.steps import Op, Step
from companion.referee.round_state import Ruling
from companion.solver import Answer, difficulty
from companion.wording.lesson import OPERATIONS
from companion.wording.reasons import message, reason
from companion.wording.steps import spoken_step, spoken_sum

NOT_WITHOUT_A_CARD = "I can leave out a kind of sum, but not one number. You can ask me for another way."
NO_SUMS = "I'll leave the sums to you until this round is over."
NO_NEAT_SUM = "I can only do sums in whole numbers, and not enormous ones."
CHECKING = "I check every step against the cards as I hear it, and I will say if one is not allowed."
NO_CALLS = "Nobody has called in this round."
SLOWLY = "Here it is again, a step at a time."


def deal(round: Round) -> str:
    hand = listed([_name(one, round) for one in round.hand])
    return f"The target is {round.target}. Your {round.rules.piece}s are {hand}."


def no_working(player: str | None) -> str:
    return f"I have heard no working{f' from {player}' if player else ''} in this round."


def possible(easiest: Answer, yes_or_no: bool) -> str:
    """A "yes" would mislead after "Is it impossible?" or "Is it hard?"."""
    if easiest.distance:
        no = f"{'No, it' if yes_or_no else 'It'} cannot be made" if easiest.proved else "I have found no way"
        return f"{no}; the closest is {easiest.distance} away."
    facts = f"{easiest.round.target} can be made exactly, and I rate it {difficulty(easiest)}."
    return f"Yes, {facts}" if yes_or_no else facts


def standing(claims: Sequence[tuple[str, int]], winners: Sequence[str], number: int, waiting_for: str) -> str:
    declared = listed([f"{player or 'someone'} declared {claimed}" for player, claimed in claims])
    opening = f"{listed(winners)} won round {number}" if winners else f"This is round {number}"
    return f"{opening}{f'; {declared}' if declared else ''}. {waiting_for}"


def how_it_was_made(ruling: Ruling) -> str:
    return f"This is how {ruling.player or 'you'} made {ruling.number}."


def checked(ruling: Ruling, over: bool) -> str:
    """A suggested fix is kept back while others may still use it."""
    whose, verdict = f"{ruling.player}'s" if ruling.player else "the", ruling.verdict
    claim = f"{whose} {ruling.number}"
    if ruling.basis == "overruled":
        found = f" {reason(verdict)}" if verdict else ""
        return f"The table overruled me, so {claim} {'stands' if ruling.accepted else 'does not count'}.{found}"
    if verdict is None:
        return {
            "agreed": f"The table accepted {claim} with no working, so I could not check it. You can overrule that.",
            "conceded": f"{capital(claim)} was withdrawn.",
        }.get(ruling.basis, f"The time for {whose} working ran out.")
    if not verdict.valid:
        return f"{capital(whose)} working does not hold. {message(verdict) if over else reason(verdict)}"
    if not ruling.accepted:
        return f"{capital(whose)} steps are legal, but they make {verdict.value}, not {ruling.number}."
    legal = f"every step is allowed, no {verdict.round.rules.piece} is used twice"
    return f"{capital(whose)} working is good: {legal}, and it makes {verdict.value}."


def card_use(rank: str, round: Round, player: str, steps: Sequence[Step]) -> str:
    """A "ten" may be a king, so every card of that worth is counted. The steps are legal ones."""
    places = [
        at for at, card in enumerate(round.hand) if card == rank or (rank.isdigit() and int(rank) in values_of(card))
    ]
    used, name, who = sum(at in step.cards for step in steps for at in places), _name(rank, round), player or "you"
    if not places:
        use = f"{who} did not use one"
    elif used == len(places):
        use = f"{who} used {'each' if used > 1 else 'it'} once"
    else:
        use = f"{who} used {f'only {in_words(used)}' if used else 'none'}"
    others = dict.fromkeys(_name(round.hand[at], round) for at in places if round.hand[at] != rank)
    counting = f", counting the {listed(list(others))}" if others else ""
    held = (
        f"are {in_words(len(places))} {plural_of(name)}"
        if len(places) > 1
        else f"is {'one' if places else 'no'} {name}"
    )
    made = [f" Another comes from a step: {_said(step, round)}" for step in steps if str(step.result) == rank]
    return f"There {held}{counting}, and {use}.{''.join(made[:1])}"


def origin(number: int, round: Round, steps: Sequence[Step]) -> str | None:
    """Where a number in these steps came from; None if it is not in them."""
    for step in steps:
        if step.result == number:
            earlier = [steps[source.index] for source in step.sources if source.kind == "step"]
            before = f" Before that, {_said(earlier[-1], round)}" if earlier else ""
            return f"The {number} comes from a step: {_said(step, round)}{before}"
    for step in steps:
        for value, source in zip(step.args, step.sources, strict=True):
            if value == number and source.kind == "card":
                return (
                    f"The {number} is one of your {round.rules.piece}s: the {_name(round.hand[source.index], round)}."
                )
    return None


def not_in_the_working(number: int) -> str:
    return f"There is no {number} in that working."


def _said(step: Step, round: Round) -> str:
    said = spoken_step(step, round)
    return said[0].lower() + said[1:]


def done_without(answer: Answer, left_out: Collection[Op]) -> str:
    few = [OPERATIONS[op] for op in OPERATIONS if op in left_out and len(left_out) < 3]
    names = listed(few, "or") or "the harder operations"
    if answer.distance:
        return f"Without {names}, the closest that I can get is {answer.value}."
    return f"Yes, here it is without {names}."


def who_was_first(callers: Sequence[str], claimant: str | None) -> str:
    first, *later = callers
    if claimant and claimant != first and claimant not in later:
        return f"I had {first}'s call first, and none from {claimant}."
    return f"I had {first}'s call first{f', and then {listed(later)}' if later else ''}."


def worked_out(steps: Sequence[Step]) -> str:
    """The sum is said back, so that the reply is true even if the question was misheard."""
    return " ".join(f"{capital(spoken_sum(step))} is {step.result}." for step in steps)


def with_remainder(number: int, divisor: int) -> str:
    return f"{number} divided by {divisor} is {number // divisor}, with {number % divisor} left over."


def _name(card: str, round: Round) -> str:
    return RANK_NAMES.get(card, card) if round.rules.dealt_on_table else card
