"""Run a declaration on values that are partly given, with the simplest for the rest."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

from harness.inputs.faults import Rejected
from harness.inputs.fields.arrays import Array
from harness.inputs.fields.base import Choose, Field, FieldGroup
from harness.inputs.fields.scalars import CaseCount, Choice, Integer
from harness.inputs.format import Declaration
from harness.inputs.linked import Linked, origin_of
from harness.inputs.modes.choosing import ChoosingFormat, every_run
from harness.inputs.modes.parsing import ParsingFormat
from harness.inputs.modes.surveying import Survey
from harness.inputs.reader import LineReader
from harness.inputs.record import Changes, Record, entries
from harness.model.errors import DuipaiError, InvalidInput
from harness.model.spelling import unknown

MOST_COMPLETIONS = 500
LONGEST_BUILT = 2000


def parameters(survey: Survey) -> list[str]:
    names = []
    for name, summary in survey.summaries.items():
        field = summary.field
        if type(field) is Integer or (type(field) is Choice and all(type(o) is int for o in field.options)):
            names.append(name)
        elif type(field) is Array:
            names.append(f"{name}[0]")
    return names


class Given:
    """Parameters sorted into single values and array elements, with the lengths that the elements imply."""

    def __init__(self, survey: Survey, values: Mapping[str, int]) -> None:
        known = parameters(survey)
        self.scalars: dict[str, int] = {}
        self.elements: dict[str, dict[int, int]] = {}
        for key, value in values.items():
            match = re.fullmatch(r"(\w+)\[(\d+)\]", key)
            if (f"{match[1]}[0]" if match else key) not in known:
                raise DuipaiError(unknown("parameter", key, known))
            if match:
                self.elements.setdefault(match[1], {})[int(match[2])] = value
            else:
                self.scalars[key] = value
        for name, given in self.elements.items():
            (size,) = survey.summaries[name].field.sizes()
            if isinstance(size, Linked) and (origin := origin_of(size)) and origin.field.name not in values:
                length = origin.field.name
                needed = -((size.offset - max(given) - 1) // size.scale)
                self.scalars[length] = max(needed, self.scalars.get(length, survey.summaries[length].least))


def build(declaration: Declaration, given: Given) -> bytes:
    scalars, elements = given.scalars, given.elements
    faults = []
    for choose in islice(every_run(widest=3), MOST_COMPLETIONS):
        builder = _Builder(choose, scalars, elements)
        try:
            text = builder.run(declaration)
            ParsingFormat(LineReader(text), {}).run(declaration)
        except (Rejected, InvalidInput) as fault:
            faults.append(str(fault))
            continue
        if unused := {*scalars, *elements} - builder.used:
            faults.append(f"{min(unused)} does not occur in an input with these values")
            continue
        return text
    raise InvalidInput(faults[0])


class _Builder(ChoosingFormat):
    def __init__(self, choose: Choose, scalars: dict[str, int], elements: dict[str, dict[int, int]]) -> None:
        super().__init__(choose, {})
        self._scalars = scalars
        self._elements = elements
        self.used: set[str] = set()

    def _value(self, field: Field) -> Any:
        name = field.name
        self.used.add(name)
        if isinstance(field, CaseCount):
            return max(field.lo, 1)
        if name in self._scalars:
            value = self._scalars[name]
            if isinstance(field, Integer) and not field.lo <= value <= field.hi:
                line = "".join(self._out).count("\n") + 1
                raise Rejected(f"line {line}: {name} is {value}, but should be from {field.lo} to {field.hi}")
            return value
        _refuse_if_long(field)
        value = super()._value(field)
        for index, number in self._elements.get(name, {}).items():
            if index >= len(value):
                raise Rejected(f"there is no {name}[{index}], as {name} has {len(value)} values")
            value[index] = number
        return value

    def _turns(self, group: FieldGroup) -> Iterator[int]:
        _refuse_if_long(group)
        return super()._turns(group)


def _refuse_if_long(field: Field) -> None:
    if max(field.sizes(), default=0) > LONGEST_BUILT:
        raise DuipaiError(f"{field.name} is too long to build from parameters: the limit is {LONGEST_BUILT}")


def refit(declaration: Declaration, record: Record, changes: Changes) -> bytes:
    """`record` after `changes`, with what depends on them cut or clamped. It may be invalid."""
    return _Refitter(record, changes).run(declaration)


class _Refitter(ChoosingFormat):
    def __init__(self, record: Record, changes: Changes) -> None:
        super().__init__(lambda _: 0, {})
        self._changes = changes
        self._old = self._values(record)

    def _values(self, record: Record) -> dict[str, Any]:
        return {entry.field.name: self._changes.get(entry, entry.value) for entry in entries(record)}

    def _value(self, field: Field) -> Any:
        if field.name not in self._old:
            return super()._value(field)
        value = field.fit(self._old[field.name])
        if field.extents(value) != field.sizes():
            raise Rejected
        return value

    def _turns(self, group: FieldGroup) -> Iterator[int]:
        outer = self._old
        records = outer.get(group.name, [])
        for index in range(group.count):
            self._old = self._values(records[index]) if index < len(records) else {}
            yield index
        self._old = outer
