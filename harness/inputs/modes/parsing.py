"""Run a declaration on a text: the validator and the parser."""

from collections.abc import Iterator, Mapping
from itertools import count as count_up
from typing import Any

from harness.inputs.fields.base import Field, Group
from harness.inputs.fields.scalars import CaseCount, UnwrittenCount
from harness.inputs.format import Declaration, Format
from harness.inputs.reader import Reader
from harness.inputs.record import Record, entries


class Parser(Format):
    """Raises InvalidInput. Afterwards `beyond` names a field that broke `bounds`, if any did."""

    def __init__(self, text: bytes, bounds: Mapping[str, int], record: Record | None = None) -> None:
        self._reader = Reader(text)
        self._bounds = bounds
        self._record = record
        self._last_line: list[str] | None = None
        self.beyond: str | None = None

    def run(self, declaration: Declaration) -> "Parser":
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

    def _cases(self, count: CaseCount, total: Mapping[str, int] | None) -> Iterator[int]:
        if not isinstance(count, UnwrittenCount):
            yield from super()._cases(count, total)
            return
        self._last_line = count.last_line.split()
        unknown = -1 if self._record is None else self._keep(count, -1)
        entry = self._record and entries(self._record)[-1]
        found = 0
        for index in self._repeat(Group("cases", unknown, total, True)):
            found += 1
            yield index
        self._measure(count, found)
        if entry:
            entry.value = found

    def _turns(self, group: Group) -> Iterator[int]:
        if not group.is_cases or self._last_line is None:
            yield from range(group.count)
            return
        for index in count_up():
            if index and self._reader.peek() in ([], self._last_line):
                return
            yield index
