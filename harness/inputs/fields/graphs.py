"""Graphs and trees written as one edge a line."""

from array import array
from collections.abc import Sequence
from itertools import chain, starmap
from typing import Any, NamedTuple

from harness.inputs.faults import Rejected
from harness.inputs.fields.base import (
    Choose,
    Field,
    extremes,
    first_repeat,
    not_an_integer,
    nth_simplest,
    read_integers,
    show_rows,
)
from harness.inputs.fields.trees import TREE_SHAPES, draw_parents
from harness.inputs.graph_checks import Edges, cycle_closers, is_acyclic, is_bipartite
from harness.inputs.randomness import Randomness, capped
from harness.inputs.reader import LineReader
from harness.model.errors import DuipaiError

Edge = tuple[int, ...]  # two ends, then any weights
Weights = tuple[int, int] | Sequence[tuple[int, int]]  # the limits of one weight, or of each of several


class GraphRules(NamedTuple):
    directed: bool
    connected: bool  # ignoring directions
    acyclic: bool
    simple: bool  # no loops, and no edge twice
    bipartite: bool = False

    @property
    def forest(self) -> bool:
        return self.acyclic and not self.directed


TREE = GraphRules(directed=False, connected=True, acyclic=True, simple=True)


def scrambled(
    rand: Randomness, n: int, pairs: list[Edge], *, first: int, directed: bool, pinned: int = 0
) -> list[Edge]:
    """Edges over 0..n-1 with their labels, order and (if free) direction shuffled. `pinned` labels stay."""
    # Only packed arrays are read out of order: a million Python objects would miss the cache at every step.
    labels = array("i", range(first, first + pinned)) + rand.shuffled(
        array("i", range(first + pinned, first + n))
    )
    ends = array("i", map(labels.__getitem__, chain.from_iterable(pairs)))
    random = rand.random
    return [
        (ends[at], ends[at + 1]) if directed or random() < 0.5 else (ends[at + 1], ends[at])
        for at in rand.shuffled(array("i", range(0, len(ends), 2)))
    ]


