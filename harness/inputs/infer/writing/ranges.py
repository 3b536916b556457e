"""The range to declare for an integer field."""

import operator
from collections.abc import Sequence
from functools import partial
from statistics import median_low
from typing import NamedTuple

from harness.inputs.infer.layout import Case
from harness.inputs.infer.profile import FieldKind, integers
from harness.inputs.infer.writing import orders
from harness.inputs.infer.writing.claims import Boldness, Span, belief
from harness.inputs.infer.writing.limits import (
    TELLING,
    brute_size,
    round_down,
    size_limit,
    value_limit,
    written,
)
from harness.inputs.infer.writing.page import Page, Term

MOST_COMPARED = 6
# Statements seldom set a floor above three, so however steady the examples are, it stays in doubt.
MOST_BELIEF_IN_A_HIGH_FLOOR = 0.55


class Range(NamedTuple):
    lo: str
    hi: str
    brute: int | None
    guess: str
    index_of: Term | None = None  # the size that bounds it, when nothing else does


def integer_range(page: Page, term: Term, row: Sequence[Term] = ()) -> Range:
    """`row` has the numbers before this one in its row of a table."""
    values = page.shown(term) or [1]
    top = max(map(abs, values))
    limit, brute = _size_limit(page, term, top) if term.is_size else _value_limit(page, term, values)
    lows, highs = _lower_bounds(page, term, row), _upper_bounds(page, term, row)
    if term.is_size:
        # A size cannot keep up with a far larger value, and drawing both until it does would take for ever.
        lows = {code: bound for code, bound in lows.items() if page.limits[bound.code] <= 10 * limit}
    else:
        limit = max([limit, *(page.limits[bound.code] for bound in lows.values())])
    floor = _floor(page, term, values, limit, is_bounded=bool(highs))
    _note_extremes(page, term, values)

    followed = [bound for bound in highs.values() if _follows(page, term, bound, limit)]
    page.limits[term.code] = page.limits.get(followed[0].code, limit) if followed else limit
    if followed and not term.is_size:
        brute = None
    elif not term.is_size:
        page.study.limits[term.field] = max(limit, page.study.limits.get(term.field, 0))
    if lows and any(floor <= page.floors[bound.code] + code.endswith("+ 1") for code, bound in lows.items()):
        lo = _extreme("max", [*lows])
    else:
        lo = _extreme("max", [*lows, written(floor)])
    hi = _extreme("min", [*highs] if followed else [*highs, written(limit)])
    page.floors[term.code] = floor
    seen = f"{min(values)} to {max(values)}" if min(values) < max(values) else f"only {values[0]}"
    index_of = followed[0] if followed and followed[0].is_single else None
    return Range(lo, hi, brute if brute and brute < limit else None, f"{seen} seen", index_of)


def _extreme(function: str, codes: list[str]) -> str:
    return codes[0] if len(codes) == 1 else f"{function}({', '.join(codes)})"


def _size_limit(page: Page, term: Term, top: int) -> tuple[int, int]:
    is_side = term.field in page.sides
    reach = Boldness.SEEN if term.field in page.steep else page.stance.reach
    return size_limit(top, reach, is_side), brute_size(top, is_side)


def _value_limit(page: Page, term: Term, values: list[int]) -> tuple[int, int | None]:
    # A sample that shows the limit of one column shows that of its like.
    top = max(map(abs, values))
    alike = [
        field
        for field, facts in page.study.profile.facts.items()
        if field.section == term.field.section
        and facts.kind is FieldKind.INTEGER
        and top <= facts.high <= 2 * top
    ]
    in_samples = [
        value
        for case in page.study.sample_cases
        for field in (term.field, *alike)
        for value in integers(field.values(case))
    ]
    limit = value_limit(values, in_samples, page.stance.reach)
    # The closest reading keeps single numbers small: that is quick, and reaches every small value.
    is_capped = term.field in page.study.slow or (term.is_single and page.stance.reach is Boldness.SEEN)
    if not is_capped or limit <= TELLING:
        return limit, None
    return limit, max([10, min(map(abs, values)), *(abs(value) for value in values if abs(value) <= 100)])


