"""The unstated rules of a problem, as far as samples show them.

Each function proposes properties that a case might have to have. Those that every sample has are kept, so
a coincidence costs some shrinking, and never validity.
"""

import operator
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import accumulate, combinations, islice, permutations
from typing import Any

from harness.inputs.graph_checks import GRAPH_PROPERTIES, pointers_reach_a_root
from harness.inputs.infer.fields import Field
from harness.inputs.infer.layout import Axis, Case, Extent
from harness.inputs.infer.profile import MANY_SAMPLES, Kind, Profile, edges_of, integers, numbers
from harness.inputs.infer.tokens import Real, Row

Rule = Callable[[Case], bool]
Relation = Callable[[Any, Any], bool]

ORDERS: list[Relation] = [operator.le, operator.lt, operator.ge, operator.gt]
BRACKETS = ["()", "[]", "{}", "<>"]
MOST_PAIRED_FIELDS = 24


def learn_rules(profile: Profile, check_time: Callable[[], None]) -> list[Rule]:
    rules = []
    for propose in (_sizes, _ranges, _words, _sequences, _symbols, _columns, _parameters, _graphs, _grids):
        for rule in propose(profile):
            check_time()
            if all(map(rule, profile.samples)):
                rules.append(rule)
    return rules


def _on(test: Callable[..., bool], *fields: Field) -> Rule:
    return lambda case: test(*(field.values(case) for field in fields))


def _each(test: Callable[[Any], bool], field: Field) -> Rule:
    return lambda case: all(map(test, field.values(case)))


def _shown(profile: Profile, field: Field) -> Row:
    return [value for case in profile.samples for value in field.values(case)]


def _sizes(profile: Profile) -> Iterator[Rule]:
    def size_in(axis: Axis, test: Callable[[int], bool]) -> Rule:
        return lambda case: test(axis.size(case))

    for axis in profile.axes:
        yield size_in(axis, partial(operator.le, profile.floor(axis)))
        sizes = [axis.size(case) for case in profile.samples]
        if len(set(sizes)) >= 4 and len(sizes) >= MANY_SAMPLES:
            yield size_in(axis, lambda size: size % 2 == 0)
            yield size_in(axis, lambda size: size % 2 == 1)
            yield size_in(axis, lambda size: size.bit_count() == 1)
        if axis.stated:
            continue
        section = profile.layout.sections[axis.section]
        lines = len(sizes) * sum(s.width == Extent(axis) for s in profile.layout.sections)
        # A number before a list may count it in some way that was not recognised.
        earlier = [
            f for f in profile.fields(Kind.INTEGER) if profile.is_scalar(f) and f.section < axis.section
        ]
        if earlier and not (section.glued or section.prefixed):
            known = {(axis.size(case), *(f.values(case)[0] for f in earlier)) for case in profile.samples}
            yield partial(_is_known_header, axis, earlier, known)
        elif lines >= 3 and not section.prefixed:
            yield size_in(axis, partial(operator.eq, sizes[0]))


def _is_known_header(axis: Axis, fields: list[Field], known: set[Any], case: Case) -> bool:
    return (axis.size(case), *(field.values(case)[0] for field in fields)) in known


def _ranges(profile: Profile) -> Iterator[Rule]:
    def in_range(field: Field, case: Case) -> bool:
        facts, values = profile.facts[field], numbers(field.values(case))
        return not values or (
            facts.low <= min(values) and max(values) <= min(facts.high, facts.ceiling(case))
        )

    def has_places(places: set[int], value: Any) -> bool:
        return (value.places if isinstance(value, Real) else 0) in places

    for field in profile.fields(Kind.INTEGER, Kind.REAL):
        yield partial(in_range, field)
        shown, facts = set(_shown(profile, field)), profile.facts[field]
        if facts.kind is Kind.REAL:
            places = {value.places if isinstance(value, Real) else 0 for value in shown}
            yield _each(partial(has_places, places), field)
        elif not facts.firm and not (profile.is_scalar(field) and field.axis in profile.axes):
            if facts.low < 0:
                yield _each(bool, field)
            if len(shown) >= MANY_SAMPLES:
                yield _each(lambda value: value % 2 == 0, field)
                yield _each(lambda value: value % 2 == 1, field)
            if len(shown) >= 5 or (profile.is_scalar(field) and not facts.bounds):
                yield _each(_may_be_prime, field)
            if not facts.bounds and len(shown) <= 4:
                yield _each(shown.__contains__, field)


