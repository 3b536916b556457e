"""Declares single values: those of a header, and those in a row of a table."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil, floor, log, prod

from harness.inputs.infer.fields import FoundField
from harness.inputs.infer.layout import Case
from harness.inputs.infer.profile import FieldKind, numbers
from harness.inputs.infer.rules.proposal import each
from harness.inputs.infer.rules.values import may_be_prime
from harness.inputs.infer.tokens import Real
from harness.inputs.infer.writing import orders
from harness.inputs.infer.writing.claims import Boldness, belief
from harness.inputs.infer.writing.limits import value_limit, written
from harness.inputs.infer.writing.page import Page, Term, call
from harness.inputs.infer.writing.ranges import Range, integer_range
from harness.inputs.infer.writing.texts import declare_word

IS_PRIME = """\
def is_prime(x):
    return x > 1 and all(pow(base, x - 1, x) == 1 for base in (2, 3, 5, 7) if base < x)
"""


def declare_single(page: Page, term: Term, row: Sequence[Term] = (), lo: str = "") -> Term | None:
    """Returns the term that later limits may use, if any. `lo` is one more lower limit."""
    name, kind = term.code, page.study.profile.facts[term.field].kind
    if kind is FieldKind.WORD:
        return declare_word(page, term.field, name, term.is_single)
    if kind is FieldKind.REAL:
        span, digits = real_range(page, term.field)
        page.write(f"{name} = {call('real', name, span.lo, span.hi, digits=digits)}", span.guess)
        return None
    span = integer_range(page, term, row)
    earlier = page.singles if term.is_single else row
    unequal = earlier[-1].code if earlier and must_differ(page, term, earlier[-1], span) else ""
    if unequal and span.lo in (unequal, f"{unequal} + 1"):
        span, unequal = span._replace(lo=f"{unequal} + 1"), ""
    lo = f"max({span.lo}, {lo})" if lo else span.lo
    code = call("integer", name, lo, span.hi, brute=span.brute, where=_condition(page, term))
    page.write(f"{name} = {code}", span.guess)
    if unequal and f"{unequal} + 1" not in span.lo and f"{unequal} - 1" not in span.hi:
        page.require(f"{name} != {unequal}", f"{unequal} and {name} should differ")
    return term


def must_differ(page: Page, term: Term, other: Term, span: Range) -> bool:
    """Likely for two indices into the same thing, such as the ends of an edge or a start and a goal."""
    if other.field.section != term.field.section or term.is_size or other.is_size:
        return False
    is_index = span.index_of is not None and span.index_of.is_size
    is_second = term.is_single or term.field.column == (1 if term.field.tag is None else 2)
    is_pair = is_index and is_second and page.limits[other.code] == page.limits[term.code]
    return orders.differs(page, term, other, 0.4 if is_pair else 0.03)


def real_range(page: Page, field: FoundField) -> tuple[Range, int]:
    """With the number of decimals."""
    values = [value for case in page.study.cases for value in numbers(field.values(case))]
    digits = max(value.places for value in values if isinstance(value, Real))
    least, most = min(values), max(values)
    top = ceil(max(most, -least))
    limit = top if top == 1 else value_limit([top], [top], min(page.stance.reach, Boldness.ROUND))
    if least > 0:
        lo = str(floor(min(least, 1)) or format(10.0**-digits, f".{digits}f"))
    else:
        lo = written(-limit if least < 0 else 0)
    return Range(lo, written(limit), None, f"{least} to {most} seen"), digits


def _condition(page: Page, term: Term) -> str:
    shown = set(page.shown(term))

    def keeps(words: str, test: Callable[[int], bool], prior: float, chance: float) -> bool:
        return page.keeps(
            term.field, f"{term.code} may be {words}", each(test, term.field), belief(prior, chance)
        )

    if not term.is_size and min(shown, default=0) > 1:
        chance = prod(min(0.7, 1.5 / log(value)) for value in shown)
        if keeps("composite", may_be_prime, 0.04 if max(shown) > 100 else 0.005, chance):
            page.helpers.append(IS_PRIME)
            return "is_prime"
    # Samples are full of round numbers, which are even for no reason.
    chance = 0.55 ** min(50, sum(value % 10 != 0 for value in shown))
    if keeps("odd", lambda value: value % 2 == 0, 0.012 if term.is_size else 0.006, chance):
        return "lambda x: x % 2 == 0"
    if len(shown) > 1 and keeps("even", lambda value: value % 2 == 1, 0.005, chance):
        return "lambda x: x % 2 == 1"
    return "bool" if is_never_zero(page, term) else ""


def is_never_zero(page: Page, term: Term) -> bool:
    """For a field with negative values, as a range says the rest."""
    values = page.shown(term)
    if min(values, default=0) >= 0:
        return False
    chance = prod(1 - 1 / (2 + 2 * abs(value)) for value in values)
    believed = belief(0.6 if min(values) == -1 else 0.05, chance)
    return page.keeps(term.field, f"{term.code} may be 0", lambda case: 0 not in term.values(case), believed)


def declare_distinct_points(page: Page, terms: Sequence[Term]) -> None:
    """Four or six numbers in a row are often points, of which neighbours differ."""
    if len(terms) not in (4, 6):
        return

    def differ(four: Sequence[Term], case: Case) -> bool:
        values = [term.values(case) for term in four]
        return values[:2] != values[2:]

    for start in range(0, len(terms) - 2, 2):
        four = terms[start : start + 4]
        first, second = (f"({x.code}, {y.code})" for x, y in (four[:2], four[2:]))
        believed = belief(0.3, 0.97 ** len(page.study.cases))
        if page.keeps(four[0].field, f"{first} may equal {second}", partial(differ, four), believed):
            page.require(f"{first} != {second}", "the points should differ")
