"""The tape as a view: its loops are the axes, and its sites the columns. An edit is a script."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, partial

from harness.edits.spans import Spans
from harness.edits.view import Column, Items
from harness.shrinking.tape.editor import Editor
from harness.shrinking.tape.format import Kind, Script, Site
from harness.shrinking.tape.loops import Loop, repeated_loops


class TapeView:
    """No size follows a loop's turns here. That suits reordering, and loops that end by a draw."""

    def __init__(self, editor: Editor) -> None:
        self._editor = editor

    def axes(self) -> Iterator[Items[Script]]:
        loops = repeated_loops(self._editor.tape)
        return (Items(len(loop.starts), partial(self._keeping, loop)) for loop in loops)

    def _keeping(self, loop: Loop, spans: Spans) -> Iterator[Script]:
        yield self._editor.edit(loop.keeping(spans))

    @cached_property
    def columns(self) -> list[Column]:
        return [column_of(self._editor, site, site.offsets) for site in self._editor.tape.sites.values()]

    def assigning(self, numbers: Mapping[Column, list[int]]) -> Script:
        return self._editor.edit({column.name: offsets_of(column, new) for column, new in numbers.items()})


def column_of(editor: Editor, site: Site, offsets: Sequence[int]) -> Column:
    """Each offset counts from the first draw's lower limit, so an `r` drawn from `l` on moves with `l`."""
    low, is_integer = editor.lo(site, 0), site.kind in (Kind.RANGE, Kind.RAW)
    high = low + editor.last(site, 0)
    return Column(site.name, [low + offset for offset in offsets], low, high, (low, high), not is_integer)


def offsets_of(column: Column, numbers: list[int]) -> list[int]:
    return [min(max(0, number - column.low), 2**64 - 1) for number in numbers]
