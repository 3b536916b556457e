"""Passes that put cases, items and vertex labels in a more natural order."""

from collections.abc import Iterator
from itertools import combinations

from harness.inputs.infer.layout import Axis, Case
from harness.inputs.infer.profile import Profile
from harness.shrinking.text.draft import Draft
from harness.shrinking.text.selection import selections, singles

MOST_REORDERED = 12


def _exchanges(size: int) -> Iterator[list[int]]:
    for first, second in combinations(range(size), 2) if size <= MOST_REORDERED else ():
        order = list(range(size))
        order[first], order[second] = second, first
        yield order


def reorder_cases(draft: Draft, effort: int) -> None:
    while draft.attempt_orders(_exchanges(len(draft.cases))):
        pass


def reorder_items(draft: Draft, effort: int) -> None:
    """Exchange two items. Indices follow them, so on the vertices of a graph this is relabelling."""

    def reordered(profile: Profile, case: Case, axis: Axis) -> Iterator[Case]:
        for order in _exchanges(axis.size(case)):
            yield from selections(profile, case, axis, singles(order))

    for index in range(len(draft.cases)) if len(draft.cases) <= MOST_REORDERED else ():
        for axis in draft.profile.axes:
            while draft.attempt_case(index, reordered(draft.profile, draft.cases[index], axis)):
                pass


def turn_edges(draft: Draft, effort: int) -> None:
    for axis in draft.profile.axes:
        for tails, heads in draft.profile.edge_lists(axis):
            for index, row in draft.cells(tails, effort):
                case = draft.cases[index]
                tail, head = tails.values(case)[row], heads.values(case)[row]
                draft.attempt_case(index, [heads.with_value(tails.with_value(case, row, head), row, tail)])
