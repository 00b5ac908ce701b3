"""The rules, taught from what the rule set allows."""

from companion.english import capital, in_words, listed, so_many
from companion.game.rules import RuleSet
from companion.referee.lines import Lesson
from companion.wording.phrases import sentence

_VERBS = {"+": "add", "-": "subtract", "*": "multiply", "/": "divide"}
_POWERS = {"^": "powers", "root": "roots"}
_FREE = {"square": "squares", "sqrt": "square roots", "!": "factorials"}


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
    bands = [
        f"{f'within {in_words(away)}' if away else 'the target'} scores {in_words(points)}"
        for away, points in rules.bands
    ]
    return (
        f"I deal {hand} numbers and a target, and you get as close as you can.",
        f"{ways}, in whole numbers, using each one once at most.{strict}",
        f"{free_ones}When time is up, everyone declares, and {shows}.",
        f"{capital(listed(bands))}.",
        "A working that you send early is kept, and stands as your declaration.",
    )


@sentence.register
def _lesson(line: Lesson) -> str:
    return lesson(line.rules)[line.part]