def with_cross_edges(
    rand: Randomness, edges: list[Edge], sides: Sequence[Sequence[int]], m: int
) -> list[Edge]:
    """`edges`, and new ones from the first side to the second until there are m."""
    left, right = sides
    found = dict.fromkeys(edges)
    for cell in Randomness(rand.rng).distinct(m, 0, len(left) * len(right) - 1):
        found[left[cell // len(right)], right[cell % len(right)]] = None
    return list(found)[:m]


def _limits_of_each(name: str, weights: Any) -> list[tuple[int, int]]:
    try:
        return [(lo, hi) for lo, hi in (weights if isinstance(weights[0], Sequence) else [weights])]
    except (TypeError, ValueError, LookupError):
        raise DuipaiError(
            f"the weights of {name} are written (lo, hi), or as a list of those, not {weights!r}"
        ) from None


class Graph(Field):
    """Its magnitude is that of its weights."""

    def __init__(
        self,
        name: str,
        n: int,
        m: int,
        rules: GraphRules,
        *,
        weights: Weights | None,
        brute: int | None,
        first: int,
    ) -> None:
        self.name = name
        self.n = n
        self.m = m
        self.rules = rules
        self.measured = weights is not None
        self.weights = [] if weights is None else _limits_of_each(name, weights)
        if self.weights:
            self.lo, self.hi = min(lo for lo, _ in self.weights), max(hi for _, hi in self.weights)
        self.brute = brute
        self.first = first

    @property
    def is_tree(self) -> bool:
        return self.rules.forest and self.rules.connected

    def shapes(self) -> tuple[str, ...]:
        return TREE_SHAPES + self._weight_shapes()

    def _weight_shapes(self) -> tuple[str, ...]:
        return ("equal", "extreme", "special") if self.measured else ()

    def vet(self) -> None:
        super().vet()
        for limit in chain.from_iterable(self.weights):
            if not isinstance(limit, int):
                raise not_an_integer(f"the weights of {self.name}", limit)

    def sizes(self) -> tuple[int, ...]:
        return (self.n, self.m)

    def extents(self, value: Sequence[Edge]) -> tuple[int, ...]:
        return (len(value) + 1 if self.is_tree else self.n, len(value))

    def reach(self, value: Sequence[Edge]) -> tuple[int, int] | None:
        return extremes([weight for edge in value for weight in edge[2:]]) if self.measured else None

    def _possible_edges(self) -> int:
        """How many different edges there are to choose from; Rejected if m edges cannot obey the rules."""
        n, m, rules = int(self.n), self.m, self.rules
        pairs = n * (n - 1) // (1 if rules.directed and not rules.acyclic else 2)
        if rules.forest:
            most = max(n - 1, 0)
        elif rules.simple:
            most = n * n // 4 if rules.bipartite else pairs
        else:
            most = m if n >= (2 if rules.acyclic or rules.bipartite else 1) else 0
        least = max(n - 1, 0) if rules.connected else 0
        if not least <= m <= most:
            raise Rejected(f"{self.name} cannot have {m} edges on {n} vertices")
        return pairs

    def draw(self, rand: Randomness, cap: int | None) -> list[Edge]:
        edges = self._draw_ends(rand)
        if not (self.weights and edges):
            return edges
        columns = [rand.values(len(edges), *rand.window(self.name, lo, hi, cap)) for lo, hi in self.weights]
        return list(map(tuple.__add__, edges, zip(*columns, strict=True)))

    def _draw_ends(self, rand: Randomness) -> list[Edge]:
        possible = self._possible_edges()
        n, m, rules = int(self.n), int(self.m), self.rules
        pairs: list[Edge] = []
        if rules.bipartite and not rules.forest:
            pairs = self._two_coloured(rand)
        elif rules.connected or rules.forest or rand.shape in TREE_SHAPES[2:]:
            pairs = list(zip(draw_parents(rand, n), range(1, n), strict=True))
            if m < len(pairs):
                pairs = rand.shuffled(pairs)[:m]
            if rules.directed and not rules.acyclic and rand.random() < 0.5:
                pairs = [pair if rand.random() < 0.5 else pair[::-1] for pair in pairs]
        if len(pairs) < m:
            pairs = self._filled(rand, pairs, possible)
        if rand.random() < 0.2:  # as built: the deepest recursion from the first vertex
            return [(u + self.first, v + self.first) for u, v in pairs]
        return scrambled(rand, n, pairs, first=self.first, directed=rules.directed)

    def _two_coloured(self, rand: Randomness) -> list[Edge]:
        """The edges of a bipartite graph, whose sides are the even and the odd depths of a tree."""
        n, m = int(self.n), int(self.m)
        parents, is_odd = draw_parents(rand, n), [False]
        for parent in parents:
            is_odd.append(not is_odd[parent])
        if self.rules.simple and sum(is_odd) * (n - sum(is_odd)) < m:  # a path has the most even sides
            parents, is_odd = list(range(n - 1)), [vertex % 2 == 1 for vertex in range(n)]
        even, odd = [v for v in range(n) if not is_odd[v]], [v for v in range(n) if is_odd[v]]
        edges: list[Edge] = []
        if self.rules.connected:
            edges = [(v, u) if is_odd[u] else (u, v) for v, u in enumerate(parents, 1)]
        if self.rules.simple:
            return with_cross_edges(rand, edges, (even, odd), m)
        return edges + [(rand.rng.choice(even), rand.rng.choice(odd)) for _ in range(m - len(edges))]

    def _filled(self, rand: Randomness, pairs: list[Edge], possible: int) -> list[Edge]:
        n, m, rules = int(self.n), int(self.m), self.rules
        upward = rules.acyclic or not rules.directed
        if rules.simple and 2 * m > possible:  # too crowded to find free pairs by chance
            taken = set(pairs)
            every = ((u, v) for u in range(n) for v in range(u + 1 if upward else 0, n) if u != v)
            return pairs + rand.shuffled([pair for pair in every if pair not in taken])[: m - len(pairs)]
        loops = not (rules.simple or rules.acyclic)
        while len(pairs) < m:
            count = m - len(pairs) + m // 8
            ends = zip(rand.uniform(count, 0, n - 1), rand.uniform(count, 0, n - 1), strict=True)
            pairs += [(v, u) if upward and v < u else (u, v) for u, v in ends if loops or u != v]
            if rules.simple:
                pairs = list(dict.fromkeys(pairs))
        return pairs[:m]

    def pick(self, choose: Choose, cap: int | None) -> list[Edge]:
        def weight(lo: int, hi: int) -> int:
            lo, hi = capped(self.name, lo, hi, cap)
            return nth_simplest(lo, hi, choose(hi - lo + 1))

        edges = self._pick_ends(choose)
        return [(*edge, *starmap(weight, self.weights)) for edge in edges] if self.weights else edges

    def _pick_ends(self, choose: Choose) -> list[Edge]:
        self._possible_edges()
        n, rules = int(self.n), self.rules
        everyone, parts = (1 << n) - 1, n
        # Per vertex, as bit sets: its component, those that reach it, and those it may not point to.
        part, above = [1 << v for v in range(n)], [1 << v for v in range(n)]
        barred = [1 << v if rules.simple else 0 for v in range(n)]
        edges: list[Edge] = []
        for left in range(self.m, 0, -1):
            if rules.forest or (rules.connected and left < parts):
                closed = part
            else:
                closed = [a | b for a, b in zip(above, barred, strict=True)] if rules.acyclic else barred
            tails = [u for u in range(n) if closed[u] != everyone]
            u = tails[choose(len(tails))]
            heads = [v for v in range(n) if not closed[u] >> v & 1]
            v = heads[choose(len(heads))]
            if part[u] != part[v]:
                joined, parts = part[u] | part[v], parts - 1
                part = [joined if members & joined else members for members in part]
            if rules.acyclic and rules.directed:
                above = [members | above[u] if members >> v & 1 else members for members in above]
            if rules.simple:
                barred[u] |= 1 << v
                if not rules.directed:
                    barred[v] |= 1 << u
            edges.append((u + self.first, v + self.first))
        if rules.bipartite and not is_bipartite([(u, v) for u, v in edges]):
            raise Rejected(f"{self.name} should be bipartite")
        return edges

    def _last_vertices(self) -> tuple[int, int]:
        """The highest label that each end of an edge may have."""
        return self.first + self.n - 1, self.first + self.n - 1

    def fit(self, value: Sequence[Edge]) -> list[Edge]:
        beyond = int(self.first + self.n)
        return [edge for edge in value if max(edge[:2]) < beyond][: self.m]

    def read(self, reader: LineReader) -> list[Edge]:
        name, width = self.name, 2 + len(self.weights)
        tokens, lines = reader.table(name, self.m, width)
        limits = [("a vertex", self.first, last) for last in self._last_vertices()]
        for number, (lo, hi) in enumerate(self.weights, 1):
            limits.append(("the weight" if width == 3 else f"weight {number}", lo, hi))
        columns = []
        for column, (what, lo, hi) in enumerate(limits):

            def place(index: int, what: str = what) -> tuple[str, int]:
                return f"{what} of {name}[{index}]", lines[index]

            columns.append(read_integers(reader, tokens[column::width], lo, hi, place))
        if fault := self._fault(list(zip(columns[0], columns[1], strict=True))):
            index, message = fault
            if index is None:
                raise reader.error(f"{name} {message}", lines[0] if lines else None)
            raise reader.error(f"{name}[{index}] {message}", lines[index])
        return list(zip(*columns, strict=True))

    def _fault(self, ends: Edges) -> tuple[int | None, str] | None:
        """The first broken rule, with the index of the edge that breaks it if one does."""
        rules, size = self.rules, int(self.first + self.n)
        if rules.simple and not rules.forest:
            if (loop := next((i for i, (u, v) in enumerate(ends) if u == v), None)) is not None:
                return loop, "joins a vertex to itself"
            keys = [u * size + v if rules.directed or u < v else v * size + u for u, v in ends]
            if (repeat := first_repeat(keys)) is not None:
                return repeat, "repeats an earlier edge"
        if rules.forest or rules.connected:
            closers = cycle_closers(ends)
            if rules.forest and closers:
                return closers[0], "closes a cycle"
            components = self.n - len(ends) + len(closers)
            if rules.connected and components > 1:
                return None, f"should be connected, but has {components} components"
        if rules.acyclic and rules.directed and not is_acyclic(self.n, ends):
            return None, "should be acyclic, but has a cycle"
        if rules.bipartite and not is_bipartite(ends):
            return None, "should be bipartite, but has a cycle of odd length"
        return None

    def show(self, value: Sequence[Edge]) -> str:
        try:
            line = "%s %s" + " %s" * len(self.weights) + "\n"
            return "".join([line % edge for edge in value])
        except TypeError:  # a family gave lists or the wrong width; let the validator judge
            return show_rows(value)
