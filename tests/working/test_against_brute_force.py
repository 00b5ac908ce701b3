"""The judge against an evaluator that shares no code with it, and tries every card for every number."""

import math
import random
from collections import Counter
from itertools import permutations, product

import pytest

from companion.game.round import Round
from companion.game.rules import CARDS, TV
from companion.wording.reasons import message
from companion.working import judge
from tests.working.rounds import with_strict_powers

WORTH = {"A": (1, 11), "J": (5,), "Q": (8,), "K": (10,)}
ORDER = ["operation_not_allowed", "unavailable_number", "too_large", "not_positive", "not_whole", "wrong_arithmetic"]
SIGNS = {"+": ["+"], "-": ["-", "−", "–"], "*": ["*", "x", "×", "X"], "/": ["/", "÷"], "^": ["^", "**"]}
LEVELS = {"+": 1, "-": 1, "*": 2, "/": 2, "^": 3}
WORDS = {
    "+": ["{} plus {}", "add {} to {}", "{} and {}", "the sum of {} and {}"],
    "-": ["{} minus {}", "{} take away {}", "take {1} from {0}", "subtract {1} from {0}"],
    "*": ["{} times {}", "multiply {} by {}", "{} multiplied by {}"],
    "/": ["{} divided by {}", "{} over {}", "divide {} by {}", "{1} into {0}"],
    "^": ["{} to the power of {}"],
    "square": ["{} squared", "square {}"],
    "sqrt": ["the square root of {}", "{} square rooted"],
    "!": ["{} factorial", "the factorial of {}"],
}
SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
SMALL = [*SMALL.split(), "seventeen", "eighteen", "nineteen"]
TENS = ["", "", "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]


def worth(card):
    return WORTH.get(card) or (int(card),)


def calculate(op, a, b=None):
    if (op == "!" and a > 1463) or (op == "^" and a > 1 and (b > 10**5 or b * math.log10(a) > 4001)):
        return "too_large"
    if (op == "/" and a % b) or (op == "sqrt" and math.isqrt(a) ** 2 != a):
        return "not_whole"
    value = {
        "+": lambda: a + b,
        "-": lambda: a - b,
        "*": lambda: a * b,
        "/": lambda: a // b,
        "^": lambda: a**b,
        "square": lambda: a * a,
        "sqrt": lambda: math.isqrt(a),
        "!": lambda: math.factorial(a),
    }[op]()
    return "not_positive" if value < 1 else "too_large" if value >= 10**4000 else value


def evaluate(tree, values, problems):
    if isinstance(tree, str):
        return next(values)
    args = [evaluate(branch, values, problems) for branch in tree[1:]]
    value = None if None in args else calculate(tree[0], *args)
    if isinstance(value, str):
        problems.append(value)
        return None
    return value


def leaves(tree, is_exponent=False):
    if isinstance(tree, str):
        return [(tree, is_exponent)]
    return [leaf for at, branch in enumerate(tree[1:]) for leaf in leaves(branch, tree[0] == "^" and at == 1)]


def is_allowed(tree, rules, strict):
    if isinstance(tree, str):
        return True
    computed_power = strict and tree[0] == "^" and not isinstance(tree[2], str)
    return tree[0] in rules.operations and not computed_power and all(is_allowed(b, rules, strict) for b in tree[1:])


def fits(leaf, piece, strict):
    """A piece is a card, as text, or an earlier result, as a number."""
    name, is_exponent = leaf
    if isinstance(piece, int):
        return name == str(piece) and not (strict and is_exponent)
    return name == piece or (name.isdigit() and int(name) in worth(piece))


def outcomes(tree, total, pool, round, strict):
    """The pool after the step, or a problem, for each assignment."""
    names = leaves(tree)
    if not is_allowed(tree, round.rules, strict):
        yield "operation_not_allowed"
        return
    useful = [at for at, piece in enumerate(pool) if any(fits(name, piece, strict) for name in names)]
    yield "unavailable_number"
    for places in permutations(useful, len(names)):
        if all(fits(name, pool[at], strict) for name, at in zip(names, places, strict=True)):
            for values in product(*(worth(name) for name, _ in names)):
                problems = []
                value = evaluate(tree, iter(values), problems)
                if problems or total not in (None, value):
                    yield min(problems, key=ORDER.index, default="wrong_arithmetic")
                else:
                    yield (*(piece for at, piece in enumerate(pool) if at not in places), value)


def brute_force(steps, round, strict):
    """The values that the working can reach, or else its first failing step and the problems that it may have."""
    pools = {round.hand}
    for number, (tree, total) in enumerate(steps, start=1):
        found = {outcome for pool in pools for outcome in outcomes(tree, total, pool, round, strict)}
        pools = {outcome for outcome in found if not isinstance(outcome, str)}
        if not pools:
            return number, found - {"unavailable_number"} or found
    return None, {pool[-1] for pool in pools}


def random_tree(rng, pool, rules, size):
    """Mostly a legal step, since a random one nearly always fails at once."""
    if size == 0:
        piece = pool.pop(rng.randrange(len(pool))) if pool and rng.random() < 0.96 else rng.choice(rules.pack)
        value = rng.choice(worth(piece))
        return (piece if rng.random() < 0.4 else str(value)), value
    left = rng.randrange(size)
    first, a = random_tree(rng, pool, rules, left)
    ops = sorted((rules if rng.random() < 0.97 else CARDS).operations - {"root"})
    for op in rng.sample(ops, len(ops)):
        if (
            op not in LEVELS
            and (isinstance(value := calculate(op, a), int) or rng.random() < 0.1)
            and rng.random() < 0.4
        ):
            return (op, first), value if isinstance(value, int) else 1
    second, b = random_tree(rng, pool, rules, size - 1 - left)
    legal = [op for op in ops if op in LEVELS and isinstance(calculate(op, a, b), int)] or ["-"]
    op = rng.choice(legal if rng.random() < 0.93 else ["-", "/"])
    op = "*" if op == "^" and second == "2" else op
    value = calculate(op, a, b)
    return (op, first, second), value if isinstance(value, int) else 1


def random_working(rng, largest_step):
    rules = rng.choice([CARDS, CARDS, TV])
    pack = rules.pack if rng.random() < 0.5 or rules is TV else ["A", "J", "5", "Q", "8", "3", "2"] * 3
    round = Round(rules, rng.choice(rules.targets), tuple(rng.sample(pack, rules.hand_size)))
    pool, steps = list(round.hand), []
    for _ in range(rng.randint(1, 4)):
        tree, value = random_tree(rng, pool, rules, rng.randint(1, largest_step))
        pool.append(str(value))
        steps.append((tree, rng.choices([None, value, value + rng.randint(1, 3)], [8, 20, 1])[0]))
        if value > 10**6:
            break
    return round, steps


def written(tree, rng, level=0):
    if isinstance(tree, str):
        return f"{int(tree):,}" if tree.isdigit() and len(tree) < 20 and rng.random() < 0.5 else tree
    op, space = tree[0], rng.choice(["", " "])
    if op in LEVELS:
        own = LEVELS[op]
        left, right = written(tree[1], rng, own + (op == "^")), written(tree[2], rng, own + 1 + (op == "^"))
        text = f"{left}{space}{rng.choice(SIGNS[op])}{space}{right}"
    elif op == "sqrt":
        own, text = 3, f"{rng.choice(['√', 'sqrt'])}({written(tree[1], rng)})"
    else:
        own, text = 3, written(tree[1], rng, 4) + ("!" if op == "!" else rng.choice(["²", "^2"]))
    return text if own >= level else rng.choice(["({})", "[{}]", "{{{}}}"]).format(text)


def in_words(name, rng):
    if name in WORTH:
        return rng.choice(["", "the "]) + {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}[name]
    number = int(name)
    if number >= 10**6:
        return name
    if number < 100:
        units = f"{rng.choice(' -')}{SMALL[number % 10]}" if number % 10 else ""
        return SMALL[number] if number < 20 else TENS[number // 10] + units
    size, word = (100, "hundred") if number < 1000 else (1000, "thousand")
    many, rest = in_words(str(number // size), rng), number % size
    if size == 100 and rest >= 10 and rng.random() < 0.4:
        return f"{many} {in_words(str(rest), rng)}"
    many = rng.choice(["a", "one"]) if many == "one" else many
    return f"{many} {word}" + (f"{' and ' if rest < 100 else ' '}{in_words(str(rest), rng)}" if rest else "")


def as_written(steps, rng):
    lines = [written(tree, rng) + (f" = {total}" if total else "") for tree, total in steps]
    all_have_totals = all(total for _, total in steps)
    return rng.choice(["; ", "\n", ", ", ". ", *(["  "] if all_have_totals else [])]).join(lines)


def as_spoken(steps, rng):
    lines = []
    for (op, *names), total in steps:
        forms = WORDS[op][:1] if any(name.isdigit() and int(name) >= 100 for name in names) else WORDS[op]
        line = rng.choice(forms).format(*(in_words(name, rng) for name in names))
        lines.append(line + (f" {rng.choice(['is', 'makes'])} {in_words(str(total), rng)}" if total else ""))
    return rng.choice([". ", ", then ", "\n"]).join(lines)


@pytest.mark.parametrize(("form", "largest_step"), [(as_written, 3), (as_spoken, 1)])
def test_the_judge_agrees_with_trying_every_assignment(form, largest_step, rounds=2500):
    seen, guessed = set(), Counter()
    for seed in range(rounds):
        rng = random.Random(seed)
        round, steps = random_working(rng, largest_step)
        strict, working = rng.random() < 0.3, form(steps, rng)
        verdict = judge(with_strict_powers(round, strict), working)
        failing_step, found = brute_force(steps, round, strict)
        story = f"{round.hand} {strict=} {working[:300]!r}: {message(verdict)}"
        if failing_step and verdict.is_guess:  # "and" may not add, and a step that is said twice may be meant once
            assert form is as_spoken and verdict.problem in (None, "unreadable"), story
            assert_each_source_is_real_and_used_once(verdict, round)
            guessed[verdict.problem] += 1
            continue
        assert verdict.failing_step == failing_step, story
        if failing_step is None:
            assert verdict.value in found, story
            assert verdict.distance == min(abs(value - round.target) for value in found), story
            assert_each_source_is_real_and_used_once(verdict, round)
        elif not (strict and verdict.problem == "operation_not_allowed" and found == {"unavailable_number"}):
            assert verdict.problem in found, story
        seen.add(verdict.problem)
    assert seen >= {None, *ORDER}
    assert guessed["unreadable"] < rounds / 25 and guessed[None] < rounds / 500


def assert_each_source_is_real_and_used_once(verdict, round):
    sources = [source for step in verdict.steps for source in step.sources]
    assert len(sources) == len(set(sources))
    for at, step in enumerate(verdict.steps):
        assert calculate(step.op, *step.args) == step.result
        for arg, source in zip(step.args, step.sources, strict=True):
            if source.kind == "card":
                assert arg in worth(round.hand[source.index])
            else:
                assert source.index < at and verdict.steps[source.index].result == arg
