"""Many answers to a round: distinct, with nothing idle, and the easiest first."""

from collections.abc import Hashable, Sequence
from itertools import combinations
from math import prod

from companion.game.errors import BadInputError
from companion.game.round import Round
from companion.solver.answer import Answer, Tree, answer_of
from companion.solver.best import around, best_tree, searches
from companion.solver.search import PER_POINT, Search
from companion.solver.teaching import idea_of
from companion.solver.tracing import trees

USUAL_LIMIT = 20
GREATEST_LIMIT = 100

_CHAINS = {"+": "+", "-": "+", "*": "*", "/": "*"}


def answers(round: Round, limit: int = USUAL_LIMIT) -> list[Answer]:
    """The easiest answers that come as close as any can. The first is the one that `solve` gives."""
    check_limit(limit)
    cost, best = best_tree(round, "easiest")
    goals = around(round.target, [abs(best.value - round.target)])
    found = Shortlist(limit, (cost % PER_POINT, best))
    for search in searches(round, "easiest"):
        if not found.full and cost % PER_POINT <= search.budget:
            found.fill(search, goals, round.target)
    return [answer_of(tree, round) for _, tree in found.easiest_first()]


def another_way(round: Round, shown: Sequence[Answer]) -> Answer | None:
    """The easiest answer whose idea is not that of any that has been shown."""
    known = {idea_of(answer).core for answer in shown}
    ways = (answer for limit in (USUAL_LIMIT, GREATEST_LIMIT) for answer in answers(round, limit))
    return next((answer for answer in ways if idea_of(answer).core not in known), None)


def check_limit(limit: int) -> None:
    if not 1 <= limit <= GREATEST_LIMIT:
        raise BadInputError(f"The limit must be from 1 to {GREATEST_LIMIT} answers, and {limit} is not.")


class Shortlist:
    """The easiest distinct answers so far, each with its cost."""

    def __init__(self, limit: int, *known: tuple[int, Tree]) -> None:
        self._limit = limit
        self._found = {signature(tree): (cost, tree) for cost, tree in known}

    @property
    def full(self) -> bool:
        return len(self._found) >= self._limit

    def easiest_first(self) -> list[tuple[int, Tree]]:
        return sorted(self._found.values(), key=lambda entry: entry[0])

    def fill(self, search: Search, goals: Sequence[int], target: int) -> None:
        """Once the list is full, only an answer that is easier than its last is worth looking for."""
        found = self._found
        for meetings in search.meetings(goals, target):
            for cost, tree in trees(search, meetings):
                name = signature(tree)
                if cost < found[name][0] if name in found else not has_terms_that_cancel(tree):
                    found[name] = cost, tree
                    if len(found) > self._limit:
                        del found[signature(self.easiest_first()[-1][1])]
                    if self.full:
                        search.budget = max(cost for cost, _ in found.values()) - 1


def signature(tree: Tree) -> Hashable:
    """Equal for answers that differ only in the order of a sum's terms or of a product's factors."""
    if tree.op not in _CHAINS:
        return (tree.op or tree.value, *map(signature, tree.parts))
    terms = [(sign, signature(term)) for sign, term in _terms(tree)]
    return (_CHAINS[tree.op], *sorted(terms, key=repr))


def has_terms_that_cancel(tree: Tree) -> bool:
    """Such as adding 5 and later taking away 2 and 3."""
    if tree.op not in _CHAINS:
        return any(map(has_terms_that_cancel, tree.parts))
    terms = _terms(tree)
    total = sum if _CHAINS[tree.op] == "+" else prod
    for some in (some for size in range(1, len(terms)) for some in combinations(terms, size)):
        gained, lost = ([term.value for sign, term in some if sign == side] for side in (1, -1))
        if total(gained) == total(lost):
            return True
    return any(has_terms_that_cancel(term) for _, term in terms)


def _terms(tree: Tree, sign: int = 1) -> list[tuple[int, Tree]]:
    """Each with 1 if it is added or multiplied by, and -1 if it is taken away or divided by."""
    signs = (sign, sign if tree.op in ("+", "*") else -sign)
    terms: list[tuple[int, Tree]] = []
    for part_sign, part in zip(signs, tree.parts, strict=True):
        same_chain = _CHAINS.get(part.op or "") == _CHAINS[tree.op or ""]
        terms += _terms(part, part_sign) if same_chain else [(part_sign, part)]
    return terms
