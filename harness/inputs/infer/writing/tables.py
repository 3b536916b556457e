"""Declares tables, whose columns each have a meaning: graphs, points, intervals, queries."""

import operator
from collections.abc import Callable, Sequence
from functools import partial

from harness.inputs.graph_checks import Edges, is_acyclic, is_connected, is_forest, is_simple
from harness.inputs.infer.fields import FoundField
from harness.inputs.infer.layout import Case
from harness.inputs.infer.profile import FieldKind
from harness.inputs.infer.writing import orders
from harness.inputs.infer.writing.claims import belief, chance_of_no_repeat
from harness.inputs.infer.writing.lists import order_of
from harness.inputs.infer.writing.page import Inexpressible, Page, Term, call
from harness.inputs.infer.writing.ranges import integer_range
from harness.inputs.infer.writing.singles import declare_single, must_differ
from harness.inputs.infer.writing.texts import quoted


def declare_table(page: Page, index: int, height: str) -> None:
    facts = page.study.profile.facts
    fields = [field for field in facts if field.section == index]
    if not fields:
        raise Inexpressible
    if facts[fields[0]].kind is FieldKind.TAG:
        _declare_queries(page, fields, height)
        return
    columns = _columns(page, fields)
    if not _declare_graph(page, columns, height):
        _declare_rows(page, columns, height)


def _declare_queries(page: Page, fields: list[FoundField], height: str) -> None:
    tags = sorted({tag for case in page.study.cases for tag in fields[0].values(case)}, key=str)
    if not tags:
        raise Inexpressible
    kind = page.name(["kind"])
    with page.block(f'for i in f.rows("{page.name(["queries"])}", {height}):'):
        page.write(f"{kind} = {call('choice', kind, quoted(tags))}", "no others seen")
        for tag in tags:
            if not (own := [field for field in fields[1:] if field.tag == tag]):
                continue
            with page.own_names(), page.block(f"if {kind} == {quoted(tag)}:"):
                row: list[Term] = []
                for column in _columns(page, own):
                    if declare_single(page, column, row) == column:
                        row.append(column)


def _columns(page: Page, fields: list[FoundField]) -> list[Term]:
    facts = [page.study.profile.facts[field] for field in fields]
    terms = [Term("", field, field.values, False) for field in fields]
    names = "abcdegh"
    if len(fields) > 1 and all(fact.kind is FieldKind.INTEGER for fact in facts[:2]):
        if facts[0].firm and facts[0].bounds == facts[1].bounds:
            is_range = orders.always(page, operator.le, *terms[:2]) and not orders.always(
                page, operator.ne, *terms[:2]
            )
            names = "lrxyz" if is_range else "uvwxyz"
        elif min(facts[0].low, facts[1].low) < 0:
            names = "xyzwuv"
    return [
        term._replace(code=page.name("sp" if fact.kind is FieldKind.WORD else names))
        for term, fact in zip(terms, facts, strict=True)
    ]


def _declare_rows(page: Page, columns: list[Term], height: str) -> None:
    facts = page.study.profile.facts
    whole = [column for column in columns if facts[column.field].kind is FieldKind.INTEGER]
    key = _distinct_key(page, columns)
    lows = {}
    for column in whole:
        order = order_of(page, column, bool(facts[column.field].bounds))
        if order.ascending:
            lows[column] = f"{column.code} + 1" if order.distinct else column.code
        elif order.distinct and len(key) != 1:
            key = [column]
    if len(whole) == len(columns) and not lows and _declare_in_one_call(page, columns, height, key):
        return
    for column in lows:
        page.write(f"{column.code} = {-1 if facts[column.field].low >= 0 else '-(10**19)'}")
    if key:
        page.write("seen = set()")
    with page.block(f'for i in f.rows("{page.name(["rows"])}", {height}):'):
        row: list[Term] = []
        for column in columns:
            if _declare_parent(page, column, height):
                continue
            if declare_single(page, column, row, lows.get(column, "")) == column:
                row.append(column)
        if key:
            codes = ", ".join(column.code for column in key)
            item = f"({codes})" if len(key) > 1 else codes
            page.require(f"{item} not in seen", f"{item} should not repeat")
            page.write(f"seen.add({item})")


def _is_parent(page: Page, column: Term, height: str) -> bool:
    def precedes(case: Case) -> bool:
        return all(isinstance(p, int) and 1 <= p <= at for at, p in enumerate(column.values(case), 1))

    words = f"{column.code} may be other than the parents of a tree"
    return (
        height.endswith(" - 1")
        and column.field.column == 0
        and page.keeps(column.field, words, precedes, 0.9)
    )


def _declare_parent(page: Page, column: Term, height: str) -> bool:
    if not _is_parent(page, column, height):
        return False
    page.write(f"{column.code} = {call('integer', column.code, '1', 'i + 1')}", "the parent of vertex i + 2")
    return True


def _distinct_key(page: Page, columns: list[Term]) -> list[Term]:
    """The columns that no two rows share, such as the coordinates of points."""
    facts = [page.study.profile.facts[column.field] for column in columns]
    key = columns[:1] if facts[0].kind is FieldKind.WORD else columns[:2]
    if len(key) == 1 and facts[0].kind is not FieldKind.WORD:
        return []

    def rows(case: Case) -> list[tuple[object, ...]]:
        return list(zip(*(column.values(case) for column in key), strict=True))

    groups = []
    for case in page.study.cases:
        shown = [len(set(column.values(case))) + 1 for column in key]
        groups.append((len(rows(case)), max(shown) ** 2))
    are_places = facts[0].kind is FieldKind.WORD or facts[0].firm or facts[0].low <= 0
    are_places = are_places and not _follows_data(page, key[0])
    believed = belief(0.25 if are_places else 0.1, page.tidy(chance_of_no_repeat(groups)))
    words = f"two rows may have the same {' and '.join(column.code for column in key)}"
    return (
        key
        if page.keeps(key[0].field, words, lambda case: len(set(rows(case))) == len(rows(case)), believed)
        else []
    )


