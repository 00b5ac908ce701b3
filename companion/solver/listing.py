"""Many answers to a round: distinct, with nothing idle, and the easiest first."""

from collections.abc import Sequence

from companion.game.errors import BadInputError
from companion.game.round import Round
from companion.solver.answer import Answer
from companion.solver.best import around, best_tree, searches
from companion.solver.equivalence import has_terms_that_cancel, signature
from companion.solver.search import PER_POINT, Search
from companion.solver.tracing import trees
from companion.solver.tree import Tree, answer_of

USUAL_LIMIT = 20
GREATEST_LIMIT = 100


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
