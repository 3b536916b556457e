"""Properties of edge lists and parent arrays, and contraction. Vertices are numbered from 0."""

from collections import Counter, defaultdict
from collections.abc import Iterable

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


def is_connected(size: int, edges: Edges) -> bool:
    return len(spread([0], both_ways(edges))) >= size


def is_forest(_: int, edges: Edges) -> bool:
    leader: dict[int, int] = {}

    def find(vertex: int) -> int:
        while (above := leader.get(vertex, vertex)) != vertex:
            leader[vertex] = leader.get(above, above)
            vertex = leader[vertex]
        return vertex

    for tail, head in edges:
        tail, head = find(tail), find(head)
        if tail == head:
            return False
        leader[tail] = head
    return True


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
