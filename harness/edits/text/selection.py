"""Keeps some items of an inferred axis, and brings the counts, parallel blocks and indices into line."""

from collections.abc import Iterator
from enum import Enum, auto
from itertools import product

from harness.edits.spans import Renumbering, Spans, count_of, positions, singles, take
from harness.inputs.graph_checks import Edges, both_ways
from harness.inputs.infer.fields import Field, with_block
from harness.inputs.infer.layout import Axis, Case, Extent
from harness.inputs.infer.profile import Profile, edges_of, integers
from harness.inputs.infer.tokens import Value


class Orphans(Enum):
    """What becomes of an index whose item is gone."""

    CONTRACT = auto()  # it moves along the edges or parents to an item that stays
    DROP = auto()  # its row goes too
    PREVIOUS = auto()


class Doubtful(Enum):
    """What becomes of values that lie in 1..n but may not be indices."""

    KEEP = auto()
    RANK = auto()  # they close up, keeping their order
    RENUMBER = auto()


def selections(profile: Profile, case: Case, axis: Axis, spans: Spans) -> Iterator[Case]:
    """The case with only those items, in each way that its indices could follow."""
    selection = _Selection(profile, case, axis, spans)
    treatments = list(Doubtful) if selection.doubtful else [Doubtful.KEEP]
    for treatment, orphans in product(treatments, Orphans if selection.firm else [Orphans.CONTRACT]):
        if edited := selection.apply(orphans, treatment):
            yield _clamp_parameters(profile, edited)
    # Last, in case what looked like indices are not.
    if selection.firm and selection.tree is None and axis in profile.layout.counts:
        yield _clamp_parameters(profile, _cut(profile, case, axis, spans))


def _cut(profile: Profile, case: Case, axis: Axis, spans: Spans, spared: int | None = None) -> Case:
    for index, (height, width, *_) in enumerate(profile.layout.sections):
        if index != spared and height and height.axis == axis:
            case = with_block(case, index, take(case[index], positions(spans, height.scale, height.offset)))
        if width and width.axis == axis:
            cells = positions(spans, width.scale, width.offset)
            case = with_block(case, index, [take(row, cells) for row in case[index]])
    return Field(*axis).replaced(case, [count_of(spans)]) if axis.stated else case


def _clamp_parameters(profile: Profile, case: Case) -> Case:
    for field, facts in profile.facts.items():
        if facts.bounds and profile.is_scalar(field):
            ceiling = facts.ceiling(case)
            if any(value > ceiling for value in integers(field.values(case))):
                case = field.replaced(case, [ceiling])
    return case


class _Selection:
    def __init__(self, profile: Profile, case: Case, axis: Axis, spans: Spans) -> None:
        self.profile, self.case, self.axis, self.spans = profile, case, axis, spans
        self.firm = [field for field in profile.references(axis) if profile.facts[field].firm]
        self.doubtful = [field for field in profile.references(axis) if field not in self.firm]
        # Of several pairs of columns, the first is the graph and the rest are queries on it.
        self.graph = next((ends for ends in profile.edge_lists(axis) if ends[0].tag is None), None)
        self.tree = None  # the section of its edges, if the graph is a tree
        if self.graph and profile.layout.sections[self.graph[0].section].height == Extent(axis, -1):
            self.tree = self.graph[0].section

    def apply(self, orphans: Orphans, treatment: Doubtful) -> Case | None:
        profile, case = self.profile, self.case
        moving = self.firm + self.doubtful if treatment is Doubtful.RENUMBER else self.firm
        links = self._links(moving)
        if orphans is Orphans.PREVIOUS and (self.tree is not None or not links):
            return None
        renumber = Renumbering(self.spans, links if orphans is Orphans.CONTRACT else None)
        survivors = self._survivors(renumber) if orphans is Orphans.DROP else {}
        for field in moving:
            case = self._renumbered(case, field, renumber, orphans)
        if self.graph and orphans is Orphans.CONTRACT:
            edges = edges_of(profile, self.case, self.graph)
            survivors[self.graph[0].section] = renumber.uncollapsed(edges)
            if all(tail <= head for tail, head in edges):
                case = _lower_end_first(case, self.graph)

        case = _cut(profile, case, self.axis, self.spans, self.tree)
        for index, rows in survivors.items():
            height = profile.layout.sections[index].height
            if index == self.tree:
                case = with_block(case, index, [case[index][row] for row in rows])
            elif height and height == Extent(height.axis) and height.axis != self.axis:
                case = _cut(profile, case, height.axis, singles(rows))
        if treatment is Doubtful.RANK:
            for field in self.doubtful:
                case = self._ranked(case, field)
        return case

    def _links(self, moving: list[Field]) -> Edges:
        if self.graph:
            return both_ways(edges_of(self.profile, self.case, self.graph))
        for field in filter(self.profile.is_pointer, moving):
            return [(parent, child) for child, parent in enumerate(self.profile.pointers(field, self.case))]
        return []

    def _survivors(self, renumber: Renumbering) -> dict[int, list[int]]:
        """For each table, the rows whose indices all stay."""
        survivors: dict[int, list[int]] = {}
        for field in self.firm:
            block, base = self.case[field.section], self.profile.facts[field].base
            if field.column is not None and not self.profile.is_pointer(field):
                survivors[field.section] = [
                    row
                    for row in survivors.get(field.section, range(len(block)))
                    if not field.covers(block[row]) or _stays(block[row][field.column], base, renumber)
                ]
        return survivors

    def _renumbered(self, case: Case, field: Field, renumber: Renumbering, orphans: Orphans) -> Case:
        base = self.profile.facts[field].base
        if orphans is Orphans.DROP and self.profile.layout.sections[field.section].is_ragged:
            lists = [[v for v in row if _stays(v, base, renumber)] for row in case[field.section]]
            case = with_block(case, field.section, lists)
        return field.replaced(case, [renumber(value - base) + base for value in integers(field.values(case))])

    def _ranked(self, case: Case, field: Field) -> Case:
        low, values = int(self.profile.facts[field].low), integers(field.values(case))
        if self.profile.is_scalar(field):
            removed = self.axis.size(self.case) - count_of(self.spans)
            return field.replaced(case, [max(low, value - removed) for value in values])
        ranks = {value: rank for rank, value in enumerate(sorted(set(values)), low)}
        return field.replaced(case, [ranks[value] for value in values])


def _stays(index: Value, base: int, renumber: Renumbering) -> bool:
    return not isinstance(index, int) or index < base or renumber.keeps(index - base)


def _lower_end_first(case: Case, ends: tuple[Field, Field]) -> Case:
    tails, heads = (integers(field.values(case)) for field in ends)
    case = ends[0].replaced(case, list(map(min, tails, heads)))
    return ends[1].replaced(case, list(map(max, tails, heads)))
