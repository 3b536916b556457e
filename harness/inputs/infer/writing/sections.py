"""Writes a whole declaration, one section of the layout after another."""

import operator
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext

from harness.inputs.infer.fields import FoundField
from harness.inputs.infer.layout import Axis, Document, Extent, Repeat, Section
from harness.inputs.infer.profile import FieldKind
from harness.inputs.infer.writing import orders
from harness.inputs.infer.writing.claims import Boldness, ExampleStudy, Stance
from harness.inputs.infer.writing.limits import round_up, written
from harness.inputs.infer.writing.lists import declare_array, declare_matrix
from harness.inputs.infer.writing.page import Inexpressible, Page, Term, call
from harness.inputs.infer.writing.ranges import integer_range
from harness.inputs.infer.writing.singles import declare_distinct_points, declare_single
from harness.inputs.infer.writing.tables import declare_table
from harness.inputs.infer.writing.texts import declare_grid, declare_string, declare_word, quoted

BRUTE_CASES = 3
LARGEST_SIZE = 10**6
LARGEST_EXPONENT = 20
ODD_LENGTHS: dict[str, Callable[[int], int]] = {
    "2**n": lambda n: 1 << n if 0 <= n <= LARGEST_EXPONENT else -1,
    "2**n - 1": lambda n: (1 << n) - 1 if 0 <= n <= LARGEST_EXPONENT else -1,
    "3 * n": lambda n: 3 * n,
    "4 * n": lambda n: 4 * n,
    "5 * n": lambda n: 5 * n,
    "2 * n - 1": lambda n: 2 * n - 1,
    "2 * n + 1": lambda n: 2 * n + 1,
    "n - 2": lambda n: n - 2,
}


def write_declaration(study: ExampleStudy, stance: Stance, documents: Sequence[Document]) -> str:
    """Raises Inexpressible."""
    if not all(map(study.profile.fits, study.cases)):
        raise Inexpressible  # a word where a count should be
    page = Page(study, stance)
    _find_special_sizes(page)
    with _cases(page, documents):
        for index, section in enumerate(study.layout.sections):
            if section.is_header:
                _declare_header(page, index)
            elif not section.start:  # or else it was declared with the section on its left
                _declare_block(page, index, section)
        _bound_by_totals(page)
    return page.source()


def _cases(page: Page, documents: Sequence[Document]) -> AbstractContextManager[None]:
    repeat, frames = page.study.layout.repeat, {tuple(document.frame) for document in documents}
    if repeat is Repeat.ONCE:
        return nullcontext()
    most = max(len(document.cases) for document in documents)
    limit = most if page.stance.reach is Boldness.SEEN else round_up(most)
    if repeat is Repeat.COUNTED:
        if frames != {()}:
            raise Inexpressible
        code = call("cases", page.name("t"), "1", written(limit), brute=min(limit, BRUTE_CASES))
        return page.block(f"for _ in {code}:", f"up to {most} seen")
    if len(frames) > 1:
        raise Inexpressible
    page.name("t")
    mark = " ".join(map(str, documents[0].frame))
    last_line = f", last_line={quoted(mark)}" if mark else ""
    return page.block(f"for _ in f.cases_until_eof(generate={min(limit, BRUTE_CASES)}{last_line}):")


def _field_of(axis: Axis) -> FoundField:
    return FoundField(axis.section, axis.column if axis.stated else None)


def _find_special_sizes(page: Page) -> None:
    profile = page.study.profile
    for index, section in enumerate(page.study.layout.sections):
        sizes = {_field_of(extent.axis) for extent in section.extents}
        if section.is_grid or section.is_ragged:
            page.sides |= sizes
        if section.is_list and profile.facts[FoundField(index)].kind is FieldKind.WORD:
            page.steep |= sizes
        for extent in section.extents:
            if not extent.axis.stated and not section.glued and not section.prefixed:
                formula = _formula_for(page, extent.axis, _header_terms(page, index))
                if formula and "**" in formula.code:
                    page.steep.add(formula.field)
                elif formula and "* " in formula.code:
                    page.sides.add(formula.field)


def _header_terms(page: Page, before: int) -> list[Term]:
    profile = page.study.profile
    fields = [
        f
        for f in profile.fields(FieldKind.COUNT, FieldKind.INTEGER)
        if profile.is_scalar(f) and f.section < before
    ]
    return [Term("n", field, field.values, True) for field in fields]


def _formula_for(page: Page, axis: Axis, terms: Sequence[Term]) -> Term | None:
    """For a length that the layout found no count of."""
    length = Term("", FoundField(axis.section), lambda case: [axis.size(case)], True)
    if len(set(page.shown(length))) == 1 and len(page.study.cases) > 1:
        return None
    candidates = [
        orders.formula(code.replace("n", term.code), function, term)
        for term in terms
        for code, function in ODD_LENGTHS.items()
    ]
    candidates += orders.formulas(terms)
    return next((term for term in candidates if orders.always(page, operator.eq, length, term)), None)


