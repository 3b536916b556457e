"""The tape as a view: its loops are the axes, and its sites the columns. An edit is a script."""

from collections.abc import Iterator, Mapping
from functools import cached_property, partial

from harness.edits.spans import Spans
from harness.edits.view import Column, Items
from harness.shrinking.tape.editor import Editor
from harness.shrinking.tape.format import Kind, Script, Site
from harness.shrinking.tape.loops import Loop, repeated_loops


class TapeView:
    """No size follows a loop's turns here. That suits reordering, and loops that draw to decide when to end.

    A number is a draw's distance from its simplest offset.
    """

    def __init__(self, editor: Editor) -> None:
        self._editor = editor

    def axes(self) -> Iterator[Items[Script]]:
        loops = repeated_loops(self._editor.tape)
        return (Items(len(loop.starts), partial(self._keeping, loop)) for loop in loops)

    def _keeping(self, loop: Loop, spans: Spans) -> Iterator[Script]:
        yield self._editor.edit(loop.keeping(spans))

    @cached_property
    def columns(self) -> list[Column]:
        return list(map(self._column, self._editor.tape.sites.values()))

    def _column(self, site: Site) -> Column:
        editor = self._editor
        distances = [offset - editor.simplest(site, index) for index, offset in enumerate(site.offsets)]
        limits = editor.lo(site, 0), editor.last(site, 0)
        return Column(site.name, distances, 0, limits[1], limits, is_text=site.kind in (Kind.UNIT, Kind.KEY))

    def assigning(self, numbers: Mapping[Column, list[int]]) -> Script:
        editor, changes = self._editor, {}
        for column, new in numbers.items():
            site = editor.tape.sites[column.name]
            changes[site.name] = [
                max(0, min(site.last(index), offset + distance - old)) if distance != old else offset
                for index, (offset, old, distance) in enumerate(
                    zip(site.offsets, column.numbers, new, strict=True)
                )
            ]
        return editor.edit(changes)
