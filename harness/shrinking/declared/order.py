"""Passes that only reorder or rename, towards the one form that reads best."""

from collections.abc import Iterable, Iterator
from typing import Any

from harness.inputs.fields.arrays import Array, Table
from harness.inputs.fields.graphs import Graph
from harness.inputs.fields.trees import Parents
from harness.inputs.record import Changes, Entry, Record, walk
from harness.shrinking.declared.deletion import Axis, axes
from harness.shrinking.declared.graphs import depth_first, edges_of

LONGEST_FOR_SWAPS = 30


def sort_sequences(record: Record) -> Iterator[Iterable[Changes]]:
    for entry in walk(record):
        field = entry.field
        if isinstance(field, Array | Table | Graph):
            upward = [{entry: _upward(entry.value)}] if isinstance(field, Graph) else []
            yield [*upward, {entry: sorted(entry.value)}]


def _upward(edges: Iterable[Any]) -> list[Any]:
    return sorted((min(u, v), max(u, v), *weight) for u, v, *weight in edges)


def relabel_vertices(record: Record) -> Iterator[Iterable[Changes]]:
    """Number the vertices along the branches, carrying along whatever is listed per vertex."""
    for axis in axes(record):
        if (graph := axis.graph) and graph.field.sizes()[0] == axis.length:
            yield _reordered(axis, depth_first(axis.length, edges_of(graph))[0])


def swap_neighbours(record: Record) -> Iterator[Iterable[Changes]]:
    """Exchange adjacent cases, rows, columns, labels or elements, in all parallel arrays together."""
    for axis in axes(record):
        if axis.users and axis.length <= LONGEST_FOR_SWAPS:
            for at in range(axis.length - 1):
                yield _reordered(axis, [*range(at), at + 1, at, *range(at + 2, axis.length)])


def _reordered(axis: Axis, order: list[int]) -> Iterator[Changes]:
    changes: dict[Entry, Any] = {}
    for user, dimension, extent in axis.users:
        field, value = user.field, changes.get(user, user.value)
        if extent != axis.length or isinstance(field, Parents):
            continue
        if isinstance(field, Graph) and dimension == 0:
            label = {old + field.first: new + field.first for new, old in enumerate(order)}
            edges = [(label[u], label[v], *weight) for u, v, *weight in value]
            changes[user] = sorted(edges) if field.rules.directed else _upward(edges)
        elif dimension == 1 and not isinstance(field, Graph):
            changes[user] = [[row[at] for at in order] for row in value]
        else:
            changes[user] = [value[at] for at in order]
    yield changes
