"""Rules about graphs and grids."""

import operator
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from harness.inputs.graph_checks import (
    Edges,
    both_ways,
    is_acyclic,
    is_connected,
    is_forest,
    is_simple,
    pointers_reach_a_root,
    reverse,
    spread,
)
from harness.inputs.infer.fields import FoundField
from harness.inputs.infer.layout import Axis, Case
from harness.inputs.infer.profile import MANY_SAMPLES, Profile, edges_of, integers
from harness.inputs.infer.rules.proposal import HABIT, ORDERS, Proposal, Relation
from harness.inputs.infer.tokens import Row

GRAPH_RULES: dict[str, Callable[[int, Edges], bool]] = {
    "has a loop or a repeated edge": is_simple,
    "has a loop": lambda _, edges: all(tail != head for tail, head in edges),
    "has an edge without its reverse": lambda _, edges: set(edges) == set(reverse(edges)),
    "is not connected": is_connected,
    "has a cycle": is_forest,
    "has a directed cycle": is_acyclic,
    "has a vertex that the first cannot reach": lambda size, edges: len(spread([0], edges)) >= size,
    "has a vertex that cannot reach the first": lambda size, edges: len(spread([0], reverse(edges))) >= size,
    "has no directed path from the first vertex to the last": lambda size, edges: (
        size - 1 in spread([0], edges)
    ),
    "has no path from the first vertex to the last": lambda size, edges: (
        size - 1 in spread([0], both_ways(edges))
    ),
}


def about_graphs(profile: Profile) -> Iterator[Proposal]:
    def has(test: Callable[..., bool], axis: Axis, ends: tuple[FoundField, FoundField], case: Case) -> bool:
        return test(axis.size(case), edges_of(profile, case, ends))

    def points(test: Callable[[list[int]], bool], field: FoundField, case: Case) -> bool:
        return test(profile.pointers(field, case))

    def lists_have(test: Callable[..., bool], field: FoundField, case: Case) -> bool:
        base, lists = profile.facts[field].base, case[field.section]
        return test(
            len(lists), [(tail, head - base) for tail, row in enumerate(lists) for head in integers(row)]
        )

    def stays_clear(field: FoundField, axis: Axis, case: Case) -> bool:
        return max(integers(field.values(case)), default=0) < axis.size(case)

    for axis in profile.axes:
        for ends in profile.edge_lists(axis)[:1]:
            if ends[0].tag is None and _may_be_a_graph(profile, axis, ends):
                for breach, test in GRAPH_RULES.items():
                    yield partial(has, test, axis, ends), breach
        for field in profile.references(axis):
            if len(profile.samples) >= MANY_SAMPLES:
                yield partial(stays_clear, field, axis), HABIT
            if profile.layout.sections[field.section].is_ragged and profile.is_along(field, axis):
                for breach, test in GRAPH_RULES.items():
                    yield partial(lists_have, test, field), breach
            if profile.is_pointer(field):
                yield partial(points, pointers_reach_a_root, field), "has a cycle of parents"
                for relation in (*ORDERS, operator.ne):
                    yield (
                        partial(points, partial(_relates_to_position, relation), field),
                        "has an item that points to itself"
                        if relation is operator.ne
                        else "has an item that points the other way",
                    )


def _may_be_a_graph(profile: Profile, axis: Axis, ends: tuple[FoundField, FoundField]) -> bool:
    """Pairs that follow a parent array are queries, which connect the vertices only by chance."""
    return not any(
        profile.is_pointer(field) and profile.facts[field].firm and field.section < ends[0].section
        for field in profile.references(axis)
    )


def _relates_to_position(relation: Relation, targets: list[int]) -> bool:
    return all(relation(target, item) for item, target in enumerate(targets) if target >= 0)


def about_grids(profile: Profile) -> Iterator[Proposal]:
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
            yield partial(is_uniform, border, index), "has a different border"
            if section.glued and "#" in profile.facts[FoundField(index)].alphabet:
                yield partial(is_uniform, corners, index), "has a different corner"
            if section.height == section.width:
                yield partial(is_symmetric, index), "is not symmetric"
                yield partial(is_zero_only_on_diagonal, index), "does not have one zero in each row"
                yield partial(is_uniform, diagonal, index), "has a different diagonal"
