"""Shrink any valid input of a declared problem by its structure, coarse edits first."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice

from harness.inputs.problem import Problem
from harness.inputs.record import Changes, Record, render
from harness.model.errors import DuipaiError, InvalidInput
from harness.shrinking.declared import deletion, order, values
from harness.shrinking.declared.search import Search
from harness.shrinking.loop import Shrink, sort_key

# A pass yields, for each place in the input, the edits to try there, boldest first.
Pass = Callable[[Record], Iterator[Iterable[Changes]]]

FINE_PASSES: list[Pass] = [
    deletion.shorten_products,
    values.lower_columns,
    values.lower_equal_values,
    values.lower_each_value,
    deletion.drop_pairs,
    deletion.merge_neighbours,
    deletion.flatten_grids,
    deletion.copy_cases,
    values.lower_pairs,
    values.change_choices,
    order.sort_sequences,
    order.relabel_vertices,
    order.swap_neighbours,
]
PARTS_BEFORE_VALUES = 16  # past this, deletion is slow enough that cheap gains in the values come first


def shrink_declared(shrink: Shrink, problem: Problem) -> None:
    """Offer `shrink` valid inputs only. Does nothing if its best input breaks the format."""
    search = Search(shrink, problem)
    try:
        # The brute force may be unable to judge anything near a large input, so look for a small one first.
        if not problem.fits_level(shrink.best, problem.brute_level):
            search.among_small()
    except InvalidInput:
        return
    while True:
        editor = _Editor(shrink, problem)
        _cut_down(editor)
        while sum(editor.run(fine) for fine in FINE_PASSES):
            _cut_down(editor)
        if not (search.among_small() or search.with_a_size_lowered()):
            return


def _cut_down(editor: "_Editor") -> None:
    """Delete or flatten halves, then quarters and so on, starting over after each deletion."""
    parts = 2
    while parts < 2 * max(deletion.longest_axis(editor.record), values.longest_column(editor.record)):
        if editor.run(partial(deletion.drop_chunks, parts=parts)):
            parts = max(2, parts // 4)
            continue
        if parts >= PARTS_BEFORE_VALUES:
            editor.run(partial(values.flatten_chunks, parts=parts // PARTS_BEFORE_VALUES))
            editor.run(values.lower_columns)
        parts *= 2


class _Editor:
    def __init__(self, shrink: Shrink, problem: Problem) -> None:
        self._shrink = shrink
        self._problem = problem
        self.record = problem.parse(shrink.best)
        # The user's layout may be shorter than ours (no final newline), so this is only an offer.
        shrink.attempt([render(self.record)], bytes)

    def run(self, shrink_pass: Pass) -> bool:
        """One sweep. After a success it carries on from the same place in the smaller input."""
        place, improved = 0, False
        while True:
            places = islice(enumerate(shrink_pass(self.record)), place, None)
            edits = ((at, changes) for at, group in places for changes in group)
            found = self._shrink.attempt(edits, lambda edit: self._text(edit[1]))
            if found is None:
                return improved
            place, improved = found[0], True
            self.record = self._problem.parse(self._shrink.best)

    def _text(self, changes: Changes) -> bytes:
        """The edited input if it can be made valid; else the best input, which `attempt` passes over."""
        text: bytes | None = render(self.record, changes)
        if not self._usable(text):
            text = self._problem.refit(self.record, changes)
            if not self._usable(text):
                text = None
        return text or self._shrink.best

    def _usable(self, text: bytes | None) -> bool:
        if text is None or sort_key(text) >= self._shrink.key:
            return False
        try:
            self._problem.validate(text)
        except DuipaiError:
            return False
        return True
