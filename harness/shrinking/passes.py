"""Runs edits as passes over the best input, from coarse to fine."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import islice
from typing import Any, TypeVar

from harness.edits import smaller
from harness.edits.view import Places, PrintableView
from harness.shrinking.loop import Shrink

E = TypeVar("E")
Pass = Callable[[Any], Places[Any]]  # of a view
# Adopts the first edit that gives a smaller failing input, and returns the place that came with it.
First = Callable[[Iterable[tuple[int, E]]], int | None]

FINE_PASSES: list[Pass] = [
    smaller.lower_columns,
    smaller.lower_equal,
    smaller.lower_each,
    smaller.drop_pairs,
    smaller.lower_pairs,
    smaller.sort_columns,
    smaller.swap_items,
]
PARTS_BEFORE_VALUES = 16  # past this, deletion is slow enough that cheap gains in the values come first


def sweep(first: First[E], places: Callable[[], Places[E]]) -> bool:
    """Try each place once. After a success, carry on from the same place in the smaller input."""
    start, improved = 0, False
    while True:
        found = first((at, edit) for at, edits in islice(enumerate(places()), start, None) for edit in edits)
        if found is None:
            return improved
        start, improved = found, True


class Draft:
    """The best input as one view sees it. `read` gives None for an input that the view does not fit."""

    def __init__(self, shrink: Shrink, read: Callable[[bytes], PrintableView[Any] | None]) -> None:
        self._shrink, self._read = shrink, read
        self._text, self._view = shrink.best, read(shrink.best)

    @property
    def view(self) -> PrintableView[Any] | None:
        if self._text is not self._shrink.best:
            self._text, self._view = self._shrink.best, self._read(self._shrink.best)
        return self._view

    def run(self, edits: Pass) -> bool:
        return sweep(self._first, lambda: edits(self.view) if self.view else iter(()))

    def _first(self, edits: Iterable[tuple[int, Any]]) -> int | None:
        shrink, view = self._shrink, self.view
        if view is None:
            return None
        # The best input stands in for an invalid one, and is passed over.
        found = shrink.attempt(edits, lambda edit: view.text(edit[1], shrink.wants) or shrink.best)
        return None if found is None else found[0]

    def finest_parts(self) -> int:
        """Into how many parts the axes must be cut for every single item to be tried."""
        lengths = [items.length for items in self.view.axes()] if self.view else []
        return max([len(lengths), *lengths])


def exhaust(drafts: Sequence[Draft], fine_passes: Sequence[Pass]) -> None:
    """Delete halves, then quarters and so on, then run the fine passes, until nothing helps."""
    parts = 2
    while True:
        if any(draft.run(partial(smaller.drop_chunks, parts=parts)) for draft in drafts):
            parts = max(2, parts // 4)
        elif any(parts < draft.finest_parts() for draft in drafts):
            if parts >= PARTS_BEFORE_VALUES:
                drafts[0].run(smaller.drop_alternate)
                drafts[0].run(partial(smaller.flatten_chunks, parts=parts // PARTS_BEFORE_VALUES))
                drafts[0].run(smaller.lower_columns)
            parts *= 2
        elif any(sum(map(draft.run, fine_passes)) for draft in drafts):
            parts = 2
        else:
            return
