"""Declares lines of values that mean the same thing: arrays, and matrices of them."""

import operator
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from harness.inputs.infer.fields import FoundField
from harness.inputs.infer.layout import Case
from harness.inputs.infer.profile import FieldKind, integers
from harness.inputs.infer.rules.proposal import Relation
from harness.inputs.infer.tokens import Row
from harness.inputs.infer.writing.claims import belief, chance_of_no_repeat, chance_of_order
from harness.inputs.infer.writing.page import Inexpressible, Page, Term, call
from harness.inputs.infer.writing.ranges import Range, integer_range
from harness.inputs.infer.writing.singles import is_never_zero, real_range
from harness.inputs.infer.writing.texts import declare_word_list


class Order(NamedTuple):
    distinct: bool
    ascending: bool
    descending: bool


def order_of(page: Page, term: Term, is_index: bool, by_row: bool = False) -> Order:
    """What the stance keeps of the order of a field's values, in a whole case or else in each row."""

    def lists(case: Case) -> list[Row]:
        return case[term.field.section] if by_row else [term.values(case)]

    def is_distinct(case: Case) -> bool:
        return all(len(set(values)) == len(values) for values in lists(case))

    def is_ordered(relation: Relation, case: Case) -> bool:
        return all(relation(a, b) for values in lists(case) for a, b in pairwise(values))

    shown = [integers(values) for case in page.study.cases for values in lists(case) if values]
    chance = chance_of_no_repeat((len(values), max(values) - min(*values, 1) + 1) for values in shown)
    is_list = page.study.layout.sections[term.field.section].is_list
    share = 1.0 if is_list or page.study.layout.sections[term.field.section].arity == 1 else 0.25
    prior = share * (0.22 if is_index else 0.1)
    # 1 2 3 4 is what an author writes for any array, so it shows nothing.
    telling = [values for values in shown if values != list(range(1, len(values) + 1))]
    if telling and all(max(values) - min(values) < len(values) and min(values) <= 1 for values in shown):
        prior = 0.6  # permutations
    elif not telling:
        chance = 1.0
    else:
        chance = page.tidy(chance)
    field, name, ordered = term.field, term.code, chance_of_order(telling)
    ascending = page.keeps(
        field, f"{name} may be unsorted", partial(is_ordered, operator.le), belief(0.07 * share, ordered)
    )
    if all(is_ordered(operator.le, case) for case in page.study.cases) and ordered < 0.3:
        prior = max(prior, 0.5)
    return Order(
        page.keeps(field, f"{name} may have equal values", is_distinct, belief(prior, chance)),
        ascending,
        page.keeps(
            field, f"{name} may rise", partial(is_ordered, operator.ge), belief(0.01 * share, ordered)
        ),
    )


def declare_array(page: Page, field: FoundField, name: str, length: str, same_line: bool = False) -> None:
    """One line, which may be any row of its section."""
    kind, section = page.study.profile.facts[field].kind, page.study.layout.sections[field.section]
    if kind is not FieldKind.INTEGER and same_line:
        raise Inexpressible
    if kind is FieldKind.WORD:
        declare_word_list(page, field, name, length)
        return
    if kind is FieldKind.REAL:
        span, digits = real_range(page, field)
        page.write(call("reals", name, length, span.lo, span.hi, digits=digits), span.guess)
        return
    term, by_row = Term(name, field, field.values, False), section.height is not None
    if not by_row and length.endswith(" - 1") and _declare_parents(page, term, length.removesuffix(" - 1")):
        return
    span = integer_range(page, term)
    order = order_of(page, term, span.index_of is not None, by_row)
    if (
        order == (True, False, False)
        and (span.lo, span.hi) in (("1", length), ("0", f"{length} - 1"))
        and not same_line
    ):
        page.write(
            f"{name} = {call('permutation', name, length, first='0' if span.lo == '0' else '')}",
            "a permutation",
        )
        return
    repair, rule = "", ("", "")
    if order.descending and not order.ascending:
        repair, rule = (
            "lambda v: sorted(v)[::-1]",
            (f"{name} == sorted({name})[::-1]", f"{name} should not rise"),
        )
    elif is_never_zero(page, term):
        repair, rule = "lambda v: [x or -1 for x in v]", (f"0 not in {name}", f"{name} should have no 0")
        repair = "" if order.distinct else repair
    options = {
        "distinct": order.distinct,
        "sorted": order.ascending,
        "same_line": same_line,
        "repair": repair,
    }
    page.write(
        f"{name} = {call('array', name, length, span.lo, span.hi, brute=span.brute, **options)}", span.guess
    )
    if rule[0]:
        page.require(*rule)
    if not by_row:
        page.totals.append(Term(f"sum({name})", field, lambda case: [sum(term.values(case))], True))


def _declare_parents(page: Page, term: Term, size: str) -> bool:
    def precede(first: int, case: Case) -> bool:
        return all(first <= parent <= first + at for at, parent in enumerate(term.values(case)))

    first = min(page.shown(term), default=1)
    words = f"{term.code} may be other than the parents of a tree"
    if first not in (0, 1) or not page.keeps(term.field, words, partial(precede, first), 0.9):
        return False
    page.write(call("parents", term.code, size, first="0" if first == 0 else ""), "a tree")
    return True


def declare_matrix(page: Page, field: FoundField, name: str, height: str, width: str) -> None:
    if page.study.profile.facts[field].kind is FieldKind.INTEGER:
        term = Term(name, field, field.values, False)
        span = integer_range(page, term)
        if height == width and _declare_symmetric(page, term, height, span):
            return
        if not any(order_of(page, term, span.index_of is not None, by_row=True)):
            page.write(call("matrix", name, height, width, span.lo, span.hi, brute=span.brute), span.guess)
            return
    with page.block(f'for i in f.rows("{page.name(["rows"])}", {height}):'):
        declare_array(page, field, name, width)


def _declare_symmetric(page: Page, term: Term, size: str, span: Range) -> bool:
    """A table of distances or of edges."""
    name, field = term.code, term.field

    def is_symmetric(case: Case) -> bool:
        return case[field.section] == [list(column) for column in zip(*case[field.section], strict=False)]

    def has_zero_diagonal(case: Case) -> bool:
        return all(row[at] == 0 for at, row in enumerate(case[field.section]))

    def has_no_other_zero(case: Case) -> bool:
        return all(row.count(0) == 1 for row in case[field.section])

    chance = chance_of_order(field.values(case) for case in page.study.cases)
    symmetric = page.keeps(field, f"{name} may be asymmetric", is_symmetric, belief(0.3, chance))
    zeros = page.keeps(
        field, f"the diagonal of {name} may be other than 0", has_zero_diagonal, belief(0.3, chance)
    )
    if not (symmetric or zeros):
        return False
    cell = "x"
    if zeros and page.keeps(field, f"{name} may be 0 off its diagonal", has_no_other_zero, 0.7):
        cell = "x or 1"
    if symmetric:
        cell = f"{name}[j][i] if j < i else {cell}"
    if zeros:
        cell = f"0 if j == i else {cell}"
    page.write(f"{name} = {{}}")
    with page.block(f'for i in f.rows("{name}", {size}):'):
        page.write(f"fit = lambda row: [{cell} for j, x in enumerate(row)]")
        code = call("array", page.name(["row"]), size, span.lo, span.hi, brute=span.brute, repair="fit")
        page.write(f"{name}[i] = {code}", span.guess)
        page.require(f"{name}[i] == fit({name}[i])", "it should be a table of distances")
    return True
