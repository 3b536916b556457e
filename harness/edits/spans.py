"""Choosing some items of a sequence, and following them with indices and edges. Items count from 0."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain
from typing import TypeVar

from harness.inputs.graph_checks import Edges, spread

T = TypeVar("T")
# The items to keep, in their new order.
Spans = list[range]


def take(items: Sequence[T], spans: Spans) -> list[T]:
    return list(chain.from_iterable(items[span.start : span.stop] for span in spans))


def singles(items: Iterable[int]) -> Spans:
    return [range(item, item + 1) for item in items]


def count_of(spans: Spans) -> int:
    return sum(map(len, spans))


def all_but(gone: Spans, length: int) -> Spans:
    """The rest of a sequence. What is gone must be in order."""
    starts, stops = [0, *(span.stop for span in gone)], [*(span.start for span in gone), length]
    return list(map(range, starts, stops))


def chunks(length: int, parts: int) -> Iterator[range]:
    """From the end, since later items tend to depend on earlier ones."""
    step = max(1, -(-length // parts))
    return (range(max(0, stop - step), stop) for stop in range(length, 0, -step))


def positions(spans: Spans, scale: int, offset: int) -> Spans:
    """Where the items lie among `scale * n + offset`. The first has no entry among n - 1."""
    spans = [span for span in spans if span]
    if offset == -1 and spans:
        # Where a reordering moves item 0, it takes the entry that the new first item gives up.
        first = spans[0][:1]
        spans = [spans[0][1:], *(first if span == range(1) else span for span in spans[1:])]
    shifted = [range(max(0, s.start * scale + offset), max(0, s.stop * scale + offset)) for s in spans]
    return [range(max(0, offset)), *shifted]


class Renumbering:
    """Each item's new index. One that is gone merges into the nearest that stays and leads to it by
    `edges`, or else into the one before."""

    def __init__(self, spans: Spans, edges: Edges | None = None) -> None:
        firsts = accumulate(map(len, spans), initial=0)
        self._runs = sorted((s.start, s.stop, first) for s, first in zip(spans, firsts, strict=False) if s)
        self._starts = [start for start, _, _ in self._runs]
        self._heirs = spread(chain.from_iterable(spans), edges) if edges else {}

    def _keeps(self, item: int) -> bool:
        run = bisect_right(self._starts, item) - 1
        return run >= 0 and item < self._runs[run][1]

    def __call__(self, item: int) -> int:
        item = self._heirs.get(item, item)
        run = bisect_right(self._starts, item) - 1
        if run < 0:
            return min(item, 0)  # a negative index stands for "none"
        start, stop, first = self._runs[run]
        return first + min(item, stop - 1) - start

    def uncollapsed(self, edges: Edges, directed: bool = False) -> list[int]:
        """The positions of the edges that merging has not turned into loops or repeats."""
        ends = [(self(tail), self(head)) for tail, head in edges]
        if not directed:
            ends = [(min(edge), max(edge)) for edge in ends]
        intact = [self._keeps(tail) and self._keeps(head) for tail, head in edges]
        seen = {edge for edge, is_intact in zip(ends, intact, strict=True) if is_intact}
        rows = []
        for row, edge in enumerate(ends):
            if intact[row] or (edge[0] != edge[1] and edge not in seen):
                rows.append(row)
                seen.add(edge)
        return rows
