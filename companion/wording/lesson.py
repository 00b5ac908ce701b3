"""The rules, taught from what the rule set allows: all at once, or one question at a time."""

from collections.abc import Sequence

from companion.english import UNITS, capital, in_words, listed, so_many
from companion.game.cards import RANK_NAMES, values_of
from companion.game.rules import RuleSet
from companion.game.steps import Op
from companion.referee.lines import Lesson
from companion.wording.phrases import sentence

_VERBS = {"+": "add", "-": "subtract", "*": "multiply", "/": "divide"}
_POWERS = {"^": "powers", "root": "roots"}
_FREE = {"square": "squares", "sqrt": "square roots", "!": "factorials"}
OPERATIONS = {"+": "adding", "-": "subtracting", "*": "multiplying", "/": "dividing", **_POWERS, **_FREE}
_EXPLAINED = {
    "!": "A factorial multiplies a number by each one below it, so four factorial is 4 times 3 times 2, which is 24.",
    "square": "To square a number, multiply it by itself, so three squared is 9.",
    "sqrt": "A square root undoes a square, so the square root of 9 is 3.",
    "^": "A power multiplies a number by itself again and again, so two to the power of three is 2 times 2 times 2.",
    "root": "A root undoes a power, so the cube root of 8 is 2.",
}
WHOLE_NUMBERS = "Every step must make a whole number above zero, so there are no fractions, remainders or negatives."


def lesson(rules: RuleSet) -> tuple[str, ...]:
    verbs, powers, free = (
        [name for op, name in names.items() if op in rules.operations] for names in (_VERBS, _POWERS, _FREE)
    )
    ways = capital(listed([*verbs, *[f"use {listed(powers)}"] * bool(powers)]) or "work")
    strict = " A power must be a single card." * bool(powers and rules.strict_powers)
    free_ones = f"{capital(listed(free))} are free. " * bool(free)
    hand, racing = in_words(rules.hand_size), rules.calls_stop_the_clock
    shows = "each shows how" if rules.everyone_scores else "the closest shows how"
    if rules.target_size:
        cards = capital(so_many(rules.target_size, "card"))
        return (
            f"{cards} spell the target. Reach it with the other {hand}, each used once at most.",
            "An ace is one or eleven, a jack is five, a queen is eight, and a king is ten.",
            f"{ways}, all in whole numbers.{strict}",
            free_ones + ("The first to call it wins, or else the closest." if racing else "Get as close as you can."),
            "In the target, an ace is 1, and a ten or a king is 1 if it comes first and otherwise 0."
            + " Each player has one call in a round." * racing,
        )
    return (
        f"I deal {hand} numbers and a target, and you get as close as you can.",
        f"{ways}, in whole numbers, using each one once at most.{strict}",
        f"{free_ones}When time is up, everyone declares, and {shows}.",
        f"{capital(_bands(rules))}.",
        "A working that you send early is kept, and stands as your declaration.",
    )


@sentence.register
def _lesson(line: Lesson) -> str:
    return lesson(line.rules)[line.part]


def card_values(rules: RuleSet, ranks: Sequence[str]) -> str:
    if not rules.dealt_on_table:
        return "This game has tiles, and each is worth the number on it."
    asked = [rank for rank in dict.fromkeys(ranks) if not rank.isdigit()] or ["A", "J", "Q", "K"]
    worths = [
        f"{'an' if rank == 'A' else 'a'} {RANK_NAMES[rank]} is {listed([UNITS[one] for one in values_of(rank)], 'or')}"
        for rank in asked
    ]
    return capital(listed(worths)) + (", as you choose." if asked == ["A"] else ".")


def card_twice(rules: RuleSet) -> str:
    return f"Each {rules.piece} can be used only once. If there are two alike, you can use both."


def use_all(rules: RuleSet) -> str:
    return f"You do not have to use every {rules.piece}. Use as few as you like."


def joining_digits(rules: RuleSet) -> str:
    return f"{capital(rules.piece)}s cannot be joined as digits, so a two and a five do not make 25."


def operations(rules: RuleSet, asked: Sequence[Op]) -> str:
    allowed = f"This game allows {listed([name for op, name in OPERATIONS.items() if op in rules.operations])}."
    if not asked:
        return allowed
    op = next((op for op in asked if op in _EXPLAINED), asked[0])
    if op not in rules.operations:
        ruling = f"This game does not allow {OPERATIONS[op]}."
    elif op in _FREE:
        ruling = f"It is allowed, and takes no extra {rules.piece}."
    else:
        ruling = "It is allowed, and uses up both numbers." if op in _POWERS else allowed
    return f"{_EXPLAINED.get(op, '')} {ruling}".strip()


def target_cards(rules: RuleSet) -> str:
    if not rules.target_size:
        return "I choose the target at random."
    return (
        f"{capital(so_many(rules.target_size, 'card'))} spell the target, and cannot be used in your sums. "
        "There an ace is 1, and a ten or a king is 1 if it comes first and otherwise 0."
    )


def scoring(rules: RuleSet, first_to: int | None) -> str:
    goal = f" The first to {in_words(first_to)} wins the game." if first_to else ""
    if rules.bands:
        return f"{'For everyone' if rules.everyone_scores else 'For the closest'}, {_bands(rules)}.{goal}"
    first = "the first to reach the target, or else " if rules.calls_stop_the_clock else ""
    return f"A point goes to {first}the closest, above or below, and to each in a tie.{goal}"


def calling(rules: RuleSet) -> str:
    if not rules.calls_stop_the_clock:
        return "Give me your number when time is up, and then show how. A mistake or a hint takes no points away."
    return (
        "Call when you have it, and show how; you have one call a round. "
        "A mistake or a hint takes no points away, and you can still declare when time is up."
    )


def _bands(rules: RuleSet) -> str:
    reach = [(f"within {in_words(away)}" if away else "the target", points) for away, points in rules.bands]
    return listed([f"{words} scores {in_words(points)}" for words, points in reach])