def _declare_in_one_call(page: Page, columns: list[Term], height: str, key: list[Term]) -> bool:
    """Columns with one range are points or intervals, for which the vocabulary has families."""
    if (key and key != columns) or _is_parent(page, columns[0], height):
        return False
    spans = [integer_range(page, column, columns[:at]) for at, column in enumerate(columns)]
    first = spans[0]
    if len(columns) > 1 and must_differ(page, columns[1], columns[0], spans[1]):
        return False
    if any(span.hi != first.hi for span in spans):
        return False
    name = "".join(column.code for column in columns)
    guess = ", ".join(span.guess.removesuffix(" seen") for span in spans) + " seen"
    arguments, brute = (height, first.lo, first.hi), max(span.brute or 0 for span in spans)
    if len(columns) == 2 and spans[1].lo == columns[0].code and not key:
        page.write(call("intervals", name, *arguments, brute=brute), guess)
    elif any(span.lo != first.lo for span in spans):
        return False
    elif key or len(columns) == 2:
        dimensions = len(columns) if len(columns) != 2 else None
        page.write(
            call("points", name, *arguments, dimensions=dimensions, distinct=bool(key), brute=brute), guess
        )
    else:
        page.write(call("matrix", name, height, str(len(columns)), *arguments[1:], brute=brute), guess)
    return True


def _vertex_count(page: Page, ends: Sequence[Term], height: str) -> tuple[Term, int] | None:
    """The number that both columns index, and the first index."""
    shown = [value for end in ends for value in page.shown(end)]
    first = min(1, min(shown, default=1))
    relation = operator.le if first else operator.lt
    sizes = [size for size in page.singles if all(orders.always(page, relation, end, size) for end in ends)]
    bounds = page.study.profile.facts[ends[0].field].bounds
    for size in sizes if first >= 0 else ():
        if height == f"{size.code} - 1" or bounds == (size.field.axis,):
            return size, first
    return None


def _declare_graph(page: Page, columns: list[Term], height: str) -> bool:
    facts = page.study.profile.facts
    if len(columns) < 2 or any(facts[column.field].kind is not FieldKind.INTEGER for column in columns):
        return False
    if not (found := _vertex_count(page, columns[:2], height)):
        return False
    (size, first), (tail, head) = found, columns[:2]

    def has(test: Callable[[int, Edges], bool], case: Case) -> bool:
        edges = [(u - first, v - first) for u, v in zip(tail.values(case), head.values(case), strict=True)]
        return test(size.values(case)[0], edges)

    def keeps(words: str, test: Callable[[int, Edges], bool], prior: float, chance: float) -> bool:
        return page.keeps(tail.field, words, partial(has, test), belief(prior, chance))

    sizes = [(len(tail.values(case)), size.values(case)[0]) for case in page.study.cases[:100]]
    luck = 0.7 ** sum(edges > 1 for edges, _ in sizes)
    is_tree = height == f"{size.code} - 1" and keeps("the edges may form no tree", is_forest, 0.95, luck)
    if len(columns) > 3:
        if is_tree:
            raise Inexpressible
        return False
    options: dict[str, object] = {}
    if not is_tree:
        share = 0.4 if _follows_data(page, tail) else 1.0
        no_repeat = chance_of_no_repeat((edges, vertices**2 // 2) for edges, vertices in sizes)
        if not keeps(
            "an edge may be a loop or repeat", _is_simple_when_directed, 0.6 * share, no_repeat * luck
        ):
            return False
        options["directed"] = not keeps("an edge may have a reverse", is_simple, 0.6, luck)
        options["connected"] = keeps("the graph may be disconnected", is_connected, 0.25 * share, luck)
    is_upward = all(has(_is_upward, case) for case in page.study.cases)
    # Samples tend to list the smaller end first, promised or not.
    upward = keeps(
        f"{tail.code} may exceed {head.code}", _is_upward, 0.3, max(0.4, luck) if len(sizes) < 20 else luck
    )
    if not is_tree and not is_upward and keeps("the graph may have a directed cycle", is_acyclic, 0.06, luck):
        options |= {"directed": True, "acyclic": True}
    guess = "a tree" if is_tree else "a simple graph"
    if len(columns) == 3:
        span = integer_range(page, columns[2])
        options |= {"weights": f"({span.lo}, {span.hi})", "brute": span.brute}
        guess += f"; weights of {span.guess}"
    name = "edges" if (tail.code, head.code) == ("u", "v") else f"{tail.code}{head.code}"
    counts = [size.code] if is_tree else [size.code, height]
    code = call("tree" if is_tree else "graph", name, *counts, **options, first="" if first else "0")
    page.write(f"{name} = {code}", guess)
    if upward:
        page.require(f"all(e[0] < e[1] for e in {name})", "the smaller end should come first")
    return True


def _follows_data(page: Page, column: Term) -> bool:
    """Rows that follow other data are often queries, which may repeat."""
    return any(section.extents for section in page.study.layout.sections[: column.field.section])


def _is_simple_when_directed(_: int, edges: Edges) -> bool:
    return len(set(edges)) == len(edges) and all(tail != head for tail, head in edges)


def _is_upward(_: int, edges: Edges) -> bool:
    return all(tail < head for tail, head in edges)
