"""Passes that remove cases, rows, elements, columns, edges and vertices, with the sizes that count them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import accumulate, combinations
from typing import Any

from harness.inputs.fields.arrays import Array, Table
from harness.inputs.fields.base import Group
from harness.inputs.fields.graphs import Graph
from harness.inputs.fields.scalars import Integer
from harness.inputs.fields.text import Grid, String, Word
from harness.inputs.fields.trees import Parents
from harness.inputs.linked import Linked, origin_of
from harness.inputs.record import Changes, Entry, Record, walk
from harness.shrinking.declared.graphs import depth_first, edges_of, without_vertices

LONGEST_FOR_PAIRS = 16
LONGEST_AXIS = 4 * 10**6  # a larger size, such as that of a graph with few edges, is lowered as a number


class Axis:
    """A size field, everything whose length it gives, and the numbers that point into those."""

    def __init__(self, size: Entry) -> None:
        self.size = size
        self.length: int = len(size.value) if isinstance(size.field, Word) else size.value
        self.users: list[tuple[Entry, int, Linked]] = []  # with the dimension, and its declared extent
        self.pointers: list[Entry] = []

    @property
    def graph(self) -> Entry | None:
        """The graph, if any, whose vertices lie along this axis."""
        return next((user for user, dimension, _ in self.users if _is_vertices(user, dimension)), None)

    def without(self, gone: Collection[int]) -> Iterator[Changes]:
        if isinstance(self.size.field, Word):
            yield {self.size: _dropped(self.size.value, set(gone))}
            return
        gone = set(gone)
        for contract in (True, False) if self.graph else (False,):
            changes: dict[Entry, Any] = {self.size: self.length - len(gone)}
            for user, dimension, extent in self.users:
                self._cut(changes, user, dimension, _positions(gone, extent), contract)
            if self.pointers:
                yield changes | self._repointed(changes, gone)
            yield changes

    def _cut(
        self, changes: dict[Entry, Any], user: Entry, dimension: int, gone: set[int], contract: bool
    ) -> None:
        field, value = user.field, changes.get(user, user.value)
        if _is_vertices(user, dimension):
            changes[user] = edges = without_vertices(user, gone, contract)
            if isinstance(field, Graph) and (count := origin_of(field.m)) and count not in changes:
                changes[count] = count.value - (len(value) - len(edges))
        elif dimension == 1 and not isinstance(field, Graph):
            changes[user] = [_dropped(row, gone) for row in value]
        else:
            changes[user] = _dropped(value, gone)

    def _repointed(self, changes: Changes, gone: set[int]) -> dict[Entry, Any]:
        """Positions such as l and r follow the elements that they point at."""
        removed = list(accumulate(position in gone for position in range(self.length)))
        moved: dict[Entry, Any] = {}
        for entry in self.pointers:
            field, value = entry.field, changes.get(entry, entry.value)
            first = int(field.hi) - self.length + 1

            def move(number: int, first: int = first) -> int:
                return max(first, number - removed[number - first]) if number >= first else number

            if isinstance(field, Integer):
                moved[entry] = move(value)
            elif isinstance(field, Table):
                moved[entry] = [tuple(map(move, row)) for row in value]
            elif isinstance(field, Array) and field.distinct and len(value) < len(entry.value):
                rank = {number: first + index for index, number in enumerate(sorted(value))}
                moved[entry] = [rank[number] for number in value]
            else:
                moved[entry] = list(map(move, value))
        return moved


def _is_vertices(user: Entry, dimension: int) -> bool:
    return dimension == 0 and isinstance(user.field, Graph | Parents)


def _positions(gone: set[int], extent: Linked) -> set[int]:
    """The positions to remove from something of length 2n, n - 1 or the like when `gone` leave n."""
    if extent.scale == 1 and extent.offset == 0:
        return gone
    count = extent.scale * len(gone)
    start = max(0, min(extent.scale * min(gone), int(extent) - count))
    return set(range(start, start + count))


def _dropped(items: Sequence[Any], gone: set[int]) -> Any:
    kept = [item for position, item in enumerate(items) if position not in gone]
    return "".join(kept) if isinstance(items, str) else kept


def axes(record: Record) -> list[Axis]:
    """Outer ones first. Cases are listed before anything inside them."""
    found: dict[Entry, Axis] = {}
    pointers: dict[Entry, list[Entry]] = defaultdict(list)
    for entry in walk(record):
        field = entry.field
        if isinstance(field, Word):
            found[entry] = Axis(entry)
        for dimension, extent in enumerate(field.sizes()):
            implied = dimension == 1 and isinstance(field, Graph) and field.is_tree
            if isinstance(extent, Linked) and extent.scale > 0 and extent <= LONGEST_AXIS and not implied:
                size = extent.origins[0]
                found.setdefault(size, Axis(size)).users.append((entry, dimension, extent))
        if (
            isinstance(field.hi, Linked)
            and field.hi.scale == 1
            and isinstance(field, Integer | Array | Table)
        ):
            pointers[field.hi.origins[0]].append(entry)
    for size, axis in found.items():
        axis.pointers = [entry for entry in pointers[size] if entry not in found]
    return list(found.values())


def longest_axis(record: Record) -> int:
    return max((axis.length for axis in axes(record)), default=0)


def chunks(length: int, parts: int) -> Iterator[range]:
    step = max(1, -(-length // parts))
    return (range(start, min(start + step, length)) for start in range(0, length, step))


def drop_chunks(record: Record, parts: int) -> Iterator[Iterable[Changes]]:
    """Each of `parts` slices of every axis; of a graph's vertices also by branch, not only by label."""
    for axis in axes(record):
        if parts >= 4 * axis.length:  # single items have been tried
            continue
        for chunk in chunks(axis.length, parts):
            yield axis.without(chunk)
        if (graph := axis.graph) and axis.length > parts:
            visited, _ = depth_first(graph.field.sizes()[0], edges_of(graph))
            for chunk in chunks(len(visited), parts):
                yield axis.without(visited[chunk.start : chunk.stop])


