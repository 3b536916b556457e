"""Run a declaration on a text: the validator and the parser."""

from collections.abc import Iterator, Mapping
from itertools import count as count_up
from typing import Any

from harness.inputs.fields.base import Field, FieldGroup, FixedLine
from harness.inputs.fields.scalars import UnwrittenCount
from harness.inputs.format import Declaration, Format
from harness.inputs.reader import LineReader
from harness.inputs.record import Record, entries


class ParsingFormat(Format):
    """Raises InvalidInput. Afterwards `beyond` names a field that broke `bounds`, if any did."""

    def __init__(self, reader: LineReader, bounds: Mapping[str, int], record: Record | None = None) -> None:
        self._reader = reader
        self._bounds = bounds
        self._record = record
        self._last_lines: dict[FieldGroup, list[str]] = {}  # of the loops whose count is not written
        self.beyond: str | None = None

    def run(self, declaration: Declaration) -> "ParsingFormat":
        declaration(self)
        self._reader.end_input()
        return self

    def _take(self, field: Field) -> Any:
        reader = self._reader
        if field.inline:
            value = field.read(reader)
        else:
            reader.end_line()
            value = field.read(reader)
            reader.end_line()
        self._measure(field, value)
        return value if self._record is None else self._keep(field, value)

    def _measure(self, field: Field, value: Any) -> None:
        if field.name in self._bounds and field.magnitude(value) > self._bounds[field.name]:
            self.beyond = field.name

    def _violated(self, message: str) -> None:
        raise self._reader.error(f"after {self._reader.last_field}: {message}")

    def _end_line(self) -> None:
        self._reader.end_line()

    def _until_eof(self, count: UnwrittenCount, total: Mapping[str, int] | None) -> Iterator[int]:
        self._reader.end_line()
        last_line = count.last_line.split()
        if last_line and self._reader.peek() == last_line:
            raise self._reader.error(
                f"there should be a case before the line {count.last_line!r}", self._reader.line + 1
            )
        unknown = -1 if self._record is None else self._keep(count, -1)
        entry = None if self._record is None else entries(self._record)[-1]
        found = 0
        group = FieldGroup("cases", unknown, total, is_cases=True)
        self._last_lines[group] = last_line
        for index in self._repeat(group):
            found += 1
            yield index
        self._measure(count, found)
        if entry:
            entry.value = found
        self._take(FixedLine(count.last_line))

    def _turns(self, group: FieldGroup) -> Iterator[int]:
        if group not in self._last_lines:
            yield from range(group.count)
            return
        for index in count_up():
            if index and self._reader.peek() in ([], self._last_lines[group]):
                return
            yield index


class MeasuringFormat(ParsingFormat):
    """Afterwards `reach` has the least and the greatest number of each field."""

    def __init__(self, reader: LineReader) -> None:
        super().__init__(reader, {})
        self.reach: dict[str, tuple[int, int]] = {}

    def _measure(self, field: Field, value: Any) -> None:
        if found := field.reach(value):
            least, greatest = self.reach.get(field.name, found)
            self.reach[field.name] = min(least, found[0]), max(greatest, found[1])
