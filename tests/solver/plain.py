"""The rules and a search written the slow and obvious way, sharing no code with the solver, to check it against."""

import json
from dataclasses import replace
from functools import cache
from itertools import combinations
from math import factorial, isqrt
from pathlib import Path

from hypothesis import strategies as st

from companion.game.cards import values_of
from companion.game.round import Round
from companion.game.rules import CARDS, TV, rules_named

CASES = [json.loads(line) for line in Path(__file__).with_name("cases.jsonl").read_text(encoding="utf-8").splitlines()]


def round_of(case):
    return Round(rules_named(case["rules"]), case["target"], tuple(case["hand"].split()))


def cards(target, hand):
    return Round(CARDS, target, tuple(hand.split()))


def tiles(target, hand):
    return Round(TV, target, tuple(hand.split()))


def rounds(rules):
    hands = st.permutations(rules.pack).map(lambda pack: tuple(pack[: rules.hand_size]))
    return st.builds(Round, st.just(rules), st.sampled_from(rules.targets), hands)


def house_rounds(rng, count, hand_sizes):
    """Rounds of the card game with any of its operations, and either size of target."""
    for _ in range(count):
        operations = frozenset(rng.sample(sorted(CARDS.operations), rng.randint(1, 9)))
        rules = replace(CARDS, operations=operations, hand_size=rng.choice(hand_sizes), target_size=rng.choice((2, 3)))
        yield Round(rules, rng.choice(rules.targets), tuple(rng.sample(rules.pack, rules.hand_size)))


def holds(op, args, result):
    a, b = args[0], args[-1]
    return {
        "+": lambda: a + b == result,
        "-": lambda: a - b == result,
        "*": lambda: a * b == result,
        "/": lambda: result * b == a,
        "^": lambda: a**b == result,
        "root": lambda: result**b == a,
        "square": lambda: a * a == result,
        "sqrt": lambda: result * result == a,
        "!": lambda: factorial(a) == result,
    }[op]()


def mental(op, args, result):
    def core(number):
        return int(str(number).rstrip("0"))

    if max(*args, result) > 1100:
        return False
    if op in ("*", "/"):
        small, large = sorted(map(core, args if op == "*" else (args[1], result)))
        return small <= 5 or large <= 12 or (large in (15, 25, 75) and small <= 12)
    if op in ("square", "sqrt") or (op in ("^", "root") and args[1] == 2):
        smaller = min(args[0], result)
        return smaller in (15, 16, 25) or core(smaller) <= 12
    return True


def hard_steps(answer):
    return sum(not mental(step.op, step.args, step.result) for step in answer.steps)


def check(answer):
    """Fails unless the answer is legal under strict powers, and has nothing idle."""
    hand, steps = answer.round.hand, answer.steps
    if not steps:
        assert answer.value in values_of(hand[answer.card])
        return
    sources = [source for step in steps for source in step.sources]
    assert len(set(sources)) == len(sources)
    assert {source.index for source in sources if source.kind == "step"} == set(range(len(steps) - 1))
    leading_to = []
    for number, step in enumerate(steps):
        assert step.op in answer.round.rules.operations
        assert step.result > 0
        assert holds(step.op, step.args, step.result)
        earlier = set(step.args)
        for arg, source in zip(step.args, step.sources, strict=True):
            if source.kind == "card":
                assert arg in values_of(hand[source.index])
            else:
                assert source.index < number
                assert arg == steps[source.index].result
                earlier |= leading_to[source.index]
        assert step.result not in earlier
        leading_to.append(earlier)
        if step.op in ("^", "root"):
            assert step.sources[1].kind == "card"
    assert steps[-1].result == answer.value


def arithmetic(a, b):
    a, b = max(a, b), min(a, b)
    yield "+", (a, b), a + b
    yield "*", (a, b), a * b
    if a > b:
        yield "-", (a, b), a - b
    if a % b == 0:
        yield "/", (a, b), a // b


def free_operations(a):
    yield "square", (a,), a * a
    if isqrt(a) ** 2 == a:
        yield "sqrt", (a,), isqrt(a)
    if a < 13:
        yield "!", (a,), factorial(a)


def powers(a, degree):
    if degree > 11:
        return
    yield "^", (a, degree), a**degree
    if round(a ** (1 / degree)) ** degree == a:
        yield "root", (a, degree), round(a ** (1 / degree))


def least_costs(rules, hand, price, ceiling=10**12):
    """The least cost of each value that the hand can make. `price` takes a step, and whether it joins two results."""
    best = {}
    for subset in (subset for size in range(len(hand)) for subset in combinations(range(len(hand)), size + 1)):
        costs = dict.fromkeys(values_of(hand[subset[0]]), 0) if len(subset) == 1 else {}

        def offer(steps, before, holding, costs=costs):
            better = []
            for op, args, result in steps:
                if op in rules.operations and result <= ceiling:
                    cost = before + price(op, args, result, holding)
                    if cost < costs.get(result, cost + 1):
                        costs[result] = cost
                        better.append(result)
            return better

        for left in (left for size in range(1, len(subset)) for left in combinations(subset, size)):
            right = tuple(place for place in subset if place not in left)
            for a, cost_a in best[left].items():
                for b, cost_b in best[right].items():
                    if left < right:
                        offer(arithmetic(a, b), cost_a + cost_b, bool(cost_a and cost_b))
                    if cost_b == 0 and b > 1:
                        offer(powers(a, b), cost_a, False)
        changed = list(costs)
        while changed:
            changed = [new for a in changed for new in offer(free_operations(a), costs[a], False)]
        best[subset] = costs
    least = {}
    for costs in best.values():
        for value, cost in costs.items():
            least[value] = min(cost, least.get(value, cost))
    return least


@cache
def fewest_steps(rules, hand):
    return least_costs(rules, hand, lambda *step: 1)
