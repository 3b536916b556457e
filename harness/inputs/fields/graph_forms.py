"""Graphs not written as plain edges. Their values are edges all the same, so they shrink alike."""

from collections.abc import Sequence

from harness.inputs.faults import Rejected
from harness.inputs.fields.base import Choose, first_repeat, read_integers
from harness.inputs.fields.graphs import TREE, Edge, Graph, GraphRules, Weights, with_cross_edges
from harness.inputs.fields.trees import draw_parents
from harness.inputs.graph_checks import Edges, both_ways, cycle_closers, spread
from harness.inputs.randomness import Randomness
from harness.inputs.reader import LineReader
from harness.model.errors import DuipaiError


class TwoSided(Graph):
    """A bipartite graph whose sides are each numbered from `first`."""

    def __init__(
        self,
        name: str,
        sides: tuple[int, int],
        m: int,
        *,
        weights: Weights | None,
        brute: int | None,
        first: int,
    ) -> None:
        rules = GraphRules(directed=True, connected=False, acyclic=False, simple=True)
        super().__init__(name, sides[0] + sides[1], m, rules, weights=weights, brute=brute, first=first)
        self.left, self.right = int(sides[0]), int(sides[1])

    def shapes(self) -> tuple[str, ...]:
        return ("dense", "sparse", *self._weight_shapes())

    def _last_vertices(self) -> tuple[int, int]:
        return self.first + self.left - 1, self.first + self.right - 1

    def _need_room(self) -> None:
        if not 0 <= self.m <= self.left * self.right:
            raise Rejected(f"{self.name} cannot have {self.m} edges on {self.left} and {self.right} vertices")

    def _draw_ends(self, rand: Randomness) -> list[Edge]:
        self._need_room()
        sides = [range(self.first, last + 1) for last in self._last_vertices()]
        return with_cross_edges(rand, [], sides, int(self.m))

    def _pick_ends(self, choose: Choose) -> list[Edge]:
        self._need_room()
        free = [(u + self.first, v + self.first) for u in range(self.left) for v in range(self.right)]
        return [free.pop(choose(len(free))) for _ in range(self.m)]

    def fit(self, value: Sequence[Edge]) -> list[Edge]:
        """Close the gaps among the labels of a side that has become too small for them."""
        edges = list(value[: self.m])
        for side, last in enumerate(self._last_vertices()):
            used = sorted({edge[side] for edge in edges})
            if used and used[-1] > last:
                label = {vertex: min(rank, last) for rank, vertex in enumerate(used, self.first)}
                edges = [(*edge[:side], label[edge[side]], *edge[side + 1 :]) for edge in edges]
        return edges

    def _fault(self, ends: Edges) -> tuple[int | None, str] | None:
        repeat = first_repeat(ends)
        return None if repeat is None else (repeat, "repeats an earlier edge")


class RootedTree(Graph):
    """A line of parents under any labelling. Its value is the edges (parent, child), in the children's order.

    With a `root_mark` any vertex may be the root and has the mark for a parent. With none, the root is
    the first vertex and is left out.
    """

    def __init__(self, name: str, n: int, *, root_mark: int | None, first: int) -> None:
        super().__init__(name, n, n - 1, TREE, weights=None, brute=None, first=first)
        self.root_mark = root_mark

    def vet(self) -> None:
        super().vet()
        if not (self.root_mark is None or (isinstance(self.root_mark, int) and self.root_mark < self.first)):
            raise DuipaiError(f"the root_mark of {self.name} must be an integer below {self.first}")

    def _draw_ends(self, rand: Randomness) -> list[Edge]:
        self._possible_edges()
        labels = list(range(self.first, self.first + self.n))
        if rand.random() < 0.8:
            fixed = 1 if self.root_mark is None else 0
            labels[fixed:] = rand.shuffled(labels[fixed:])
        parents = draw_parents(rand, int(self.n))
        edges = [(labels[parent], labels[child]) for child, parent in enumerate(parents, 1)]
        return sorted(edges, key=lambda edge: edge[1])

    def _pick_ends(self, choose: Choose) -> list[Edge]:
        self._possible_edges()
        vertices = range(int(self.n))
        root = 0 if self.root_mark is None else choose(len(vertices))
        top = list(vertices)  # of the piece that holds each vertex so far
        edges: list[Edge] = []
        for child in vertices:
            if child != root:
                outside = [vertex for vertex in vertices if top[vertex] != child]
                parent = outside[choose(len(outside))]
                top = [top[parent] if each == child else each for each in top]
                edges.append((parent + self.first, child + self.first))
        return edges

    def read(self, reader: LineReader) -> list[Edge]:
        name, first, last = self.name, self.first, int(self.first + self.n - 1)
        children = list(range(first + 1 if self.root_mark is None else first, last + 1))
        tokens = reader.take(name, len(children))
        places = list(range(len(tokens)))
        if self.root_mark is not None:
            mark = str(self.root_mark)
            if (roots := tokens.count(mark)) != 1:
                raise reader.error(f"{name} should have one root, marked {mark}, but has {roots}")
            root = tokens.index(mark)
            del tokens[root], children[root], places[root]
        parents = read_integers(reader, tokens, first, last, lambda i: (f"{name}[{places[i]}]", reader.line))
        edges = list(zip(parents, children, strict=True))
        if closers := cycle_closers(edges):
            raise reader.error(f"{name}[{places[closers[0]]}] closes a cycle")
        return list(edges)

    def show(self, value: Sequence[Edge]) -> str:
        """Shrinking and families may turn edges round, so they are directed afresh from the root."""
        edges = [(edge[0], edge[1]) for edge in value]
        vertices = range(self.first, self.first + len(edges) + 1)
        root = self.first
        if self.root_mark is not None:
            root = min(set(vertices) - {child for _, child in edges})
        order = {vertex: place for place, vertex in enumerate(spread([root], both_ways(edges)))}
        parent = {v: u for u, v in both_ways(edges) if v in order and order[u] < order[v]}
        # A vertex that the root does not reach is its own parent, which the validator reports.
        line = [parent.get(vertex, vertex) for vertex in vertices]
        if self.root_mark is None:
            del line[0]
        else:
            line[root - self.first] = self.root_mark
        return " ".join(map(str, line)) + "\n"