def _may_be_prime(value: int) -> bool:
    return value > 1 and all(pow(base, value - 1, value) == 1 for base in (2, 3, 5, 7) if base < value)


def _words(profile: Profile) -> Iterator[Rule]:
    def spelled_with(alphabet: str, word: Any) -> bool:
        return set(str(word)) <= set(alphabet)

    def has_length(length: int, word: Any) -> bool:
        return len(str(word)) == length

    for field in profile.fields(Kind.WORD):
        shown, alphabet = _shown(profile, field), profile.facts[field].alphabet
        yield _each(partial(spelled_with, alphabet), field)
        yield _each(lambda word: not str(word).startswith("0") or str(word) == "0", field)
        yield _each(lambda word: _is_balanced(str(word)), field)
        if len(shown) >= 3:
            yield _each(partial(has_length, len(str(shown[0]))), field)
        # Keywords, and tokens with a syntax of their own such as 12:30 or 1e-9, stay as they are.
        is_vocabulary = len(shown) >= 3 * len(set(shown)) and len(set(shown)) <= 6
        if is_vocabulary or _has_syntax(alphabet):
            yield _each(set(map(str, shown)).union(shown).__contains__, field)
    for field in profile.fields(Kind.CHARACTER):
        section, alphabet = profile.layout.sections[field.section], profile.facts[field].alphabet
        if any(pair[0] in alphabet for pair in BRACKETS):
            yield _on(lambda cells: _is_balanced("".join(cells)), field)
        if section.height is None and alphabet.isdigit() and len(alphabet) > 2:
            yield _on(lambda cells: cells[:1] != ["0"], field)
        if section.height is None and _has_syntax(alphabet) and not section.extents[0].axis.stated:
            known = {"".join(map(str, field.values(case))) for case in profile.samples}
            yield _on(partial(lambda known, cells: "".join(cells) in known, known), field)


def _has_syntax(alphabet: str) -> bool:
    return any(map(str.isdigit, alphabet)) and any(mark in alphabet for mark in "+-*/:,.=^")


def _is_balanced(text: str) -> bool:
    closing = {pair[0]: pair[1] for pair in BRACKETS}
    expected = []
    for character in text:
        if character in closing:
            expected.append(closing[character])
        elif character in ")]}>" and (not expected or expected.pop() != character):
            return False
    return not expected


def _sequences(profile: Profile) -> Iterator[Rule]:
    def is_ordered(relation: Relation, values: Row) -> bool:
        return all(map(relation, values, islice(values, 1, None)))

    def is_distinct(values: Row) -> bool:
        return len(set(values)) == len(values)

    def in_every_row(test: Callable[[Row], bool], index: int, case: Case) -> bool:
        return all(map(test, case[index]))

    for field in profile.fields(Kind.INTEGER, Kind.REAL, Kind.WORD):
        section = profile.layout.sections[field.section]
        tests: list[Callable[[Row], bool]] = [lambda values: is_distinct([*map(str, values)])]
        if profile.facts[field].kind is not Kind.WORD:
            tests = [is_distinct, partial(is_ordered, operator.le), partial(is_ordered, operator.ge)]
        for test in () if section.is_header else tests:
            yield _on(test, field)
            if section.height and section.is_list:
                yield partial(in_every_row, test, field.section)


