"""Properties of edge lists and parent arrays, for declared and inferred formats. Vertices count from 0."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain

Edges = list[tuple[int, int]]


def spread(sources: Iterable[int], edges: Edges) -> dict[int, int]:
    """The nearest source of every vertex that the directed edges lead to from one."""
    following = defaultdict(list)
    for tail, head in edges:
        following[tail].append(head)
    nearest = {source: source for source in sources}
    queue = list(nearest)
    for vertex in queue:
        for head in following.get(vertex, ()):
            if head not in nearest:
                nearest[head] = nearest[vertex]
                queue.append(head)
    return nearest


def reverse(edges: Edges) -> Edges:
    return [(head, tail) for tail, head in edges]


def both_ways(edges: Edges) -> Edges:
    return edges + reverse(edges)


def is_simple(_: int, edges: Edges) -> bool:
    return len(set(both_ways(edges))) == 2 * len(edges)


def cycle_closers(edges: Edges) -> list[int]:
    """The index of each edge whose ends the earlier edges connect already, ignoring directions."""
    ends = list(chain.from_iterable(edges))
    if ends and (min(ends) < 0 or max(ends) > len(ends)):  # a few edges among very many vertices
        label = {vertex: index for index, vertex in enumerate(set(ends))}
        edges = [(label[u], label[v]) for u, v in edges]
    leader = [-1] * (len(ends) + 1)  # a root holds minus the size of its component
    closers = []
    for index, (u, v) in enumerate(edges):
        while (above := leader[u]) >= 0:
            u = above
        while (above := leader[v]) >= 0:
            v = above
        if u == v:
            closers.append(index)
            continue
        if leader[u] > leader[v]:
            u, v = v, u
        leader[u] += leader[v]
        leader[v] = u
    return closers


def is_connected(size: int, edges: Edges) -> bool:
    return len(edges) - len(cycle_closers(edges)) >= size - 1


def is_forest(_: int, edges: Edges) -> bool:
    return not cycle_closers(edges)


def is_bipartite(edges: Edges) -> bool:
    """Give every vertex an even and an odd copy: only a cycle of odd length connects the two."""
    doubled = [(2 * u + parity, 2 * v + 1 - parity) for u, v in edges for parity in (0, 1)]
    return len(cycle_closers(doubled)) == 2 * len(cycle_closers(edges))


def is_acyclic(_: int, edges: Edges) -> bool:
    waiting = Counter(head for _, head in edges)
    following = defaultdict(list)
    for tail, head in edges:
        following[tail].append(head)
    ready = [vertex for vertex in following if vertex not in waiting]
    for vertex in ready:
        for head in following.get(vertex, ()):
            waiting[head] -= 1
            if not waiting[head]:
                ready.append(head)
    return not any(waiting.values())


def pointers_reach_a_root(parents: list[int]) -> bool:
    return is_acyclic(
        len(parents), [(child, parent) for child, parent in enumerate(parents) if parent != child]
    )
