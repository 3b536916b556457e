"""Perfect matchings in any graph, by Edmonds' blossom algorithm. O(n^3)."""

from collections.abc import Callable

Graph = list[list[int]]
FREE = -1


def graph_of(values: list[int], joined: Callable[[int, int], bool]) -> Graph:
    """For each item, the other items to which it is joined."""
    return [[j for j, y in enumerate(values) if i != j and joined(x, y)] for i, x in enumerate(values)]


def has_perfect_matching(graph: Graph) -> bool:
    mate = [FREE] * len(graph)
    # A vertex with no augmenting path now will never have one, so the first failure settles it.
    return all(mate[root] != FREE or augment(graph, mate, root) for root in range(len(graph)))


def augment(graph: Graph, mate: list[int], root: int) -> bool:
    """Match the root too, if an alternating path leads from it to another free vertex."""
    base = list(range(len(graph)))  # the vertex that stands for each vertex's blossom
    parent = [FREE] * len(graph)  # the unmatched edge that leads back towards the root
    queue, outer = [root], {root}  # the vertices that an alternating path of even length reaches

    def bases_above(v: int) -> list[int]:
        path = [base[v]]
        while path[-1] != root:
            path.append(base[parent[mate[path[-1]]]])
        return path

    def contract(u: int, v: int) -> None:
        """Shrink the odd cycle closed by the edge u-v, noting the way round it in both directions."""
        above_u = set(bases_above(u))
        top = next(b for b in bases_above(v) if b in above_u)
        cycle = set()
        for here, across in (u, v), (v, u):
            while base[here] != top:
                cycle.update((base[here], base[mate[here]]))
                parent[here] = across
                across = mate[here]
                here = parent[across]
        for w in range(len(graph)):
            if base[w] in cycle:
                base[w] = top
                if w not in outer:
                    outer.add(w)
                    queue.append(w)

    for u in queue:
        for v in graph[u]:
            if v in outer:
                if base[u] != base[v]:
                    contract(u, v)
            elif parent[v] == FREE:
                parent[v] = u
                if mate[v] == FREE:
                    flip_path(mate, parent, v)
                    return True
                outer.add(mate[v])
                queue.append(mate[v])
    return False


def flip_path(mate: list[int], parent: list[int], end: int) -> None:
    """Swap the matched and unmatched edges between a free vertex and the root."""
    while end != FREE:
        partner = parent[end]
        jilted = mate[partner]
        mate[end], mate[partner] = partner, end
        end = jilted
