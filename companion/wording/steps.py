"""Steps, answers and hints, as they are written and as they are said. The judge accepts both forms of an answer."""

from collections import Counter
from collections.abc import Sequence

from companion.english import ORDINALS, UNITS, capital, listed, plural_of
from companion.game.cards import RANK_NAMES
from companion.game.round import Round
from companion.game.steps import Op, Source, Step
from companion.solver import Answer, Finish, Hint, Idea, idea_of

SPELLED_OUT: frozenset[Op] = frozenset({"!", "^", "root"})

_WRITTEN = {
    "+": "{} + {}",
    "-": "{} − {}",
    "*": "{} × {}",
    "/": "{} ÷ {}",
    "^": "{}^{}",
    "square": "{}²",
    "sqrt": "√{}",
    "!": "{}!",
}
_SPOKEN = {
    "+": "{} plus {}",
    "-": "{} minus {}",
    "*": "{} times {}",
    "/": "{} divided by {}",
    "^": "{} to the power of {}",
    "square": "{} squared",
    "sqrt": "the square root of {}",
    "!": "{} factorial",
}
_STEP_HINTS = {"first_step": "Start with this", "step": "One step is this", "last_step": "The last step is this"}
_MOST_FACTORS_SAID = 6
_NEAR = 0.15  # of the answer's value


def written_step(step: Step) -> str:
    if step.op != "root":
        return f"{_WRITTEN[step.op].format(*step.args)} = {step.result}"
    value, degree = step.args
    return f"∛{value} = {step.result}" if degree == 3 else f"{_root(degree)} of {value} = {step.result}"


def spoken_step(step: Step, round: Round, spell_out: bool = False) -> str:
    """One sentence, naming one card at most. `spell_out` adds what a factorial, power or root means."""
    card = next((round.hand[place] for place in reversed(step.cards) if _hard_to_find(place, step, round)), None)
    using = f", using the {RANK_NAMES[card]}" if card else ""
    sentence = f"{capital(spoken_sum(step))} is {step.result}{using}."
    return f"{sentence} {_meaning(step)}" if spell_out and step.op in SPELLED_OUT else sentence


def cards_of_step(step: Step, round: Round) -> str:
    """What goes beside a written step: "the six and the jack as five". Tiles speak for themselves."""
    names = []
    for value, source in zip(step.args, step.sources, strict=True):
        if source.kind == "card" and round.rules.piece == "card":
            card = round.hand[source.index]
            names.append(f"the {RANK_NAMES[card]}" + ("" if card.isdigit() else f" as {UNITS[value]}"))
    return listed(names)


def idea_sentence(idea: Idea) -> str:
    if not idea.rest:
        return f"{_aim(idea)}." if idea.step else f"The {idea.main} is already there."
    terms: dict[str, list[str]] = {}
    for term in idea.rest:
        terms.setdefault("add" if term > 0 else "take away", []).append(str(abs(term)))
    then = ", and ".join(f"{verb} {listed(numbers)}" for verb, numbers in terms.items())
    return f"{_aim(idea)}, then {then}."


def _aim(idea: Idea) -> str:
    if idea.step is None:
        return f"Start from {idea.main}"
    if not idea.rest:
        return f"Think of {idea.main} as {spoken_sum(idea.step)}"
    if abs(sum(idea.rest)) <= _NEAR * (idea.main + sum(idea.rest)):
        return f"Get near with {spoken_sum(idea.step)}"
    return f"Make {idea.main} with {spoken_sum(idea.step)}"


def spoken_finish(finish: Finish) -> str:
    """For the player whose working it was."""
    reached = finish.last_kept.result
    if not finish.new_steps:
        return f"You could have stopped at {reached}."
    steps = " ".join(spoken_step(step, finish.answer.round) for step in finish.new_steps)
    return f"You could have gone on from {reached}. {steps}"


def written_answer(answer: Answer) -> tuple[str, ...]:
    return tuple(map(written_step, answer.steps)) or (str(answer.value),)


def written_hint(hint: Hint) -> str:
    return _hint(hint, f"{written_step(hint.step)}." if hint.step else "")


def spoken_hint(hint: Hint) -> str:
    return _hint(hint, spoken_step(hint.step, hint.answer.round) if hint.step else "")


def _hint(hint: Hint, step: str) -> str:
    answer, round = hint.answer, hint.answer.round
    if step:
        text = f"{_STEP_HINTS[hint.kind]}: {step[0].lower()}{step[1:]}"
    elif hint.kind == "idea":
        text = f"{_aim(idea_of(answer))}."
    else:
        only = "only " if len(answer.cards) == 1 else ""
        text = f"Use {only}{_cards_named([round.hand[place] for place in answer.cards], round)}."
    who = "you" if answer.proved else "I"
    return f"The closest {who} can get is {answer.value}. {text}" if hint.first and answer.distance else text


def _cards_named(cards: Sequence[str], round: Round) -> str:
    """Such as "both jacks, the six and a ten"."""
    phrases = []
    for card, count in Counter(cards).items():
        name = RANK_NAMES[card] if round.rules.piece == "card" else card
        held = round.hand.count(card)
        if count > 1:
            how_many = "both" if count == held == 2 else UNITS[count]
            phrases.append(f"{how_many} {plural_of(name)}")
        else:
            article = "the" if held == 1 else "an" if card in ("A", "8") else "a"
            phrases.append(f"{article} {name}")
    return listed(phrases)


def spoken_sum(step: Step) -> str:
    return f"the {_root(step.args[1])} of {step.args[0]}" if step.op == "root" else _SPOKEN[step.op].format(*step.args)


def _hard_to_find(place: int, step: Step, round: Round) -> bool:
    """A court card or an ace does not show its number, and nobody hears a 3 in "cube root". Once a rank is enough."""
    card = round.hand[place]
    if round.rules.piece != "card":
        return False
    degree = step.op == "root" and step.sources[1] == Source("card", place)
    return degree or (not card.isdigit() and round.hand.index(card) == place)


def _root(degree: int) -> str:
    return {2: "square", 3: "cube"}.get(degree, ORDINALS.get(degree, f"{degree}th")) + " root"


def _meaning(step: Step) -> str:
    if step.op == "!":
        value = step.args[0]
        if value > _MOST_FACTORS_SAID:
            return f"Factorial means {value} times {value - 1} times {value - 2}, and so on down to 1."
        return f"Factorial means {' times '.join(map(str, range(value, 0, -1)))}."
    base, degree = step.args[0] if step.op == "^" else step.result, step.args[1]
    if degree > _MOST_FACTORS_SAID:
        product = f"{degree} copies of {base} multiplied together"
    else:
        product = " times ".join([str(base)] * degree)
    return f"That means {product}." if step.op == "^" else f"That is because {step.args[0]} is {product}."
