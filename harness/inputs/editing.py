"""What a family written as a function works with: it edits a random case in place."""

from collections.abc import Callable, Iterable, Mapping
from random import Random

from harness.inputs.faults import Rejected
from harness.inputs.fields.graphs import Edge, scrambled
from harness.inputs.fields.trees import TREE_SHAPES, draw_parents
from harness.inputs.linked import origin_of
from harness.inputs.randomness import Randomness
from harness.inputs.record import Record, walk
from harness.model.errors import DuipaiError
from harness.model.spelling import unknown


class Draw(Random):
    """A seeded `random.Random` that also knows the sizes allowed for the case at hand."""

    caps: Mapping[str, int | None]
    limits: Mapping[str, int]

    def most(self, name: str) -> int:
        """The largest magnitude that a field may have at this level."""
        if name not in self.limits:
            raise DuipaiError(unknown("numeric field", name, self.limits))
        cap = self.caps.get(name)
        return self.limits[name] if cap is None else cap

    def require(self, condition: object) -> None:
        """Start again from another random case unless `condition` holds."""
        if not condition:
            raise Rejected

    def tree(self, n: int, shape: str = "random") -> list[Edge]:
        """The edges (parent, child) of a tree on 1..n rooted at 1, in one of the built-in shapes."""
        if shape not in ("random", *TREE_SHAPES):
            raise DuipaiError(unknown("shape of tree", shape, ("random", *TREE_SHAPES)))
        parents = draw_parents(Randomness(self, shape), n)
        return [(parent + 1, child) for child, parent in enumerate(parents, 2)]

    def relabel(self, edges: Iterable[Edge], *, keep: int = 0, directed: bool = False) -> list[Edge]:
        """The same graph on 1..n with shuffled labels, order and directions. Labels 1..keep stay."""
        pairs: list[Edge] = [(u - 1, v - 1) for u, v in edges]
        n = max(map(max, pairs), default=0) + 1
        return scrambled(Randomness(self), n, pairs, first=1, directed=directed, pinned=min(keep, n))


FamilyFunction = Callable[[Record, Draw], object]


def follow_lengths(record: Record) -> None:
    """Update each size field whose array, string, grid or rows an edit has made longer or shorter."""
    for entry in walk(record):
        if sizes := entry.field.sizes():
            for size, extent in zip(sizes, entry.field.extents(entry.value), strict=True):
                if extent != size and (origin := origin_of(size)):
                    origin.value = (int(extent) - size.offset) // size.scale  # type: ignore[attr-defined]
