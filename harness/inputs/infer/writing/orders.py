"""Claims that one number is at most, or differs from, another."""

import operator
from collections.abc import Callable, Sequence
from itertools import combinations, repeat
from math import prod
from typing import Any

from harness.inputs.infer.layout import Case
from harness.inputs.infer.rules.proposal import Relation
from harness.inputs.infer.writing.claims import belief
from harness.inputs.infer.writing.limits import round_up
from harness.inputs.infer.writing.page import Page, Term

Pair = tuple[Any, Any]
MOST_PAIRS = 200
MOST_FACTORS = 5
# More rows in order than an author would write out of tidiness.
CONVINCING = 15
# A formula is a likely limit only if values usually come within this factor of it.
NEAR = 5


def _pairs(left: Term, right: Term, case: Case) -> list[Pair]:
    others = repeat(right.values(case)[0]) if right.is_single else right.values(case)
    return list(zip(left.values(case), others, strict=False))


def related(relation: Relation, left: Term, right: Term, case: Case) -> bool:
    return all(relation(a, b) for a, b in _pairs(left, right, case))


def always(page: Page, relation: Relation, left: Term, right: Term) -> bool:
    return all(related(relation, left, right, case) for case in page.study.cases)


def trials(page: Page, left: Term, right: Term) -> list[Pair]:
    """The independent comparisons that the examples offer: one in each row, or else one in each case."""
    by_case = [pairs for case in page.study.cases[:MOST_PAIRS] if (pairs := _pairs(left, right, case))]
    if right.is_single:
        return list(map(max, by_case))
    return [pair for pairs in by_case for pair in pairs][:MOST_PAIRS]


def chance_of(relation: Relation, pairs: Sequence[Pair]) -> float:
    """That every pair is so related by luck, judging by how often mismatched pairs are."""
    mismatched = [
        relation(left, pairs[index - shift][1])
        for shift in range(1, min(4, len(pairs)))
        for index, (left, _) in enumerate(pairs)
    ]
    share = sum(mismatched) / len(mismatched) if mismatched else 0.0
    # A bound that is just reached is seldom luck, unless both numbers are at the same round limit.
    reached = {left for left, right in pairs if left == right and 3 < left != round_up(left)}
    return float(max(0.6, share) ** len(pairs) * 0.4 ** min(2, len(reached)))


def _chance_unequal(page: Page, pairs: Sequence[Pair]) -> float:
    return page.tidy(prod(1 - 1 / (2 + max(abs(left), abs(right))) for left, right in pairs))


def at_most(page: Page, term: Term, bound: Term, prior: float, strict_prior: float) -> str | None:
    """The code of an upper limit from `bound`, if the stance keeps one."""
    pairs = trials(page, term, bound)
    weak = belief(prior, chance_of(operator.le, pairs))
    strict = weak * belief(strict_prior, _chance_unequal(page, pairs))
    words = f"{term.code} may exceed {bound.code}"
    if not page.keeps(term.field, words, lambda case: related(operator.le, term, bound, case), weak):
        return None
    words = f"{term.code} may reach {bound.code}"
    if page.keeps(term.field, words, lambda case: related(operator.lt, term, bound, case), strict):
        return f"{bound.code} - 1"
    return bound.code


def at_least(page: Page, term: Term, bound: Term, prior: float) -> str | None:
    pairs = trials(page, term, bound)
    weak = belief(
        prior,
        page.tidy(chance_of(operator.ge, pairs))
        if len(pairs) < CONVINCING
        else chance_of(operator.ge, pairs),
    )
    strict = weak * belief(0.3, _chance_unequal(page, pairs))
    words = f"{term.code} may be less than {bound.code}"
    if not page.keeps(term.field, words, lambda case: related(operator.ge, term, bound, case), weak):
        return None
    words = f"{term.code} may be as small as {bound.code}"
    if page.keeps(term.field, words, lambda case: related(operator.gt, term, bound, case), strict):
        return f"{bound.code} + 1"
    return bound.code


def differs(page: Page, term: Term, other: Term, prior: float) -> bool:
    believed = belief(prior, _chance_unequal(page, trials(page, term, other)))
    words = f"{term.code} may equal {other.code}"
    return page.keeps(term.field, words, lambda case: related(operator.ne, term, other, case), believed)


def formula(code: str, function: Callable[..., int], *parts: Term) -> Term:
    return Term(code, parts[0].field, lambda case: [function(*(p.values(case)[0] for p in parts))], True)


def product(a: Term, b: Term) -> Term:
    return formula(f"{a.code} * {b.code}", operator.mul, a, b)


def formulas(terms: Sequence[Term]) -> list[Term]:
    """What statements build from single numbers, as a length or as a limit."""
    terms = terms[:MOST_FACTORS]
    found = []
    for a, b in combinations(terms, 2):
        found.append(product(a, b))
        found.append(formula(f"{a.code} + {b.code}", operator.add, a, b))
    for a, b, c in combinations(terms, 3):
        found.append(formula(f"{a.code} + {b.code} + {c.code}", lambda *parts: sum(parts), a, b, c))
    for a in terms:
        found.append(formula(f"{a.code} * ({a.code} - 1) // 2", lambda n: n * (n - 1) // 2, a))
        found.append(formula(f"{a.code} * ({a.code} + 1) // 2", lambda n: n * (n + 1) // 2, a))
        found.append(formula(f"{a.code} * {a.code}", lambda n: n * n, a))
        found.append(formula(f"2 * {a.code}", lambda n: 2 * n, a))
    return found


def closeness(page: Page, term: Term, bound: Term) -> float:
    """The usual ratio of a term to a bound on it."""
    ratios = sorted(value / limit if limit > 0 else 1.0 for value, limit in trials(page, term, bound))
    return float(ratios[len(ratios) // 3]) if ratios else 0.0


def near_bounds(page: Page, term: Term, bounds: Sequence[Term]) -> list[Term]:
    """The bounds that always hold and are tight, tightest first."""
    holding = [bound for bound in bounds if always(page, operator.le, term, bound)]
    near = [bound for bound in holding if closeness(page, term, bound) * NEAR >= 1]
    return sorted(near, key=lambda bound: -closeness(page, term, bound))
