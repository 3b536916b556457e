"""Guarantees that statements make in words. No declaration is written for them; they only raise doubt."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import combinations, permutations, product
from math import prod

from harness.inputs.infer.fields import FoundField
from harness.inputs.infer.layout import Case
from harness.inputs.infer.profile import FieldKind, Profile, integers
from harness.inputs.infer.rules import Rule
from harness.inputs.infer.rules.proposal import on, shown_in
from harness.inputs.infer.tokens import Row, Value
from harness.inputs.infer.writing.claims import belief

MOST_TAGS = 4
# An assumption, the rule that makes it needless, and the belief in that rule if a few samples all keep it.
Promise = tuple[str, Rule, float]


def propose_promises(profile: Profile) -> Iterator[Promise]:
    yield from _about_queries(profile)
    yield from _about_lists(profile)
    yield from _about_grids(profile)


def _about_queries(profile: Profile) -> Iterator[Promise]:
    def only_takes_what_is_there(section: int, put: Value, take: Value, case: Case) -> bool:
        held = Counter[tuple[Value, ...]]()
        for tag, *item in case[section]:
            held[tuple(item)] += (tag == put) - (tag == take)
            if held[tuple(item)] < 0:
                return False
        return True

    def opens_with(tag: Value, tags: Row) -> bool:
        return tags[:1] in ([], [tag])

    for field in profile.fields(FieldKind.TAG):
        tags = sorted(set(shown_in(profile, field)), key=str)[:MOST_TAGS]
        for put, take in permutations(tags, 2):
            rule = partial(only_takes_what_is_there, field.section, put, take)
            yield f"a query `{take}` may name what no query `{put}` has added", rule, 0.6
        for tag in tags:
            yield f"the first query may be other than `{tag}`", on(partial(opens_with, tag), field), 0.15


def _about_lists(profile: Profile) -> Iterator[Promise]:
    def repeats_evenly(times: int, values: Row) -> bool:
        return set(Counter(values).values()) <= {times}

    def names_earlier_rows(section: int, case: Case) -> bool:
        return all(max(integers(row), default=0) <= at for at, row in enumerate(case[section]))

    sections = profile.layout.sections
    lists = [field for field in profile.fields(FieldKind.INTEGER) if sections[field.section].is_list]
    for field in lists:
        if sections[field.section].is_ragged:
            yield "a row may name itself or a later one", partial(names_earlier_rows, field.section), 0.7
        width = sections[field.section].width
        if width and width.scale > 1:
            rule = on(partial(repeats_evenly, width.scale), field)
            yield f"a value may occur other than {width.scale} times", rule, 0.7
    for first, second in combinations(lists, 2):
        if profile.facts[first].high <= 2 * profile.facts[second].high <= 4 * profile.facts[first].high:
            rule = on(lambda left, right: set(left).isdisjoint(right), first, second)
            yield "two lists may share a value", rule, 0.3 if profile.facts[first].high < 20 else 0.08


def _about_grids(profile: Profile) -> Iterator[Promise]:
    def lines(field: FoundField, by_column: bool, case: Case) -> list[Row]:
        grid = case[field.section]
        return list(map(list, zip(*grid, strict=True))) if by_column else grid

    def every_line_has(symbol: str, field: FoundField, by_column: bool, case: Case) -> bool:
        return all(symbol in line for line in lines(field, by_column, case))

    for field in profile.fields(FieldKind.CHARACTER):
        alphabet, cells = profile.facts[field].alphabet, shown_in(profile, field)
        if not profile.layout.sections[field.section].is_grid or len(alphabet) != 2 or "#" in alphabet:
            continue
        for symbol, (name, by_column) in product(alphabet, [("row", False), ("column", True)]):
            others = 1 - cells.count(symbol) / len(cells)
            shown = [line for case in profile.samples for line in lines(field, by_column, case)]
            believed = belief(0.08, prod(1 - others ** len(line) for line in shown))
            rule = partial(every_line_has, symbol, field, by_column)
            yield f"a {name} may have no `{symbol}`", rule, believed
