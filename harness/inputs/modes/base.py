"""What every run of a declaration does: take each field's value, keep it, and go round the loops."""

from collections.abc import Callable, Iterator, Mapping
from math import prod
from typing import Any

from harness.inputs.faults import Rejected
from harness.inputs.fields.base import Field, FieldGroup, FixedLine, factors_of
from harness.inputs.fields.scalars import CaseCount, Integer, UnwrittenCount
from harness.inputs.fields.text import Word
from harness.inputs.linked import link
from harness.inputs.record import Entry, Record, end_line, entries, render, write
from harness.model.errors import DuipaiError

UNFINISHED_LOOP = "rows and cases need a `for` loop that runs to its end, with no `break` or `return`"


class Mode:
    """The working half of `Format`. Each mode says where values come from, by `_value` or `_take`."""

    _record: Record | None = None  # set by the modes that need the structure, not the text
    _out: list[str]
    _sums: dict[str, int] | None = None  # of each field over the current turn, when a total needs them

    def _value(self, field: Field) -> Any:
        raise NotImplementedError

    def _violated(self, message: str) -> None:
        raise Rejected(message)

    def _take(self, field: Field) -> Any:
        return self._keep(field, self._value(field))

    def _word(self, field: Word) -> str:
        value: str = self._take(field)
        if self._sums is not None:
            self._sums[field.name] = self._sums.get(field.name, 0) + len(value)
        return value

    def _take_repaired(self, field: Field, repair: Callable[[Any], Any]) -> Any:
        return self._take(field)

    def _keep(self, field: Field, value: Any) -> Any:
        if self._record is None:
            write(self._out, field, value)
            return value
        entry = Entry(field, value)
        entries(self._record).append(entry)
        if isinstance(field, Integer):
            return link(value, (entry,))
        return value.copy() if type(value) is list else value  # the declaration may sort or edit it

    def _cases(self, count: CaseCount, total: Mapping[str, int] | None) -> Iterator[int]:
        return self._repeat(FieldGroup("cases", self._take(count), total, is_cases=True))

    def _until_eof(self, count: UnwrittenCount, total: Mapping[str, int] | None) -> Iterator[int]:
        last_line = count.last_line.split()
        for index in self._cases(count, total):
            start = len(self._out)
            yield index
            if last_line and self._first_line(start).split() == last_line:
                self._violated(f"no case may start with the line {count.last_line!r}, which ends the input")
        self._take(FixedLine(count.last_line))

    def _first_line(self, start: int) -> str:
        """Of the current turn, whose text begins at this piece of the output."""
        text = "".join(self._out[start:]) if self._record is None else render(self._record).decode()
        return text.lstrip().partition("\n")[0]

    def _loop(self, turns: Iterator[int]) -> Iterator[int]:
        """Every loop passes through here on its way to the declaration."""
        return turns

    def _turns(self, group: FieldGroup) -> Iterator[int]:
        return iter(range(group.count))

    def _end_line(self) -> None:
        end_line(self._out)

    def _accept(self, group: FieldGroup, used: dict[str, int]) -> bool:
        """Close one turn of a loop, adding its sizes to `used`. False has the turn run again."""
        for key, most in group.total.items():
            used[key] += self._size(key)
            if used[key] > most:
                self._violated(f"the sum of {key} should be at most {most}, but reaches {used[key]}")
        return True

    def _size(self, key: str) -> int:
        """What the current turn adds to a total. A field in a branch that was not taken adds nothing."""
        sums = self._sums or {}
        return prod([sums.get(name, 0) for name in factors_of(key)])

    def _begin_turn(self, group: FieldGroup, index: int, used: dict[str, int]) -> None:
        pass

    def _repeat(self, group: FieldGroup) -> Iterator[int]:
        self._end_line()
        outer, kept = self._record, list[Record]()
        if outer is not None:
            entries(outer).append(Entry(group, kept))
        outer_sums = self._sums
        is_summed = bool(group.total) or outer_sums is not None
        used = dict.fromkeys(group.total, 0)
        for index in self._turns(group):
            while True:
                record = self._record = None if outer is None else Record()
                self._sums = {} if is_summed else None
                self._begin_turn(group, index, used)
                yield index
                self._expect_record(record)
                self._end_line()
                if self._accept(group, used):
                    break
            if record is not None:
                kept.append(record)
            if outer_sums is not None:
                for name, amount in (self._sums or {}).items():
                    outer_sums[name] = outer_sums.get(name, 0) + amount
        self._record, self._sums = outer, outer_sums

    def _expect_record(self, record: Record | None) -> None:
        if self._record is not record:
            raise DuipaiError(UNFINISHED_LOOP)

    def _text(self) -> bytes:
        end_line(self._out)
        return "".join(self._out).encode()