def _length(page: Page, extent: Extent) -> str:
    axis = extent.axis
    known = [term for term in page.singles if term.field == _field_of(axis)]
    if known:
        code = known[0].code
    elif formula := _formula_for(page, axis, page.singles):
        code = formula.code
    elif len(sizes := {axis.size(case) for case in page.study.cases}) == 1:
        code = str(min(sizes))
    else:
        raise Inexpressible
    if extent.scale != 1:
        code = f"{extent.scale} * {code}"
    return f"{code} {'+' if extent.offset > 0 else '-'} {abs(extent.offset)}" if extent.offset else code


def _declare_header(page: Page, index: int) -> None:
    profile, values = page.study.profile, []
    for field in (field for field in profile.facts if field.section == index):
        is_size = _is_size(page, field)
        term = Term(page.name(_header_names(page, field, is_size)), field, field.values, True, is_size)
        if declared := declare_single(page, term):
            page.singles.append(declared)
            if not declared.is_size:
                values.append(declared)
    sections = page.study.layout.sections
    if index and sections[index - 1] == sections[index] == Section(arity=2):  # a point on each line
        values = [term for term in page.singles if term.field.section >= index - 1 and not term.is_size]
    declare_distinct_points(page, values)
    page.write("f.newline()")


def _is_size(page: Page, field: FoundField) -> bool:
    """Whether a number counts lines, values or vertices."""
    profile = page.study.profile
    if field.axis in profile.layout.counts or field in page.steep | page.sides:
        return True
    is_indexed = any(profile.facts[other].firm for other in profile.references(field.axis))
    return is_indexed and profile.facts[field].high <= LARGEST_SIZE


def _header_names(page: Page, field: FoundField, is_size: bool) -> str:
    profile, sections = page.study.profile, page.study.layout.sections
    if profile.facts[field].kind is FieldKind.WORD:
        return "stp"
    if not profile.axes:
        return "nmk" if len(profile.facts) <= 3 else "abcdeghjk"
    if not is_size:
        return "kxyzcde"
    counted = [
        at for at, section in enumerate(sections) if section.height and section.height.axis == field.axis
    ]
    counts_queries = counted == [len(sections) - 1] and any(section.extents for section in sections[:-1])
    return "qmk" if counts_queries and page.singles else "nmkq"


def _declare_block(page: Page, index: int, section: Section) -> None:
    field = FoundField(index)
    height = _length(page, section.height) if section.height else ""
    if section.prefixed and not height:
        _declare_counted_list(page, field)
        page.write("f.newline()")
    elif section.prefixed or section.shares_lines:
        _declare_ragged_rows(page, index, height)
    elif not section.is_list:
        declare_table(page, index, height)
    elif section.glued and not height and section.width and section.width.axis.section == index:
        if length := declare_word(page, field, page.name("stp"), is_single=True):
            page.singles.append(length)
        page.write("f.newline()")
    else:
        assert section.width
        width = _length(page, section.width)
        if section.glued and height:
            declare_grid(page, field, page.name(["grid"]), height, width)
        elif section.glued:
            declare_string(page, field, page.name("stp"), width)
        elif height:
            declare_matrix(page, field, page.name("abcd"), height, width)
        else:
            declare_array(page, field, page.name("abcd"), width)


def _declare_ragged_rows(page: Page, first: int, height: str) -> None:
    """Rows with a counted list, and any columns that stand beside it."""
    with page.block(f'for i in f.rows("{page.name(["rows"])}", {height}):'):
        for index, section in enumerate(page.study.layout.sections[first:], first):
            if section.prefixed:
                _declare_counted_list(page, FoundField(index))
            for column in range(section.arity or 0):
                field = FoundField(index, column)
                declare_single(page, Term(page.name("xyzw"), field, field.values, False))
            if section.stop is None:
                return


def _declare_counted_list(page: Page, field: FoundField) -> None:
    """A list that opens with its own length."""
    name = page.name(["k", "size"])
    length = Term(
        name, FoundField(field.section, -1), lambda case: list(map(len, case[field.section])), False, True
    )
    span = integer_range(page, length)
    page.write(f"{name} = {call('integer', name, span.lo, span.hi, brute=span.brute)}", span.guess)
    declare_array(page, field, page.name("abcd"), name, same_line=True)


def _bound_by_totals(page: Page) -> None:
    """A number in a header may be limited by the data, as when it says how many items to take."""
    values = [term for term in page.singles if not term.is_size]
    for term in values:
        scaled = [orders.product(total, other) for total in page.totals for other in values if other != term]
        for bound in orders.near_bounds(page, term, [*page.totals, *scaled])[:2]:
            if code := orders.at_most(page, term, bound, 0.1, 0.01):
                page.require(f"{term.code} <= {code}", f"{term.code} should not exceed what the data has")
