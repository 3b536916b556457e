"""Trees rooted at vertex 1, and their Grundy values when a move cuts off a branch."""

from _shared.reading import numbers, rows

Edges = list[tuple[int, ...]]


def read_tree() -> tuple[int, Edges]:
    tokens = numbers()
    n = next(tokens)
    return n, list(rows(tokens, n - 1, 2))


def rooted(n: int, edges: Edges) -> tuple[list[int], list[int]]:
    """Each vertex's parent, and the vertices other than the root, children before their parents."""
    neighbours: list[list[int]] = [[] for _ in range(n + 1)]
    for u, v in edges:
        neighbours[u].append(v)
        neighbours[v].append(u)
    parent, order = [0] * (n + 1), [1]
    for u in order:
        for v in neighbours[u]:
            if v != parent[u]:
                parent[v] = u
                order.append(v)
    return parent, order[:0:-1]


def subtree_values(parent: list[int], upwards: list[int]) -> list[int]:
    value = [0] * len(parent)
    for v in upwards:
        value[parent[v]] ^= value[v] + 1
    return value