def _follows(page: Page, term: Term, bound: Term, limit: int) -> bool:
    """Whether the bound is the only upper limit, so that the term grows with it."""
    if page.limits.get(bound.code, limit + 1) <= limit:
        return True
    pairs = orders.trials(page, term, bound)
    value, size = max(pairs, key=lambda pair: pair[::-1], default=(0, 0))
    return not term.is_size and bool(4 * value >= size)


def _floor(page: Page, term: Term, values: list[int], limit: int, is_bounded: bool) -> int:
    """A number that `is_bounded` by another gets no high floor, which small inputs could not meet."""
    least = min(values)
    if least < 0:
        stands_for_none = least == -1 and max(values) > 3
        return -1 if stands_for_none else -limit
    if not term.is_size and _has_signed_twin(page, term, values):
        words = f"{term.code} may be negative"
        if not page.keeps_limit(
            term.field, words, partial(_is_at_least, term, 0), 0.85 ** (6 / len(values)) / 3
        ):
            return -limit
    if least == 0:
        return 0
    is_first = term.is_single and not page.singles
    # A second word is often held to the same lengths as the first.
    if (
        is_first
        or term.field in page.sides
        or (term.is_single and term.code.startswith("len(") and least > 2)
    ):
        priors = {2: 0.35 if term.is_size else 0.25, 3: 0.03}
    else:
        priors = {2: 0.1 if term.is_single else 0.03, 3: 0.02 if term.is_single else 0.005}
    if least > 3 and not (term.is_size or is_bounded):
        # Some sample is nearly always tiny, so a number that never is may not be allowed to be.
        priors[round_down(least)] = 0.002 if not term.is_single else 0.02 if least < TELLING else 0.3
    floor = 1
    for candidate, prior in priors.items():
        chance = (1 - (candidate - 1) / (2 * median_low(values) + 1)) ** min(len(values), 500)
        believed = belief(prior, max(0.0, chance))
        if candidate > 3 or least > candidate + 1:
            believed = min(believed, MOST_BELIEF_IN_A_HIGH_FLOOR)
        words = f"{term.code} may be below {written(candidate)}"
        if page.keeps_limit(term.field, words, partial(_is_at_least, term, candidate), believed):
            floor = candidate
    return floor


def _is_at_least(term: Term, floor: int, case: Case) -> bool:
    return all(value >= floor for value in term.values(case))


def _is_at_most(term: Term, ceiling: int, case: Case) -> bool:
    return all(abs(value) <= ceiling for value in term.values(case))


def _has_signed_twin(page: Page, term: Term, values: list[int]) -> bool:
    """Whether a neighbour of the same magnitude is signed, as when only one coordinate was shown negative."""
    digits = len(str(max(values)))
    return len(values) < 20 and any(
        field.section == term.field.section
        and facts.low < -1
        and len(str(max(facts.high, -facts.low))) == digits
        for field, facts in page.study.profile.facts.items()
    )


def _note_extremes(page: Page, term: Term, values: list[int]) -> None:
    """Going beyond the examples at all is an assumption too, and a larger one the further it goes."""
    top, least = max(map(abs, values)), min(values)
    page.study.spans[term.field, term.code] = Span(term.code, term.values, least, max(values))
    page.keeps_limit(term.field, f"{term.code} may be smaller", partial(_is_at_least, term, least), 0.01)
    page.keeps_limit(term.field, f"{term.code} may be larger", partial(_is_at_most, term, top), 0.02)
    rounded = max(10, value_limit(values, [], Boldness.ROUND))
    words = f"{term.code} may exceed {written(rounded)}"
    page.keeps_limit(term.field, words, partial(_is_at_most, term, rounded), 0.1 if term.is_size else 0.2)