def drop_pairs(record: Record) -> Iterator[Iterable[Changes]]:
    """Two at once, which keeps a parity or a matching."""
    for axis in axes(record):
        near = ((i, i + 1) for i in range(axis.length - 1))
        for pair in combinations(range(axis.length), 2) if axis.length <= LONGEST_FOR_PAIRS else near:
            yield axis.without(pair)


def merge_neighbours(record: Record) -> Iterator[Iterable[Changes]]:
    """Replace two elements by their sum or their xor, which keeps that of the array."""
    for axis in axes(record):
        for user, _, extent in axis.users:
            if isinstance(user.field, Array) and extent == axis.length:
                for at in range(axis.length - 1):
                    yield _merged(axis, user, at)


def _merged(axis: Axis, array: Entry, at: int) -> Iterator[Changes]:
    before, (left, right), after = array.value[:at], array.value[at : at + 2], array.value[at + 2 :]
    changes = next(axis.without([at]))
    for merged in (left + right, left ^ right):
        yield {**changes, array: [*before, merged, *after]}


def shorten_products(record: Record) -> Iterator[Iterable[Changes]]:
    """Lower the n behind a length such as n * n, keeping the part from the first unusual element on."""
    for entry in walk(record):
        if isinstance(entry.field, Array | String):
            (size,), items = entry.field.sizes(), entry.value
            if isinstance(size, Linked) and not size.scale and items:
                start = next((at for at, item in enumerate(items) if item != items[0]), 0)
                for origin in size.origins:
                    lower = sorted({origin.value // 2, origin.value - 1})
                    yield [{origin: value, entry: items[at:]} for value in lower for at in (0, start)]


def flatten_grids(record: Record) -> Iterator[Iterable[Changes]]:
    """Lay a grid out as one row, along its rows or its columns, with or without turning at the ends."""
    for entry in walk(record):
        if isinstance(entry.field, Grid) and len(entry.value) > 1:
            height, width = map(origin_of, entry.field.sizes())
            if height and width and height is not width:
                for lines in (entry.value, list(map("".join, zip(*entry.value, strict=True)))):
                    winding = [line[:: -1 if at % 2 else 1] for at, line in enumerate(lines)]
                    rows = ["".join(lines), "".join(winding)]
                    yield [{height: 1, width: len(row), entry: [row]} for row in rows]


def copy_cases(record: Record) -> Iterator[Iterable[Changes]]:
    """Put one case in another's place: a failure may need two cases, and the shorter twice will do."""
    for entry in walk(record):
        if isinstance(entry.field, Group) and 1 < len(items := entry.value) <= LONGEST_FOR_PAIRS:
            for at in range(len(items)):
                yield [{entry: [*items[:at], other, *items[at + 1 :]]} for other in items]