def _symbols(profile: Profile) -> Iterator[Rule]:
    """Marks that occur a set number of times, and operations that need an earlier one."""

    def occurs(symbol: Any, allowed: set[int], values: Row) -> bool:
        return values.count(symbol) in allowed

    def never_outnumbers(second: Any, first: Any, values: Row) -> bool:
        return min(accumulate((value == first) - (value == second) for value in values), default=0) >= 0

    for field in profile.fields(Kind.CHARACTER, Kind.INTEGER, Kind.TAG):
        facts, section = profile.facts[field], profile.layout.sections[field.section]
        is_grid = section.is_grid
        if facts.kind is Kind.INTEGER and facts.firm and facts.low < facts.base:
            yield _on(partial(occurs, facts.low, {1}), field)
        if facts.kind is Kind.INTEGER and not (is_grid and facts.high - facts.low < 10):
            continue
        tallies = [Counter(field.values(case)) for case in profile.samples]
        symbols = list(dict.fromkeys(symbol for tally in tallies for symbol in tally))
        if facts.kind is Kind.TAG:
            for first, second in permutations(symbols[:6], 2):
                yield _on(partial(never_outnumbers, second, first), field)
            continue
        for symbol in symbols[:128]:
            counts = {tally[symbol] for tally in tallies}
            is_mark = not str(symbol).islower() and not str(symbol).isdigit()
            if max(counts) <= 2 and (is_grid or is_mark or len(tallies) >= MANY_SAMPLES):
                optional = not is_mark and len(tallies) < MANY_SAMPLES and counts != {1}
                yield _on(partial(occurs, symbol, counts | {0} if optional else counts), field)
            elif is_grid and str(symbol).isupper() and len(symbols) > 2:
                yield _on(partial(lambda symbol, values: symbol in values, symbol), field)


def _columns(profile: Profile) -> Iterator[Rule]:
    """Relations within each row of a table, or each position of parallel arrays."""

    def related(relation: Relation, left: Row, right: Row) -> bool:
        return all(map(relation, left, right))

    def are_distinct(*columns: Row) -> bool:
        return len(set(zip(*columns, strict=False))) == len(columns[0])

    groups: dict[object, list[Field]] = {}
    for field in profile.fields(Kind.INTEGER, Kind.REAL, Kind.WORD):
        section = profile.layout.sections[field.section]
        key = tuple(section.extents) if section.width and not section.prefixed else (field.section, field.tag)
        groups.setdefault(key, []).append(field)
    for tags in profile.fields(Kind.TAG):
        # A few small numbers taken for the types of queries may be the left ends of ranges.
        if (
            len(_shown(profile, tags)) < MANY_SAMPLES
            or profile.axes[0].size(profile.samples[0]) < MANY_SAMPLES
        ):
            for column in range(1, profile.layout.sections[tags.section].arity or 0):
                ends = Field(tags.section, column)
                yield _on(partial(related, lambda a, b: type(a) is type(b) is int and a <= b), tags, ends)
    for group in groups.values():
        for left, right in combinations(group[:MOST_PAIRED_FIELDS], 2):
            kinds = {profile.facts[left].kind, profile.facts[right].kind}
            if Kind.WORD in kinds:
                yield _on(partial(related, lambda a, b: a == len(str(b))), left, right)
                yield _on(partial(related, lambda a, b: len(str(a)) == len(str(b))), left, right)
            elif not profile.is_scalar(left):
                yield from (_on(partial(related, r), left, right) for r in (*ORDERS, operator.ne))
        if len(group) > 1 and not profile.is_scalar(group[0]):
            yield _on(are_distinct, *group[:2])
            yield _on(are_distinct, *group)
        if len(group) == 2 and profile.layout.sections[group[0].section].is_list:
            yield _on(lambda left, right: Counter(left) == Counter(right), *group)


def _parameters(profile: Profile) -> Iterator[Rule]:
    """Relations of a header's numbers to each other and to the data."""

    def compared(relation: Relation, summary: Callable[[Any], Any], values: Row, scalar: Row) -> bool:
        return not values or relation(summary(values), scalar[0])

    numeric = profile.fields(Kind.COUNT, Kind.INTEGER, Kind.REAL)[:MOST_PAIRED_FIELDS]
    scalars = list(filter(profile.is_scalar, numeric))
    sizes = [field for field in scalars if field.axis in profile.axes]
    many = len(profile.samples) >= MANY_SAMPLES
    for first, second in combinations(scalars, 2):
        if many:
            relations = [*ORDERS, operator.ne]
        elif first in sizes and second in sizes:
            relations = [operator.ge] if first.section == second.section else []
        elif first in sizes or second in sizes:
            size, parameter = (first, second) if first in sizes else (second, first)
            relations = ORDERS if profile.facts[parameter].bounds == (size.axis,) else []
        else:
            relations = [*ORDERS, operator.ne]
        yield from (_on(partial(compared, relation, max), first, second) for relation in relations)
    for scalar in (field for field in scalars if profile.facts[field].kind is not Kind.COUNT):
        for field in (field for field in numeric if field not in scalars and not profile.facts[field].firm):
            yield _on(partial(compared, operator.eq, sum), field, scalar)
            if not profile.facts[scalar].bounds:
                yield _on(partial(compared, operator.le, max), field, scalar)
                yield _on(partial(compared, operator.lt, max), field, scalar)
                if many:
                    yield _on(partial(compared, operator.ge, sum), field, scalar)
                    yield _on(lambda values, scalar: scalar[0] in values, field, scalar)


