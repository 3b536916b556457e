"""The input of tree-tac-toe, and the degree counts that decide it."""

from collections.abc import Iterator

from _shared.reading import words

Edges = list[tuple[int, int]]


def coloured_trees() -> Iterator[tuple[int, Edges, list[int]]]:
    """Each case's n, edges and white vertices, numbered from 0."""
    tokens = words()
    for _ in range(int(next(tokens))):
        n = int(next(tokens))
        edges = [(int(next(tokens)) - 1, int(next(tokens)) - 1) for _ in range(n - 1)]
        yield n, edges, [v for v, colour in enumerate(next(tokens)) if colour == "W"]


def survey(n: int, edges: Edges, white: list[int]) -> tuple[bool, int]:
    """Whether White wins around a single vertex, and the number of forks (vertices of degree 3).

    Both are for the blank tree in which each white vertex has gained a fork with two leaves. The new
    vertices are only counted, as building them could quadruple the tree.
    """
    degree, inner_neighbours = [0] * n, [0] * n
    for v in white:
        degree[v] = inner_neighbours[v] = 1
    for u, v in edges:
        degree[u] += 1
        degree[v] += 1
    for u, v in edges:
        inner_neighbours[u] += degree[v] > 1
        inner_neighbours[v] += degree[u] > 1
    local_win = any(degree[v] > 3 or (degree[v] == 3 and inner_neighbours[v] > 1) for v in range(n))
    return local_win, degree.count(3) + len(white)
