"""Keeps some items of an inferred axis, and brings the counts, parallel blocks and indices into line."""

from collections.abc import Iterator
from enum import Enum, auto

from harness.edits.spans import Renumbering, Spans, count_of, positions, singles, take
from harness.inputs.graph_checks import Edges, both_ways
from harness.inputs.infer.fields import FoundField, with_block
from harness.inputs.infer.layout import Axis, Case, Extent
from harness.inputs.infer.profile import FieldKind, Profile, edges_of, integers


class Doubtful(Enum):
    """What becomes of values that lie in 1..n but may not be indices."""

    KEEP = auto()
    RANK = auto()  # they close up, keeping their order
    RENUMBER = auto()


def selections(profile: Profile, case: Case, axis: Axis, spans: Spans) -> Iterator[Case]:
    """The case with only those items, in each way that its indices could follow."""
    firm = [field for field in profile.references(axis) if profile.facts[field].firm]
    doubtful = [field for field in profile.references(axis) if field not in firm]
    # Of several pairs of columns, the first is the graph and the rest are queries on it.
    graph = next((ends for ends in profile.edge_lists(axis) if ends[0].tag is None), None)
    is_tree = graph is not None and profile.layout.sections[graph[0].section].height == Extent(axis, -1)
    for treatment in Doubtful if doubtful else [Doubtful.KEEP]:
        moving = firm + doubtful if treatment is Doubtful.RENUMBER else firm
        if graph:
            edited = _contracted(profile, case, graph, moving, spans)
        else:
            renumber = Renumbering(spans, _parent_links(profile, case, moving))
            edited = _cut(profile, _renumbered(profile, case, moving, renumber), axis, spans)
        if treatment is Doubtful.RANK:
            edited = _ranked(profile, edited, doubtful)
        yield edited
    # A parameter that equals the size may be the true count.
    for field in filter(profile.is_scalar, profile.fields(FieldKind.INTEGER)):
        if field.values(case) == [axis.size(case)]:
            yield field.replaced(edited, [count_of(spans)])
    # Last, in case what looked like edges are ranges, or what looked like indices are not.
    if firm and not is_tree:
        yield _cut(profile, _renumbered(profile, case, firm, Renumbering(spans)), axis, spans)
        yield _cut(profile, case, axis, spans)


def _cut(profile: Profile, case: Case, axis: Axis, spans: Spans) -> Case:
    for index, (height, width, *_) in enumerate(profile.layout.sections):
        if height and height.axis == axis:
            case = with_block(case, index, take(case[index], positions(spans, height.scale, height.offset)))
        if width and width.axis == axis:
            cells = positions(spans, width.scale, width.offset)
            case = with_block(case, index, [take(row, cells) for row in case[index]])
    return FoundField(*axis).replaced(case, [count_of(spans)]) if axis.stated else case


def _contracted(
    profile: Profile, case: Case, graph: tuple[FoundField, FoundField], moving: list[FoundField], spans: Spans
) -> Case:
    """Each vertex that goes is merged into a neighbour."""
    table, (axis,) = graph[0].section, profile.facts[graph[0]].bounds
    edges, height = edges_of(profile, case, graph), profile.layout.sections[table].height
    renumber = Renumbering(spans, both_ways(edges))
    case, rows = _renumbered(profile, case, moving, renumber), singles(renumber.uncollapsed(edges))
    if height == Extent(axis, -1):
        return with_block(_cut(profile, case, axis, spans), table, take(case[table], rows))
    if height and height == Extent(height.axis) and height.axis != axis:
        case = _cut(profile, case, height.axis, rows)
    return _cut(profile, case, axis, spans)


def _parent_links(profile: Profile, case: Case, fields: list[FoundField]) -> Edges:
    for field in filter(profile.is_pointer, fields):
        return [(parent, child) for child, parent in enumerate(profile.pointers(field, case))]
    return []


def _renumbered(profile: Profile, case: Case, fields: list[FoundField], renumber: Renumbering) -> Case:
    for field in fields:
        base = profile.facts[field].base
        case = field.replaced(case, [renumber(value - base) + base for value in integers(field.values(case))])
    return case


def _ranked(profile: Profile, case: Case, fields: list[FoundField]) -> Case:
    for field in fields:
        values = integers(field.values(case))
        ranks = {value: rank for rank, value in enumerate(sorted(set(values)), int(profile.facts[field].low))}
        case = field.replaced(case, [ranks[value] for value in values])
    return case
