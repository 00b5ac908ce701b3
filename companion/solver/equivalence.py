"""When two answers are the same answer, and when part of an answer does nothing."""

from collections.abc import Hashable
from itertools import combinations
from math import prod

from companion.solver.tree import Tree

Term = tuple[int, Tree]  # 1 if it is added or multiplied by, -1 if it is taken away or divided by

_CHAINS = {"+": "+", "-": "+", "*": "*", "/": "*"}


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


def _terms(tree: Tree, sign: int = 1) -> list[Term]:
    signs = (sign, sign if tree.op in ("+", "*") else -sign)
    terms: list[Term] = []
    for part_sign, part in zip(signs, tree.parts, strict=True):
        same_chain = _CHAINS.get(part.op or "") == _CHAINS[tree.op or ""]
        terms += _terms(part, part_sign) if same_chain else [(part_sign, part)]
    return terms
