"""Graph surgery for the structural passes. Vertices here count from 0."""

from typing import Any

from harness.inputs.fields.graphs import Edge, Graph
from harness.inputs.fields.trees import Parents
from harness.inputs.record import Entry


def edges_of(entry: Entry) -> list[Edge]:
    field = entry.field
    assert isinstance(field, Graph | Parents)
    first = field.first
    if isinstance(field, Parents):
        return [(parent - first, child) for child, parent in enumerate(entry.value, 1)]
    return [(u - first, v - first, *weight) for u, v, *weight in entry.value]


def depth_first(n: int, edges: list[Edge]) -> tuple[list[int], list[int]]:
    """The vertices in an order that keeps each branch together, and each one's parent (-1 for a root)."""
    neighbours: list[list[int]] = [[] for _ in range(n)]
    for u, v, *_ in edges:
        neighbours[u].append(v)
        neighbours[v].append(u)
    visited: list[int] = []
    parent, seen = [-1] * n, [False] * n
    for root in range(n):
        stack, seen[root] = [] if seen[root] else [root], True
        while stack:
            visited.append(u := stack.pop())
            for v in neighbours[u]:
                if not seen[v]:
                    seen[v], parent[v] = True, u
                    stack.append(v)
    return visited, parent


def without_vertices(entry: Entry, gone: set[int], contract: bool) -> list[Any]:
    """The value of a graph without some vertices: merged into a neighbour, or deleted with their edges."""
    field, edges = entry.field, edges_of(entry)
    assert isinstance(field, Graph | Parents)
    n = int(field.n)
    label: dict[int, int] = {}
    for vertex in range(n):
        if vertex not in gone:
            label[vertex] = len(label) + field.first
    if contract:
        visited, parent = depth_first(n, edges)
        orphans: list[int] = []  # a root that is gone, with those that would have merged into it
        for vertex in visited:
            if parent[vertex] < 0:
                orphans = []
            if vertex not in gone:
                label.update(dict.fromkeys(orphans, label[vertex]))
                orphans = []
            elif parent[vertex] in label:
                label[vertex] = label[parent[vertex]]
            else:
                orphans.append(vertex)
    kept: dict[object, Edge] = {}
    for index, (u, v, *weight) in enumerate(edges):
        if u in label and v in label and (label[u] != label[v] or u == v):
            ends = label[u], label[v]
            if isinstance(field, Graph) and field.rules.simple:
                kept.setdefault(ends if field.rules.directed else frozenset(ends), (*ends, *weight))
            else:
                kept[index] = (*ends, *weight)
    if isinstance(field, Parents):
        return [min(edge) for edge in sorted(kept.values(), key=max)]
    return list(kept.values())
