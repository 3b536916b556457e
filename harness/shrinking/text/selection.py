"""Keeps some items of an axis, and brings the counts, parallel blocks and indices into line."""

from bisect import bisect_left
from collections.abc import Iterator
from enum import Enum, auto
from itertools import chain, product
from typing import TypeVar

from harness.inputs.graph_checks import both_ways, spread
from harness.inputs.infer.fields import Field, with_block
from harness.inputs.infer.layout import Axis, Case, Extent
from harness.inputs.infer.profile import Profile, edges_of, integers
from harness.inputs.infer.tokens import Value

T = TypeVar("T")
# The items to keep, in their new order.
Spans = list[range]


class Orphans(Enum):
    """What becomes of an index whose item is gone."""

    CONTRACT = auto()  # it moves along the edges or parents to an item that stays
    DROP = auto()  # its row goes too
    PREVIOUS = auto()
    NEXT = auto()


class Doubtful(Enum):
    """What becomes of values that lie in 1..n but may not be indices."""

    KEEP = auto()
    RANK = auto()  # they close up, keeping their order
    RENUMBER = auto()


def take(items: list[T], spans: Spans) -> list[T]:
    taken: list[T] = []
    for span in spans:
        taken += items[span.start : span.stop]
    return taken


def singles(items: list[int]) -> Spans:
    return [range(item, item + 1) for item in items]


def selections(profile: Profile, case: Case, axis: Axis, spans: Spans) -> Iterator[Case]:
    """The case with only those items, in each way that its indices could follow."""
    fields = profile.references(axis)
    firm = [field for field in fields if profile.facts[field].firm]
    if fields:
        renumbering = _Renumbering(profile, case, axis, spans)
        doubtful = list(Doubtful) if len(firm) < len(fields) else [Doubtful.KEEP]
        for treatment, orphans in product(doubtful, Orphans if firm else [Orphans.CONTRACT]):
            if edited := renumbering.apply(orphans, treatment):
                yield _clamp_parameters(profile, edited)
        if renumbering.is_tree:
            return
    # Last, in case what looked like indices are not.
    if (firm or not fields) and axis in profile.layout.counts:
        yield _clamp_parameters(profile, _cut(profile, case, axis, spans))


def _positions(extent: Extent, spans: Spans) -> Spans:
    """Where the items lie in a block. The first item has no entry among n - 1, and two among n + 1."""
    spans = [span for span in spans if span]
    if extent.offset == -1 and spans:
        # Where a reordering moves item 0, it takes the entry that the new first item gives up.
        first = spans[0][:1]
        spans = [spans[0][1:], *(first if span == range(1) else span for span in spans[1:])]
    shifted = [
        range(max(0, s.start * extent.scale + extent.offset), s.stop * extent.scale + extent.offset)
        for s in spans
    ]
    return [range(1), *shifted] if extent.offset == 1 else shifted


def _cut(
    profile: Profile, case: Case, axis: Axis, spans: Spans, spared: frozenset[int] = frozenset()
) -> Case:
    for index, section in enumerate(profile.layout.sections):
        if index not in spared and section.height and section.height.axis == axis:
            case = with_block(case, index, take(case[index], _positions(section.height, spans)))
        if section.width and section.width.axis == axis:
            positions = _positions(section.width, spans)
            case = with_block(case, index, [take(row, positions) for row in case[index]])
    return Field(*axis).replaced(case, [sum(map(len, spans))]) if axis.stated else case


def _clamp_parameters(profile: Profile, case: Case) -> Case:
    for field, facts in profile.facts.items():
        if facts.bounds and profile.is_scalar(field):
            ceiling = facts.ceiling(case)
            if any(value > ceiling for value in integers(field.values(case))):
                case = field.replaced(case, [ceiling])
    return case