def _graphs(profile: Profile) -> Iterator[Rule]:
    def has(test: Callable[..., bool], axis: Axis, ends: tuple[Field, Field], case: Case) -> bool:
        return test(axis.size(case), edges_of(profile, case, ends))

    def points(test: Callable[[list[int]], bool], field: Field, case: Case) -> bool:
        return test(profile.pointers(field, case))

    def lists_have(test: Callable[..., bool], field: Field, case: Case) -> bool:
        base, lists = profile.facts[field].base, case[field.section]
        return test(
            len(lists), [(tail, head - base) for tail, row in enumerate(lists) for head in integers(row)]
        )

    def stays_clear(field: Field, axis: Axis, case: Case) -> bool:
        return max(integers(field.values(case)), default=0) < axis.size(case)

    for axis in profile.axes:
        for ends in profile.edge_lists(axis)[:1]:
            if ends[0].tag is None and _may_be_a_graph(profile, axis, ends):
                yield from (partial(has, test, axis, ends) for test in GRAPH_PROPERTIES)
        for field in profile.references(axis):
            if len(profile.samples) >= MANY_SAMPLES:
                yield partial(stays_clear, field, axis)
            if profile.layout.sections[field.section].is_ragged and profile.is_along(field, axis):
                yield from (partial(lists_have, test, field) for test in GRAPH_PROPERTIES)
            if profile.is_pointer(field):
                yield partial(points, pointers_reach_a_root, field)
                for relation in (*ORDERS, operator.ne):
                    yield partial(points, partial(_relates_to_position, relation), field)


def _may_be_a_graph(profile: Profile, axis: Axis, ends: tuple[Field, Field]) -> bool:
    """Pairs that follow a parent array are queries, which connect the vertices only by chance."""
    return not any(
        profile.is_pointer(field) and profile.facts[field].firm and field.section < ends[0].section
        for field in profile.references(axis)
    )


def _relates_to_position(relation: Relation, targets: list[int]) -> bool:
    return all(relation(target, item) for item, target in enumerate(targets) if target >= 0)


def _grids(profile: Profile) -> Iterator[Rule]:
    def is_symmetric(index: int, case: Case) -> bool:
        return case[index] == [list(column) for column in zip(*case[index], strict=False)]

    def diagonal(grid: list[Row]) -> set[Any]:
        return {row[at] for at, row in enumerate(grid) if at < len(row)}

    def border(grid: list[Row]) -> set[Any]:
        return (
            {*grid[0], *grid[-1], *(cell for row in grid for cell in row[:1] + row[-1:])} if grid else set()
        )

    def corners(grid: list[Row]) -> set[Any]:
        return {*grid[0][:1], *grid[-1][-1:]} if grid else set()

    def is_zero_only_on_diagonal(index: int, case: Case) -> bool:
        return all(row.count(0) == 1 for row in case[index])

    def is_uniform(part: Callable[[list[Row]], set[Any]], index: int, case: Case) -> bool:
        shown = part(profile.samples[0][index])
        return len(shown) == 1 and part(case[index]) == shown

    for index, section in enumerate(profile.layout.sections):
        if section.is_grid:
            yield partial(is_uniform, border, index)
            if section.glued and "#" in profile.facts[Field(index)].alphabet:
                yield partial(is_uniform, corners, index)
            if section.height == section.width:
                yield partial(is_symmetric, index)
                yield partial(is_zero_only_on_diagonal, index)
                yield partial(is_uniform, diagonal, index)