def _lower_bounds(page: Page, term: Term, row: Sequence[Term]) -> dict[str, Term]:
    earlier = page.singles if term.is_single else row
    found = {}
    for distance, other in enumerate(reversed(earlier[-MOST_COMPARED:]), 1):
        if not orders.always(page, operator.ge, term, other):
            continue
        prior = _prior_of_following(term, other, distance)
        if max(page.shown(term), default=0) > 20 * max(page.shown(other), default=0):
            prior /= 10  # a different kind of quantity, such as a weight after a vertex
        if code := orders.at_least(page, term, other, prior):
            found[code] = other
    return found


def _prior_of_following(term: Term, other: Term, distance: int) -> float:
    """As in `l r`, and in `x1 y1 x2 y2`, where the two are a distance of 2 apart."""
    if not term.is_single:
        return {1: 0.35, 2: 0.2}.get(distance, 0.05)
    if other.is_size:
        return 0.03
    return 0.15 if distance <= 2 and other.field.section == term.field.section else 0.04


def _upper_bounds(page: Page, term: Term, row: Sequence[Term]) -> dict[str, Term]:
    if max(page.shown(term), default=0) <= 1 and len(page.shown(term)) > 3:
        return {}
    singles = page.singles[:MOST_COMPARED]
    holding = [other for other in singles if orders.always(page, operator.le, term, other)]
    priors = {other: _prior_of_bound(page, term, other) for other in holding}
    from_zero = not term.is_single and any(
        facts.low == 0 and facts.bounds and field.section == term.field.section
        for field, facts in page.study.profile.facts.items()
    )
    strict_prior = 0.15 if term.is_single else 0.8 if from_zero else 0.02
    found = {}
    for rank, other in enumerate(sorted(priors, key=lambda other: -priors[other])):
        if code := orders.at_most(page, term, other, priors[other] / (8 if rank else 1), strict_prior):
            found[code] = other
    is_pair = page.study.layout.sections[term.field.section].arity == 2
    for other in row[-MOST_COMPARED:]:
        if orders.always(page, operator.le, term, other) and (
            code := orders.at_most(page, term, other, 0.2 if is_pair else 0.05, 0.3)
        ):
            found[code] = other
    needs_no_formula = holding or term.field in page.sides or min(page.shown(term), default=0) < 0
    formulas = [] if needs_no_formula else orders.formulas(singles)
    for formula in orders.near_bounds(page, term, formulas)[:1]:
        # With many formulas to choose from, one fits by luck.
        prior = (0.12 if term.is_single else 0.03) / len(singles)
        if code := orders.at_most(page, term, formula, prior, 0.01):
            found[code] = formula
    return found


def _prior_of_bound(page: Page, term: Term, bound: Term) -> float:
    profile = page.study.profile
    if min(page.shown(term), default=0) < -1 or page.floors[bound.code] < 0:
        return 0.02
    if term.is_single and term.is_size:
        if term.code.startswith("len(") and bound.code.startswith("len("):
            return 0.3  # a pattern after its text
        return 0.06 if bound.is_size else 0.02
    if term.is_single:
        is_main = bound.is_size or bound == page.singles[0]
        return _prior_of_coordinate(page, term, bound) or (0.4 if is_main else 0.05)
    facts = profile.facts.get(term.field)
    if facts and facts.bounds == (bound.field.axis,):
        return 0.5 if facts.firm else 0.25
    if profile.is_along(term.field, bound.field.axis):
        return 0.15
    return 0.3 if bound == page.singles[0] else 0.2


def _prior_of_coordinate(page: Page, term: Term, bound: Term) -> float | None:
    """Pairs of numbers in a header beside a grid are a row and then a column."""
    sections = page.study.layout.sections
    sides = [extent.axis for section in sections if section.is_grid for extent in section.extents][:2]
    if len(set(sides)) < 2 or bound.field.axis not in sides:
        return None
    from_the_end = (sections[term.field.section].arity or 0) - (term.field.column or 0)
    return 0.5 if bound.field.axis == sides[from_the_end % 2] else 0.3
