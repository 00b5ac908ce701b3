"""Steps, answers and hints, as they are written and as they are said. The judge accepts both forms of an answer."""

from collections import Counter
from collections.abc import Sequence

from companion.english import ORDINALS, UNITS, capital, listed, plural_of
from companion.game.cards import RANK_NAMES, values_of
from companion.game.round import Round
from companion.game.steps import Op, Step
from companion.solver import Answer, Hint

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
_MOST_FACTORS_SAID = 6


def written_step(step: Step) -> str:
    if step.op != "root":
        return f"{_WRITTEN[step.op].format(*step.args)} = {step.result}"
    value, degree = step.args
    return f"∛{value} = {step.result}" if degree == 3 else f"{_root(degree)} of {value} = {step.result}"


def spoken_step(step: Step, round: Round, spell_out: bool = False) -> str:
    """One sentence. With `spell_out`, a second one says what a factorial, power or root means."""
    names = [_name(step, arg, round) for arg in range(len(step.args))]
    if step.op == "root":
        sum_ = f"the {_root(step.args[1])} of {names[0].rstrip(',')}"
        if step.sources[1].kind == "card":
            sum_ += f", using the {RANK_NAMES[round.hand[step.sources[1].index]]},"
    else:
        sum_ = _SPOKEN[step.op].format(*names)
    sentence = f"{capital(sum_)} is {step.result}."
    return f"{sentence} {_meaning(step)}" if spell_out and step.op in SPELLED_OUT else sentence


def cards_of_step(step: Step, round: Round) -> str:
    """What goes beside a written step: "the six and the jack as five". Tiles speak for themselves."""
    if round.rules.piece != "card":
        return ""
    names = [_name(step, arg, round) for arg, source in enumerate(step.sources) if source.kind == "card"]
    return " and ".join(name.rstrip(",").replace(", ", " as ") for name in names)


def written_answer(answer: Answer) -> tuple[str, ...]:
    return tuple(map(written_step, answer.steps)) or (str(answer.value),)


def spoken_answer(answer: Answer) -> tuple[str, ...]:
    return tuple(spoken_step(step, answer.round) for step in answer.steps) or (f"{answer.value}.",)


def written_hint(hint: Hint, round: Round) -> str:
    return _hint(hint, round, f"{written_step(hint.step)}." if hint.step else "")


def spoken_hint(hint: Hint, round: Round) -> str:
    return _hint(hint, round, spoken_step(hint.step, round) if hint.step else "")


def _hint(hint: Hint, round: Round, step: str) -> str:
    if step:
        opening = "Start with this" if hint.kind == "first_step" else "The last step is this"
        return f"{opening}: {step[0].lower()}{step[1:]}"
    closest = "" if hint.value == round.target else f"The closest you can get is {hint.value}. "
    if len(hint.cards) == len(round.hand):
        return f"{closest}Use every {round.rules.piece}."
    only = "only " if len(hint.cards) == 1 else ""
    return f"{closest}Use {only}{_cards_named([round.hand[place] for place in hint.cards], round)}."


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


def _name(step: Step, arg: int, round: Round) -> str:
    value, source = step.args[arg], step.sources[arg]
    if source.kind == "step" or round.rules.piece != "card":
        return str(value)
    card = round.hand[source.index]
    if card.isdigit():
        return f"the {RANK_NAMES[card]}"
    if len(values_of(card)) > 1:
        return f"the {RANK_NAMES[card]} as {UNITS[value]}"
    return f"the {RANK_NAMES[card]}, {UNITS[value]},"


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