class _Renumbering:
    def __init__(self, profile: Profile, case: Case, axis: Axis, spans: Spans) -> None:
        self.profile, self.case, self.axis, self.spans = profile, case, axis, spans
        self.fields = profile.references(axis)
        self.size = sum(map(len, spans))
        # Of several pairs of columns, the first is the graph and the rest are queries on it.
        self.graph = next((ends for ends in profile.edge_lists(axis) if ends[0].tag is None), None)
        height = self.graph and profile.layout.sections[self.graph[0].section].height
        self.is_tree = height == Extent(axis, -1)
        self._labels: dict[int, int] = {}
        self._kept: list[int] = []

    def apply(self, orphans: Orphans, treatment: Doubtful) -> Case | None:
        profile, case = self.profile, self.case
        if self.is_tree and orphans in (Orphans.PREVIOUS, Orphans.NEXT):
            return None
        moving = [f for f in self.fields if profile.facts[f].firm or treatment is Doubtful.RENUMBER]
        if moving and not self._labels:
            self._labels = {item: label for label, item in enumerate(chain.from_iterable(self.spans))}
            self._kept = sorted(self._labels)
        if moving and not self._labels:
            return None
        heirs = self._heirs(moving) if orphans is Orphans.CONTRACT and moving else {}
        survivors = self._survivors(moving) if orphans is Orphans.DROP else {}
        trees = frozenset([self.graph[0].section] if self.graph and self.is_tree else [])
        if any(len(survivors[index]) != self.size - 1 for index in trees & survivors.keys()):
            return None
        for field in moving:
            if orphans is Orphans.DROP and profile.layout.sections[field.section].is_ragged:
                base = profile.facts[field].base
                lists = [[v for v in row if not self._is_orphan(v, base)] for row in case[field.section]]
                case = with_block(case, field.section, lists)
            case = self._renumber(case, field, heirs, orphans)
        if self.graph and orphans is Orphans.CONTRACT and heirs:
            survivors[self.graph[0].section] = self._uncollapsed_edges(case, self.graph)
            case = self._keep_direction(case, self.graph)

        case = _cut(profile, case, self.axis, self.spans, trees)
        shortened: set[Axis] = set()
        for index, rows in survivors.items():
            height = profile.layout.sections[index].height
            assert height
            if index in trees and len(rows) == height.length(case):
                case = with_block(case, index, [case[index][row] for row in rows])
            elif height == Extent(height.axis) and height.axis not in {self.axis, *shortened}:
                case = _cut(profile, case, height.axis, singles(rows))
                shortened.add(height.axis)
            elif index in trees:
                return None
        if treatment is Doubtful.RANK:
            for field in self.fields:
                case = case if field in moving else self._rank(case, field)
        return case

    def _heirs(self, moving: list[Field]) -> dict[int, int]:
        """For items that go, the items that take their place."""
        if self.graph:
            return spread(self._kept, both_ways(edges_of(self.profile, self.case, self.graph)))
        for field in filter(self.profile.is_pointer, moving):
            parents = self.profile.pointers(field, self.case)
            return spread(self._kept, [(parent, child) for child, parent in enumerate(parents)])
        return {}

    def _survivors(self, moving: list[Field]) -> dict[int, list[int]]:
        """For each table, the rows whose indices all stay."""
        survivors: dict[int, list[int]] = {}
        for field in moving:
            block, facts = self.case[field.section], self.profile.facts[field]
            if facts.firm and field.column is not None and not self.profile.is_pointer(field):
                survivors[field.section] = [
                    row
                    for row in survivors.get(field.section, range(len(block)))
                    if not (
                        field.covers(block[row]) and self._is_orphan(block[row][field.column], facts.base)
                    )
                ]
        return survivors

    def _is_orphan(self, value: Value, base: int) -> bool:
        return isinstance(value, int) and value >= base and value - base not in self._labels

    def _renumber(self, case: Case, field: Field, heirs: dict[int, int], orphans: Orphans) -> Case:
        base, labels, kept = self.profile.facts[field].base, self._labels, self._kept

        def renumbered(value: Value) -> Value:
            if not isinstance(value, int) or value < base:
                return value
            item = heirs.get(value - base, value - base)
            if item not in labels:
                after = bisect_left(kept, item)
                item = kept[min(after, len(kept) - 1) if orphans is Orphans.NEXT else max(after - 1, 0)]
            return labels[item] + base

        return field.mapped(case, renumbered)

    def _uncollapsed_edges(self, case: Case, ends: tuple[Field, Field]) -> list[int]:
        """The rows that contraction has not turned into loops or repeats."""
        before, after = edges_of(self.profile, self.case, ends), edges_of(self.profile, case, ends)
        intact = [tail in self._labels and head in self._labels for tail, head in before]
        seen = {frozenset(edge) for edge, is_intact in zip(after, intact, strict=True) if is_intact}
        rows = []
        for row, edge in enumerate(map(frozenset, after)):
            if intact[row] or (len(edge) == 2 and edge not in seen):
                rows.append(row)
                seen.add(edge)
        return rows

    def _keep_direction(self, case: Case, ends: tuple[Field, Field]) -> Case:
        """If every edge named its lower end first, it still does."""
        if any(tail > head for tail, head in edges_of(self.profile, self.case, ends)):
            return case
        tails, heads = (integers(field.values(case)) for field in ends)
        case = ends[0].replaced(case, list(map(min, tails, heads)))
        return ends[1].replaced(case, list(map(max, tails, heads)))

    def _rank(self, case: Case, field: Field) -> Case:
        low, values = int(self.profile.facts[field].low), integers(field.values(case))
        if self.profile.is_scalar(field):
            removed = self.axis.size(self.case) - self.size
            return field.replaced(case, [max(low, value - removed) for value in values])
        ranks = {value: rank for rank, value in enumerate(sorted(set(values)), low)}
        return field.replaced(case, [ranks[value] for value in values])
