"""The sizes of a parsed input, and how everything follows when some of their items are kept."""

from collections.abc import Iterator, Sequence
from typing import Any

from harness.edits.spans import Renumbering, Spans, count_of, positions, take
from harness.inputs.fields.arrays import Array, Table
from harness.inputs.fields.graphs import Edge, Graph
from harness.inputs.fields.scalars import Integer
from harness.inputs.fields.text import Word
from harness.inputs.fields.trees import Parents
from harness.inputs.graph_checks import both_ways
from harness.inputs.linked import Linked, origin_of
from harness.inputs.record import Changes, Entry, Record, walk

LONGEST_AXIS = 4 * 10**6  # a larger size, such as that of a graph with few edges, is lowered as a number


class DeclaredAxis:
    """A size field, everything whose length it gives, and the numbers that point into those."""

    def __init__(self, size: Entry) -> None:
        self.size = size
        self.length: int = len(size.value) if isinstance(size.field, Word) else size.value
        self.users: list[tuple[Entry, int, Linked]] = []  # with the dimension, and its declared extent
        self.pointers: list[Entry] = []

    def keeping(self, spans: Spans) -> Iterator[Changes]:
        if isinstance(self.size.field, Word):
            yield {self.size: _taken(self.size.value, spans)}
            return
        changes: dict[Entry, Any] = {self.size: count_of(spans)}
        for user, dimension, extent in self.users:
            _cut(changes, user, dimension, positions(spans, extent.scale, extent.offset))
        if self.pointers:
            yield changes | {entry: self._repointed(entry, changes, spans) for entry in self.pointers}
        yield changes

    def _repointed(self, entry: Entry, changes: Changes, spans: Spans) -> Any:
        """Positions such as l and r follow the elements that they point at."""
        field, value, renumber = entry.field, changes.get(entry, entry.value), Renumbering(spans)
        first = int(field.hi) - self.length + 1

        def move(number: int) -> int:
            return renumber(number - first) + first

        if isinstance(field, Integer):
            return move(value)
        if isinstance(field, Table):
            return [tuple(map(move, row)) for row in value]
        if isinstance(field, Array) and field.distinct and len(value) < len(entry.value):
            rank = {number: first + index for index, number in enumerate(sorted(value))}
            return [rank[number] for number in value]
        return list(map(move, value))


def _cut(changes: dict[Entry, Any], user: Entry, dimension: int, spans: Spans) -> None:
    field, value = user.field, changes.get(user, user.value)
    if isinstance(field, Parents):
        parents = [0, *(parent - field.first for parent in value)]
        renumber = Renumbering(spans, [(parent, child) for child, parent in enumerate(parents)])
        changes[user] = [renumber(parent) + field.first for parent in take(parents, spans)[1:]]
    elif isinstance(field, Graph) and dimension == 0:
        changes[user] = edges = _contracted(field, value, spans)
        if (count := origin_of(field.m)) and count not in changes:
            changes[count] = count.value - (len(value) - len(edges))
    elif dimension == 1 and not isinstance(field, Graph):
        changes[user] = [_taken(row, spans) for row in value]
    else:
        changes[user] = _taken(value, spans)


def _contracted(graph: Graph, edges: list[Edge], spans: Spans) -> list[Edge]:
    """Each vertex that goes is merged into a neighbour. If none goes, the edges are put in order."""
    first, directed = graph.first, graph.rules.directed
    ends = [(edge[0] - first, edge[1] - first) for edge in edges]
    renumber = Renumbering(spans, both_ways(ends))
    rows = renumber.uncollapsed(ends, directed)
    kept = [(*(renumber(end) + first for end in ends[row]), *edges[row][2:]) for row in rows]
    if count_of(spans) != graph.n:
        return kept
    return sorted(kept if directed else [(min(u, v), max(u, v), *weight) for u, v, *weight in kept])


def _taken(items: Sequence[Any], spans: Spans) -> Any:
    kept = take(items, spans)
    return "".join(kept) if isinstance(items, str) else kept


def axes_of(record: Record) -> list[DeclaredAxis]:
    """Outer ones first. Cases are listed before anything inside them."""
    found: dict[Entry, DeclaredAxis] = {}
    pointers: list[tuple[Entry, Entry]] = []
    for entry in walk(record):
        field = entry.field
        if isinstance(field, Word):
            found[entry] = DeclaredAxis(entry)
        for dimension, extent in enumerate(field.sizes()):
            implied = dimension == 1 and isinstance(field, Graph) and field.is_tree
            if isinstance(extent, Linked) and extent.scale > 0 and extent <= LONGEST_AXIS and not implied:
                size = extent.origins[0]
                found.setdefault(size, DeclaredAxis(size)).users.append((entry, dimension, extent))
        if (
            isinstance(field, Integer | Array | Table)
            and isinstance(field.hi, Linked)
            and field.hi.scale == 1
        ):
            pointers.append((field.hi.origins[0], entry))
    for size, entry in pointers:
        if size in found and entry not in found:
            found[size].pointers.append(entry)
    return list(found.values())
